import { constantOf, FloatAttr, IntegerAttr, type Value } from "ods-ts";
import { compareFloats, type FloatOrder } from "ods-ts/authoring";
import { isPoison } from "ods-ts/dialects/ub";
import {
  type CmpFOp,
  type CmpFPredicate,
  CmpIOp,
  type CmpIPredicate,
  ExtSIOp,
  ExtUIOp,
} from "../../../../generated/dialects/arith.js";
import { MIRRORED } from "../predicates.js";
import { type Folded, foldSigned, foldUnsigned, splat } from "./elementwise.js";
import { isOne, isZero } from "./operands.js";

/** The orders of the operands for which each predicate holds. */
const INTEGER_ORDERS: Readonly<Record<CmpIPredicate, readonly FloatOrder[]>> = {
  eq: ["equal"],
  ne: ["less", "greater"],
  slt: ["less"],
  sle: ["less", "equal"],
  sgt: ["greater"],
  sge: ["greater", "equal"],
  ult: ["less"],
  ule: ["less", "equal"],
  ugt: ["greater"],
  uge: ["greater", "equal"],
};

const FLOAT_ORDERS: Readonly<Record<CmpFPredicate, readonly FloatOrder[]>> = {
  false: [],
  oeq: ["equal"],
  ogt: ["greater"],
  oge: ["greater", "equal"],
  olt: ["less"],
  ole: ["less", "equal"],
  one: ["less", "greater"],
  ord: ["less", "equal", "greater"],
  ueq: ["unordered", "equal"],
  ugt: ["unordered", "greater"],
  uge: ["unordered", "greater", "equal"],
  ult: ["unordered", "less"],
  ule: ["unordered", "less", "equal"],
  une: ["unordered", "less", "greater"],
  uno: ["unordered"],
  true: ["unordered", "less", "equal", "greater"],
};

/** The boolean that a comparison with a constant only restates. */
function testedBoolean({ predicate, lhs, rhs, result }: CmpIOp): Value | undefined {
  let tested: Value | undefined;
  if (predicate === "eq" && isOne(rhs)) tested = lhs;
  if (predicate === "ne" && isZero(rhs)) {
    const widening = lhs.definingOp?.tryAs(ExtSIOp) ?? lhs.definingOp?.tryAs(ExtUIOp);
    tested = widening?.in.type === result.type ? widening.in : lhs;
  }
  return tested?.type === result.type ? tested : undefined;
}

export function foldCmpI(op: CmpIOp): Folded {
  const { predicate, lhs, rhs, result } = op;
  const orders = INTEGER_ORDERS[predicate];
  if (lhs === rhs) return splat(result.type, orders.includes("equal"));
  const tested = testedBoolean(op);
  if (tested) return tested;

  const left = constantOf(lhs);
  if (!left) return undefined;
  const right = constantOf(rhs);
  if (!right) {
    op.predicate = MIRRORED[predicate];
    op.lhs = rhs;
    op.rhs = lhs;
    return result;
  }
  if (isPoison(left) || isPoison(right)) return undefined;
  const read = predicate.startsWith("s") ? foldSigned : foldUnsigned;
  return read(op, (a, b) => orders.includes(a < b ? "less" : a > b ? "greater" : "equal"));
}

/** Like MLIR, folds scalars only. */
export function foldCmpF({ predicate, lhs, rhs }: CmpFOp): Folded {
  const constants = [constantOf(lhs), constantOf(rhs)].filter((constant) => constant instanceof FloatAttr);
  const answer = (order: FloatOrder): Folded => IntegerAttr.bool(FLOAT_ORDERS[predicate].includes(order));
  if (constants.length === 2)
    return answer(compareFloats(constants[0].type.format, constants[0].bits, constants[1].bits));
  return constants.some(({ value }) => Number.isNaN(value)) ? answer("unordered") : undefined;
}
