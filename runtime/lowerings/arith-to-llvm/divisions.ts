// LLVM's divisions round towards zero. The others are spelt out in arith, which is then folded and converted in turn.
import type { Builder, OpClass, OpView, RewritePattern, Value } from "ods-ts";
import { patternWithoutAdaptor } from "ods-ts/authoring";
import { buildConstant } from "ods-ts/dialects/arith";
import * as arith from "ods-ts/dialects/arith";
import { refuseType } from "ods-ts/to-llvm";

type Operand = arith.DivSIOp["lhs"];
type Condition = arith.SelectOp["condition"];
type Expand = (builder: Builder, dividend: Operand, divisor: Operand) => Value;

const compare = (builder: Builder, predicate: arith.CmpIPredicate, lhs: Operand, rhs: Operand): Condition =>
  arith.CmpIOp.create(builder, { predicate, lhs, rhs }).result;

const choose = (builder: Builder, condition: Condition, true_value: Value, false_value: Value): Value =>
  arith.SelectOp.create(builder, { condition, true_value, false_value }).result;

const add = (builder: Builder, lhs: Operand, rhs: Operand): Operand =>
  arith.AddIOp.create(builder, { lhs, rhs }).result;

/** The quotient rounded towards zero, and whether that has lost anything. */
function divide(builder: Builder, lhs: Operand, rhs: Operand): readonly [Operand, Condition] {
  const quotient = arith.DivSIOp.create(builder, { lhs, rhs }).result;
  const product = arith.MulIOp.create(builder, { lhs: quotient, rhs }).result;
  return [quotient, compare(builder, "ne", lhs, product)];
}

/** Whether the division is inexact and the signs of its operands are equal, or differ. */
function needsStep(
  builder: Builder,
  isInexact: Condition,
  signs: "eq" | "ne",
  operands: readonly Operand[],
  zero: Operand,
): Condition {
  const [first, second] = operands.map((operand) => compare(builder, "slt", operand, zero));
  return arith.AndIOp.create(builder, { lhs: isInexact, rhs: compare(builder, signs, first, second) }).result;
}

const ceilSigned: Expand = (builder, dividend, divisor) => {
  const [zero, one] = [0, 1].map((value) => buildConstant(builder, dividend.type, value));
  const [quotient, isInexact] = divide(builder, dividend, divisor);
  const stepsUp = needsStep(builder, isInexact, "eq", [dividend, divisor], zero);
  return choose(builder, stepsUp, add(builder, quotient, one), quotient);
};

const floorSigned: Expand = (builder, dividend, divisor) => {
  const [quotient, isInexact] = divide(builder, dividend, divisor);
  const stepsDown = needsStep(builder, isInexact, "ne", [dividend, divisor], buildConstant(builder, dividend.type, 0));
  return choose(builder, stepsDown, add(builder, quotient, buildConstant(builder, dividend.type, -1)), quotient);
};

/** (a - 1) / b + 1, unless a is zero. */
const ceilUnsigned: Expand = (builder, dividend, divisor) => {
  const zero = buildConstant(builder, dividend.type, 0);
  const isZero = compare(builder, "eq", dividend, zero);
  const one = buildConstant(builder, dividend.type, 1);
  const lessOne = arith.SubIOp.create(builder, { lhs: dividend, rhs: one }).result;
  const quotient = arith.DivUIOp.create(builder, { lhs: lessOne, rhs: divisor }).result;
  return choose(builder, isZero, zero, add(builder, quotient, one));
};

function expansion(root: OpClass<OpView & Pick<arith.DivSIOp, "lhs" | "rhs">>, expand: Expand): RewritePattern {
  return patternWithoutAdaptor(root, (op, rewriter) => {
    if (!rewriter.typeConverter?.convert(op.lhs.type)) return refuseType(rewriter, op.lhs.type);
    rewriter.replaceOp(op, expand(rewriter, op.lhs, op.rhs));
    return true;
  });
}

export const divisionPatterns = (): RewritePattern[] => [
  expansion(arith.CeilDivSIOp, ceilSigned),
  expansion(arith.CeilDivUIOp, ceilUnsigned),
  expansion(arith.FloorDivSIOp, floorSigned),
];
