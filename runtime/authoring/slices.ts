// The offsets, sizes and strides by which an op picks a rectangular part of a tensor or a memref.
import { DYNAMIC, InvalidIRError, type ShapedType } from "../base.js";
import {
  allAre,
  DYNAMIC_ENTRY,
  type IndexValue,
  mergeMixedList,
  type MixedIndex,
  staticList,
  staticPart,
  valuesIn,
} from "./mixed-lists.js";
import { addSizes, multiplySizes } from "./sizes.js";

export interface Slice<Entry = MixedIndex> {
  readonly offsets: readonly Entry[];
  readonly sizes: readonly Entry[];
  readonly strides: readonly Entry[];
}

/** An op that stores a slice under MLIR's names. */
export type SliceOp = Slice<IndexValue> & Readonly<Record<`static_${keyof Slice}`, readonly bigint[]>>;

/** Every offset, size and stride of the op, static or not. */
export const sliceOf = (op: SliceOp): Slice => ({
  offsets: mergeMixedList(op.static_offsets, op.offsets, DYNAMIC_ENTRY),
  sizes: mergeMixedList(op.static_sizes, op.sizes, DYNAMIC_ENTRY),
  strides: mergeMixedList(op.static_strides, op.strides, DYNAMIC_ENTRY),
});

export const staticSlice = ({ offsets, sizes, strides }: Slice): Slice<number> => ({
  offsets: offsets.map(staticPart),
  sizes: sizes.map(staticPart),
  strides: strides.map(staticPart),
});

/** The slice as `create` takes it. */
export const sliceArguments = ({ offsets, sizes, strides }: Slice): SliceOp => ({
  offsets: valuesIn(offsets),
  sizes: valuesIn(sizes),
  strides: valuesIn(strides),
  static_offsets: staticList(offsets),
  static_sizes: staticList(sizes),
  static_strides: staticList(strides),
});

/** Says how the slice reaches past the end of `shape`, if the numbers show that it does. */
export function findOverrun(shape: readonly number[], { offsets, sizes, strides }: Slice<number>): string | undefined {
  for (const [dim, limit] of shape.entries()) {
    if (limit === DYNAMIC) continue;
    const last =
      sizes[dim] === DYNAMIC || strides[dim] === DYNAMIC ? DYNAMIC : multiplySizes(sizes[dim] - 1, strides[dim]);
    const reach = Math.max(offsets[dim], addSizes(offsets[dim], last));
    if (reach >= limit) return `reaches index ${reach} of dimension ${dim}, which has only ${limit}`;
  }
  return undefined;
}

/** Whether the slice starts at the first element and skips none. */
export const takesEveryElement = ({ offsets, strides }: Slice): boolean => allAre(offsets, 0n) && allAre(strides, 1n);

/**
 * The dimensions of size 1 to drop from `sizes` so that those of `reduced` remain, if there are such. Where there is a
 * choice, the outer ones go. `mayKeep` can refuse to let a dimension become one of `reduced`.
 */
export function findDroppedDims(
  sizes: readonly number[],
  reduced: readonly number[],
  mayKeep: (dim: number, reducedDim: number) => boolean = () => true,
): number[] | undefined {
  const dropped: number[] = [];
  let wanted = reduced.length - 1;
  for (let dim = sizes.length - 1; dim >= 0; dim--) {
    if (sizes[dim] === reduced[wanted] && mayKeep(dim, wanted)) wanted--;
    else if (sizes[dim] === 1) dropped.push(dim);
    else return undefined;
  }
  return wanted < 0 ? dropped.reverse() : undefined;
}

/** What a builder takes for a slice. */
export interface SliceInput {
  readonly offsets: readonly MixedIndex[];
  readonly sizes: readonly MixedIndex[];
  /** All 1, if absent. */
  readonly strides?: readonly MixedIndex[];
  /** The dimensions that the slice's type leaves out. Their sizes must be the number 1. */
  readonly dropDims?: readonly number[];
}

/** Fills in the strides, and throws if the lists do not suit the type. `noun` names the op in that error. */
export function completeSlice(noun: string, type: ShapedType, input: SliceInput): Slice {
  const { offsets, sizes, strides = sizes.map(() => 1), dropDims = [] } = input;
  if ([offsets, sizes, strides].some(({ length }) => length !== type.rank)) {
    throw new InvalidIRError(`a ${noun} of '${type}' needs an offset, a size and a stride for each dimension`);
  }
  const stuck = dropDims.find((dim) => staticPart(sizes[dim]) !== 1);
  if (stuck !== undefined) throw new InvalidIRError(`a ${noun} cannot drop dimension ${stuck}: its size is not 1`);
  return { offsets, sizes, strides };
}
