// WebAssembly's integer instructions, for any width up to 128 bits.
import type { Code } from "../binary/code.js";
import { constant, type Operand } from "../binary/operands.js";
import type { FunctionEmitter } from "./function.js";
import type { Parts } from "./types.js";

export type Sign = "s" | "u";

/** An instruction on pairs of `i64`. */
type WideRule = (code: Code, a: Parts, b: Parts) => Parts;

const asI64 = (code: Code, flag: Operand): Operand => code.op("i64.extend_i32_u", flag);
const ZERO = /* @__PURE__ */ constant("i64", 0);

/** The high half of an unsigned product, from products of 32 bits by 32. */
function multiplyHigh(code: Code, a: Operand, b: Operand): Operand {
  const low = (x: Operand): Operand => code.op("and", x, 0xffff_ffff);
  const high = (x: Operand): Operand => code.op("shr_u", x, 32);
  const first = code.op("add", code.op("mul", high(a), low(b)), high(code.op("mul", low(a), low(b))));
  const second = code.op("add", code.op("mul", low(a), high(b)), low(first));
  return code.op("add", code.op("add", code.op("mul", high(a), high(b)), high(first)), high(second));
}

/** Bits leave `near` and enter `far`. The engine takes each amount modulo 64. */
function shift(code: Code, name: string, near: Operand, far: Operand, amount: Operand): [near: Operand, far: Operand] {
  const [along, back] = name === "shl" ? ["shl", "shr_u"] : ["shr_u", "shl"];
  const crossing = code.op(back, code.op(back, near, 1), code.op("xor", amount, 63));
  const moved = code.op(name, near, amount);
  const isLong = code.op("ge_u", amount, 64);
  return [
    code.select(isLong, name === "shr_s" ? code.op("shr_s", near, 63) : ZERO, moved),
    code.select(isLong, moved, code.op("or", code.op(along, far, amount), crossing)),
  ];
}

const bitwise =
  (name: string): WideRule =>
  (code, a, b) =>
    a.map((part, n) => code.op(name, part, b[n]));

const countZeros = (code: Code, name: string, first: Operand, second: Operand): Parts => [
  code.select(code.op("eqz", first), code.op("add", code.op(name, second), 64), code.op(name, first)),
  ZERO,
];

const WIDE_RULES: Readonly<Record<string, WideRule | undefined>> = {
  and: /* @__PURE__ */ bitwise("and"),
  or: /* @__PURE__ */ bitwise("or"),
  xor: /* @__PURE__ */ bitwise("xor"),
  add(code, a, b) {
    const low = code.op("add", a[0], b[0]);
    return [low, code.op("add", code.op("add", a[1], b[1]), asI64(code, code.op("lt_u", low, a[0])))];
  },
  sub: (code, a, b) => [
    code.op("sub", a[0], b[0]),
    code.op("sub", code.op("sub", a[1], b[1]), asI64(code, code.op("lt_u", a[0], b[0]))),
  ],
  mul(code, a, b) {
    const across = code.op("add", code.op("mul", a[0], b[1]), code.op("mul", a[1], b[0]));
    return [code.op("mul", a[0], b[0]), code.op("add", across, multiplyHigh(code, a[0], b[0]))];
  },
  shl: (code, [low, high], [amount]) => shift(code, "shl", low, high, amount),
  shr_u: (code, [low, high], [amount]) => shift(code, "shr_u", high, low, amount).toReversed(),
  shr_s: (code, [low, high], [amount]) => shift(code, "shr_s", high, low, amount).toReversed(),
  clz: (code, [low, high]) => countZeros(code, "clz", high, low),
  ctz: (code, [low, high]) => countZeros(code, "ctz", low, high),
  popcnt: (code, [low, high]) => [code.op("add", code.op("popcnt", low), code.op("popcnt", high)), ZERO],
};

/** Integers of one width. Each is held in a carrier of 32, 64 or 128 bits. */
export class Integers {
  readonly fn: FunctionEmitter;
  readonly width: number;
  readonly carrier: number;

  constructor(fn: FunctionEmitter, width: number) {
    this.fn = fn;
    this.width = width;
    this.carrier = width <= 32 ? 32 : width <= 64 ? 64 : 128;
  }

  /** Fills the whole carrier. */
  constant(value: number | bigint): Parts {
    if (this.carrier === 128) return [constant("i64", value), constant("i64", BigInt(value) >> 64n)];
    return [constant(this.carrier === 32 ? "i32" : "i64", value)];
  }

  #parts(value: Parts | number | bigint): Parts {
    return typeof value === "object" ? value : this.constant(value);
  }

  /** An instruction on whole carriers. */
  op(name: string, a: Parts, other?: Parts | number | bigint): Parts {
    const { code, program } = this.fn;
    const b = other === undefined ? [] : this.#parts(other);
    if (this.carrier < 128) return [code.op(name, a[0], ...b)];
    const inline = WIDE_RULES[name];
    return (
      inline?.(code, a, b) ?? program.callLibrary(code, name, ["i64", "i64"], ...a, ...b, constant("i32", this.width))
    );
  }

  /** A comparison of whole carriers. */
  test(name: string, a: Parts, other: Parts | number | bigint): Operand {
    const { code } = this.fn;
    const b = this.#parts(other);
    if (this.carrier < 128) return code.op(name, a[0], b[0]);
    const low = code.op(name.replace("_s", "_u"), a[0], b[0]);
    return code.select(code.op("eq", a[1], b[1]), low, code.op(name, a[1], b[1]));
  }

  select(condition: Operand, ifTrue: Parts, otherwise: Parts | number | bigint): Parts {
    const ifFalse = this.#parts(otherwise);
    return ifTrue.map((part, n) => this.fn.code.select(condition, part, ifFalse[n]));
  }

  /** Clears the carrier's bits above the width. */
  wrap(value: Parts): Parts {
    return this.op("and", value, (1n << BigInt(this.width)) - 1n);
  }

  /** Fills the carrier's bits above the width with the sign, if it has one. */
  extend(value: Parts, sign: Sign): Parts {
    const spare = this.carrier - this.width;
    if (sign === "u" || spare === 0 || this.width === 0) return value;
    if (this.width === 8 || this.width === 16) return this.op(`extend${this.width}_s`, value);
    return this.op("shr_s", this.op("shl", value, spare), spare);
  }

  /** Takes a comparison such as "lt_s" or "eq". */
  compare(name: string, a: Parts, b: Parts): Operand {
    const sign = name.endsWith("_s") ? "s" : "u";
    return this.test(name, this.extend(a, sign), this.extend(b, sign));
  }

  /** Extends or truncates to another width. */
  convert(value: Parts, sign: Sign, to: Integers): Parts {
    const { code } = this.fn;
    const [first, second] = this.extend(value, to.width > this.width ? sign : "u");
    if (to.carrier === 32) return to.wrap([first.type === "i32" ? first : code.op("i32.wrap_i64", first)]);
    const low = first.type === "i32" ? code.op(`i64.extend_i32_${sign}`, first) : first;
    if (to.carrier === 64) return to.wrap([low]);
    return to.wrap([low, second ?? (sign === "s" ? code.op("shr_s", low, 63) : ZERO)]);
  }
}
