// What each element-wise op does to single numbers.
import { f32, FloatType, IntegerType, type OpClass, type OpView, RankedTensorType } from "ods-ts";
import * as arith from "ods-ts/dialects/arith";
import * as chlo from "ods-ts/dialects/chlo";
import * as complex from "ods-ts/dialects/complex";
import * as math from "ods-ts/dialects/math";
import * as hlo from "ods-ts/dialects/stablehlo";
import { atLeastSingle, convert, within } from "../emit/convert.js";
import { repeat } from "../emit/loops.js";
import { type Formula, type OpsByKind, type Scalar, unsigned } from "../emit/scalar.js";
import { converted, generate, spread } from "../emit/structured.js";
import { type Rule, rule, type Translator } from "../translator.js";
import { nextAfter, orderedBits, reducePrecision } from "./float-bits.js";
import { exp, log, log1p, SPECIAL_FUNCTIONS, sqrt } from "./special-functions.js";

const plain =
  (ops: OpsByKind): Formula =>
  (x, ...others) =>
    x.pick(ops, ...others);

/** An integer divided by 0 has all bits set, and leaves itself. The least one divided by -1 wraps around. */
function dividing(divide: (x: Scalar, y: Scalar) => Scalar, byZero: (x: Scalar) => Scalar): Formula {
  return (x, y) => {
    if (x.kind === "float" || x.kind === "complex") return divide(x, y);
    const isZero = y.is("EQ", 0);
    const traps =
      x.kind === "signed" ? isZero.or(x.is("EQ", -(2n ** BigInt(x.width - 1))).and(y.is("EQ", -1))) : isZero;
    return isZero.select(byZero(x), divide(x, traps.select(1, y)));
  };
}

function power(base: Scalar, exponent: Scalar): Scalar {
  if (base.kind === "float" || base.kind === "complex")
    return base.pick({ float: math.PowFOp, complex: complex.PowOp }, exponent);
  const [result] = repeat(
    base.builder,
    { to: base.width },
    [base.like(1), base, exponent.as(unsigned(base.width))],
    (_, [total, square, bits]) => [
      bits.and(1).is("EQ", 0).select(total, total.mul(square)),
      square.mul(square),
      bits.shiftRight(1),
    ],
  );
  // Only 1 and -1 have a reciprocal among the integers, and the loop is right for them.
  return base.kind === "signed"
    ? exponent.is("LT", 0).and(base.is("NE", 1)).and(base.is("NE", -1)).select(0, result)
    : result;
}

const shiftingOut =
  (shift: OpClass): Formula =>
  (x, amount) =>
    amount
      .as(unsigned(x.width))
      .is("LT", x.width)
      .select(x.apply(shift, [amount]), 0);

function sign(x: Scalar): Scalar {
  if (x.kind === "complex") return x.apply(complex.SignOp);
  return x.kind === "float" ? x.is("GT", 0).select(1, x.is("LT", 0).select(-1, x)) : x.max(-1).min(1);
}

const magnitude: Formula = (x) =>
  x.kind === "complex" ? x.apply(complex.AbsOp, [], x.re().type) : x.pick({ integer: math.AbsIOp, float: math.AbsFOp });
const multiplyHigh: Formula = (x, y) => {
  const [wideX, wideY] = [x, y].map((each) =>
    convert(each, IntegerType.get(2 * x.width, x.kind === "signed" ? "signless" : "unsigned")),
  );
  return convert(wideX.mul(wideY).shiftRight(x.width), x.type);
};

