// Folders and patterns for the views that neither slice nor regroup.
import { AffineMap, DYNAMIC, i8, type RewritePattern, type Rewriter, type Value } from "ods-ts";
import {
  constantOfEntry,
  countValues,
  mergeMixedList,
  patternsOn,
  staticPart,
  valuesIn,
  withConstants,
} from "ods-ts/authoring";
import { AssumeAlignmentOp, MemorySpaceCastOp, TransposeOp, ViewOp } from "../../../generated/dialects/memref.js";
import { sourceOfCast, replaceThroughCast } from "./casts.js";
import { hasIdentityLayout, permute } from "./layouts.js";

export function foldMemorySpaceCast(op: MemorySpaceCastOp): Value | undefined {
  const inner = op.source.definingOp?.tryAs(MemorySpaceCastOp);
  if (!inner) return undefined;
  op.source = inner.source;
  return op.dest;
}

export const foldAssumeAlignment = ({ memref, alignment }: AssumeAlignmentOp): Value | undefined =>
  memref.definingOp?.tryAs(AssumeAlignmentOp)?.alignment === alignment ? memref : undefined;

export function foldTranspose(op: TransposeOp): Value | undefined {
  const { permutation, result } = op;
  if (permutation.isIdentity && op.in.type === result.type) return op.in;
  const inner = op.in.definingOp?.tryAs(TransposeOp);
  if (!inner) return undefined;
  op.permutation = AffineMap.get(permutation.dimCount, 0, permute(inner.permutation.results, permutation));
  op.in = inner.in;
  return result;
}

export const foldView = ({ source, byte_shift, result }: ViewOp): Value | undefined =>
  result.type === source.type && result.type.hasStaticShape && constantOfEntry(byte_shift) === 0n ? source : undefined;

function viewConstantSizes(op: ViewOp, rewriter: Rewriter): boolean {
  const { source, byte_shift, result: old } = op;
  const sizes = withConstants(mergeMixedList(old.type.shape, op.sizes, DYNAMIC));
  if (countValues(sizes) === op.sizes.length) return false;
  return replaceThroughCast(
    rewriter,
    old,
    old.type.withShape(sizes.map(staticPart)),
    (result) => ViewOp.create(rewriter, { source, byte_shift, sizes: valuesIn(sizes), result }).result,
  );
}

function viewBeforeCast(op: ViewOp, rewriter: Rewriter): boolean {
  const source = sourceOfCast(op.source);
  if (!source || !hasIdentityLayout(source.type)) return false;
  rewriter.modifyOpInPlace(op, () => (op.source = source.as(source.type.withElementType(i8))));
  return true;
}

export const viewPatterns: readonly RewritePattern[] = patternsOn<ViewOp>(ViewOp, viewConstantSizes, viewBeforeCast);
