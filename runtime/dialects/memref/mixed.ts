// Sizes, offsets and strides that are each a number or an index value.
import { DYNAMIC, type IndexType, Value } from "ods-ts";
import { constantOfEntry, dimensionToBigInt, DYNAMIC_ENTRY, mergeMixedList } from "ods-ts/authoring";
import type { ExpandShapeOp, ReinterpretCastOp, SubViewOp } from "../../../generated/dialects/memref.js";
import { droppedDims, sliceType } from "./layouts.js";

export type IndexValue = Value<IndexType>;

/** A size, stride or offset: a number if it is static, else the value that holds it. */
export type MixedIndex = number | bigint | IndexValue;

export interface Slice<Entry = MixedIndex> {
  readonly offsets: readonly Entry[];
  readonly sizes: readonly Entry[];
  readonly strides: readonly Entry[];
}

/** The entry as a type shows it. */
export const staticPart = (entry: MixedIndex): number => (entry instanceof Value ? DYNAMIC : Number(entry));

export const valuesIn = (entries: readonly MixedIndex[]): IndexValue[] =>
  entries.filter((entry) => entry instanceof Value);

export const staticList = (entries: readonly MixedIndex[]): bigint[] =>
  entries.map((entry) => (typeof entry === "bigint" ? entry : dimensionToBigInt(staticPart(entry))));

/** Every size of the result, static or not. */
export const outputShapeOf = (op: ExpandShapeOp): MixedIndex[] =>
  mergeMixedList(op.static_output_shape, op.output_shape, DYNAMIC_ENTRY);

/** Every offset, size and stride of the op, static or not. A `reinterpret_cast` has one offset. */
export const sliceOf = (op: SubViewOp | ReinterpretCastOp): Slice => ({
  offsets: mergeMixedList(op.static_offsets, op.offsets, DYNAMIC_ENTRY),
  sizes: mergeMixedList(op.static_sizes, op.sizes, DYNAMIC_ENTRY),
  strides: mergeMixedList(op.static_strides, op.strides, DYNAMIC_ENTRY),
});

export const staticSlice = ({ offsets, sizes, strides }: Slice): Slice<number> => ({
  offsets: offsets.map(staticPart),
  sizes: sizes.map(staticPart),
  strides: strides.map(staticPart),
});

/** The dimensions of the source, each of size 1 in the slice, that the result's type leaves out. */
export const droppedDimsOf = (op: SubViewOp): number[] =>
  droppedDims(sliceType(op.source.type, staticSlice(sliceOf(op))), op.result.type) ?? [];

type SliceArguments = Slice<IndexValue> & Record<`static_${keyof Slice}`, bigint[]>;

/** The slice as `create` takes it. */
export const sliceArguments = ({ offsets, sizes, strides }: Slice): SliceArguments => ({
  offsets: valuesIn(offsets),
  sizes: valuesIn(sizes),
  strides: valuesIn(strides),
  static_offsets: staticList(offsets),
  static_sizes: staticList(sizes),
  static_strides: staticList(strides),
});

export const allAre = (entries: readonly MixedIndex[], wanted: bigint): boolean =>
  entries.every((entry) => constantOfEntry(entry) === wanted);

/** Puts numbers in the place of constant values, but none below `least`: no op or type could hold those. */
export const withConstants = (entries: readonly MixedIndex[], least: bigint = 0n): MixedIndex[] =>
  entries.map((entry) => {
    const constant = constantOfEntry(entry);
    // Types hold JavaScript numbers, so a larger one would be rounded.
    return constant !== undefined && constant >= least && Number.isSafeInteger(Number(constant)) ? constant : entry;
  });

/** For `withConstants`: a stride may be negative. */
export const LEAST_STRIDE: bigint = BigInt(Number.MIN_SAFE_INTEGER);

export const countValues = (entries: readonly MixedIndex[]): number => valuesIn(entries).length;
