// Elementary functions from their Taylor series, in `f64` and without branches, so that they work on vectors.
// For an `f32` result a series stops at ten digits, which rounds right for all but about one argument in a thousand.
import { type Doubles, type Real, ROUNDER, type Truth } from "./doubles.js";

/** The type that the result is rounded to. */
export type Precision = "f32" | "f64";

/** A value, and where it may be used if that is not everywhere. */
export type Approximation = Real | { readonly value: Real; readonly holds: Truth };

export type Formula = (d: Doubles, precision: Precision, ...operands: Real[]) => Approximation;

const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));
const series = (terms: number, term: (n: number) => number): number[] =>
  Array.from({ length: terms }, (_, n) => term(n));
const bitsOf = (value: number): bigint => new BigInt64Array(Float64Array.of(value).buffer)[0];

/** A constant as a sum of parts. The first has 32 bits or so, so that its multiples are exact. */
function inParts(nearest: number, missing: number): [number, number, number] {
  const leading = Math.round(nearest * 2 ** 32) / 2 ** 32;
  return [leading, nearest - leading, missing];
}

// The second numbers are what the nearest doubles lack of ln 2 and of half of pi.
const LN2 = inParts(Math.LN2, 2.3190468138462996e-17);
const HALF_PI = inParts(Math.PI / 2, 6.123233995736766e-17);
const LN2_TAIL = LN2[1] + LN2[2];

/** 2^k, for `rounded` = k + ROUNDER. */
const powerOfTwo = (d: Doubles, rounded: Real): Real => d.fromBits(d.shiftLeft(d.plus(d.bitsOf(rounded), 1023n), 52n));

/** e^x = 2^k (1 + excess), where `rounded` is k + ROUNDER. */
function splitExponential(d: Doubles, precision: Precision, x: Real): { k: Real; rounded: Real; excess: Real } {
  const rounded = d.add(d.mul(x, Math.LOG2E), ROUNDER);
  const k = d.sub(rounded, ROUNDER);
  const r = precision === "f32" ? d.sub(x, d.mul(k, Math.LN2)) : d.sub(d.sub(x, d.mul(k, LN2[0])), d.mul(k, LN2_TAIL));
  const higher = d.polynomial(
    r,
    series(precision === "f32" ? 7 : 12, (n) => 1 / factorial(n + 2)),
  );
  return { k, rounded, excess: d.add(r, d.mul(d.mul(r, r), higher)) };
}

export function exp(d: Doubles, precision: Precision, x: Real): Real {
  const limit = precision === "f32" ? 110 : 750;
  const { k, rounded, excess } = splitExponential(d, precision, d.atMost(d.atLeast(x, -limit), limit));
  const mantissa = d.add(excess, 1);
  if (precision === "f32") return d.mul(mantissa, powerOfTwo(d, rounded));
  // 2^k itself may be out of range, so it is applied in two halves.
  const half = d.add(d.mul(k, 0.5), ROUNDER);
  const rest = d.sub(rounded, d.sub(half, ROUNDER));
  return d.mul(d.mul(mantissa, powerOfTwo(d, half)), powerOfTwo(d, rest));
}

export function tanh(d: Doubles, precision: Precision, x: Real): Real {
  const { rounded, excess } = splitExponential(d, precision, d.mul(d.atMost(d.abs(x), 20), 2));
  const scale = powerOfTwo(d, rounded);
  const expm1 = d.add(d.mul(scale, excess), d.sub(scale, 1));
  return d.withSignOf(d.div(expm1, d.add(expm1, 2)), x);
}

/** For a positive, finite `x`. */
function logOfPositive(d: Doubles, precision: Precision, x: Real, terms: number): Real {
  const isTiny = precision === "f64" ? d.compare(x, "olt", 2 ** -1022) : undefined;
  const normal = isTiny ? d.choose(isTiny, d.mul(x, 2 ** 54), x) : x;
  // x = 2^k (1 + f), with 1 + f between the square roots of a half and of two.
  const shifted = d.plus(d.bitsOf(normal), bitsOf(1) - bitsOf(Math.SQRT1_2));
  const f = d.sub(d.fromBits(d.plus(d.and(shifted, 2n ** 52n - 1n), bitsOf(Math.SQRT1_2))), 1);
  const biased = d.fromBits(d.plus(d.shiftRight(shifted, 52n), bitsOf(ROUNDER)));
  const k = d.sub(biased, isTiny ? d.choose(isTiny, ROUNDER + 1023 + 54, ROUNDER + 1023) : ROUNDER + 1023);
  // log(1 + f) = 2 atanh(s), and 2 s = f - s f.
  const s = d.div(f, d.add(f, 2));
  const square = d.mul(s, s);
  const higher = d.mul(
    square,
    d.polynomial(
      square,
      series(terms, (n) => 2 / (2 * n + 3)),
    ),
  );
  const correction = d.sub(d.mul(k, LN2_TAIL), d.mul(s, d.sub(f, higher)));
  return d.add(d.mul(k, LN2[0]), d.add(f, correction));
}

export function log(d: Doubles, precision: Precision, x: Real): Real {
  const value = d.choose(
    d.compare(x, "olt", Infinity),
    logOfPositive(d, precision, x, precision === "f32" ? 6 : 11),
    x,
  );
  return d.choose(d.compare(x, "ogt", 0), value, d.choose(d.compare(x, "oeq", 0), -Infinity, NaN));
}

/** For `f32` alone: in `f64` the product would lose digits. */
export function pow(d: Doubles, precision: Precision, x: Real, y: Real): Approximation {
  const exponent = d.mul(y, logOfPositive(d, precision, x, 8));
  const isOrdinary = d.both(d.compare(x, "ogt", 0), d.compare(x, "olt", Infinity));
  return { value: exp(d, precision, exponent), holds: d.both(isOrdinary, d.compare(d.abs(y), "olt", Infinity)) };
}

/** The sine of `x` plus so many quarter turns. */
export const sine =
  (quarterTurns: bigint): Formula =>
  (d, precision, x) => {
    const rounded = d.add(d.mul(x, 2 / Math.PI), ROUNDER);
    const k = d.sub(rounded, ROUNDER);
    const r = HALF_PI.reduce((rest, part) => d.sub(rest, d.mul(k, part)), x);
    const square = d.mul(r, r);
    const higher = (power: number): Real =>
      d.mul(
        square,
        d.polynomial(
          square,
          series(precision === "f32" ? 5 : 8, (n) => (-1) ** (n + 1) / factorial(2 * n + power)),
        ),
      );
    const [sin, cos] = [d.add(r, d.mul(r, higher(3))), d.add(higher(2), 1)];
    const quadrant = d.plus(d.bitsOf(rounded), quarterTurns);
    const value = d.flipSign(d.choose(d.isOdd(quadrant), cos, sin), d.shiftLeft(quadrant, 62n));
    // Far out, or very near a multiple of half of pi, three parts of that are too few.
    const isExact = d.both(d.compare(d.abs(x), "olt", 2 ** 19), d.compare(d.abs(r), "oge", d.mul(d.abs(k), 2 ** -48)));
    return { value: quarterTurns === 0n ? d.choose(d.compare(x, "oeq", 0), x, value) : value, holds: isExact };
  };
