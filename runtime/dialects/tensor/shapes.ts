// What is known of a tensor's sizes, and the shapes that ops give.
import { DYNAMIC, type RankedTensorType, type TensorType, type Value } from "ods-ts";
import {
  addSizes,
  constantOfEntry,
  DYNAMIC_ENTRY,
  findDroppedDims,
  mergeMixedList,
  type MixedIndex,
  outputShapeOf,
  sliceOf,
  staticPart,
  withoutDims,
} from "ods-ts/authoring";
import {
  DimOp,
  EmptyOp,
  ExpandShapeOp,
  ExtractSliceOp,
  GenerateOp,
  type InsertSliceOp,
  type PadOp,
  type ParallelInsertSliceOp,
  SplatOp,
} from "../../../generated/dialects/tensor.js";

export type Ranked = Value<RankedTensorType>;

export type SliceInsertionOp = InsertSliceOp | ParallelInsertSliceOp;

/** The tensor that the op's slice is a part of, and the tensor that is that part. */
export const sidesOf = (op: ExtractSliceOp | SliceInsertionOp): { whole: Ranked; part: Ranked } =>
  op instanceof ExtractSliceOp ? { whole: op.source, part: op.result } : { whole: op.dest, part: op.source };

/** The dimensions of the larger tensor, each of size 1 in the slice, that the type of the smaller one leaves out. */
export const droppedDimsOf = (op: ExtractSliceOp | InsertSliceOp | ParallelInsertSliceOp): number[] =>
  findDroppedDims(op.static_sizes.map(Number), sidesOf(op).part.type.shape) ?? [];

export interface Padding<Entry = MixedIndex> {
  readonly low: readonly Entry[];
  readonly high: readonly Entry[];
}

/** How many elements the op adds at each end of each dimension, static or not. */
export const paddingOf = (op: PadOp): Padding => ({
  low: mergeMixedList(op.static_low, op.low, DYNAMIC_ENTRY),
  high: mergeMixedList(op.static_high, op.high, DYNAMIC_ENTRY),
});

export const paddedShape = (shape: readonly number[], { low, high }: Padding): number[] =>
  shape.map((size, dim) => addSizes(size, addSizes(staticPart(low[dim]), staticPart(high[dim]))));

/** The shape of the joined tensors, as far as they tell it. Their sizes outside `joinedDim` must be able to agree. */
export function joinedShape(types: readonly RankedTensorType[], joinedDim: number): number[] {
  return types[0].shape.map((_, dim) => {
    const sizes = types.map(({ shape }) => shape[dim]);
    return dim === joinedDim ? sizes.reduce(addSizes) : (sizes.find((size) => size !== DYNAMIC) ?? DYNAMIC);
  });
}

/** Every size of a tensor, if the op that makes it is given them. */
export function givenSizes({ definingOp: op, type }: Value<TensorType>): readonly MixedIndex[] | undefined {
  const open = (op?.tryAs(EmptyOp) ?? op?.tryAs(SplatOp))?.dynamicSizes ?? op?.tryAs(GenerateOp)?.dynamicExtents;
  if (open) return mergeMixedList(type.shape, open, DYNAMIC);
  const slice = op?.tryAs(ExtractSliceOp);
  if (slice) return withoutDims(sliceOf(slice).sizes, droppedDimsOf(slice));
  const expansion = op?.tryAs(ExpandShapeOp);
  return expansion && outputShapeOf(expansion);
}

/** The size of one dimension, if it can be had without a new op. */
export function knownSize(tensor: Value<TensorType>, dim: number): MixedIndex | undefined {
  const size = tensor.type.shape[dim];
  return size === DYNAMIC ? givenSizes(tensor)?.[dim] : size;
}

const isSameEntry = (first: MixedIndex, second: MixedIndex): boolean =>
  (constantOfEntry(first) ?? first) === (constantOfEntry(second) ?? second);

export const areSameEntries = (first: readonly MixedIndex[], second: readonly MixedIndex[]): boolean =>
  first.length === second.length && first.every((entry, n) => isSameEntry(entry, second[n]));

/** Whether `entry` is sure to be the size of that dimension. */
export function isSizeOf(entry: MixedIndex, tensor: Ranked, dim: number): boolean {
  const query = typeof entry === "object" ? entry.definingOp?.tryAs(DimOp) : undefined;
  if (query?.source === tensor && isSameEntry(query.index, dim)) return true;
  const size = knownSize(tensor, dim);
  return size !== undefined && isSameEntry(entry, size);
}
