import { floatConstantOf, type Value } from "ods-ts";
import {
  addFloats,
  divideFloats,
  floatFromNumber,
  floatMaximum,
  floatMaxNum,
  floatMinimum,
  floatMinNum,
  type FloatOperation,
  floatRemainder,
  multiplyFloats,
  negateFloat,
  subtractFloats,
} from "ods-ts/authoring";
import { type MulFOp, NegFOp } from "../../../../generated/dialects/arith.js";
import { type BinaryOp, type Folded, foldElements, floatFormatOf } from "./elementwise.js";

/** Whether a value is the constant `expected`. Zeros differ by sign, and all NaNs are alike. */
function isExactly(value: Value, expected: number): boolean {
  const constant = floatConstantOf(value);
  if (!constant || !Object.is(constant.value, expected)) return false;
  // In a format wider than a JavaScript number, other values round to the same one.
  return Number.isNaN(expected) || constant.bits === floatFromNumber(constant.type.format, expected);
}

function foldConstants({ lhs, rhs, result: { type } }: BinaryOp, operation: FloatOperation): Folded {
  const format = floatFormatOf(type);
  return foldElements(type, [lhs, rhs], (a, b) => operation(format, a, b));
}

/** `identity`, on the right, leaves the left operand as it is. */
function arithmetic(operation: FloatOperation, identity: number): (op: BinaryOp) => Folded {
  return (op) => (isExactly(op.rhs, identity) ? op.lhs : foldConstants(op, operation));
}

function extreme(operation: FloatOperation, identity: number): (op: BinaryOp) => Folded {
  const foldUnequal = arithmetic(operation, identity);
  return (op) => (op.lhs === op.rhs ? op.rhs : foldUnequal(op));
}

export const foldAddF: (op: BinaryOp) => Folded = arithmetic(addFloats, -0);
export const foldSubF: (op: BinaryOp) => Folded = arithmetic(subtractFloats, 0);
export const foldDivF: (op: BinaryOp) => Folded = arithmetic(divideFloats, 1);
export const foldMaximumF: (op: BinaryOp) => Folded = extreme(floatMaximum, -Infinity);
export const foldMinimumF: (op: BinaryOp) => Folded = extreme(floatMinimum, Infinity);
export const foldMaxNumF: (op: BinaryOp) => Folded = extreme(floatMaxNum, NaN);
export const foldMinNumF: (op: BinaryOp) => Folded = extreme(floatMinNum, NaN);

export function foldMulF(op: MulFOp): Folded {
  const { lhs, rhs } = op;
  if (isExactly(rhs, 1)) return lhs;
  const isZero = isExactly(rhs, 0) || isExactly(rhs, -0);
  if (isZero && op.fastmath.includes("nnan") && op.fastmath.includes("nsz")) return rhs;
  return foldConstants(op, multiplyFloats);
}

export function foldRemF(op: BinaryOp): Folded {
  return foldConstants(op, floatRemainder);
}

export function foldNegF({ operand }: NegFOp): Folded {
  const inner = operand.definingOp?.tryAs(NegFOp);
  if (inner) return inner.operand;
  const format = floatFormatOf(operand.type);
  return foldElements(operand.type, [operand], (bits) => negateFloat(format, bits));
}
