import { FLOAT_FORMATS, type FloatFormat } from "./float-formats.js";
import { bitLength } from "./integers.js";

/** What a bit pattern means. A finite value's magnitude is `significand * 2 ** exponent`. */
export type DecodedFloat =
  | { readonly kind: "finite"; readonly negative: boolean; readonly significand: bigint; readonly exponent: number }
  | { readonly kind: "infinity"; readonly negative: boolean }
  | { readonly kind: "nan"; readonly negative: boolean; readonly payload: bigint };

const { f32, f64 } = FLOAT_FORMATS;
const scratch = new DataView(new ArrayBuffer(8));

function bit(position: number): bigint {
  return 1n << BigInt(position);
}

function exponentShift(format: FloatFormat): bigint {
  return BigInt(format.fractionBits + Number(format.storesLeadingBit));
}

function topExponent(format: FloatFormat): number {
  return 2 ** format.exponentBits - 1;
}

function pack(format: FloatFormat, negative: boolean, biasedExponent: number, fraction: bigint): bigint {
  const sign = negative && format.hasSign ? bit(format.width - 1) : 0n;
  const leading = format.storesLeadingBit && biasedExponent !== 0 ? bit(format.fractionBits) : 0n;
  return sign | (BigInt(biasedExponent) << exponentShift(format)) | leading | fraction;
}

export function decodeFloat(format: FloatFormat, bits: bigint): DecodedFloat {
  const { fractionBits, nonFinite } = format;
  const negative = format.hasSign && bits >> BigInt(format.width - 1) !== 0n;
  const biased = Number(BigInt.asUintN(format.exponentBits, bits >> exponentShift(format)));
  const fraction = BigInt.asUintN(fractionBits, bits);
  const isNormal = biased !== 0 || !format.hasZero;
  const one = bit(fractionBits);
  const leading = format.storesLeadingBit ? bits & one : isNormal ? one : 0n;
  const isTop = biased === topExponent(format);

  if (nonFinite === "ieee" && isTop && fraction === 0n && leading !== 0n) return { kind: "infinity", negative };
  if (
    (isNormal && leading === 0n) ||
    (nonFinite === "ieee" && isTop) ||
    (nonFinite === "nan-is-all-ones" && isTop && fraction === one - 1n) ||
    (nonFinite === "nan-is-negative-zero" && negative && biased === 0 && fraction === 0n)
  ) {
    return { kind: "nan", negative, payload: fraction };
  }
  const exponent = (isNormal ? biased : 1) - format.bias - fractionBits;
  return { kind: "finite", negative, significand: leading | fraction, exponent };
}

/** A quiet NaN, or zero in a format that has no NaN. */
export function nanBits(format: FloatFormat, negative = false, payload = 0n): bigint {
  switch (format.nonFinite) {
    case "ieee":
      return pack(format, negative, topExponent(format), bit(format.fractionBits - 1) | payload);
    case "nan-is-all-ones":
      return pack(format, negative, topExponent(format), bit(format.fractionBits) - 1n);
    case "nan-is-negative-zero":
      return pack(format, true, 0, 0n);
    case "none":
      return 0n;
  }
}

/** Infinity. A format without one gives its NaN, and a format without that its largest number. */
export function infinityBits(format: FloatFormat, negative = false): bigint {
  if (format.nonFinite === "ieee") return pack(format, negative, topExponent(format), 0n);
  return format.nonFinite === "none" ? largestFiniteBits(format, negative) : nanBits(format, negative);
}

export function largestFiniteBits(format: FloatFormat, negative = false): bigint {
  return packOrdinal(format, negative, largestOrdinal(format));
}

/** An ordinal is a magnitude's place in the format's order: its exponent field followed by its fraction. */
function largestOrdinal(format: FloatFormat): bigint {
  const allOnes = bit(format.exponentBits + format.fractionBits) - 1n;
  if (format.nonFinite === "ieee") return allOnes - bit(format.fractionBits);
  return format.nonFinite === "nan-is-all-ones" ? allOnes - 1n : allOnes;
}

function packOrdinal(format: FloatFormat, negative: boolean, ordinal: bigint): bigint {
  if (ordinal === 0n && format.nonFinite === "nan-is-negative-zero") return 0n;
  const { fractionBits } = format;
  return pack(format, negative, Number(ordinal >> BigInt(fractionBits)), BigInt.asUintN(fractionBits, ordinal));
}

/** Multiplies a fraction by `2 ** exponent`. */
export function scale(numerator: bigint, denominator: bigint, exponent: number): [bigint, bigint] {
  return exponent >= 0 ? [numerator << BigInt(exponent), denominator] : [numerator, denominator << BigInt(-exponent)];
}

/**
 * Rounds the exact magnitude `numerator / denominator`, with its sign, to the nearest value of a format; at a tie, to
 * the even one. Every conversion rests on this.
 */
export function roundToFloat(format: FloatFormat, negative: boolean, numerator: bigint, denominator: bigint): bigint {
  if (numerator === 0n) return packOrdinal(format, negative, 0n);
  if (negative && !format.hasSign) return nanBits(format);

  const estimate = bitLength(numerator) - bitLength(denominator);
  const [above, below] = scale(numerator, denominator, -estimate);
  const lowestExponent = Number(format.hasZero) - format.bias;
  const exponent = Math.max(above >= below ? estimate : estimate - 1, lowestExponent);

  const [dividend, divisor] = scale(numerator, denominator, format.fractionBits - exponent);
  let significand = dividend / divisor;
  const twiceRest = (dividend - significand * divisor) * 2n;
  if (twiceRest > divisor || (twiceRest === divisor && (significand & 1n) === 1n)) significand++;

  // The leading bit adds one to the exponent field, so carries and subnormal numbers need no case of their own.
  const ordinal = (BigInt(exponent + format.bias - 1) << BigInt(format.fractionBits)) + significand;
  if (ordinal <= largestOrdinal(format)) return packOrdinal(format, negative, ordinal < 0n ? 0n : ordinal);
  return infinityBits(format, negative);
}

/** Rounds a value to another format. A NaN becomes quiet and keeps the high bits of its payload. */
export function convertFloat(from: FloatFormat, to: FloatFormat, bits: bigint): bigint {
  const value = decodeFloat(from, bits);
  switch (value.kind) {
    case "finite":
      return roundToFloat(to, value.negative, ...scale(value.significand, 1n, value.exponent));
    case "infinity":
      return infinityBits(to, value.negative);
    case "nan":
      if (from.nonFinite === "nan-is-negative-zero") return nanBits(to);
      return nanBits(to, value.negative, value.payload << BigInt(to.fractionBits - from.fractionBits));
  }
}

/** The bits of the value nearest to a JavaScript number. */
export function floatFromNumber(format: FloatFormat, value: number): bigint {
  if (Number.isNaN(value)) return nanBits(format);
  if (format === f32) {
    scratch.setFloat32(0, value);
    return BigInt(scratch.getUint32(0));
  }
  scratch.setFloat64(0, value);
  const bits = scratch.getBigUint64(0);
  return format === f64 ? bits : convertFloat(f64, format, bits);
}

/** The nearest JavaScript number, which is exact for every format but f80 and f128. */
export function floatToNumber(format: FloatFormat, bits: bigint): number {
  if (format === f32) {
    scratch.setUint32(0, Number(bits));
    return scratch.getFloat32(0);
  }
  scratch.setBigUint64(0, format === f64 ? bits : convertFloat(format, f64, bits));
  return scratch.getFloat64(0);
}
