// Overflow flags and `exact` play no part in folding constants: where they give poison, any value will do.
import { constantOf, type FoldResult, integerConstantOf, type Value } from "ods-ts";
import { ceilDivide, fitsSigned, floorDivide } from "ods-ts/authoring";
import {
  AddIOp,
  type AddUIExtendedOp,
  type IntegerOverflowFlags,
  MulIOp,
  type MulSIExtendedOp,
  type MulUIExtendedOp,
  SubIOp,
} from "../../../../generated/dialects/arith.js";
import {
  type BinaryOp,
  type Folded,
  foldSigned,
  foldUnsigned,
  type IntegerOperation,
  splat,
  elementWidthOf,
} from "./elementwise.js";
import { isOne, isZero, otherOperand } from "./operands.js";

/** `a`, where `difference` is `a - subtrahend`. */
function minuendOf(difference: Value, subtrahend: Value): Value | undefined {
  const op = difference.definingOp?.tryAs(SubIOp);
  return op?.rhs === subtrahend ? op.lhs : undefined;
}

export function foldAddI(op: BinaryOp): Folded {
  const { lhs, rhs } = op;
  if (isZero(rhs)) return lhs;
  return minuendOf(lhs, rhs) ?? minuendOf(rhs, lhs) ?? foldUnsigned(op, (a, b) => a + b);
}

export function foldSubI(op: BinaryOp): Folded {
  const { lhs, rhs } = op;
  if (lhs === rhs) return splat(lhs.type, 0n);
  if (isZero(rhs)) return lhs;
  return otherOperand(lhs.definingOp?.tryAs(AddIOp), rhs) ?? foldUnsigned(op, (a, b) => a - b);
}

export function foldMulI(op: BinaryOp): Folded {
  if (isZero(op.rhs)) return op.rhs;
  return isOne(op.rhs) ? op.lhs : foldUnsigned(op, (a, b) => a * b);
}

function bothResults(first: Folded, second: Folded): FoldResult[] | undefined {
  return first && second && [first, second];
}

export function foldAddUIExtended({ lhs, rhs, sum, overflow }: AddUIExtendedOp): FoldResult[] | undefined {
  if (isZero(rhs)) return bothResults(lhs, splat(overflow.type, false));
  return bothResults(
    foldUnsigned({ lhs, rhs, result: sum }, (a, b) => a + b),
    foldUnsigned({ lhs, rhs, result: overflow }, (a, b, width) => (a + b) >> BigInt(width)),
  );
}

function foldWideProduct(op: MulSIExtendedOp | MulUIExtendedOp, read: typeof foldSigned): FoldResult[] | undefined {
  const { lhs, rhs } = op;
  if (isZero(rhs)) return bothResults(constantOf(rhs), constantOf(rhs));
  return bothResults(
    read({ lhs, rhs, result: op.low }, (a, b) => a * b),
    read({ lhs, rhs, result: op.high }, (a, b, width) => (a * b) >> BigInt(width)),
  );
}

export function foldMulSIExtended(op: MulSIExtendedOp): FoldResult[] | undefined {
  return foldWideProduct(op, foldSigned);
}

export function foldMulUIExtended(op: MulUIExtendedOp): FoldResult[] | undefined {
  return isOne(op.rhs) ? bothResults(op.lhs, splat(op.high.type, 0n)) : foldWideProduct(op, foldUnsigned);
}

/** `a`, for `a * b / b` where the product cannot have wrapped. */
function cancelFactor({ lhs, rhs }: BinaryOp, noWrap: IntegerOverflowFlags): Value | undefined {
  const product = lhs.definingOp?.tryAs(MulIOp);
  return product?.overflowFlags.includes(noWrap) ? otherOperand(product, rhs) : undefined;
}

function unsignedQuotient(op: BinaryOp, divide: (a: bigint, b: bigint) => bigint): Folded {
  return foldUnsigned(op, (a, b) => (b === 0n ? undefined : divide(a, b)));
}

function signedQuotient(op: BinaryOp, divide: IntegerOperation): Folded {
  return foldSigned(op, (a, b, width) => (b === 0n || !fitsSigned(width, a / b) ? undefined : divide(a, b, width)));
}

export function foldDivUI(op: BinaryOp): Folded {
  return isOne(op.rhs) ? op.lhs : (cancelFactor(op, "nuw") ?? unsignedQuotient(op, (a, b) => a / b));
}

export function foldDivSI(op: BinaryOp): Folded {
  return isOne(op.rhs) ? op.lhs : (cancelFactor(op, "nsw") ?? signedQuotient(op, (a, b) => a / b));
}

export function foldCeilDivUI(op: BinaryOp): Folded {
  return isOne(op.rhs) ? op.lhs : unsignedQuotient(op, ceilDivide);
}

/** Like MLIR, leaves alone a division that involves the lowest integer. */
export function foldCeilDivSI(op: BinaryOp): Folded {
  if (isOne(op.rhs)) return op.lhs;
  return signedQuotient(op, (a, b, width) =>
    a === 0n || (fitsSigned(width, -a) && fitsSigned(width, -b)) ? ceilDivide(a, b) : undefined,
  );
}

export function foldFloorDivSI(op: BinaryOp): Folded {
  return isOne(op.rhs) ? op.lhs : signedQuotient(op, floorDivide);
}

function remainder(read: typeof foldSigned): (op: BinaryOp) => Folded {
  return (op) => (isOne(op.rhs) ? splat(op.result.type, 0n) : read(op, (a, b) => (b === 0n ? undefined : a % b)));
}

export const foldRemUI: (op: BinaryOp) => Folded = remainder(foldUnsigned);
export const foldRemSI: (op: BinaryOp) => Folded = remainder(foldSigned);

function extreme(which: "max" | "min", sign: "signed" | "unsigned"): (op: BinaryOp) => Folded {
  const read = sign === "signed" ? foldSigned : foldUnsigned;
  return (op) => {
    const { lhs, rhs } = op;
    if (lhs === rhs) return rhs;
    const bound = integerConstantOf(rhs);
    if (bound) {
      const span = 1n << BigInt(elementWidthOf(rhs));
      const rank = sign === "signed" ? bound.signedValue + span / 2n : (bound.signedValue + span) % span;
      if (rank === span - 1n) return which === "max" ? rhs : lhs;
      if (rank === 0n) return which === "max" ? lhs : rhs;
    }
    return read(op, (a, b) => (a > b === (which === "max") ? a : b));
  };
}

export const foldMaxSI: (op: BinaryOp) => Folded = extreme("max", "signed");
export const foldMaxUI: (op: BinaryOp) => Folded = extreme("max", "unsigned");
export const foldMinSI: (op: BinaryOp) => Folded = extreme("min", "signed");
export const foldMinUI: (op: BinaryOp) => Folded = extreme("min", "unsigned");
