// The special functions of chlo. Those that `math` lacks are formulas in double precision.
import { i32, index, type OpClass } from "ods-ts";
import * as chlo from "ods-ts/dialects/chlo";
import * as complex from "ods-ts/dialects/complex";
import * as math from "ods-ts/dialects/math";
import { convert, inDouble, within } from "../emit/convert.js";
import { repeat } from "../emit/loops.js";
import type { Formula, Scalar } from "../emit/scalar.js";

export const exp: Formula = (x) => x.pick({ float: math.ExpOp, complex: complex.ExpOp });
export const log: Formula = (x) => x.pick({ float: math.LogOp, complex: complex.LogOp });
export const log1p: Formula = (x) => x.pick({ float: math.Log1pOp, complex: complex.Log1pOp });
export const sqrt: Formula = (x) => x.pick({ float: math.SqrtOp, complex: complex.SqrtOp });

const timesI: Formula = (z) => z.im().neg().withImaginary(z.re());
const overI: Formula = (z) => z.im().withImaginary(z.re().neg());

const sinh: Formula = (z) => overI(timesI(z).apply(complex.SinOp));
const cosh: Formula = (z) => timesI(z).apply(complex.CosOp);
const atanh: Formula = (z) => log1p(z).sub(log1p(z.neg())).mul(0.5);

// Each part of the next three comes from two square roots by sums of terms with one sign, so no digits cancel.
const angleOf = (y: Scalar, x: Scalar): Scalar => y.apply(math.Atan2Op, [x]);

/** The roots of `1 - z` and `1 + z`. The sign of a zero imaginary part is kept, since it chooses the branch. */
const rootsAroundOne = (z: Scalar): Scalar[] => [z.neg(), z].map((w) => sqrt(w.re().add(1).withImaginary(w.im())));

function asin(z: Scalar): Scalar {
  const [below, above] = rootsAroundOne(z);
  const im = below.conj().mul(above).im().apply(math.AsinhOp);
  return angleOf(z.re(), below.mul(above).re()).withImaginary(im);
}

function acos(z: Scalar): Scalar {
  const [below, above] = rootsAroundOne(z);
  const im = above.conj().mul(below).im().apply(math.AsinhOp);
  return angleOf(below.re(), above.re()).mul(2).withImaginary(im);
}

function acosh(z: Scalar): Scalar {
  const [below, above] = [-1, 1].map((shift) => sqrt(z.re().add(shift).withImaginary(z.im())));
  const re = below.conj().mul(above).re().apply(math.AsinhOp);
  return re.withImaginary(angleOf(below.im(), above.re()).mul(2));
}

const realOr =
  (real: OpClass, formula: Formula): Formula =>
  (x) =>
    x.kind === "complex" ? within(inDouble, formula)(x) : x.apply(real);

/** Winitzki's estimate, which has three digits, and then steps of Halley's method, each of which triples them. */
function inverseErf(x: Scalar, steps: number): Scalar {
  const size = x.apply(math.AbsFOp);
  const rest = x.like(1).sub(size);
  const logarithm = log(rest.mul(size.add(1)));
  const middle = logarithm.mul(0.5).add(2 / (Math.PI * 0.147));
  let y = sqrt(
    sqrt(middle.mul(middle).sub(logarithm.div(0.147)))
      .sub(middle)
      .max(0),
  );
  for (let step = 0; step < steps; step++) {
    const error = size.is("LT", 0.5).select(y.apply(math.ErfOp).sub(size), rest.sub(y.apply(math.ErfcOp)));
    const newton = error.mul(exp(y.mul(y))).mul(Math.sqrt(Math.PI) / 2);
    y = y.sub(newton.div(y.mul(newton).add(1)));
  }
  return rest.is("EQ", 0).select(Infinity, y).apply(math.CopySignOp, [x]);
}

/** The Bernoulli numbers B2 to B14. The series in them have full precision from `LARGE` on. */
const BERNOULLI = [1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6];
const LARGE = 10;

/** The sum of `B(2n) / divisor(2n) / x ** 2n`. */
function bernoulliSeries(x: Scalar, divisor: (order: number) => number): Scalar {
  const step = x.like(1).div(x.mul(x));
  return BERNOULLI.reduceRight((sum: Scalar, number, n) => sum.add(number / divisor(2 * n + 2)).mul(step), x.like(0));
}

/** Reflects a negative argument, and raises a small one by `LARGE`. `passed` has the values on the way. */
function raised(x: Scalar): { isNegative: Scalar; isSmall: Scalar; large: Scalar; passed: Scalar[]; angle: Scalar } {
  const isNegative = x.is("LT", 0);
  const positive = isNegative.select(x.like(1).sub(x), x);
  const isSmall = positive.is("LT", LARGE);
  const passed = Array.from({ length: LARGE }, (_, n) => positive.add(n));
  return {
    isNegative,
    isSmall,
    large: isSmall.select(positive.add(LARGE), positive),
    passed,
    angle: x.sub(x.apply(math.RoundOp)).mul(Math.PI),
  };
}

function logGamma(x: Scalar): Scalar {
  const { isNegative, isSmall, large, passed, angle } = raised(x);
  const series = bernoulliSeries(large, (order) => order * (order - 1)).mul(large);
  const stirling = large
    .sub(0.5)
    .mul(log(large).sub(1))
    .add(series.add(Math.log(2 * Math.PI) / 2 - 0.5));
  const direct = stirling.sub(isSmall.select(log(passed.reduce((all, next) => all.mul(next))), 0));
  const reflected = log(x.like(Math.PI).div(angle.apply(math.SinOp).apply(math.AbsFOp))).sub(direct);
  const result = x.is("EQ", 1).or(x.is("EQ", 2)).select(0, isNegative.select(reflected, direct));
  return x.apply(math.AbsFOp).is("EQ", Infinity).select(Infinity, result);
}

