// IEEE 754 arithmetic on the bits of any format: each result is worked out exactly, then rounded once to nearest.
// Where a format cannot express the result at all, as one without a NaN cannot express 0 / 0, there is none.
import type { FloatFormat } from "./float-formats.js";
import { convertFloat, type DecodedFloat, decodeFloat, infinityBits, nanBits, roundToFloat, scale } from "./floats.js";
import { absolute } from "./integers.js";

export type FloatOperation = (format: FloatFormat, lhs: bigint, rhs: bigint) => bigint | undefined;
export type FloatOrder = "less" | "equal" | "greater" | "unordered";

type Finite = Extract<DecodedFloat, { kind: "finite" }>;
type Ordered = Exclude<DecodedFloat, { kind: "nan" }>;

function isZero(value: DecodedFloat): boolean {
  return value.kind === "finite" && value.significand === 0n;
}

function isSignaling(format: FloatFormat, value: DecodedFloat): boolean {
  return value.kind === "nan" && format.nonFinite === "ieee" && value.payload >> BigInt(format.fractionBits - 1) === 0n;
}

function invalid(format: FloatFormat): bigint | undefined {
  return format.nonFinite === "none" ? undefined : nanBits(format);
}

function infinite(format: FloatFormat, negative: boolean): bigint | undefined {
  return format.nonFinite === "none" ? undefined : infinityBits(format, negative);
}

/** Rounds `numerator / denominator * 2 ** exponent`. */
function round(
  format: FloatFormat,
  negative: boolean,
  numerator: bigint,
  exponent: number,
  denominator: bigint = 1n,
): bigint | undefined {
  if (numerator === 0n ? !format.hasZero : negative && !format.hasSign) return undefined;
  return roundToFloat(format, negative, ...scale(numerator, denominator, exponent));
}

/** Both values as signed multiples of one power of two, and its exponent. */
function align(a: Finite, b: Finite): [bigint, bigint, number] {
  const lowest = Math.min(a.exponent, b.exponent);
  const multiple = ({ negative, significand, exponent }: Finite): bigint =>
    (negative ? -significand : significand) << BigInt(exponent - lowest);
  return [multiple(a), multiple(b), lowest];
}

/** An operation whose result is its first NaN operand, made quiet, if it has one. */
function passingNaNs(
  compute: (format: FloatFormat, a: Ordered, b: Ordered, lhs: bigint, rhs: bigint) => bigint | undefined,
): FloatOperation {
  return (format, lhs, rhs) => {
    const a = decodeFloat(format, lhs);
    if (a.kind === "nan") return nanBits(format, a.negative, a.payload);
    const b = decodeFloat(format, rhs);
    return b.kind === "nan" ? nanBits(format, b.negative, b.payload) : compute(format, a, b, lhs, rhs);
  };
}

function sum(format: FloatFormat, a: Ordered, b: Ordered): bigint | undefined {
  if (a.kind === "infinity") {
    return b.kind === "infinity" && a.negative !== b.negative ? invalid(format) : infinite(format, a.negative);
  }
  if (b.kind === "infinity") return infinite(format, b.negative);
  const [x, y, exponent] = align(a, b);
  const total = x + y;
  return round(format, total < 0n || (a.negative && b.negative), absolute(total), exponent);
}

export const addFloats: FloatOperation = passingNaNs(sum);

export const subtractFloats: FloatOperation = passingNaNs((format, a, b) =>
  sum(format, a, { ...b, negative: !b.negative }),
);

export const multiplyFloats: FloatOperation = passingNaNs((format, a, b) => {
  const negative = a.negative !== b.negative;
  if (a.kind === "finite" && b.kind === "finite") {
    return round(format, negative, a.significand * b.significand, a.exponent + b.exponent);
  }
  return isZero(a) || isZero(b) ? invalid(format) : infinite(format, negative);
});

export const divideFloats: FloatOperation = passingNaNs((format, a, b) => {
  const negative = a.negative !== b.negative;
  if (b.kind === "infinity") return a.kind === "infinity" ? invalid(format) : round(format, negative, 0n, 0);
  if (isZero(a) && isZero(b)) return invalid(format);
  if (a.kind === "infinity" || isZero(b)) return infinite(format, negative);
  return round(format, negative, a.significand, a.exponent - b.exponent, b.significand);
});

