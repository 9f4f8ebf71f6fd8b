// Answers `extract_strided_metadata` from the op that made its source, so that a chain of views leaves one cast.
import { DYNAMIC, MemRefType, pattern, type RewritePattern, type Rewriter, type Value } from "ods-ts";
import { mergeMixedList } from "ods-ts/authoring";
import { indexValue } from "ods-ts/dialects/arith";
import {
  AllocaOp,
  AllocOp,
  buildReinterpretCast,
  ExtractAlignedPointerAsIndexOp,
  ExtractStridedMetadataOp,
  GetGlobalOp,
  hasIdentityLayout,
  type MixedIndex,
  ReinterpretCastOp,
  replaceStaticMetadata,
  sliceOf,
} from "ods-ts/dialects/memref";
import { nestedStrides } from "./strided-views.js";

/** `entries` are the offset, the sizes and the strides. */
function replaceResults(
  op: ExtractStridedMetadataOp,
  rewriter: Rewriter,
  base: Value,
  entries: readonly MixedIndex[],
): true {
  rewriter.replaceOp(op, [base, ...entries.map((entry) => indexValue(rewriter, entry))]);
  return true;
}

function metadataOfReinterpretCast(op: ExtractStridedMetadataOp, rewriter: Rewriter): boolean {
  const cast = op.source.definingOp?.tryAs(ReinterpretCastOp);
  const source: Value | undefined = cast?.source;
  if (!cast || !source?.is<MemRefType>(MemRefType) || !source.type.stridesAndOffset()) return false;
  const { offsets, sizes, strides } = sliceOf(cast);
  const base =
    source.type === op.base_buffer.type ? source : ExtractStridedMetadataOp.create(rewriter, { source }).base_buffer;
  return replaceResults(op, rewriter, base, [...offsets, ...sizes, ...strides]);
}

function metadataOfNewBuffer(op: ExtractStridedMetadataOp, rewriter: Rewriter): boolean {
  const { source, base_buffer } = op;
  const maker = source.definingOp;
  const dynamicSizes = maker?.is(GetGlobalOp) ? [] : (maker?.tryAs(AllocOp) ?? maker?.tryAs(AllocaOp))?.dynamicSizes;
  if (!dynamicSizes || !hasIdentityLayout(source.type)) return false;
  const sizes = mergeMixedList(source.type.shape, dynamicSizes, DYNAMIC);
  const base =
    source.type === base_buffer.type
      ? source
      : buildReinterpretCast(rewriter, { source, sizes: [], strides: [], result: base_buffer.type }).result;
  return replaceResults(op, rewriter, base, [0, ...sizes, ...nestedStrides(rewriter, sizes, 1)]);
}

/** Neither of the two ops that a view becomes moves the aligned pointer. */
function pointerOfView(op: ExtractAlignedPointerAsIndexOp, rewriter: Rewriter): boolean {
  const view = op.source.definingOp;
  const source = (view?.tryAs(ReinterpretCastOp) ?? view?.tryAs(ExtractStridedMetadataOp))?.source;
  if (source) rewriter.modifyOpInPlace(op, () => (op.source = source));
  return source !== undefined;
}

export const metadataQueryPatterns = (): RewritePattern[] => [
  pattern(ExtractStridedMetadataOp, metadataOfReinterpretCast),
  pattern(ExtractStridedMetadataOp, metadataOfNewBuffer),
  pattern(ExtractStridedMetadataOp, replaceStaticMetadata),
  pattern(ExtractAlignedPointerAsIndexOp, pointerOfView),
];