function digamma(x: Scalar): Scalar {
  const { isNegative, isSmall, large, passed, angle } = raised(x);
  const far = log(large)
    .sub(x.like(0.5).div(large))
    .sub(bernoulliSeries(large, (order) => order));
  const direct = far.sub(
    isSmall.select(
      passed.map((each) => x.like(1).div(each)).reduce((all, next) => all.add(next)),
      0,
    ),
  );
  const isPole = x.is("LE", 0).and(angle.is("EQ", 0));
  return isPole.select(NaN, isNegative.select(direct.sub(x.like(Math.PI).div(angle.apply(math.TanOp))), direct));
}

/** Each negative term takes a step, so a start below this gives a NaN. */
const LEAST_ZETA_START = -(2 ** 16);

/** The sum of `(q + n) ** -s` over all n from 0: the first terms as they are, and the rest by Euler and Maclaurin. */
function zeta(s: Scalar, q: Scalar): Scalar {
  const power = (base: Scalar): Scalar => base.apply(math.PowFOp, [s.neg()]);
  const count = q
    .neg()
    .apply(math.CeilOp)
    .max(0)
    .min(-LEAST_ZETA_START)
    .add(2 * LARGE);
  const [head] = repeat(s.builder, { to: convert(convert(count, i32), index) }, [s.like(0)], (n, [sum]) => [
    sum.add(power(q.add(convert(convert(n, i32), q.type)))),
  ]);
  const far = q.add(count);
  let [tail, factor] = [far.div(s.sub(1)).add(0.5), s.div(far.mul(2))];
  BERNOULLI.forEach((number, n) => {
    const order = 2 * n + 2;
    tail = tail.add(factor.mul(number));
    factor = factor.mul(s.add(order - 1).mul(s.add(order))).div(far.mul(far).mul((order + 1) * (order + 2)));
  });
  const sum = head.add(tail.mul(power(far)));
  const isPole = q.is("LE", 0).and(isWhole(q));
  const value = isPole.select(s.rem(2).is("EQ", 0).select(Infinity, s.like(NaN)), sum);
  return s.is("EQ", 1).select(Infinity, s.is("LT", 1).or(q.is("LT", LEAST_ZETA_START)).select(NaN, value));
}

const isWhole: Formula = (x) => x.is("EQ", x.apply(math.FloorOp));

function polygamma(n: Scalar, x: Scalar): Scalar {
  const size = exp(logGamma(n.add(1))).mul(zeta(n.add(1), x));
  const value = n.is("EQ", 0).select(digamma(x), n.rem(2).is("EQ", 0).select(size.neg(), size));
  return isWhole(n).and(n.is("GE", 0)).select(value, NaN);
}

/** The power series serves below this, and the asymptotic one from here on. Each then converges in twice as many terms. */
const BESSEL_SWITCH = 20;

/** The modified Bessel function of the first order, divided by `exp(|x|)`. */
function besselI1e(x: Scalar): Scalar {
  const size = x.apply(math.AbsFOp);
  const isNear = size.is("LT", BESSEL_SWITCH);
  const [sum] = repeat(
    x.builder,
    { from: 1, to: 2 * BESSEL_SWITCH },
    [x.like(1), x.like(1)],
    (counter, [total, term]) => {
      const k = convert(convert(counter, i32), x.type);
      const odd = k.mul(2).sub(1);
      const near = size.mul(size).div(k.mul(k.add(1)).mul(4));
      const next = term.mul(isNear.select(near, odd.mul(odd).sub(4).div(k.mul(size).mul(8))));
      return [total.add(next), next];
    },
  );
  const scale = isNear.select(size.mul(0.5).mul(exp(size.neg())), size.mul(2 * Math.PI).apply(math.RsqrtOp));
  return sum.mul(scale).apply(math.CopySignOp, [x]);
}

const erf: Formula = (x) => x.apply(math.ErfOp);
const erfc: Formula = (x) => x.apply(math.ErfcOp);
const erfInv: Formula = (x) => within(inDouble, (wide) => inverseErf(wide, x.width === 64 ? 3 : 2))(x);

export const SPECIAL_FUNCTIONS: readonly (readonly [Formula, ...OpClass[]])[] = [
  [realOr(math.SinhOp, sinh), chlo.SinhOp],
  [realOr(math.CoshOp, cosh), chlo.CoshOp],
  [realOr(math.AsinhOp, (z) => overI(asin(timesI(z)))), chlo.AsinhOp],
  [realOr(math.AcoshOp, acosh), chlo.AcoshOp],
  [realOr(math.AtanhOp, atanh), chlo.AtanhOp],
  [realOr(math.AsinOp, asin), chlo.AsinOp],
  [realOr(math.AcosOp, acos), chlo.AcosOp],
  [realOr(math.AtanOp, (z) => overI(atanh(timesI(z)))), chlo.AtanOp],
  [erf, chlo.ErfOp],
  [erfc, chlo.ErfcOp],
  [erfInv, chlo.ErfInvOp],
  [within(inDouble, logGamma), chlo.LgammaOp],
  [within(inDouble, digamma), chlo.DigammaOp],
  [within(inDouble, polygamma), chlo.PolygammaOp, chlo.BroadcastPolygammaOp],
  [within(inDouble, zeta), chlo.ZetaOp, chlo.BroadcastZetaOp],
  [within(inDouble, besselI1e), chlo.BesselI1eOp],
];