/** The remainder that has the dividend's sign. */
export const floatRemainder: FloatOperation = passingNaNs((format, a, b, lhs) => {
  if (a.kind === "infinity" || isZero(b)) return invalid(format);
  if (b.kind === "infinity") return lhs;
  const [x, y, exponent] = align(a, b);
  return round(format, a.negative, absolute(x % y), exponent);
});

export function negateFloat(format: FloatFormat, bits: bigint): bigint | undefined {
  if (!format.hasSign) return undefined;
  const sign = 1n << BigInt(format.width - 1);
  // Flipping the sign would swap this format's one zero with its one NaN.
  if (format.nonFinite === "nan-is-negative-zero" && (bits === 0n || bits === sign)) return bits;
  return bits ^ sign;
}

function order(a: Ordered, b: Ordered): FloatOrder {
  const rank = (value: Ordered): number => (value.kind === "finite" ? 0 : value.negative ? -1 : 1);
  const [x, y] = a.kind === "finite" && b.kind === "finite" ? align(a, b) : [rank(a), rank(b)];
  return x < y ? "less" : x > y ? "greater" : "equal";
}

export function compareFloats(format: FloatFormat, lhs: bigint, rhs: bigint): FloatOrder {
  const a = decodeFloat(format, lhs);
  const b = decodeFloat(format, rhs);
  return a.kind === "nan" || b.kind === "nan" ? "unordered" : order(a, b);
}

function extreme(wanted: FloatOrder): FloatOperation {
  return passingNaNs((_format, a, b, lhs, rhs) => {
    const found = a.negative === b.negative ? order(a, b) : a.negative ? "less" : "greater";
    return found === wanted ? lhs : rhs;
  });
}

/** A NaN wins, and -0 ranks below 0. */
export const floatMaximum: FloatOperation = extreme("greater");
export const floatMinimum: FloatOperation = extreme("less");

function skippingQuietNaNs(operation: FloatOperation): FloatOperation {
  return (format, lhs, rhs) => {
    const isQuietNaN = (bits: bigint): boolean => {
      const value = decodeFloat(format, bits);
      return value.kind === "nan" && !isSignaling(format, value);
    };
    if (isQuietNaN(lhs)) return operation(format, rhs, rhs);
    return operation(format, lhs, isQuietNaN(rhs) ? lhs : rhs);
  };
}

/** A number wins over a quiet NaN. */
export const floatMaxNum: FloatOperation = skippingQuietNaNs(floatMaximum);
export const floatMinNum: FloatOperation = skippingQuietNaNs(floatMinimum);

/** The same value in another format, if that holds it exactly: so no rounding mode could change the answer. */
export function convertFloatExactly(from: FloatFormat, to: FloatFormat, bits: bigint): bigint | undefined {
  const converted = convertFloat(from, to, bits);
  const before = decodeFloat(from, bits);
  const after = decodeFloat(to, converted);
  if (before.kind !== "nan" && after.kind !== "nan") {
    return before.negative === after.negative && order(before, after) === "equal" ? converted : undefined;
  }
  if (before.kind !== after.kind) return undefined;
  const keepsPayload =
    from.nonFinite !== "ieee" || (to.nonFinite === "ieee" && convertFloat(to, from, converted) === bits);
  return keepsPayload ? converted : undefined;
}

export function floatFromInteger(format: FloatFormat, value: bigint): bigint | undefined {
  return round(format, value < 0n, absolute(value), 0);
}

/** Drops the fraction of a finite value. */
export function truncateFloat(format: FloatFormat, bits: bigint): bigint | undefined {
  const value = decodeFloat(format, bits);
  if (value.kind !== "finite") return undefined;
  const magnitude = value.significand << BigInt(value.exponent);
  return value.negative ? -magnitude : magnitude;
}

/** Whether `wide` has at least the range and the precision of `narrow`. */
export function coversFormat(wide: FloatFormat, narrow: FloatFormat): boolean {
  const lowest = ({ hasZero, bias }: FloatFormat): number => Number(hasZero) - bias;
  const highest = ({ exponentBits, nonFinite, fractionBits, bias }: FloatFormat): number =>
    2 ** exponentBits - (nonFinite === "ieee" || fractionBits === 0 ? 2 : 1) - bias;
  return wide.fractionBits >= narrow.fractionBits && lowest(wide) <= lowest(narrow) && highest(wide) >= highest(narrow);
}
