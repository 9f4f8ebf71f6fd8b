// The arithmetic that compiled code imports: what is too long to write as WebAssembly, or too rare to be worth it.
import { FLOAT_FORMATS } from "../../core/numbers/float-formats.js";
import { decodeFloat, floatFromNumber, floatToNumber, roundToFloat, scale } from "../../core/numbers/floats.js";
import { absolute, bitLength } from "../../core/numbers/integers.js";

const { f64 } = FLOAT_FORMATS;
const ROOT_OF_PI = Math.sqrt(Math.PI);
/** Below this, erf's series is used, and from here on erfc's continued fraction. */
const ERF_SERIES_LIMIT = 1.5;

/** `exp(-x * x)`. Rounding the square would cost many digits, so it is split into an exact part and a small one. */
function bell(x: number): number {
  const coarse = Math.fround(x);
  return Math.exp(-coarse * coarse) * Math.exp((coarse - x) * (coarse + x));
}

/** All the terms have one sign, so nothing cancels. */
function erfSeries(x: number): number {
  let sum = x;
  for (let n = 3, term = x; Math.abs(term) > Math.abs(sum) * 2 ** -55; n += 2) sum += term *= (2 * x * x) / n;
  return (2 / ROOT_OF_PI) * bell(x) * sum;
}

function erfcFraction(x: number): number {
  if (x > 28) return 0;
  let tail = x;
  for (let n = Math.ceil(12 + 220 / (x * x)); n > 0; n--) tail = x + n / 2 / tail;
  return bell(x) / (tail * ROOT_OF_PI);
}

const erf = (x: number): number =>
  Math.abs(x) >= ERF_SERIES_LIMIT ? Math.sign(x) * (1 - erfcFraction(Math.abs(x))) : erfSeries(x);

const erfc = (x: number): number => (x >= 0.5 ? erfcFraction(x) : 1 - erf(x));

/** C's, which has 1 for two cases in which JavaScript has NaN. */
const pow = (x: number, y: number): number => (x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y);

/** A finite number as an integer and the power of two that scales it. */
function exactly(x: number): [integer: bigint, exponent: number] {
  const value = decodeFloat(f64, floatFromNumber(f64, x));
  return value.kind === "finite" ? [value.negative ? -value.significand : value.significand, value.exponent] : [0n, 0];
}

function fma(a: number, b: number, c: number): number {
  if (a === 0 || b === 0 || !Number.isFinite(a) || !Number.isFinite(b)) return a * b + c;
  if (!Number.isFinite(c)) return c;
  const [[x, xScale], [y, yScale], [z, zScale]] = [a, b, c].map(exactly);
  const least = Math.min(xScale + yScale, zScale);
  const sum = ((x * y) << BigInt(xScale + yScale - least)) + (z << BigInt(zScale - least));
  return floatToNumber(f64, roundToFloat(f64, sum < 0n, ...scale(absolute(sum), 1n, least)));
}

// An integer of more than 64 bits comes and goes in two halves.
const signed = (low: bigint, high: bigint): bigint => (high << 64n) | BigInt.asUintN(64, low);
const unsigned = (low: bigint, high: bigint): bigint => BigInt.asUintN(128, signed(low, high));
const halves = (value: bigint): bigint[] => [BigInt.asIntN(64, value), BigInt.asIntN(64, value >> 64n)];

/** Sets the last bit that is kept if any is lost, so that rounding again gives what rounding once would. */
function roundToOdd(value: bigint): number {
  const magnitude = absolute(value);
  const lost = BigInt(Math.max(bitLength(magnitude) - 53, 0));
  const kept = (magnitude >> lost) | (magnitude % (1n << lost) === 0n ? 0n : 1n);
  return Number((value < 0n ? -kept : kept) << lost);
}

function wideFunctions(suffix: string, join: typeof signed): Record<string, (...args: never[]) => unknown> {
  return {
    [`mul_high_${suffix}`]: (aLow: bigint, aHigh: bigint, bLow: bigint, bHigh: bigint, width: number) =>
      halves((join(aLow, aHigh) * join(bLow, bHigh)) >> BigInt(width)),
    [`to_nearest_${suffix}`]: (low: bigint, high: bigint) => Number(join(low, high)),
    [`to_odd_${suffix}`]: (low: bigint, high: bigint) => roundToOdd(join(low, high)),
  };
}

/** JavaScript's own have C's special cases, and engines call some of them without leaving WebAssembly. */
export const PLAIN_MATH = [
  ...["cbrt", "exp", "expm1", "log", "log2", "log10", "log1p", "sin", "cos", "tan", "asin", "acos", "atan"],
  ...["sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "atan2"],
] as const;

export const library = (): Record<string, (...args: never[]) => unknown> => ({
  ...Object.fromEntries(PLAIN_MATH.map((name) => [name, Math[name]])),
  erf,
  erfc,
  pow,
  fma,
  exp2: (x: number) => 2 ** x,
  fmod: (x: number, y: number) => x % y,
  to_integer: (x: number) => halves(Number.isFinite(x) ? BigInt(Math.trunc(x)) : 0n),
  ...wideFunctions("s", signed),
  ...wideFunctions("u", unsigned),
});
