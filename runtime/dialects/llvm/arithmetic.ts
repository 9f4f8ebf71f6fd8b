// Integer arithmetic.
import type { LlvmHooks, OrOp, ShlOp } from "../../../generated/dialects/llvm.js";
import {
  type Attribute,
  type ConstantLookup,
  elementTypeOrSelf,
  IntegerAttr,
  IntegerType,
  type Speculatability,
  type Value,
} from "../../base.js";
import { integerConstantOf } from "../../rewrite/index.js";

/** The bits of a scalar constant, at the width of the value: that of `llvm.mlir.constant`'s attribute can differ. */
export function unsignedConstant(value: Value, constantOf: ConstantLookup): bigint | undefined {
  const constant = constantOf(value);
  if (!(constant instanceof IntegerAttr && value.type instanceof IntegerType)) return undefined;
  return BigInt.asUintN(value.type.width, constant.signedValue);
}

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
  return trapping.includes(BigInt.asIntN(element.width, constant.signedValue)) ? "NotSpeculatable" : "Speculatable";
}

export const arithmeticHooks: Pick<LlvmHooks, "OrOp" | "ShlOp" | "SDivOp" | "UDivOp"> = {
  OrOp: { fold: (op, constantOf) => foldBinary(op, constantOf, (lhs, rhs) => lhs | rhs) },
  ShlOp: {
    fold: (op, constantOf) => foldBinary(op, constantOf, (lhs, rhs, width) => (rhs < width ? lhs << rhs : undefined)),
  },
  SDivOp: { getSpeculatability: (op) => speculateDivision(op.rhs, [0n, -1n]) },
  UDivOp: { getSpeculatability: (op) => speculateDivision(op.rhs, [0n]) },
};
