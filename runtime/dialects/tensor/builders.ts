// Builders that work out the result's type. Sizes that are written as numbers show in its static type too.
import {
  type Builder,
  type EntryBlock,
  index,
  InvalidIRError,
  RankedTensorType,
  type TensorType,
  type Type,
  type Value,
  withArguments,
} from "ods-ts";
import {
  collapsedShape,
  completeSlice,
  expandedShape,
  findDroppedDims,
  type Groups,
  type IndexValue,
  type MixedIndex,
  outputShapeArguments,
  requireGroups,
  sliceArguments,
  type SliceInput,
  type SliceOp,
  staticList,
  staticPart,
  valuesIn,
  withoutDims,
} from "ods-ts/authoring";
import { indexValue } from "ods-ts/dialects/arith";
import {
  CollapseShapeOp,
  ConcatOp,
  DimOp,
  EmptyOp,
  ExpandShapeOp,
  ExtractSliceOp,
  GenerateOp,
  InsertSliceOp,
  PadOp,
  ParallelInsertSliceOp,
  SplatOp,
  YieldOp,
} from "../../../generated/dialects/tensor.js";
import { joinedShape, knownSize, paddedShape, type Ranked } from "./shapes.js";
import type { PerDim, RankOf, ShapeOf, WithoutDims } from "./static-shapes.js";

export type Tensor<E extends Type, S extends number[] = number[]> = Value<RankedTensorType<E, S>>;

/** The builders' signatures work out the same shapes as their code, but the compiler cannot see that. */
const typed = <E extends Type, S extends number[]>(value: Ranked): Tensor<E, S> => value as Tensor<E, S>;

const typeWith = (sizes: readonly MixedIndex[], elementType: Type): RankedTensorType =>
  RankedTensorType.get(sizes.map(staticPart), elementType);

/** The size of one dimension: a number if it is static. There is a `tensor.dim` only if nothing else tells it. */
export function sizeOf(builder: Builder, tensor: Value<TensorType>, dim: number): MixedIndex {
  const { type } = tensor;
  if (!Number.isInteger(dim) || dim < 0 || (type.hasRank && dim >= type.rank)) {
    throw new InvalidIRError(`'${type}' has no dimension ${dim}`);
  }
  return knownSize(tensor, dim) ?? DimOp.create(builder, { source: tensor, index: indexValue(builder, dim) }).result;
}

/** Every size, as `sizeOf` gives it. */
export const sizesOf = <S extends number[]>(builder: Builder, tensor: Tensor<Type, S>): PerDim<S, MixedIndex> =>
  tensor.type.shape.map((_, dim) => sizeOf(builder, tensor, dim)) as PerDim<S, MixedIndex>;

/** The size of one dimension as a value, which is a constant if the size is static. */
export const buildDim = (builder: Builder, tensor: Value<TensorType>, dim: number): IndexValue =>
  indexValue(builder, sizeOf(builder, tensor, dim));

/** A `tensor.empty`. */
export function buildEmpty<const Sizes extends readonly MixedIndex[], E extends Type>(
  builder: Builder,
  sizes: Sizes,
  elementType: E,
): Tensor<E, ShapeOf<Sizes>> {
  return typed(EmptyOp.create(builder, { dynamicSizes: valuesIn(sizes), result: typeWith(sizes, elementType) }).result);
}

/** A `tensor.splat`. */
export function buildSplat<const Sizes extends readonly MixedIndex[], E extends Type>(
  builder: Builder,
  sizes: Sizes,
  element: Value<E>,
): Tensor<E, ShapeOf<Sizes>> {
  const input: Value = element;
  const aggregate = typeWith(sizes, input.type);
  return typed(SplatOp.create(builder, { input, dynamicSizes: valuesIn(sizes), aggregate }).aggregate);
}

/** Gives an element from its indices. */
export type ElementBody<Dims extends readonly unknown[], E extends Type> = (
  builder: Builder,
  ...indices: PerDim<Dims, IndexValue>
) => Value<E>;

function elementRegion<Dims extends readonly unknown[]>(rank: number, body: ElementBody<Dims, Type>): EntryBlock {
  return withArguments(
    Array.from({ length: rank }, () => index),
    (inner, ...indices) => {
      YieldOp.create(inner, { value: body(inner, ...(indices as PerDim<Dims, IndexValue>)) });
    },
  );
}

/** A `tensor.generate`. */
export function buildGenerate<const Sizes extends readonly MixedIndex[], E extends Type>(
  builder: Builder,
  sizes: Sizes,
  elementType: E,
  body: NoInfer<ElementBody<Sizes, E>>,
): Tensor<E, ShapeOf<Sizes>> {
  const parts = { dynamicExtents: valuesIn(sizes), body: elementRegion<Sizes>(sizes.length, body) };
  return typed(GenerateOp.create(builder, { ...parts, result: typeWith(sizes, elementType) }).result);
}

export interface PadInput<E extends Type, S extends number[]> {
  readonly source: Tensor<E, S>;
  readonly low: NoInfer<Readonly<PerDim<S, MixedIndex>>>;
  readonly high: NoInfer<Readonly<PerDim<S, MixedIndex>>>;
  /** What fills the border: one value, or a function of the indices in the result. */
  readonly value: NoInfer<Value<E> | ElementBody<S, E>>;
  readonly nofold?: boolean;
}

