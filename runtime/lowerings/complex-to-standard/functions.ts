// The exponential function, the logarithm and what is made of them. Throughout, the number is `a + bi`.
import { absolute, eachPart, isZero, measure, plainProduct, product, quotient, squareRoot } from "./arithmetic.js";
import type { Bool, Pair, Real, Reals } from "./reals.js";

/** Beyond this, `e^-x` is too small beside `e^x` to count in any float type. */
const FAR = 45;

/** Multiplies by `weight * e^x`, where the power alone may be too large for the type. */
function timesExp(r: Reals, x: Real, weight: number = 1): (factor: Real) => Real {
  const isHuge = r.lt(Math.floor(r.maxExponent * Math.LN2), x);
  const first = r.exp(r.select(isHuge, r.mul(x, 0.5), x));
  const second = r.select(isHuge, r.mul(first, weight), weight);
  return (factor) => r.mul(r.mul(first, factor), second);
}

export function exponential(r: Reals, [a, b]: Pair): Pair {
  const [real, imaginary] = eachPart([r.cos(b), r.sin(b)], timesExp(r, a));
  // A length of zero or infinity decides the result even if there is no angle.
  const hasNoAngle = r.and(r.isInf(a), r.ge(r.abs(b), Infinity));
  const limit = r.selectPair(r.lt(a, 0), [0, 0], [a, NaN]);
  return r.selectPair(hasNoAngle, limit, [real, r.select(r.eq(b, 0), b, imaginary)]);
}

export function exponentialMinusOne(r: Reals, z: Pair): Pair {
  const { mul, sub } = r;
  const [[a, b], [real, imaginary]] = [z, exponential(r, z)];
  // `cos(b) - 1` is `-2 sin(b/2)^2`, which keeps its digits near zero.
  const halfSine = r.sin(mul(b, 0.5));
  const near = sub(mul(r.expm1(a), r.cos(b)), mul(mul(halfSine, halfSine), 2));
  return [r.select(r.lt(r.abs(a), 1), near, sub(real, 1)), imaginary];
}

/** `log|z|`. Near the unit circle it is taken from `|z|^2 - 1`, which must be given without forming `|z|^2`. */
function logOfLength(r: Reals, z: Pair, squareLessOne: Real): Real {
  const { scale, length } = measure(r, z);
  const far = scale === 1 ? r.log(length) : r.sub(r.log(length), r.log(scale));
  return r.select(r.and(r.lt(-0.5, squareLessOne), r.lt(squareLessOne, 3)), r.mul(r.log1p(squareLessOne), 0.5), far);
}

export function logarithm(r: Reals, z: Pair): Pair {
  const { add, sub, mul } = r;
  const [x, y] = z.map(r.abs);
  const [larger, smaller] = r.selectPair(r.lt(x, y), [y, x], [x, y]);
  return [logOfLength(r, z, add(mul(sub(larger, 1), add(larger, 1)), mul(smaller, smaller))), r.atan2(z[1], z[0])];
}

export function logarithmOfOnePlus(r: Reals, [a, b]: Pair): Pair {
  const { add, mul } = r;
  const shifted = add(a, 1);
  return [logOfLength(r, [shifted, b], add(mul(a, add(a, 2)), mul(b, b))), r.atan2(b, shifted)];
}

/** `[x cosh t, y sinh t]`, where `x` and `y` are the sine and cosine of one angle. A zero outweighs any other factor. */
function hyperbolicMultiples(r: Reals, t: Real, x: Real, y: Real): Pair {
  const { add, mul, div, select } = r;
  const size = r.abs(t);
  const [growth, large, isNear] = [r.expm1(size), timesExp(r, size, 0.5), r.lt(size, FAR)];
  const power = add(growth, 1);
  const [cosh, sinh] = [add(power, div(1, power)), add(growth, div(growth, power))];
  const multiple = (factor: Real, twice: Real): Real =>
    select(r.eq(factor, 0), factor, select(isNear, mul(factor, mul(twice, 0.5)), large(factor)));
  // An angle that is not finite leaves an infinite size infinite, and `sinh 0` zero.
  const odd = select(r.and(r.eq(t, 0), r.isNaN(y)), 0, multiple(y, sinh));
  return [multiple(x, cosh), mul(odd, r.copySign(1, t))];
}

