import { FLOAT_FORMATS, type FloatFormat } from "./float-formats.js";
import { decodeFloat, floatFromNumber, floatToNumber, roundToFloat } from "./floats.js";
import { bitLength } from "./integers.js";

/** The magnitude `digits * 10 ** exponent`. The digits neither start nor end with a zero. */
interface Decimal {
  readonly digits: string;
  readonly exponent: number;
}

const SHORT_DIGITS = 6;
/** Zeros that may stand between the digits and the point before an exponent is used instead. */
const MAX_PADDING = 3;
/** The estimate of log2(10) that decides which digits MLIR shows. */
const BITS = 196;
const DIGITS = 59;

/** The bits of the value nearest to `digits * 10 ** exponent`, rounded once. */
export function floatFromDecimal(format: FloatFormat, negative: boolean, digits: bigint, exponent: number): bigint {
  const power = 10n ** BigInt(Math.abs(exponent));
  return exponent >= 0
    ? roundToFloat(format, negative, digits * power, 1n)
    : roundToFloat(format, negative, digits, power);
}

/** Every value of every format, and every point halfway between two, has fewer significant digits than this. */
const DECIDING_DIGITS = 12_000;
/** Ten to this power overflows every format, and its reciprocal underflows. */
const EXTREME_POWER = 5000;

/** The bits of the value nearest to a decimal literal without a sign, such as `1.5e-3`, rounded once. */
export function floatFromText(format: FloatFormat, negative: boolean, text: string): bigint {
  const nearest = negative ? -Number(text) : Number(text);
  if (format === FLOAT_FORMATS.f64 || (format.width < 64 && !mayBeTie(format, nearest))) {
    return floatFromNumber(format, nearest);
  }
  const [mantissa, power = "0"] = text.split(/e/i);
  const [whole, fraction = ""] = mantissa.split(".");
  const all = (whole + fraction).replace(/^0+/, "");
  // Of the digits that cannot decide between two values, it only matters whether any is not zero.
  const digits = all.slice(0, DECIDING_DIGITS) + (/[1-9]/.test(all.slice(DECIDING_DIGITS)) ? "1" : "0");
  const magnitude = Math.max(-EXTREME_POWER, Math.min(EXTREME_POWER, Number(power) + all.length - fraction.length));
  return floatFromDecimal(format, negative, BigInt(digits), magnitude - digits.length);
}

/** Rounding to `f64` on the way to a narrower format does harm only by landing halfway between two of its values. */
function mayBeTie(format: FloatFormat, value: number): boolean {
  if (format === FLOAT_FORMATS.f32 && Math.fround(value) === value) return false;
  // A tie has just one bit more than the format, so the rest of its fraction is zero.
  const { f64 } = FLOAT_FORMATS;
  return BigInt.asUintN(f64.fractionBits - format.fractionBits - 1, floatFromNumber(f64, value)) === 0n;
}

/** Writes a float as MLIR does: six digits if they give the value back, else all digits, else its bits in hex. */
export function formatFloat(format: FloatFormat, bits: bigint): string {
  return formatRoundNumber(format, bits) ?? formatDecimal(format, bits) ?? `0x${bits.toString(16).toUpperCase()}`;
}

/** The common case of a value that six digits hold exactly, which needs no big arithmetic. */
function formatRoundNumber(format: FloatFormat, bits: bigint): string | undefined {
  if (format.width > 64) return undefined;
  const value = floatToNumber(format, bits);
  if (value === 0 || !(Math.abs(value) < 1e6) || !Number.isInteger(value * 1024)) return undefined;
  const text = value.toExponential(SHORT_DIGITS - 1);
  return Number(text) === value ? `${text.slice(0, -3)}0${text.slice(-3, -1)}0${text.slice(-1)}` : undefined;
}

function formatDecimal(format: FloatFormat, bits: bigint): string | undefined {
  const value = decodeFloat(format, bits);
  if (value.kind !== "finite") return undefined;
  const sign = value.negative ? "-" : "";
  if (value.significand === 0n) return `${sign}0.000000e+00`;

  // MLIR reads decimals through f64, so only hexadecimal tells it a value that f64 cannot hold.
  if (format.width > 64 && floatFromNumber(format, floatToNumber(format, bits)) !== bits) return undefined;

  const [whole, exponent] = expand(value.significand, value.exponent);
  const short = shorten(whole, exponent, SHORT_DIGITS);
  if (readBack(format, value.negative, short) === bits) return sign + scientific(short, SHORT_DIGITS, "e", 2);

  const precision = 2 + Math.floor(((format.fractionBits + 1) * DIGITS) / BITS);
  const text = natural(shorten(whole, exponent, precision), precision);
  return text === undefined ? undefined : sign + text;
}

function readBack(format: FloatFormat, negative: boolean, { digits, exponent }: Decimal): bigint {
  if (format !== FLOAT_FORMATS.f64) return floatFromDecimal(format, negative, BigInt(digits), exponent);
  return floatFromNumber(format, Number(`${negative ? "-" : ""}${digits}e${exponent}`));
}

/** Rewrites `significand * 2 ** exponent` exactly, as a whole number and a power of ten. */
function expand(significand: bigint, exponent: number): [bigint, number] {
  const fractionBits = Math.max(0, -(exponent + bitLength(significand & -significand) - 1));
  return [(significand << BigInt(exponent + fractionBits)) * 5n ** BigInt(fractionBits), -fractionBits];
}

/**
 * Keeps `precision` digits. MLIR first cuts off digits by an estimate and only rounds if some are then left over,
 * so the last digit is not always the nearest one.
 */
function shorten(whole: bigint, exponent: number, precision: number): Decimal {
  const spareBits = bitLength(whole) - Math.ceil((precision * BITS) / DIGITS);
  const all = whole.toString();
  const survivors = all.length - Math.max(0, Math.floor((spareBits * DIGITS) / BITS));
  const length = Math.min(survivors, precision);
  let kept = all.slice(0, length);
  if (survivors > precision && all[precision] >= "5") kept = (BigInt(kept) + 1n).toString();
  const digits = kept.replace(/0+$/, "");
  return { digits, exponent: exponent + all.length - length + kept.length - digits.length };
}

function scientific({ digits, exponent }: Decimal, places: number, marker: string, exponentPlaces: number): string {
  const power = exponent + digits.length - 1;
  const powerText = (power < 0 ? "-" : "+") + String(Math.abs(power)).padStart(exponentPlaces, "0");
  return `${digits[0]}.${digits.slice(1).padEnd(places, "0")}${marker}${powerText}`;
}

/** Gives nothing for a number that would be written without a point, since that reads as an integer. */
function natural(decimal: Decimal, precision: number): string | undefined {
  const { digits, exponent } = decimal;
  const wholeDigits = digits.length + exponent;
  if (exponent >= 0) {
    return exponent > MAX_PADDING || wholeDigits > precision ? scientific(decimal, 1, "E", 1) : undefined;
  }
  if (wholeDigits > 0) return `${digits.slice(0, wholeDigits)}.${digits.slice(wholeDigits)}`;
  return -wholeDigits >= MAX_PADDING ? scientific(decimal, 1, "E", 1) : `0.${"0".repeat(-wholeDigits)}${digits}`;
}
