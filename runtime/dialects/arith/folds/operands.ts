// What a folder can tell from an operand.
import { integerConstantOf, type Value } from "ods-ts";
import type { BinaryOp } from "./elementwise.js";

export const isZero = (value: Value): boolean => integerConstantOf(value)?.value === 0n;
export const isOne = (value: Value): boolean => integerConstantOf(value)?.unsignedValue === 1n;
export const isAllOnes = (value: Value): boolean => integerConstantOf(value)?.signedValue === -1n;

/** The operand of `op` that is not `operand`, if either is. */
export function otherOperand(op: Pick<BinaryOp, "lhs" | "rhs"> | undefined, operand: Value): Value | undefined {
  return op?.rhs === operand ? op.lhs : op?.lhs === operand ? op.rhs : undefined;
}
