// Products, quotients, lengths and roots. Throughout, the numbers are `a + bi` and `c + di`.
import type { Bool, Pair, Real, Reals } from "./reals.js";

const isInfinite = (r: Reals, [a, b]: Pair): Bool => r.or(r.isInf(a), r.isInf(b));
const isFinite = (r: Reals, [a, b]: Pair): Bool => r.and(r.isFinite(a), r.isFinite(b));
const isAllNaN = (r: Reals, [a, b]: Pair): Bool => r.and(r.isNaN(a), r.isNaN(b));
export const isZero = (r: Reals, [a, b]: Pair): Bool => r.and(r.eq(a, 0), r.eq(b, 0));

export const eachPart = ([a, b]: Pair, change: (part: Real) => Real): Pair => [change(a), change(b)];

/** Where an infinite number points: each part is 1 if it is infinite, and else 0, with its sign. */
const direction = (r: Reals, z: Pair): Pair => eachPart(z, (part) => r.copySign(r.select(r.isInf(part), 1, 0), part));

export const plainProduct = ({ add, sub, mul }: Reals, [a, b]: Pair, [c, d]: Pair): Pair => [
  sub(mul(a, c), mul(b, d)),
  add(mul(a, d), mul(b, c)),
];

const timesConjugate = ({ add, sub, mul }: Reals, [a, b]: Pair, [c, d]: Pair): Pair => [
  add(mul(a, c), mul(b, d)),
  sub(mul(b, c), mul(a, d)),
];

/** An infinite number times any but zero is infinite, even where the plain formula gives NaN in both parts. */
export function product(reals: Reals, z: Pair, w: Pair): Pair {
  const plain = plainProduct(reals, z, w);
  if (reals.options.isFinite) return plain;
  return reals.unlessRarely(plain, isAllNaN(reals, plain), (r) => {
    const infinite = [z, w].map((factor) => isInfinite(r, factor));
    const [left, right] = [z, w].map((factor, n) =>
      r.selectPair(
        infinite[n],
        direction(r, factor),
        eachPart(factor, (part) => r.select(r.isNaN(part), 0, part)),
      ),
    );
    const overflows = z.flatMap((first) => w.map((second) => r.isInf(r.mul(first, second))));
    const recovered = eachPart(plainProduct(r, left, right), (part) => r.mul(part, Infinity));
    return r.selectPair(r.or(...infinite, ...overflows), recovered, plain);
  });
}

interface Scaled {
  /** A power of two, so that multiplying by it is exact. */
  readonly scale: Real;
  readonly scaled: Pair;
}

/** Multiplies a number by `2^up` if its larger part is below `2^-limit`, and by `2^-down` if it is above `2^limit`. */
function rescale(r: Reals, z: Pair, limit: number, up: number, down: number = up): Scaled {
  if (r.options.hasHeadroom) return { scale: 1, scaled: z };
  const [x, y] = z.map(r.abs);
  const larger = r.select(r.lt(x, y), y, x);
  const forSmall = r.select(r.lt(larger, r.powerOfTwo(-limit)), r.powerOfTwo(up), 1);
  const scale = r.select(r.lt(r.powerOfTwo(limit), larger), r.powerOfTwo(-down), forSmall);
  return { scale, scaled: eachPart(z, (part) => r.mul(part, scale)) };
}

/** Smith's method, which divides by the larger part of `w` first and so needs no squares. */
function rangeSafeQuotient(r: Reals, z: Pair, w: Pair): Pair {
  const { add, sub, mul, div, select, selectPair } = r;
  const [top, bottom] = [z, w].map((number) => rescale(r, number, r.maxExponent - 120, 120, 1));
  const [[a, b], [c, d]] = [top.scaled, bottom.scaled];
  const isWide = r.ge(r.abs(c), r.abs(d));
  const [[x, y], [larger, smaller]] = [selectPair(isWide, [a, b], [b, a]), selectPair(isWide, [c, d], [d, c])];
  const ratio = div(smaller, larger);
  const hasUnderflowed = r.and(r.lt(r.abs(ratio), r.powerOfTwo(1 - r.maxExponent)), r.ne(smaller, 0));
  const [xPart, yPart] = [x, y].map((part) =>
    select(hasUnderflowed, mul(smaller, div(part, larger)), mul(part, ratio)),
  );
  const [divisor, correction] = [add(larger, mul(smaller, ratio)), div(bottom.scale, top.scale)];
  const parts: Pair = [add(x, yPart), select(isWide, sub(y, xPart), sub(xPart, y))];
  return eachPart(parts, (part) => mul(div(part, divisor), correction));
}

const squaredLength = ({ add, mul }: Reals, [a, b]: Pair): Real => add(mul(a, a), mul(b, b));

function plainQuotient(r: Reals, z: Pair, w: Pair): Pair {
  const divisor = squaredLength(r, w);
  return eachPart(timesConjugate(r, z, w), (part) => r.div(part, divisor));
}

/** Dividing by zero, or an infinite number by a finite one, gives an infinity. Dividing by an infinity gives zero. */
export function quotient(reals: Reals, z: Pair, w: Pair): Pair {
  const plain = (reals.options.hasHeadroom ? plainQuotient : rangeSafeQuotient)(reals, z, w);
  if (reals.options.isFinite) return plain;
  return reals.unlessRarely(plain, isAllNaN(reals, plain), (r) => {
    const pole = r.copySign(Infinity, w[0]);
    return r.firstOf(
      [
        [isZero(r, w), eachPart(z, (part) => r.mul(part, pole))],
        [
          r.and(isInfinite(r, z), isFinite(r, w)),
          eachPart(timesConjugate(r, direction(r, z), w), (part) => r.mul(part, Infinity)),
        ],
        [
          r.and(isFinite(r, z), isInfinite(r, w)),
          eachPart(timesConjugate(r, z, direction(r, w)), (part) => r.copySign(0, part)),
        ],
      ],
      plain,
    );
  });
}

/** The number, scaled so that its parts can be squared, and the length of that. An infinite part outweighs a NaN. */
export function measure(r: Reals, z: Pair): Scaled & { readonly length: Real } {
  // The shift is even, so that the scale has an exact square root.
  const { scale, scaled } = rescale(r, z, Math.round(0.44 * r.maxExponent), 2 * Math.round(0.32 * r.maxExponent));
  return { scale, scaled, length: r.select(isInfinite(r, z), Infinity, r.sqrt(squaredLength(r, scaled))) };
}

export function absolute(r: Reals, z: Pair): Real {
  const { scale, length } = measure(r, z);
  return scale === 1 ? length : r.div(length, scale);
}

export function sign(r: Reals, z: Pair): Pair {
  const { scaled, length } = measure(r, z);
  return r.selectPair(
    isZero(r, z),
    z,
    eachPart(scaled, (part) => r.div(part, length)),
  );
}

/** The larger part of the root is found first, from a sum without cancellation. */
export function squareRoot(r: Reals, z: Pair): Pair {
  const { abs, mul, div, select, copySign } = r;
  const [a, b] = z;
  const { scale, scaled, length } = measure(r, z);
  const larger = div(r.sqrt(mul(r.add(abs(scaled[0]), length), 0.5)), r.sqrt(scale));
  const smaller = select(r.eq(larger, 0), 0, div(abs(b), mul(larger, 2)));
  const root = r.selectPair(r.lt(a, 0), [smaller, copySign(larger, b)], [larger, copySign(smaller, b)]);
  return r.selectPair(r.isInf(b), [Infinity, b], root);
}
