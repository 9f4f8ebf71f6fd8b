// WebAssembly's integer instructions, for any width up to 128 bits.
import { constant, type Operand } from "../binary/operands.js";
import type { FunctionEmitter } from "./function.js";
import type { Parts } from "./types.js";
import { wideOp, wideTest } from "./wide-integers.js";

export type Sign = "s" | "u";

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
    const b = other === undefined ? [] : this.#parts(other);
    return this.carrier === 128 ? wideOp(this.fn, name, a, b) : [this.fn.code.op(name, a[0], ...b)];
  }

  /** A comparison of whole carriers. */
  test(name: string, a: Parts, other: Parts | number | bigint): Operand {
    const { code } = this.fn;
    const b = this.#parts(other);
    return this.carrier === 128 ? wideTest(code, name, a, b) : code.op(name, a[0], b[0]);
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
    return to.wrap([low, second ?? (sign === "s" ? code.op("shr_s", low, 63) : constant("i64", 0))]);
  }
}
