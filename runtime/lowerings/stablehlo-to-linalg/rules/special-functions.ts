// The special functions of chlo. Those that `math` lacks are formulas in double precision.
import { ComplexType, f64, type OpClass, type Type } from "ods-ts";
import * as chlo from "ods-ts/dialects/chlo";
import * as complex from "ods-ts/dialects/complex";
import * as math from "ods-ts/dialects/math";
import { within } from "../emit/convert.js";
import type { Formula, Scalar } from "../emit/scalar.js";

const double = (type: Type): Type => (type instanceof ComplexType ? ComplexType.get(f64) : f64);

const exp: Formula = (x) => x.pick({ float: math.ExpOp, complex: complex.ExpOp });
const log: Formula = (x) => x.pick({ float: math.LogOp, complex: complex.LogOp });
const log1p: Formula = (x) => x.pick({ float: math.Log1pOp, complex: complex.Log1pOp });
const sqrt: Formula = (x) => x.pick({ float: math.SqrtOp, complex: complex.SqrtOp });

const timesI: Formula = (z) => z.im().neg().withImaginary(z.re());
const overI: Formula = (z) => z.im().withImaginary(z.re().neg());

const sinh: Formula = (z) => overI(timesI(z).apply(complex.SinOp));
const cosh: Formula = (z) => timesI(z).apply(complex.CosOp);
const acosh: Formula = (z) => log(z.add(sqrt(z.add(1)).mul(sqrt(z.sub(1)))));
const atanh: Formula = (z) => log1p(z).sub(log1p(z.neg())).mul(0.5);

/** The function is odd, and its formula loses nothing in the right half of the plane. */
function asinh(z: Scalar): Scalar {
  const re = z.re();
  const isLeft = re.like(1).apply(math.CopySignOp, [re]).is("LT", 0);
  const w = isLeft.select(z.neg(), z);
  const square = w.mul(w);
  const result = log1p(w.add(square.div(sqrt(square.add(1)).add(1))));
  return isLeft.select(result.neg(), result);
}

const asin: Formula = (z) => overI(asinh(timesI(z)));

const realOr =
  (real: OpClass, formula: Formula): Formula =>
  (x) =>
    x.kind === "complex" ? within(double, formula)(x) : x.apply(real);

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

const erf: Formula = (x) => x.apply(math.ErfOp);
const erfc: Formula = (x) => x.apply(math.ErfcOp);
const erfInv: Formula = (x) => within(double, (wide) => inverseErf(wide, x.width === 64 ? 3 : 2))(x);

export const SPECIAL_FUNCTIONS: readonly (readonly [Formula, OpClass])[] = [
  [realOr(math.SinhOp, sinh), chlo.SinhOp],
  [realOr(math.CoshOp, cosh), chlo.CoshOp],
  [realOr(math.AsinhOp, asinh), chlo.AsinhOp],
  [realOr(math.AcoshOp, acosh), chlo.AcoshOp],
  [realOr(math.AtanhOp, atanh), chlo.AtanhOp],
  [realOr(math.AsinOp, asin), chlo.AsinOp],
  [
    realOr(math.AcosOp, (z) =>
      asin(z)
        .neg()
        .add(Math.PI / 2),
    ),
    chlo.AcosOp,
  ],
  [realOr(math.AtanOp, (z) => overI(atanh(timesI(z)))), chlo.AtanOp],
  [erf, chlo.ErfOp],
  [erfc, chlo.ErfcOp],
  [erfInv, chlo.ErfInvOp],
  [within(double, logGamma), chlo.LgammaOp],
  [within(double, digamma), chlo.DigammaOp],
];
