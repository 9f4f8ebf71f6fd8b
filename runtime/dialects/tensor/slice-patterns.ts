// Folders and patterns for the ops that read and write slices.
import { type ConstantLookup, DYNAMIC, type FoldResult, type RewritePattern, type Rewriter, type Value } from "ods-ts";
import {
  constantOfEntry,
  countValues,
  findOverrun,
  LEAST_STRIDE,
  mayAllEqual,
  patternsOn,
  type Slice,
  sliceArguments,
  sliceOf,
  staticPart,
  staticSlice,
  takesEveryElement,
  withConstants,
  withoutDims,
} from "ods-ts/authoring";
import { ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp } from "../../../generated/dialects/tensor.js";
import { buildCast, replaceThroughCast, sourceOfGeneralizingCast } from "./casts.js";
import { foldPartOfSplat } from "./element-patterns.js";
import { areSameEntries, droppedDimsOf, isSizeOf, type Ranked, sidesOf, type SliceInsertionOp } from "./shapes.js";

type AnySliceOp = ExtractSliceOp | SliceInsertionOp;

const LISTS = ["offsets", "sizes", "strides"] as const;

function haveSameSlice(first: AnySliceOp, second: AnySliceOp): boolean {
  const [one, other] = [sliceOf(first), sliceOf(second)];
  return LISTS.every((list) => areSameEntries(one[list], other[list]));
}

/** Whether the part is all of the whole, under the same type. */
function isWholeSlice(op: AnySliceOp): boolean {
  const { whole, part } = sidesOf(op);
  if (whole.type !== part.type) return false;
  const slice = sliceOf(op);
  return takesEveryElement(slice) && slice.sizes.every((size, dim) => isSizeOf(size, whole, dim));
}

export function foldExtractSlice(op: ExtractSliceOp, constantOf: ConstantLookup): FoldResult | undefined {
  if (isWholeSlice(op)) return op.source;
  const insertion = op.source.definingOp?.tryAs(InsertSliceOp);
  if (insertion?.source.type === op.result.type && haveSameSlice(insertion, op)) return insertion.source;
  return foldPartOfSplat(op, constantOf);
}

export function foldInsertSlice(op: InsertSliceOp): Value | undefined {
  const { source, dest } = op;
  if (isWholeSlice(op)) return source;
  if (sliceOf(op).sizes.some((size) => constantOfEntry(size) === 0n)) return dest;
  const read = source.definingOp?.tryAs(ExtractSliceOp);
  if (read?.source === dest && haveSameSlice(read, op)) return dest;
  const overwritten = dest.definingOp?.tryAs(InsertSliceOp);
  if (!overwritten || overwritten.dest === dest || !haveSameSlice(overwritten, op)) return undefined;
  op.dest = overwritten.dest;
  return op.result;
}

/** The op's slice with numbers for its constant operands, if it has any and stays within bounds. */
function constantSlice(op: AnySliceOp): Slice | undefined {
  const given = sliceOf(op);
  for (const list of LISTS) {
    // One list at a time, so that a size that is out of bounds does not hold back the offsets.
    const slice = { ...given, [list]: withConstants(given[list], list === "strides" ? LEAST_STRIDE : 0n) };
    if (countValues(slice[list]) < op[list].length && fits(slice, sidesOf(op).whole)) return slice;
  }
  return undefined;
}

const fits = (slice: Slice, { type }: Ranked): boolean => !findOverrun(type.shape, staticSlice(slice));

const partShape = (op: AnySliceOp, { sizes }: Slice): number[] => withoutDims(sizes.map(staticPart), droppedDimsOf(op));

function extractWithConstants(op: ExtractSliceOp, rewriter: Rewriter): boolean {
  const slice = constantSlice(op);
  if (!slice) return false;
  return replaceThroughCast(
    rewriter,
    op.result,
    partShape(op, slice),
    (result) => ExtractSliceOp.create(rewriter, { source: op.source, ...sliceArguments(slice), result }).result,
  );
}

function extractBeforeCast(op: ExtractSliceOp, rewriter: Rewriter): boolean {
  const source = sourceOfGeneralizingCast(op.source);
  if (!source || !fits(sliceOf(op), source)) return false;
  rewriter.modifyOpInPlace(op, () => (op.source = source));
  return true;
}

export const extractSlicePatterns: readonly RewritePattern[] = patternsOn<ExtractSliceOp>(
  ExtractSliceOp,
  extractWithConstants,
  extractBeforeCast,
);

/** Gives the op a slice about which more is known, and casts the source to suit it. */
function reinsert(op: SliceInsertionOp, rewriter: Rewriter, source: Ranked, slice: Slice): boolean {
  const shape = partShape(op, slice);
  if (!mayAllEqual(shape, source.type.shape) || !fits(slice, op.dest)) return false;
  // The terminator of a parallel loop holds nothing but insertions.
  if (op instanceof ParallelInsertSliceOp) rewriter.setInsertionPoint(op.operation.parentOp ?? op.operation);
  const cast = buildCast(rewriter, source, source.type.withShape(shape));
  rewriter.modifyOpInPlace(op, () => Object.assign(op, { source: cast, ...sliceArguments(slice) }));
  return true;
}

function insertWithConstants(op: SliceInsertionOp, rewriter: Rewriter): boolean {
  const slice = constantSlice(op);
  return slice !== undefined && reinsert(op, rewriter, op.source, slice);
}

/** The sizes that a cast has hidden become numbers in the slice. */
function insertUncastSource(op: SliceInsertionOp, rewriter: Rewriter): boolean {
  const source = sourceOfGeneralizingCast(op.source);
  if (!source) return false;
  const slice = sliceOf(op);
  const kept = withoutDims([...slice.sizes.keys()], droppedDimsOf(op));
  const sizes = slice.sizes.map((size, dim) => {
    const stated = source.type.shape[kept.indexOf(dim)] ?? DYNAMIC;
    return stated === DYNAMIC ? size : stated;
  });
  return reinsert(op, rewriter, source, { ...slice, sizes });
}

function insertBeforeCast(op: InsertSliceOp, rewriter: Rewriter): boolean {
  const dest = sourceOfGeneralizingCast(op.dest);
  const slice = sliceOf(op);
  if (!dest || !fits(slice, dest)) return false;
  return replaceThroughCast(
    rewriter,
    op.result,
    dest.type.shape,
    () => InsertSliceOp.create(rewriter, { source: op.source, dest, ...sliceArguments(slice) }).result,
  );
}

export const insertSlicePatterns: readonly RewritePattern[] = patternsOn<InsertSliceOp>(
  InsertSliceOp,
  insertWithConstants,
  insertUncastSource,
  insertBeforeCast,
);

export const parallelInsertSlicePatterns: readonly RewritePattern[] = patternsOn<ParallelInsertSliceOp>(
  ParallelInsertSliceOp,
  insertWithConstants,
  insertUncastSource,
);
