// JavaScript has no erf. The series for it cancels badly, so it is summed in integers that have bits to spare.

const FRACTION_BITS = 256n;
const ONE = 1n << FRACTION_BITS;
/** 2 / sqrt(pi), times ONE. */
const SERIES_FACTOR = 0x120dd750429b6d11ae3a914fed7fd8688281341d7587cea2e7342b06199cc4161n;
/** From here on erf rounds to 1, and the continued fraction for erfc settles within FRACTION_TERMS. */
const TAIL_START = 6;
const FRACTION_TERMS = 24;
/** From here on erfc rounds to 0. */
const UNDERFLOW_START = 28;
/** Below this, erf is a straight line to more digits than a number has. */
const LINEAR_END = 2 ** -40;

const toFixed = (x: number): bigint => BigInt(Math.trunc(x * Number(ONE)));
const fromFixed = (fixed: bigint): number => Number(fixed) / Number(ONE);

/** erf(x) times ONE, from the sum of (-1)^n x^(2n+1) / (n! (2n+1)). */
function series(x: number): bigint {
  let term = toFixed(x);
  const square = (term * term) / ONE;
  let sum = 0n;
  for (let n = 0n; term !== 0n; n++) {
    sum += term / (2n * n + 1n);
    term = (-term * square) / ONE / (n + 1n);
  }
  return (sum * SERIES_FACTOR) / ONE;
}

/** erfc(x) for a large x: exp(-x^2) / sqrt(pi) / (x + (1/2) / (x + (2/2) / (x + ...))). */
function tail(x: number): number {
  if (x >= UNDERFLOW_START) return 0;
  let denominator = x;
  for (let n = FRACTION_TERMS; n > 0; n--) denominator = x + n / 2 / denominator;
  // `exp` would magnify the rounding of x * x. The square of a number with half the digits is exact.
  const short = Math.fround(x);
  const rest = Math.exp((short - x) * (short + x));
  return (((fromFixed(SERIES_FACTOR) / 2) * rest) / denominator) * Math.exp(-short * short);
}

export function erf(x: number): number {
  if (Math.abs(x) < LINEAR_END) return x * fromFixed(SERIES_FACTOR);
  return Math.abs(x) < TAIL_START ? fromFixed(series(x)) : Math.sign(x);
}

export function erfc(x: number): number {
  if (Math.abs(x) < TAIL_START) return fromFixed(ONE - series(x));
  return x < 0 ? 2 : tail(x);
}
