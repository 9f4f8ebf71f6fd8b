// Effects, folds and patterns of the ops that read and write memrefs and tensors.
import {
  ArrayAttr,
  type FoldResult,
  i1,
  IntegerAttr,
  integerConstantOf,
  type MemoryEffect,
  MemRefType,
  OperandRange,
  type OpKind,
  type OpView,
  pattern,
  type RewritePattern,
  type Rewriter,
  type Speculatability,
  type Value,
} from "ods-ts";
import { equal } from "ods-ts/authoring";
import { CastOp, skipCasts } from "ods-ts/dialects/memref";
import * as ops from "../../../generated/dialects/vector.js";
import { maskAround, uniformValueOf } from "./masks.js";
import { dimsOfMap, type TransferOp, transferredVector } from "./transfers.js";

type Access = OpView & { readonly base: Value };

/** A tensor is a value, so only an access to a memref has an effect. */
export const effectOnBase =
  (kind: "read" | "write") =>
  ({ base }: Access, effects: MemoryEffect[]): void => {
    if (base.type instanceof MemRefType) effects.push({ kind, value: base });
  };

export const speculatabilityByBase = ({ base }: Access): Speculatability =>
  base.type instanceof MemRefType ? "NotSpeculatable" : "Speculatable";

/** For each dimension of a transfer, whether it is promised or can be seen to end within the base. */
export function knownInBounds(op: TransferOp): boolean[] {
  const { indices, in_bounds, base } = op;
  const { shape, scalableDims } = transferredVector(op).type;
  return dimsOfMap(op.permutation_map).map((baseDim, dim) => {
    if (in_bounds[dim] || baseDim === undefined) return true;
    const start = integerConstantOf(indices[baseDim])?.value;
    return (
      start !== undefined && start >= 0 && !scalableDims[dim] && Number(start) + shape[dim] <= base.type.shape[baseDim]
    );
  });
}

/** Changes the op in place, and says whether it did. */
function simplifyTransfer(op: TransferOp): boolean {
  const { operation, mask } = op;
  if (mask && uniformValueOf(mask) === true) {
    OperandRange.of(op, "mask").assign([]);
    return true;
  }
  const flags = knownInBounds(op);
  if (equal(flags, op.in_bounds)) return skipCasts(op) !== undefined;
  operation.setAttribute("in_bounds", ArrayAttr.get(flags.map((flag) => IntegerAttr.get(i1, flag))));
  return true;
}

/** Whether every element of the vector is read or written. */
const isComplete = (op: TransferOp): boolean => !op.mask && !maskAround(op) && !op.in_bounds.includes(false);

const reachSameElements = (first: TransferOp, second: TransferOp): boolean =>
  isComplete(first) &&
  isComplete(second) &&
  transferredVector(first).type === transferredVector(second).type &&
  first.permutation_map === second.permutation_map &&
  equal(first.indices, second.indices);

export function foldTransferRead(op: ops.TransferReadOp): FoldResult | undefined {
  const write = op.base.definingOp?.tryAs(ops.TransferWriteOp);
  if (write && reachSameElements(op, write)) return write.valueToStore;
  return simplifyTransfer(op) ? op.vector : undefined;
}

export function foldTransferWrite(op: ops.TransferWriteOp): FoldResult[] | undefined {
  const read = op.valueToStore.definingOp?.tryAs(ops.TransferReadOp);
  if (op.result && read?.base === op.base && reachSameElements(read, op)) return [op.base];
  const overwritten = op.base.definingOp?.tryAs(ops.TransferWriteOp);
  if (overwritten && op.base.hasOneUse && reachSameElements(overwritten, op)) {
    op.base = overwritten.base;
    return [];
  }
  return simplifyTransfer(op) ? [] : undefined;
}

const hasContiguousRows = ({ type }: Value<MemRefType>): boolean => type.stridesAndOffset()?.strides.at(-1) === 1;

/** A cast may be all that says that the last stride is 1. Gives the answer of a fold in place. */
export function foldPlainAccess(op: ops.LoadOp | ops.StoreOp): readonly Value[] | undefined {
  const source: Value | undefined = op.base.definingOp?.tryAs(CastOp)?.source;
  return source?.is<MemRefType>(MemRefType) && hasContiguousRows(source) ? skipCasts(op) : undefined;
}

export function dropReadMask<Op extends ops.MaskedLoadOp | ops.ExpandLoadOp | ops.GatherOp>(
  kind: OpKind<Op>,
): RewritePattern[] {
  const rewrite = (op: ops.MaskedLoadOp | ops.ExpandLoadOp | ops.GatherOp, rewriter: Rewriter): boolean => {
    const isOn = uniformValueOf(op.mask);
    if (isOn === false && !maskAround(op)) rewriter.replaceOp(op, op.pass_thru);
    else if (isOn && !(op instanceof ops.GatherOp) && op.result.type.rank === 1 && hasContiguousRows(op.base)) {
      const { base, indices, alignment, result } = op;
      rewriter.replaceOp(op, ops.LoadOp.create(rewriter, { base, indices, alignment, result: result.type }));
    } else return false;
    return true;
  };
  return [pattern(kind, rewrite)];
}

export function dropWriteMask<Op extends ops.MaskedStoreOp | ops.CompressStoreOp | ops.ScatterOp>(
  kind: OpKind<Op>,
): RewritePattern[] {
  const rewrite = (op: ops.MaskedStoreOp | ops.CompressStoreOp | ops.ScatterOp, rewriter: Rewriter): boolean => {
    const isOn = uniformValueOf(op.mask);
    if (isOn === false) rewriter.replaceOp(op, op.operation.results.length > 0 ? [op.base] : []);
    else if (isOn && !(op instanceof ops.ScatterOp) && op.valueToStore.type.rank === 1 && hasContiguousRows(op.base)) {
      const { base, indices, alignment, valueToStore } = op;
      rewriter.replaceOp(op, ops.StoreOp.create(rewriter, { base, indices, alignment, valueToStore }));
    } else return false;
    return true;
  };
  return [pattern(kind, rewrite)];
}
