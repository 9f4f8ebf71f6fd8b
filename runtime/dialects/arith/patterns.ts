// The canonicalization patterns: the rules of ArithCanonicalization.td, and those that are written by hand.
import {
  DenseElementsAttr,
  i1,
  index,
  IntegerAttr,
  integerConstantOf,
  IntegerType,
  isSignlessInteger,
  pattern,
  type RewritePattern,
  type Rewriter,
  ShapedType,
  type TypedAttr,
  type Value,
} from "ods-ts";
import { AddIOp, AddUIExtendedOp, CmpFOp, ExtUIOp, SelectOp, XOrIOp } from "../../../generated/dialects/arith.js";
import { arithCanonicalization } from "../../../generated/patterns/ArithCanonicalization.js";
import { buildConstant } from "./builders.js";
import { compareAsIntegers } from "./cmpf-patterns.js";
import { floatFormatOf, elementWidthOf } from "./folds/elementwise.js";
import { flagsOfMergedFactor, flagsOfMergedOffset } from "./merged-flags.js";
import { OPPOSITE_PREDICATE } from "./predicates.js";

function zeroLike({ type }: Value): TypedAttr {
  if (type instanceof ShapedType) return DenseElementsAttr.splat(type, 0);
  return IntegerAttr.get(type instanceof IntegerType ? type : index, 0);
}

const precisionOf = ({ type }: Value): number => floatFormatOf(type).fractionBits + 1;

const rules = arithCanonicalization({
  Sum: (a, b) => IntegerAttr.wrap(a.type, a.value + b.value),
  Difference: (a, b) => IntegerAttr.wrap(a.type, a.value - b.value),
  Product: (a, b) => IntegerAttr.wrap(a.type, a.value * b.value),
  ZeroLike: zeroLike,
  CommonFlags: (a, b) => a.filter((flag) => b.includes(flag)),
  WithoutNsw: (flags) => flags.filter((flag) => flag !== "nsw"),
  FlagsOfAddedConstant: (old) => flagsOfMergedOffset(old, 1n),
  FlagsOfSubtractedConstant: (old) => flagsOfMergedOffset(old, -1n),
  FlagsOfFactor: flagsOfMergedFactor,
  Opposite: (predicate) => OPPOSITE_PREDICATE[predicate],
  AllOnes: (constant) => integerConstantOf(constant)?.signedValue === -1n,
  PlusOne: (constant) => integerConstantOf(constant)?.signedValue === 1n,
  CountsLostBits: (count, wide, narrow) =>
    integerConstantOf(count)?.unsignedValue === BigInt(elementWidthOf(wide) - elementWidthOf(narrow)),
  HasConstants: ({ type }) => !(type instanceof ShapedType) || type.hasStaticShape,
  Narrower: (a, b) => elementWidthOf(a) < elementWidthOf(b),
  NoWider: (a, b) => elementWidthOf(a) <= elementWidthOf(b),
  FitsSigned: (integer, float) => elementWidthOf(integer) - 1 <= precisionOf(float),
  FitsUnsigned: (integer, float) => elementWidthOf(integer) <= precisionOf(float),
});

/** A rule would have to give a value of the carry's type, though nothing reads it. */
function addWithoutCarry(op: AddUIExtendedOp, rewriter: Rewriter): boolean {
  if (op.overflow.hasUses) return false;
  rewriter.replaceAllUsesWith(op.sum, AddIOp.create(rewriter, { lhs: op.lhs, rhs: op.rhs }).result);
  rewriter.eraseOp(op);
  return true;
}

/** A choice between 1 and 0 is the condition, widened. */
function widenCondition(op: SelectOp, rewriter: Rewriter): boolean {
  const { condition, result } = op;
  if (!result.is(isSignlessInteger) || result.type.width <= 1 || !condition.is(i1)) return false;
  const ifTrue = integerConstantOf(op.true_value)?.value;
  if ((ifTrue !== 0n && ifTrue !== 1n) || integerConstantOf(op.false_value)?.value !== 1n - ifTrue) return false;
  const isOne =
    ifTrue === 1n
      ? condition
      : XOrIOp.create(rewriter, { lhs: condition, rhs: buildConstant(rewriter, i1, true) }).result;
  rewriter.replaceOp(op, ExtUIOp.create(rewriter, { in: isOne, out: result.type }));
  return true;
}

export const canonicalizationPatterns: readonly RewritePattern[] = [
  ...Object.values(rules),
  pattern(AddUIExtendedOp, addWithoutCarry, { name: "AddUIExtendedToAddI" }),
  pattern(SelectOp, widenCondition, { name: "SelectToExtUI" }),
  pattern(CmpFOp, compareAsIntegers, { name: "CmpFIntToFPConst" }),
];