/** A `tensor.pad`. */
export function buildPad<E extends Type, S extends number[]>(
  builder: Builder,
  input: PadInput<E, S>,
): Tensor<E, RankOf<S>> {
  const { value, nofold } = input;
  const source: Ranked = input.source;
  const [low, high]: (readonly MixedIndex[])[] = [input.low, input.high];
  const { rank, shape } = source.type;
  if (low.length !== rank || high.length !== rank) {
    throw new InvalidIRError(`padding '${source.type}' needs a low and a high amount for each dimension`);
  }
  const op = PadOp.create(builder, {
    source,
    low: valuesIn(low),
    high: valuesIn(high),
    static_low: staticList(low),
    static_high: staticList(high),
    nofold,
    region: elementRegion<S>(rank, typeof value === "function" ? value : () => value),
    result: source.type.withShape(paddedShape(shape, { low, high })),
  });
  return typed(op.result);
}

/** A `tensor.concat`. */
export function buildConcat<E extends Type>(builder: Builder, dim: number, inputs: readonly Tensor<E>[]): Tensor<E> {
  const types: RankedTensorType[] = inputs.map(({ type }) => type);
  if (types.length === 0 || types.some(({ shape }) => shape.length !== types[0].rank || !(dim in shape))) {
    throw new InvalidIRError(`joining needs one or more tensors of one rank that have a dimension ${dim}`);
  }
  return typed(ConcatOp.create(builder, { dim, inputs, result: types[0].withShape(joinedShape(types, dim)) }).result);
}

/** The place of a slice in a tensor of the shape `S`. */
export interface SlicePlace<S extends number[]> {
  readonly offsets: Readonly<PerDim<S, MixedIndex>>;
  /** All 1, if absent. */
  readonly strides?: Readonly<PerDim<S, MixedIndex>>;
}

/** A `tensor.extract_slice`. The result leaves out `dropDims`, whose sizes must be the number 1. */
export function buildExtractSlice<
  E extends Type,
  S extends number[],
  const Sizes extends Readonly<PerDim<S, MixedIndex>>,
  const Dropped extends readonly number[] = [],
>(
  builder: Builder,
  input: { readonly source: Tensor<E, S>; readonly sizes: Sizes; readonly dropDims?: Dropped } & NoInfer<SlicePlace<S>>,
): Tensor<E, WithoutDims<ShapeOf<Sizes>, Dropped>> {
  const source: Ranked = input.source;
  const slice = completeSlice("slice", source.type, input);
  const result = source.type.withShape(withoutDims(slice.sizes.map(staticPart), input.dropDims ?? []));
  return typed(ExtractSliceOp.create(builder, { source, ...sliceArguments(slice), result }).result);
}

export interface InsertionInput<E extends Type, S extends number[]> {
  readonly source: NoInfer<Tensor<E>>;
  readonly dest: Tensor<E, S>;
  /** Those of `source`, if absent. They are needed if its type leaves out dimensions. */
  readonly sizes?: NoInfer<Readonly<PerDim<S, MixedIndex>>>;
}

function insertionArguments(
  builder: Builder,
  {
    source,
    dest,
    sizes = sizesOf(builder, source),
    offsets,
    strides,
  }: InsertionInput<Type, number[]> & Omit<SliceInput, "sizes">,
): SliceOp & { source: Ranked; dest: Ranked } {
  const slice = completeSlice("slice", dest.type, { offsets, sizes, strides });
  if (!findDroppedDims(sizes.map(staticPart), source.type.shape)) {
    throw new InvalidIRError(`the sizes of the slice are not those of '${source.type}'`);
  }
  return { source, dest, ...sliceArguments(slice) };
}

/** A `tensor.insert_slice`. */
export function buildInsertSlice<E extends Type, S extends number[]>(
  builder: Builder,
  input: InsertionInput<E, S> & NoInfer<SlicePlace<S>>,
): Tensor<E, S> {
  return typed(InsertSliceOp.create(builder, insertionArguments(builder, input)).result);
}

/** A `tensor.parallel_insert_slice`, for a builder that is inside the terminator of a parallel loop. */
export function buildParallelInsertSlice<E extends Type, S extends number[]>(
  builder: Builder,
  input: InsertionInput<E, S> & NoInfer<SlicePlace<S>>,
): ParallelInsertSliceOp {
  const args = builder.scoped(() => {
    // The terminator holds nothing but insertions, so a `tensor.dim` goes before it.
    const terminator = builder.block?.parentOp;
    if (terminator?.block) builder.setInsertionPoint(terminator);
    return insertionArguments(builder, input);
  });
  return ParallelInsertSliceOp.create(builder, args);
}

/** A `tensor.collapse_shape` that merges each group of dimensions into one. */
export function buildCollapseShape<E extends Type, const G extends Groups>(
  builder: Builder,
  { src, reassociation }: { readonly src: Tensor<E>; readonly reassociation: G },
): Tensor<E, RankOf<G>> {
  requireGroups(reassociation, src.type.shape);
  const result: RankedTensorType = src.type.withShape(collapsedShape(src.type.shape, reassociation));
  return typed(CollapseShapeOp.create(builder, { src, reassociation, result }).result);
}

/** A `tensor.expand_shape` that splits each dimension into a group. `output_shape` has all the new sizes. */
export function buildExpandShape<E extends Type, const Sizes extends readonly MixedIndex[]>(
  builder: Builder,
  {
    src,
    reassociation,
    output_shape,
  }: { readonly src: Tensor<E>; readonly reassociation: Groups; readonly output_shape: Sizes },
): Tensor<E, ShapeOf<Sizes>> {
  const result: RankedTensorType = src.type.withShape(expandedShape(src.type, reassociation, output_shape));
  return typed(
    ExpandShapeOp.create(builder, { src, reassociation, ...outputShapeArguments(output_shape), result }).result,
  );
}