/** A formula, the op that has it, and the one that does the same with broadcasting. */
const FORMULAS: readonly (readonly [Formula, ...OpClass[]])[] = [
  [(x, y) => x.add(y), hlo.AddOp, chlo.BroadcastAddOp],
  [(x, y) => x.sub(y), hlo.SubtractOp, chlo.BroadcastSubOp],
  [(x, y) => x.mul(y), hlo.MulOp, chlo.BroadcastMulOp],
  [
    dividing(
      (x, y) => x.div(y),
      (x) => x.like(-1),
    ),
    hlo.DivOp,
    chlo.BroadcastDivOp,
  ],
  [
    dividing(
      (x, y) => x.rem(y),
      (x) => x,
    ),
    hlo.RemOp,
    chlo.BroadcastRemOp,
  ],
  [power, hlo.PowOp, chlo.BroadcastPowOp],
  [(x, y) => x.max(y), hlo.MaxOp, chlo.BroadcastMaxOp],
  [(x, y) => x.min(y), hlo.MinOp, chlo.BroadcastMinOp],
  [(least, x, most) => x.max(least).min(most), hlo.ClampOp],
  [(x) => x.neg(), hlo.NegOp],
  [sign, hlo.SignOp],
  [magnitude, hlo.AbsOp],
  [multiplyHigh, chlo.MulhiOp],

  [(x, y) => x.and(y), hlo.AndOp, chlo.BroadcastAndOp],
  [(x, y) => x.or(y), hlo.OrOp, chlo.BroadcastOrOp],
  [(x, y) => x.xor(y), hlo.XorOp, chlo.BroadcastXorOp],
  [(x) => x.not(), hlo.NotOp],
  [plain({ integer: math.CtPopOp }), hlo.PopulationCountOp],
  [plain({ integer: math.CountLeadingZerosOp }), hlo.ClzOp],
  [shiftingOut(arith.ShLIOp), hlo.ShiftLeftOp, chlo.BroadcastShiftLeftOp],
  [shiftingOut(arith.ShRUIOp), hlo.ShiftRightLogicalOp, chlo.BroadcastShiftRightLogicalOp],
  [
    (x, amount) => x.apply(arith.ShRSIOp, [amount.as(unsigned(x.width)).min(x.width - 1)]),
    hlo.ShiftRightArithmeticOp,
    chlo.BroadcastShiftRightArithmeticOp,
  ],

  [plain({ float: math.FloorOp }), hlo.FloorOp],
  [plain({ float: math.CeilOp }), hlo.CeilOp],
  [plain({ float: math.RoundOp }), hlo.RoundOp],
  [plain({ float: math.RoundEvenOp }), hlo.RoundNearestEvenOp],
  [nextAfter, chlo.NextAfterOp, chlo.BroadcastNextAfterOp],

  [sqrt, hlo.SqrtOp],
  [plain({ float: math.RsqrtOp, complex: complex.RsqrtOp }), hlo.RsqrtOp],
  [(x) => (x.kind === "complex" ? power(x, x.like(1 / 3)) : x.apply(math.CbrtOp)), hlo.CbrtOp],
  [exp, hlo.ExpOp],
  [plain({ float: math.ExpM1Op, complex: complex.Expm1Op }), hlo.Expm1Op],
  [log, hlo.LogOp],
  [log1p, hlo.Log1pOp],
  [within(atLeastSingle, (x) => x.like(1).div(exp(x.neg()).add(1))), hlo.LogisticOp],
  [plain({ float: math.SinOp, complex: complex.SinOp }), hlo.SineOp],
  [plain({ float: math.CosOp, complex: complex.CosOp }), hlo.CosineOp],
  [plain({ float: math.TanOp, complex: complex.TanOp }), hlo.TanOp],
  [plain({ float: math.TanhOp, complex: complex.TanhOp }), hlo.TanhOp],
  [plain({ float: math.Atan2Op, complex: complex.Atan2Op }), hlo.Atan2Op, chlo.BroadcastAtan2Op],
  ...SPECIAL_FUNCTIONS,

  [(z) => z.re(), hlo.RealOp],
  [(z) => z.im(), hlo.ImagOp],
  [(re, im) => re.withImaginary(im), hlo.ComplexOp, chlo.BroadcastComplexOp],

  [(pred, onTrue, onFalse) => pred.select(onTrue, onFalse), hlo.SelectOp, chlo.BroadcastSelectOp],
  [(x) => magnitude(withInfinity(x)).is("LT", Infinity), hlo.IsFiniteOp],
  [(x) => magnitude(withInfinity(x)).is("EQ", Infinity), chlo.IsInfOp],
  [(x) => withInfinity(x).is("EQ", Infinity), chlo.IsPosInfOp],
  [(x) => withInfinity(x).is("EQ", -Infinity), chlo.IsNegInfOp],
];

/** The same value in a type that can be compared with infinity. */
const withInfinity = (x: Scalar): Scalar => (x.type instanceof FloatType && x.width < 16 ? convert(x, f32) : x);

/** An op of chlo may say where the dimensions of its shorter operand go. */
type ElementwiseOp = OpView & { readonly broadcast_dimensions?: readonly bigint[] | undefined };

const withFormula = <Op extends ElementwiseOp>(
  opClass: OpClass<Op>,
  formulaOf: (op: Op, translator: Translator) => Formula,
): Rule =>
  rule(opClass, (op, translator) => {
    const { operands, results } = op.operation;
    const { type } = results[0].as(RankedTensorType);
    const inputs = operands.map((operand) =>
      spread(
        translator.tensor(operand),
        type.shape,
        chlo.placedDimensions(operand.as(RankedTensorType).type, type.rank, op.broadcast_dimensions),
      ),
    );
    return generate(translator.builder, type, inputs, (elements) => formulaOf(op, translator)(...elements));
  });

const comparing =
  ({ comparison_direction, compare_type }: hlo.CompareOp | chlo.BroadcastCompareOp): Formula =>
  (x, y) =>
    compare_type === "TOTALORDER" && x.kind === "float"
      ? orderedBits(x).is(comparison_direction, orderedBits(y))
      : x.is(comparison_direction, y);

export const elementwiseRules: readonly Rule[] = [
  ...FORMULAS.flatMap(([formula, ...ops]) => ops.map((opClass) => withFormula(opClass, () => formula))),
  withFormula(hlo.CompareOp, comparing),
  withFormula(chlo.BroadcastCompareOp, comparing),
  withFormula(hlo.ReducePrecisionOp, (op) => (x) => reducePrecision(x, op.exponent_bits, op.mantissa_bits)),
  rule(hlo.ConvertOp, ({ operand, result }, translator) =>
    converted(translator.tensor(operand), result.type.elementType),
  ),
  withFormula(
    hlo.MapOp,
    (op, translator) =>
      (...elements) =>
        translator.applyTo(op.computation, elements)[0],
  ),
];
