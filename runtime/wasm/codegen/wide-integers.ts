// WebAssembly's integer instructions, for 128 bits in a low and a high `i64`.
import type { Code } from "../binary/code.js";
import { constant, type Operand } from "../binary/operands.js";
import type { FunctionEmitter } from "./function.js";
import type { Parts } from "./types.js";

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

const RULES: Readonly<Record<string, WideRule>> = {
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

export const wideTest = (code: Code, name: string, a: Parts, b: Parts): Operand =>
  code.select(code.op("eq", a[1], b[1]), code.op(name.replace("_s", "_u"), a[0], b[0]), code.op(name, a[1], b[1]));

/** Long division by digits of 32 bits, of a number whose high half is below the divisor. */
function divideByHalf(code: Code, dividend: Parts, divisor: Operand): Operand {
  // With the divisor's top bit set, a guess from its first digit is too large by two at most.
  const spare = code.op("clz", divisor);
  const scaled = code.op("shl", divisor, spare);
  const [first, second] = [code.op("shr_u", scaled, 32), code.op("and", scaled, 0xffff_ffff)];
  const [low, high] = RULES.shl(code, dividend, [spare]);
  const append = (number: Operand, digit: Operand): Operand => code.op("or", code.op("shl", number, 32), digit);
  let [quotient, rest]: Operand[] = [ZERO, high];
  for (const digit of [code.op("shr_u", low, 32), code.op("and", low, 0xffff_ffff)]) {
    let guess = code.op("div_u", rest, first);
    for (let corrections = 0; corrections < 2; corrections++) {
      const left = code.op("sub", rest, code.op("mul", guess, first));
      const exceeds = code.op("gt_u", code.op("mul", guess, second), append(left, digit));
      guess = code.op("sub", guess, asI64(code, code.op("and", code.op("lt_u", left, 2 ** 32), exceeds)));
    }
    quotient = append(quotient, guess);
    rest = code.op("sub", append(rest, digit), code.op("mul", guess, scaled));
  }
  return quotient;
}

function divide(code: Code, a: Parts, b: Parts): Parts {
  code.if(code.op("eqz", b[1]), () =>
    code.return([divideByHalf(code, [a[0], code.op("rem_u", a[1], b[0])], b[0]), code.op("div_u", a[1], b[0])]),
  );
  // The divisor's first 64 bits give a quotient that is right, or too large by one.
  const spare = code.op("clz", b[1]);
  const scaled = divideByHalf(code, RULES.shr_u(code, a, [constant("i64", 1)]), RULES.shl(code, b, [spare])[1]);
  const guess = code.op("shr_u", scaled, code.op("xor", spare, 63));
  const least = code.op("sub", guess, asI64(code, code.op("ne", guess, 0)));
  const rest = RULES.sub(code, a, RULES.mul(code, [least, ZERO], b));
  return [code.op("add", least, asI64(code, wideTest(code, "ge_u", rest, b))), ZERO];
}

/** `sign` has all bits set, or none. */
const negatedBy = (code: Code, value: Parts, sign: Operand): Parts =>
  RULES.sub(code, RULES.xor(code, value, [sign, sign]), [sign, sign]);

export function wideOp(fn: FunctionEmitter, name: string, a: Parts, b: Parts): Parts {
  const { code, program } = fn;
  if (name === "div_u")
    return program.callHelper(code, "divide", ["i64", "i64"], [...a, ...b], (own, ...parts) =>
      divide(own, parts.slice(0, 2), parts.slice(2)),
    );
  if (name === "div_s") {
    const [aSign, bSign] = [a, b].map(([, high]) => code.op("shr_s", high, 63));
    return negatedBy(
      code,
      wideOp(fn, "div_u", negatedBy(code, a, aSign), negatedBy(code, b, bSign)),
      code.op("xor", aSign, bSign),
    );
  }
  if (name.startsWith("rem"))
    return RULES.sub(code, a, RULES.mul(code, wideOp(fn, name.replace("rem", "div"), a, b), b));
  return RULES[name](code, a, b);
}
