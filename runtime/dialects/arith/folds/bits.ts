import { constantOf, type Value } from "ods-ts";
import { isPoison } from "ods-ts/dialects/ub";
import { AndIOp, XOrIOp } from "../../../../generated/dialects/arith.js";
import { type BinaryOp, type Folded, foldUnsigned, splat } from "./elementwise.js";
import { isAllOnes, isZero, otherOperand } from "./operands.js";

/** The constant -1, where `value` is `original ^ -1`. */
function invertingMask(value: Value, original: Value): Value | undefined {
  const xor = value.definingOp?.tryAs(XOrIOp);
  return xor?.lhs === original && isAllOnes(xor.rhs) ? xor.rhs : undefined;
}

function maskBetween({ lhs, rhs }: BinaryOp): Value | undefined {
  return invertingMask(rhs, lhs) ?? invertingMask(lhs, rhs);
}

export function foldAndI(op: BinaryOp): Folded {
  const { lhs, rhs } = op;
  if (isZero(rhs)) return rhs;
  if (isAllOnes(rhs)) return lhs;
  if (maskBetween(op)) return splat(lhs.type, 0n);
  if (otherOperand(lhs.definingOp?.tryAs(AndIOp), rhs)) return lhs;
  if (otherOperand(rhs.definingOp?.tryAs(AndIOp), lhs)) return rhs;
  return foldUnsigned(op, (a, b) => a & b);
}

export function foldOrI(op: BinaryOp): Folded {
  if (isZero(op.rhs)) return op.lhs;
  if (isAllOnes(op.rhs)) return constantOf(op.rhs);
  return maskBetween(op) ?? foldUnsigned(op, (a, b) => a | b);
}

export function foldXOrI(op: BinaryOp): Folded {
  const { lhs, rhs } = op;
  if (isZero(rhs)) return lhs;
  if (lhs === rhs) return splat(lhs.type, 0n);
  return (
    otherOperand(lhs.definingOp?.tryAs(XOrIOp), rhs) ??
    otherOperand(rhs.definingOp?.tryAs(XOrIOp), lhs) ??
    foldUnsigned(op, (a, b) => a ^ b)
  );
}

/** Like MLIR, leaves alone a shift that reaches the width or involves poison. */
function shift(move: (bits: bigint, count: bigint, width: number) => bigint): (op: BinaryOp) => Folded {
  return (op) => {
    if (isZero(op.rhs)) return op.lhs;
    if (isPoison(constantOf(op.lhs)) || isPoison(constantOf(op.rhs))) return undefined;
    return foldUnsigned(op, (bits, count, width) => (count < width ? move(bits, count, width) : undefined));
  };
}

export const foldShLI: (op: BinaryOp) => Folded = shift((bits, count) => bits << count);
export const foldShRUI: (op: BinaryOp) => Folded = shift((bits, count) => bits >> count);
export const foldShRSI: (op: BinaryOp) => Folded = shift((bits, count, width) => BigInt.asIntN(width, bits) >> count);
