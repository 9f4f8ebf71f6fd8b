// Vector types that follow from others.
import { i1, type IntegerType, type Type, VectorType } from "ods-ts";
import { withoutDims } from "ods-ts/authoring";

export type MaskType = VectorType<IntegerType<1, "signless">>;

/** One dimension of a vector. */
export interface Extent {
  readonly size: number;
  readonly isScalable: boolean;
}

export const extentsOf = (type: Type): Extent[] =>
  type instanceof VectorType ? type.shape.map((size, dim) => ({ size, isScalable: type.scalableDims[dim] })) : [];

export const vectorOf = <E extends Type>(extents: readonly Extent[], elementType: E): VectorType<E> =>
  VectorType.get(
    extents.map(({ size }) => size),
    elementType,
    { scalableDims: extents.map(({ isScalable }) => isScalable) },
  );

/** With no dimensions, the element type itself. */
export const vectorOrScalarOf = (extents: readonly Extent[], elementType: Type): Type =>
  extents.length === 0 ? elementType : vectorOf(extents, elementType);

export const fixed = (size: number): Extent => ({ size, isScalable: false });

export const maskTypeFor = (type: VectorType): MaskType => type.withElementType(i1);

const isSameExtent = (first: Extent, second: Extent): boolean =>
  first.size === second.size && first.isScalable === second.isScalable;

export function transposedType<E extends Type>(type: VectorType<E>, permutation: readonly number[]): VectorType<E> {
  const extents = extentsOf(type);
  return vectorOf(
    permutation.map((dim) => extents[dim]),
    type.elementType,
  );
}

/** What is left of `type` once `count` indices are given. */
export const sliceType = (type: VectorType, count: number): Type =>
  vectorOrScalarOf(extentsOf(type).slice(count), type.elementType);

export const extentsWithout = (type: VectorType, dims: readonly number[]): Extent[] =>
  withoutDims(extentsOf(type), dims);

/** A vector without dimensions counts as a row of one element. */
export function withLastSizeTimes(type: VectorType, factor: number): VectorType {
  const extents = extentsOf(type);
  const last = extents.pop() ?? fixed(1);
  return vectorOf([...extents, { ...last, size: last.size * factor }], type.elementType);
}

/** Whether `vector.broadcast` can fill `result` from a value of type `source`. */
export function isBroadcastable(source: Type, result: VectorType): boolean {
  if (!(source instanceof VectorType)) return source === result.elementType;
  const targets = extentsOf(result).slice(result.rank - source.rank);
  const fits = (extent: Extent, dim: number): boolean =>
    isSameExtent(extent, fixed(1)) || isSameExtent(extent, targets[dim]);
  return source.rank <= result.rank && extentsOf(source).every(fits);
}
