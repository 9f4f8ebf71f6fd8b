// Code that converts between `f64` and a float of fewer than 32 bits, for a target that has no such type.
import type { FloatFormat } from "./float-formats.js";
import { floatFromNumber, largestFiniteBits } from "./floats.js";

/** They are named as WebAssembly's instructions are. `min` and `max` pass a NaN on. */
export type NumberInstruction =
  | "abs"
  | "add"
  | "and"
  | "eq"
  | "gt_u"
  | "i32.wrap_i64"
  | "i64.extend_i32_u"
  | "lt"
  | "lt_s"
  | "max"
  | "min"
  | "mul"
  | "ne"
  | "neg"
  | "or"
  | "shl"
  | "shr_u"
  | "sub";

/** Writes code on values of the types `i32`, `i64` and `f64`. A plain number has the type of the value beside it. */
export interface NumberCode<V> {
  constant(type: "i32" | "f64", value: number | bigint): V;
  op(name: NumberInstruction, first: V, second?: V | number | bigint): V;
  /** The condition is a comparison, or an `i32` that holds if it is not zero. */
  select(condition: V, ifTrue: V, otherwise: V | number): V;
  reinterpret(type: "i64" | "f64", value: V): V;
}

const FRACTION_BITS = 52;
const BIAS = 1023;
/** Above the range of every small format, and far within that of `f64`. */
const HUGE = 2 ** 200;

const signBitOf = ({ hasSign, width }: FloatFormat): number => (hasSign ? 2 ** (width - 1) : 0);

/** The `f64` that the bits in an `i32` stand for. */
export function widenSmallFloat<V>(code: NumberCode<V>, format: FloatFormat, bits: V): V {
  const { fractionBits, bias, hasZero, nonFinite } = format;
  const sign = signBitOf(format);
  const magnitude = code.op("and", bits, ~sign);
  const placed = code.op("shl", code.op("i64.extend_i32_u", magnitude), FRACTION_BITS - fractionBits);
  // In its place in an `f64`, the exponent has the wrong bias. A product mends that for subnormal numbers too.
  let value = hasZero
    ? code.op("mul", code.reinterpret("f64", placed), 2 ** (BIAS - bias))
    : code.reinterpret("f64", code.op("add", placed, BigInt(BIAS - bias) << BigInt(FRACTION_BITS)));
  const largest = largestFiniteBits(format);
  const special =
    nonFinite === "ieee"
      ? code.select(code.op("eq", magnitude, largest + 1n), code.constant("f64", Infinity), NaN)
      : code.constant("f64", NaN);
  value = code.select(code.op("gt_u", magnitude, largest), special, value);
  value = code.select(code.op("and", bits, sign), code.op("neg", value), value);
  return nonFinite === "nan-is-negative-zero" ? code.select(code.op("eq", bits, sign), special, value) : value;
}

/** The bits, in an `i32`, of the value nearest to an `f64`; at a tie, of the even one. */
export function narrowToSmallFloat<V>(code: NumberCode<V>, format: FloatFormat, value: V): V {
  const { fractionBits, bias, hasZero, hasSign, nonFinite } = format;
  const magnitude = code.op("min", code.op("abs", value), HUGE);
  const normal = code.op("max", magnitude, 2 ** (Number(hasZero) - bias));
  const exponent = code.op("shr_u", code.reinterpret("i64", normal), FRACTION_BITS);
  // Added to this power of two, a number keeps just the digits that the format has.
  const rounder = code.op("shl", code.op("add", exponent, FRACTION_BITS - fractionBits), FRACTION_BITS);
  const sum = code.op("add", hasZero ? magnitude : normal, code.reinterpret("f64", rounder));
  const significand = code.op("sub", code.reinterpret("i64", sum), rounder);
  // The leading bit adds one to the exponent field, so carries and subnormal numbers need no case of their own.
  const field = code.op("shl", code.op("add", exponent, bias - BIAS - 1), fractionBits);
  const ordinal = code.op("i32.wrap_i64", code.op("add", field, significand));
  const [nan, infinity] = [NaN, Infinity].map((special) => code.constant("i32", floatFromNumber(format, special)));
  let bits = code.select(code.op("gt_u", ordinal, largestFiniteBits(format)), infinity, ordinal);
  bits = code.select(code.op("ne", value, value), nan, bits);
  if (!hasSign) return code.select(code.op("lt", value, 0), nan, bits);
  const isNegative = code.op("lt_s", code.reinterpret("i64", value), 0);
  const signed = code.select(isNegative, code.op("or", bits, signBitOf(format)), bits);
  if (nonFinite === "none") return code.select(code.op("ne", value, value), nan, signed);
  return nonFinite === "nan-is-negative-zero" ? code.select(bits, signed, bits) : signed;
}
