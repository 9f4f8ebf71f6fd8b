// Powers whose exponent is an integer. They have no branches, so that they serve vectors too.
import { type Builder, conversionPattern, i32, type OpView, type RewritePattern, type Value } from "ods-ts";
import { elementWidthOf } from "ods-ts/dialects/arith";
import * as llvm from "ods-ts/dialects/llvm";
import * as math from "ods-ts/dialects/math";
import {
  computeElementwise,
  elementwisePattern,
  type FloatLike,
  copyDiscardableAttributes,
  type IntegerLike,
  isBoolLike,
  isFloatLike,
  isIntegerLike,
  integerWidthOf,
} from "ods-ts/to-llvm";
import { buildSplat } from "./constants.js";

/** An integer power takes five ops for each bit. */
const MAX_POWER_WIDTH = 128;

type Condition = llvm.SelectOp["condition"];

const compare = (b: Builder, predicate: llvm.ICmpPredicate, lhs: Value<IntegerLike>, rhs: number): Condition =>
  llvm.ICmpOp.create(b, { predicate, lhs, rhs: buildSplat(b, lhs.type, rhs) }).res.as(isBoolLike);

const isOdd = (b: Builder, lhs: Value<IntegerLike>): Condition =>
  compare(b, "ne", llvm.AndOp.create(b, { lhs, rhs: buildSplat(b, lhs.type, 1) }).res, 0);

/** A large exponent is even once it is a float, so the sign is found from the integer. */
function floatPower(b: Builder, base: Value<FloatLike>, exponent: Value<IntegerLike>, op: math.FPowIOp): OpView {
  const fastmathFlags = op.fastmath;
  const asFloat = llvm.SIToFPOp.create(b, { arg: exponent, res: base.type }).res;
  const magnitude = llvm.FAbsOp.create(b, { in: base }).res;
  const power = llvm.PowOp.create(b, { a: magnitude, b: asFloat, fastmathFlags }).res;
  const sign = llvm.SelectOp.create(b, { condition: isOdd(b, exponent), trueValue: base, falseValue: magnitude }).res;
  return llvm.CopySignOp.create(b, { a: power, b: sign });
}

/** Squares and multiplies, from the exponent's highest bit down. */
function integerPower(b: Builder, base: Value<IntegerLike>, exponent: Value<IntegerLike>): OpView {
  const { type } = base;
  const one = buildSplat(b, type, 1);
  let result = one;
  for (let bit = integerWidthOf(type) - 1; bit >= 0; bit--) {
    const condition = isOdd(b, llvm.LShrOp.create(b, { lhs: exponent, rhs: buildSplat(b, type, bit) }).res);
    const factor = llvm.SelectOp.create(b, { condition, trueValue: base, falseValue: one }).res;
    result = llvm.MulOp.create(b, { lhs: llvm.MulOp.create(b, { lhs: result, rhs: result }).res, rhs: factor }).res;
  }
  // A negative power is a fraction unless the base is 1 or -1, for which only the exponent's lowest bit has counted.
  const isNotUnit = llvm.AndOp.create(b, { lhs: compare(b, "ne", base, 1), rhs: compare(b, "ne", base, -1) }).res;
  const condition = llvm.AndOp.create(b, { lhs: compare(b, "slt", exponent, 0), rhs: isNotUnit }).res;
  return llvm.SelectOp.create(b, { condition, trueValue: buildSplat(b, type, 0), falseValue: result });
}

export const powerPatterns = (): RewritePattern[] => [
  elementwisePattern(math.FPowIOp, (b, { lhs, rhs }, op, res) => {
    const val = lhs.as(isFloatLike);
    // The intrinsic takes one exponent for all elements, and most targets take only a C `int`.
    if (rhs.type !== i32) return floatPower(b, val, rhs.as(isIntegerLike), op);
    return copyDiscardableAttributes(
      op,
      llvm.PowIOp.create(b, { val, power: rhs.as(i32), fastmathFlags: op.fastmath, res }),
    );
  }),
  conversionPattern(math.IPowIOp, (op, operands, rewriter) => {
    if (elementWidthOf(op.result) > MAX_POWER_WIDTH)
      return rewriter.refuse(`its integers are wider than ${MAX_POWER_WIDTH} bits`);
    return computeElementwise(op, operands, rewriter, (b, { lhs, rhs }) =>
      integerPower(b, lhs.as(isIntegerLike), rhs.as(isIntegerLike)),
    );
  }),
];
