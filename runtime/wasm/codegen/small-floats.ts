// Floats of fewer than 32 bits. Each is held as its bits, and computed on as an `f64`, which has so many more digits
// that rounding twice does no harm.
import type { FloatFormat, FloatType } from "ods-ts";
import { floatFromNumber, largestFiniteBits } from "ods-ts/authoring";
import type { Code } from "../binary/code.js";
import { constant, type Operand } from "../binary/operands.js";
import type { FunctionEmitter } from "./function.js";
import { nativeFloat } from "./types.js";

const FRACTION_BITS = 52;
const BIAS = 1023;
/** Above the range of every small format, and far within that of `f64`. */
const HUGE = 2 ** 200;

const signBitOf = ({ hasSign, width }: FloatFormat): number => (hasSign ? 2 ** (width - 1) : 0);

function decode(code: Code, format: FloatFormat, bits: Operand): Operand {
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
      ? code.select(code.op("eq", magnitude, largest + 1n), constant("f64", Infinity), NaN)
      : constant("f64", NaN);
  value = code.select(code.op("gt_u", magnitude, largest), special, value);
  value = code.select(code.op("and", bits, sign), code.op("neg", value), value);
  return nonFinite === "nan-is-negative-zero" ? code.select(code.op("eq", bits, sign), special, value) : value;
}

/** Rounds to the nearest value; at a tie, to the even one. */
function encode(code: Code, format: FloatFormat, value: Operand): Operand {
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
  const [nan, infinity] = [NaN, Infinity].map((special) => constant("i32", floatFromNumber(format, special)));
  let bits = code.select(code.op("gt_u", ordinal, largestFiniteBits(format)), infinity, ordinal);
  bits = code.select(code.op("ne", value, value), nan, bits);
  if (!hasSign) return code.select(code.op("lt", value, 0), nan, bits);
  const isNegative = code.op("lt_s", code.reinterpret("i64", value), 0);
  const signed = code.select(isNegative, code.op("or", bits, signBitOf(format)), bits);
  return nonFinite === "nan-is-negative-zero" ? code.select(bits, signed, bits) : signed;
}

/** The value as an `f32` or an `f64`. */
export function toNative({ code, program }: FunctionEmitter, type: FloatType, value: Operand): Operand {
  if (nativeFloat(type)) return value;
  if (type.name === "bf16") return toF64(code, code.reinterpret("f32", code.op("shl", value, 16)));
  return program.callHelper(code, `from ${type.name}`, ["f64"], [value], (own, bits) => [
    decode(own, type.format, bits),
  ])[0];
}

export const toF64 = (code: Code, value: Operand): Operand =>
  value.type === "f64" ? value : code.op("f64.promote_f32", value);

/** Rounds an `f32` or an `f64` to a type. */
export function fromNative({ code, program }: FunctionEmitter, type: FloatType, value: Operand): Operand {
  if (type.name === "f64") return toF64(code, value);
  if (type.name === "f32") return value.type === "f32" ? value : code.op("f32.demote_f64", value);
  return program.callHelper(code, `to ${type.name}`, ["i32"], [toF64(code, value)], (own, wide) => [
    encode(own, type.format, wide),
  ])[0];
}
