// Builders for the views whose result type follows from their arguments.
import {
  affineDim,
  AffineMap,
  type BaseMemRefType,
  type Builder,
  InvalidIRError,
  type MemRefType,
  type Type,
  type Value,
} from "ods-ts";
import {
  completeSlice,
  expandedShape,
  type Groups,
  isPermutation,
  type MixedIndex,
  outputShapeArguments,
  requireGroups,
  sliceArguments,
  staticPart,
  staticSlice,
} from "ods-ts/authoring";
import {
  CollapseShapeOp,
  ExpandShapeOp,
  ReinterpretCastOp,
  SubViewOp,
  TransposeOp,
} from "../../../generated/dialects/memref.js";
import { collapsedType, expandedType, sliceType, transposedType, viewType } from "./layouts.js";

/** Tells the compiler that a view has the element type of its source. */
const keepingElements = <E extends Type>(source: Value<MemRefType<E>>, type: MemRefType): MemRefType<E> =>
  type.withElementType(source.type.elementType);

/** A `memref.subview`. Strides are 1 unless given. The result leaves out `dropDims`, whose sizes must be the number 1. */
export function buildSubView<E extends Type>(
  builder: Builder,
  args: {
    source: Value<MemRefType<E>>;
    offsets: readonly MixedIndex[];
    sizes: readonly MixedIndex[];
    strides?: readonly MixedIndex[];
    dropDims?: readonly number[];
  },
): SubViewOp<MemRefType<E>> {
  const { source, dropDims } = args;
  const slice = completeSlice("subview", source.type, args);
  const result = keepingElements(source, sliceType(source.type, staticSlice(slice), dropDims));
  return SubViewOp.create(builder, { source, ...sliceArguments(slice), result });
}

/** A `memref.reinterpret_cast`. The offset is 0 unless given. Without `result`, the type has a strided layout. */
export function buildReinterpretCast<E extends Type>(
  builder: Builder,
  args: {
    source: Value<BaseMemRefType<E>>;
    offset?: MixedIndex;
    sizes: readonly MixedIndex[];
    strides: readonly MixedIndex[];
    result?: MemRefType<E>;
  },
): ReinterpretCastOp<MemRefType<E>> {
  const { source, offset = 0, sizes, strides } = args;
  const layout = { strides: strides.map(staticPart), offset: staticPart(offset) };
  const result = args.result ?? viewType(source.type, sizes.map(staticPart), layout);
  return ReinterpretCastOp.create(builder, {
    source,
    ...sliceArguments({ offsets: [offset], sizes, strides }),
    result,
  });
}

/** A `memref.collapse_shape` that merges each group of dimensions into one. */
export function buildCollapseShape<E extends Type>(
  builder: Builder,
  { src, reassociation }: { src: Value<MemRefType<E>>; reassociation: Groups },
): CollapseShapeOp<MemRefType<E>> {
  requireGroups(reassociation, src.type.shape);
  const type = collapsedType(src.type, reassociation);
  if (!type) throw new InvalidIRError(`the dimensions to merge are not contiguous in '${src.type}'`);
  return CollapseShapeOp.create(builder, { src, reassociation, result: keepingElements(src, type) });
}

/** A `memref.expand_shape` that splits each dimension into a group. `output_shape` has all the new sizes. */
export function buildExpandShape<E extends Type>(
  builder: Builder,
  args: { src: Value<MemRefType<E>>; reassociation: Groups; output_shape: readonly MixedIndex[] },
): ExpandShapeOp<MemRefType<E>> {
  const { src, reassociation, output_shape } = args;
  const shape = expandedShape(src.type, reassociation, output_shape);
  return ExpandShapeOp.create(builder, {
    src,
    reassociation,
    ...outputShapeArguments(output_shape),
    result: keepingElements(src, expandedType(src.type, reassociation, shape)),
  });
}

/** A `memref.transpose` whose dimension `n` is the source's dimension `permutation[n]`. */
export function buildTranspose<E extends Type>(
  builder: Builder,
  { in: source, permutation }: { in: Value<MemRefType<E>>; permutation: readonly number[] },
): TransposeOp<MemRefType<E>> {
  const { shape } = source.type;
  if (!isPermutation(permutation, shape.length)) {
    throw new InvalidIRError(`[${permutation.join(", ")}] is not a permutation of the dimensions of '${source.type}'`);
  }
  const map = AffineMap.get(shape.length, 0, permutation.map(affineDim));
  const result = keepingElements(source, transposedType(source.type, map));
  return TransposeOp.create(builder, { in: source, permutation: map, result });
}
