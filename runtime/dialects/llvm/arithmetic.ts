// Integer arithmetic.
import {
  type Attribute,
  type ConstantLookup,
  elementTypeOrSelf,
  IntegerAttr,
  integerConstantOf,
  IntegerType,
  type Speculatability,
  type Value,
} from "ods-ts";
import type { LlvmHooks, OrOp, ShlOp } from "../../../generated/dialects/llvm.js";
import { integerAtWidth, unsignedConstant } from "./constants.js";

function foldBinary(
  op: OrOp | ShlOp,
  constantOf: ConstantLookup,
  compute: (lhs: bigint, rhs: bigint, width: number) => bigint | undefined,
): Attribute | undefined {
  const { type } = op.res;
  const [lhs, rhs] = [unsignedConstant(op.lhs, constantOf), unsignedConstant(op.rhs, constantOf)];
  if (lhs === undefined || rhs === undefined || !(type instanceof IntegerType)) return undefined;
  const result = compute(lhs, rhs, type.width);
  return result === undefined ? undefined : IntegerAttr.wrap(type, result);
}

/** A division can be hoisted if its divisor is a constant, and none of those on which it traps. */
function speculateDivision(divisor: Value, trapping: readonly bigint[]): Speculatability {
  const constant = integerConstantOf(divisor);
  const element = elementTypeOrSelf(divisor.type);
  if (!constant || !(element instanceof IntegerType)) return "NotSpeculatable";
  return trapping.includes(integerAtWidth(element.width, constant)) ? "NotSpeculatable" : "Speculatable";
}

export const arithmeticHooks: Pick<LlvmHooks, "OrOp" | "ShlOp" | "SDivOp" | "UDivOp" | "SRemOp" | "URemOp"> = {
  OrOp: { fold: (op, constantOf) => foldBinary(op, constantOf, (lhs, rhs) => lhs | rhs) },
  ShlOp: {
    fold: (op, constantOf) => foldBinary(op, constantOf, (lhs, rhs, width) => (rhs < width ? lhs << rhs : undefined)),
  },
  SDivOp: { getSpeculatability: (op) => speculateDivision(op.rhs, [0n, -1n]) },
  UDivOp: { getSpeculatability: (op) => speculateDivision(op.rhs, [0n]) },
  SRemOp: { getSpeculatability: (op) => speculateDivision(op.rhs, [0n, -1n]) },
  URemOp: { getSpeculatability: (op) => speculateDivision(op.rhs, [0n]) },
};
