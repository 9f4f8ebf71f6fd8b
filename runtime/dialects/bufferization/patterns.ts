// Folders and canonicalizations: round trips, sizes and constant conditions.
import {
  DYNAMIC,
  i1,
  integerConstantOf,
  MemRefType,
  RankedTensorType,
  type RewritePattern,
  type Rewriter,
  TensorType,
  type Value,
} from "ods-ts";
import { mergeMixedList, patternsOn, staticPart, valuesIn, withConstants } from "ods-ts/authoring";
import { buildConstant } from "ods-ts/dialects/arith";
import * as memref from "ods-ts/dialects/memref";
import * as tensor from "ods-ts/dialects/tensor";
import {
  AllocTensorOp,
  type CloneOp,
  DeallocOp,
  ToBufferOp,
  ToTensorOp,
} from "../../../generated/dialects/bufferization.js";

/** Any op between the two might write to the buffer, unless it is read-only. */
export function foldToTensor({ operation, buffer, result }: ToTensorOp): Value | undefined {
  const source = buffer.definingOp?.tryAs(ToBufferOp);
  const isUnchanged = source && (source.read_only || source.operation.next === operation);
  return isUnchanged && source.tensor.type === result.type ? source.tensor : undefined;
}

export function foldToBuffer(op: ToBufferOp): Value | undefined {
  const original = op.tensor.definingOp?.tryAs(ToTensorOp)?.buffer;
  return original?.type === op.buffer.type ? original : undefined;
}

export function foldClone(op: CloneOp): Value | undefined {
  const source: Value | undefined = op.input.definingOp?.tryAs(memref.CastOp)?.source;
  if (!source?.is<MemRefType>(MemRefType)) return undefined;
  op.input = source;
  return op.output;
}

function askBufferForSize(op: tensor.DimOp, rewriter: Rewriter): boolean {
  const source = op.source.definingOp?.tryAs(ToTensorOp)?.buffer;
  if (!source?.is<MemRefType>(MemRefType)) return false;
  rewriter.replaceOp(op, memref.DimOp.create(rewriter, { source, index: op.index }));
  return true;
}

function askTensorForSize(op: memref.DimOp, rewriter: Rewriter): boolean {
  const source = op.source.definingOp?.tryAs(ToBufferOp)?.tensor;
  if (!source?.is<TensorType>(TensorType)) return false;
  rewriter.replaceOp(op, tensor.DimOp.create(rewriter, { source, index: op.index }));
  return true;
}

function takeAllocatedSize(op: tensor.DimOp, rewriter: Rewriter): boolean {
  const allocation = op.source.definingOp?.tryAs(AllocTensorOp);
  if (!allocation) return false;
  const { copy, dynamic_sizes, result } = allocation;
  const dim = integerConstantOf(op.index)?.value;
  if (copy) {
    rewriter.modifyOpInPlace(op, () => (op.source = copy));
    return true;
  }
  if (dim === undefined || result.type.shape[Number(dim)] !== DYNAMIC) return false;
  rewriter.replaceOp(op, valuesIn([mergeMixedList(result.type.shape, dynamic_sizes, DYNAMIC)[Number(dim)]]));
  return true;
}

function makeSizesStatic(op: AllocTensorOp, rewriter: Rewriter): boolean {
  const { dynamic_sizes, size_hint, memory_space, result } = op;
  if (op.copy || !(result.type instanceof RankedTensorType)) return false;
  const sizes = withConstants(mergeMixedList(result.type.shape, dynamic_sizes, DYNAMIC));
  const [left, shape] = [valuesIn(sizes), sizes.map(staticPart)];
  if (left.length === dynamic_sizes.length) return false;
  const parts = { dynamic_sizes: left, size_hint, memory_space, result: result.type.withShape(shape) };
  rewriter.replaceOp(op, tensor.buildCast(rewriter, AllocTensorOp.create(rewriter, parts).result, result.type));
  return true;
}

function dropUnowned(op: DeallocOp, rewriter: Rewriter): boolean {
  const { memrefs, conditions, retained } = op;
  const mayBeOwned = (_: Value, position: number): boolean => integerConstantOf(conditions[position])?.value !== 0n;
  const owned = { memrefs: memrefs.filter(mayBeOwned), conditions: conditions.filter(mayBeOwned) };
  if (owned.memrefs.length === 0)
    rewriter.replaceOp(
      op,
      retained.map(() => buildConstant(rewriter, i1, false)),
    );
  else if (owned.memrefs.length === memrefs.length) return false;
  else rewriter.replaceOp(op, DeallocOp.create(rewriter, { ...owned, retained }));
  return true;
}

export const toTensorPatterns: RewritePattern[] = patternsOn(tensor.DimOp, askBufferForSize);
export const toBufferPatterns: RewritePattern[] = patternsOn(memref.DimOp, askTensorForSize);
export const deallocPatterns: RewritePattern[] = patternsOn(DeallocOp, dropUnowned);
export const allocTensorPatterns: RewritePattern[] = [
  ...patternsOn(AllocTensorOp, makeSizesStatic),
  ...patternsOn(tensor.DimOp, takeAllocatedSize),
];
