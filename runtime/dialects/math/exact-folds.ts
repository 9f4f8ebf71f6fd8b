// Folds of floats whose result is exact, and so is known for every format.
import type { Attribute } from "ods-ts";
import { type DecodedFloat, decodeFloat, type FloatFormat, negateFloat, roundToFloat } from "ods-ts/authoring";
import { floatFormatOf, foldElements } from "ods-ts/dialects/arith";
import type { BinaryOp, FoldHooks, UnaryOp } from "./fold-hooks.js";

/** A number that is not whole, as far as a rule of rounding looks at it. */
interface BetweenIntegers {
  readonly negative: boolean;
  /** Whether the integer that is nearer to zero is odd. */
  readonly isOdd: boolean;
  readonly fraction: "below half" | "half" | "above half";
}

function withSign(format: FloatFormat, bits: bigint, negative: boolean): bigint | undefined {
  return decodeFloat(format, bits).negative === negative ? bits : negateFloat(format, bits);
}

export function foldAbsF({ operand, result: { type } }: UnaryOp): Attribute | undefined {
  const format = floatFormatOf(type);
  return foldElements(type, [operand], (bits) => withSign(format, bits, false));
}

export function foldCopySign({ lhs, rhs, result: { type } }: BinaryOp): Attribute | undefined {
  const format = floatFormatOf(type);
  return foldElements(type, [lhs, rhs], (bits, sign) => withSign(format, bits, decodeFloat(format, sign).negative));
}

function roundToInteger(
  format: FloatFormat,
  bits: bigint,
  goesAwayFromZero: (number: BetweenIntegers) => boolean,
): bigint | undefined {
  const value = decodeFloat(format, bits);
  if (value.kind !== "finite" || value.exponent >= 0) return bits;
  const { negative, significand } = value;
  const unit = 1n << BigInt(-value.exponent);
  const [whole, twiceRest] = [significand / unit, (significand % unit) * 2n];
  if (twiceRest === 0n) return bits;
  const fraction = twiceRest < unit ? "below half" : twiceRest > unit ? "above half" : "half";
  const rounded = goesAwayFromZero({ negative, isOdd: whole % 2n === 1n, fraction }) ? whole + 1n : whole;
  // The narrowest formats lack zero, or the integer above their largest value.
  const result = roundToFloat(format, negative, rounded, 1n);
  const kept = decodeFloat(format, result);
  if (kept.kind !== "finite") return undefined;
  const shift = BigInt(Math.abs(kept.exponent));
  const isExact = kept.exponent < 0 ? kept.significand === rounded << shift : kept.significand << shift === rounded;
  return isExact ? result : undefined;
}

export const rounding = (goesAwayFromZero: (number: BetweenIntegers) => boolean): FoldHooks<UnaryOp> => ({
  fold({ operand, result: { type } }) {
    const format = floatFormatOf(type);
    return foldElements(type, [operand], (bits) => roundToInteger(format, bits, goesAwayFromZero));
  },
});

export const isNormal = (value: DecodedFloat, format: FloatFormat): boolean =>
  value.kind === "finite" && value.significand >> BigInt(format.fractionBits) !== 0n;

export const testing = (holds: (value: DecodedFloat, format: FloatFormat) => boolean): FoldHooks<UnaryOp> => ({
  fold({ operand, result }) {
    const format = floatFormatOf(operand.type);
    return foldElements(result.type, [operand], (bits) => holds(decodeFloat(format, bits), format));
  },
});