const hasOnlySize = (r: Reals, [a, b]: Pair): Bool => r.and(r.isInf(b), r.ge(r.abs(a), Infinity));

export function sine(r: Reals, z: Pair): Pair {
  const [a, b] = z;
  const [real, imaginary] = hyperbolicMultiples(r, b, r.sin(a), r.cos(a));
  return [real, r.select(hasOnlySize(r, z), Infinity, imaginary)];
}

export function cosine(r: Reals, z: Pair): Pair {
  const [a, b] = z;
  const [real, imaginary] = hyperbolicMultiples(r, b, r.cos(a), r.neg(r.sin(a)));
  return [r.select(hasOnlySize(r, z), Infinity, real), imaginary];
}

/** `(sinh a cosh a + i sin b cos b) / (sinh^2 a + cos^2 b)`, whose divisor is a sum without cancellation. */
export function hyperbolicTangent(r: Reals, [a, b]: Pair): Pair {
  const { add, mul, div, select } = r;
  const [sin, cos] = [r.sin(b), r.cos(b)];
  const [cosh, sinh] = hyperbolicMultiples(r, a, 1, 1);
  const [sinCos, divisor] = [mul(sin, cos), add(mul(sinh, sinh), mul(cos, cos))];
  const near: Pair = [select(r.eq(a, 0), a, div(mul(sinh, cosh), divisor)), div(sinCos, divisor)];
  const decay = r.exp(r.neg(r.abs(a)));
  const far: Pair = [r.copySign(1, a), select(r.isFinite(b), mul(mul(mul(sinCos, 4), decay), decay), 0)];
  const isFar = r.or(r.isInf(a), r.and(r.lt(FAR, r.abs(a)), r.isFinite(b)));
  const [real, imaginary] = r.selectPair(isFar, far, near);
  return [real, select(r.eq(b, 0), b, imaginary)];
}

const swapped = ([a, b]: Pair): Pair => [b, a];

export const tangent = (r: Reals, z: Pair): Pair => swapped(hyperbolicTangent(r, swapped(z)));

export function power(r: Reals, z: Pair, w: Pair): Pair {
  const [c, d] = w;
  const log = logarithm(r, z);
  const general = exponential(r, product(r, w, log));
  // For a real exponent, `pow` gives the length without the error that `exp` would magnify.
  const [length, angle] = [r.pow(absolute(r, z), c), r.mul(c, log[1])];
  const polar = eachPart([r.cos(angle), r.sin(angle)], (part) => r.mul(length, part));
  const isPlain = r.and(r.eq(d, 0), r.lt(0, length), r.isFinite(length), r.isFinite(angle));
  return r.firstOf(
    [
      [r.or(isZero(r, w), r.and(r.eq(z[0], 1), r.eq(z[1], 0))), [1, 0]],
      [r.and(isZero(r, z), r.lt(0, c)), [0, 0]],
      [isPlain, polar],
    ],
    general,
  );
}

/** By repeated squaring, which is exact for small whole numbers. */
export function integerPower(r: Reals, z: Pair, exponent: bigint): Pair {
  if (exponent < 0n) return quotient(r, [1, 0], integerPower(r, z, -exponent));
  if (exponent <= 1n) return exponent === 0n ? [1, 0] : z;
  const half = integerPower(r, z, exponent / 2n);
  const square = product(r, half, half);
  return exponent % 2n === 0n ? square : product(r, square, z);
}

/** `-i log((x + iy) / sqrt(x^2 + y^2))`. For two real numbers it is their `atan2`, also at the origin. */
export function arcTangent(r: Reals, y: Pair, x: Pair): Pair {
  const [xx, yy] = [x, y].map((z) => plainProduct(r, z, z));
  const radius = squareRoot(r, [r.add(xx[0], yy[0]), r.add(xx[1], yy[1])]);
  const [real, imaginary] = logarithm(r, quotient(r, [r.sub(x[0], y[1]), r.add(x[1], y[0])], radius));
  return r.selectPair(r.and(r.eq(x[1], 0), r.eq(y[1], 0)), [r.atan2(y[0], x[0]), 0], [imaginary, r.neg(real)]);
}
