// Folders and patterns for `memref.subview` and `memref.reinterpret_cast`.
import { DYNAMIC, type MemRefType, type RewritePattern, type Rewriter, type Value } from "ods-ts";
import {
  allAre,
  constantOfEntry,
  countValues,
  equal,
  findOverrun,
  LEAST_STRIDE,
  type MixedIndex,
  patternsOn,
  type Slice,
  sliceArguments,
  sliceOf,
  staticSlice,
  takesEveryElement,
  withConstants,
} from "ods-ts/authoring";
import { CastOp, ExtractStridedMetadataOp, ReinterpretCastOp, SubViewOp } from "../../../generated/dialects/memref.js";
import { sourceOfGeneralizingCast, type Ranked, replaceThroughCast } from "./casts.js";
import { droppedDimsOf, hasStaticLayout, sliceType, stridedLayout, viewType } from "./layouts.js";

export function foldSubView(op: SubViewOp): Value | undefined {
  const { source, result } = op;
  if (source.type !== result.type) return undefined;
  if (hasStaticLayout(source.type)) return source;
  const inner = source.definingOp?.tryAs(SubViewOp);
  const slice = sliceOf(op);
  return inner && takesEveryElement(slice) && equal(slice.sizes, sliceOf(inner).sizes) ? source : undefined;
}

/** Takes the same elements, from a source or with a slice about which more is known. */
function reslice(op: SubViewOp, rewriter: Rewriter, source: Ranked, slice: Slice): boolean {
  const numbers = staticSlice(slice);
  if (numbers.strides.includes(0) || findOverrun(source.type.shape, numbers)) return false;
  return replaceThroughCast(
    rewriter,
    op.result,
    sliceType(source.type, numbers, droppedDimsOf(op)),
    (result) => SubViewOp.create(rewriter, { source, ...sliceArguments(slice), result }).result,
  );
}

/** One list at a time, so that a size that is out of bounds does not hold back the offsets. */
function sliceWithConstants(op: SubViewOp, rewriter: Rewriter): boolean {
  const slice = sliceOf(op);
  for (const list of ["offsets", "sizes", "strides"] as const) {
    const entries = withConstants(slice[list], list === "strides" ? LEAST_STRIDE : 0n);
    if (countValues(entries) < op[list].length) return reslice(op, rewriter, op.source, { ...slice, [list]: entries });
  }
  return false;
}

function sliceBeforeCast(op: SubViewOp, rewriter: Rewriter): boolean {
  const source = sourceOfGeneralizingCast(op.source);
  if (!source || [...op.offsets, ...op.sizes, ...op.strides].some((value) => constantOfEntry(value) !== undefined))
    return false;
  return reslice(op, rewriter, source, sliceOf(op));
}

function removeWholeSlice(op: SubViewOp, rewriter: Rewriter): boolean {
  const { source, result } = op;
  if (source.type.rank !== result.type.rank || !source.type.hasStaticShape) return false;
  const slice = sliceOf(op);
  if (!takesEveryElement(slice) || !equal(slice.sizes.map(constantOfEntry), source.type.shape.map(BigInt)))
    return false;
  return replaceThroughCast(rewriter, result, source.type, () => source);
}

export const subViewPatterns: readonly RewritePattern[] = patternsOn<SubViewOp>(
  SubViewOp,
  sliceWithConstants,
  sliceBeforeCast,
  removeWholeSlice,
);

export function foldReinterpretCast(op: ReinterpretCastOp): Value | undefined {
  const { source, result } = op;
  const producer = source.definingOp;
  const slice = producer?.tryAs(SubViewOp);
  const view =
    slice && allAre(sliceOf(slice).offsets, 0n)
      ? slice
      : (producer?.tryAs(ReinterpretCastOp) ?? producer?.tryAs(CastOp));
  if (view) {
    op.source = view.source;
    return result;
  }
  return source.type === result.type && hasStaticLayout(result.type) && op.static_offsets[0] === 0n
    ? source
    : undefined;
}

/** The slice that describes a memref of the type, with a number wherever the type or a constant gives one. */
function withKnownNumbers({ offsets, sizes, strides }: Slice, type: MemRefType): Slice {
  const layout = stridedLayout(type);
  const merge = (entries: readonly MixedIndex[], stated: readonly number[], least?: bigint): MixedIndex[] =>
    withConstants(
      entries.map((entry, n) => (stated[n] === DYNAMIC ? entry : stated[n])),
      least,
    );
  return {
    offsets: merge(offsets, [layout.offset]),
    sizes: merge(sizes, type.shape),
    strides: merge(strides, layout.strides, LEAST_STRIDE),
  };
}

const entriesOf = ({ offsets, sizes, strides }: Slice): MixedIndex[] => [...offsets, ...sizes, ...strides];

function reinterpretOriginal(op: ReinterpretCastOp, rewriter: Rewriter): boolean {
  const parts = op.source.definingOp?.tryAs(ExtractStridedMetadataOp);
  if (!parts) return false;
  const { source, offset, sizes, strides } = parts;
  const original = withKnownNumbers({ offsets: [offset], sizes, strides }, source.type);
  const rebuildsOriginal = equal(entriesOf(original), entriesOf(withKnownNumbers(sliceOf(op), op.result.type)));
  if (rebuildsOriginal && replaceThroughCast(rewriter, op.result, source.type, () => source)) return true;
  rewriter.modifyOpInPlace(op, () => (op.source = source));
  return true;
}

function reinterpretWithConstants(op: ReinterpretCastOp, rewriter: Rewriter): boolean {
  const given = sliceOf(op);
  const slice = withKnownNumbers(given, op.result.type);
  if (countValues(entriesOf(slice)) === countValues(entriesOf(given))) return false;
  const { offsets, sizes, strides } = staticSlice(slice);
  return replaceThroughCast(
    rewriter,
    op.result,
    viewType(op.result.type, sizes, { strides, offset: offsets[0] }),
    (result) => ReinterpretCastOp.create(rewriter, { source: op.source, ...sliceArguments(slice), result }).result,
  );
}

export const reinterpretCastPatterns: readonly RewritePattern[] = patternsOn<ReinterpretCastOp>(
  ReinterpretCastOp,
  reinterpretOriginal,
  reinterpretWithConstants,
);
