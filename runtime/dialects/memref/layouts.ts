// The types of views, worked out from the type of their source. Any number here may be `DYNAMIC`.
import { type AffineMap, DYNAMIC, InvalidIRError, MemRefType, StridedLayoutAttr, type StridesAndOffset } from "ods-ts";
import {
  addSizes,
  collapsedShape,
  findDroppedDims,
  type Groups,
  isIdentityLayout,
  mayEqual,
  multiplySizes,
  type Slice,
  sliceOf,
  staticSlice,
  withoutDims,
} from "ods-ts/authoring";
import type { SubViewOp } from "../../../generated/dialects/memref.js";

/** `strided<[1]>` counts too, since it is the map `(d0) -> (d0)`. */
export const hasIdentityLayout = ({ layout }: MemRefType): boolean => !layout || isIdentityLayout(layout);

/** The offset, then the strides. Undefined if the layout is not strided. */
export function layoutNumbers(type: MemRefType): number[] | undefined {
  const layout = type.stridesAndOffset();
  return layout && [layout.offset, ...layout.strides];
}

/** Whether the type leaves nothing but the address to run time. */
export const hasStaticLayout = (type: MemRefType): boolean =>
  type.hasStaticShape && layoutNumbers(type)?.includes(DYNAMIC) === false;

/** Whether a number that the type states is so large that working it out may have rounded it. */
export const mayBeRounded = (type: MemRefType): boolean =>
  [...type.shape, ...((type.layout && layoutNumbers(type)) ?? [])].some(
    (entry) => entry !== DYNAMIC && !Number.isSafeInteger(entry),
  );

export function stridedLayout(type: MemRefType): StridesAndOffset {
  const layout = type.stridesAndOffset();
  if (!layout) throw new InvalidIRError(`the layout of '${type}' is not strided`);
  return layout;
}

/** A type with the element type and memory space of `like`. Without `layout`, it has the identity layout. */
export function viewType<Like extends Pick<MemRefType, "elementType" | "memorySpace">>(
  { elementType, memorySpace }: Like,
  shape: readonly number[],
  layout?: StridesAndOffset,
): MemRefType<Like["elementType"]> {
  return MemRefType.get(shape, elementType, {
    layout: layout && StridedLayoutAttr.get(layout.strides, layout.offset),
    memorySpace,
  });
}

/** The type of a slice that keeps every dimension but those `dropped`. */
export function sliceType(source: MemRefType, slice: Slice<number>, dropped: readonly number[] = []): MemRefType {
  const { strides, offset } = stridedLayout(source);
  const scaled = strides.map((stride, dim) => multiplySizes(stride, slice.strides[dim]));
  return viewType(source, withoutDims(slice.sizes, dropped), {
    strides: withoutDims(scaled, dropped),
    offset: strides.reduce((sum, stride, dim) => addSizes(sum, multiplySizes(stride, slice.offsets[dim])), offset),
  });
}

/**
 * The dimensions of size 1 to drop from `full` so that the sizes and strides of `reduced` remain, if there are such.
 * Where there is a choice, the outer ones go.
 */
export function droppedDims(full: MemRefType, reduced: MemRefType): number[] | undefined {
  const fullStrides = stridedLayout(full).strides;
  const reducedStrides = reduced.stridesAndOffset()?.strides;
  return findDroppedDims(full.shape, reduced.shape, (dim, kept) => fullStrides[dim] === reducedStrides?.[kept]);
}

/** The dimensions of the source, each of size 1 in the slice, that the result's type leaves out. */
export const droppedDimsOf = (op: SubViewOp): number[] =>
  droppedDims(sliceType(op.source.type, staticSlice(sliceOf(op))), op.result.type) ?? [];

export const permute = <Item>(items: readonly Item[], permutation: AffineMap): Item[] =>
  permutation.results.flatMap((expr) => (expr.kind === "dim" ? [items[expr.position]] : []));

export function transposedType(source: MemRefType, permutation: AffineMap): MemRefType {
  const { strides, offset } = stridedLayout(source);
  return viewType(source, permute(source.shape, permutation), { strides: permute(strides, permutation), offset });
}

export function expandedType(source: MemRefType, groups: Groups, shape: readonly number[]): MemRefType {
  if (hasIdentityLayout(source)) return viewType(source, shape);
  const { strides: outer, offset } = stridedLayout(source);
  const strides = shape.map(() => 1);
  groups.forEach((group, n) =>
    group.reduceRight((stride, dim) => multiplySizes((strides[dim] = stride), shape[dim]), outer[n]),
  );
  return viewType(source, shape, { strides, offset });
}

/** The stride of the dimension that `group` merges into. Undefined if its elements are known to be unevenly spaced. */
function mergedStride(
  group: readonly number[],
  shape: readonly number[],
  strides: readonly number[],
): number | undefined {
  const [first] = group;
  const innermost = group.findLast((dim) => shape[dim] !== 1) ?? first;
  // If a dynamic size turns out to be 1, the stride that counts is one further out.
  const merged = innermost !== first && shape[innermost] === DYNAMIC ? DYNAMIC : strides[innermost];
  for (let dim = innermost, expected = merged; dim > first; dim--) {
    expected = multiplySizes(expected, shape[dim]);
    if (shape[dim - 1] !== 1 && !mayEqual(expected, strides[dim - 1])) return undefined;
  }
  return merged;
}

/** Undefined if a group is known not to be contiguous. */
export function collapsedType(source: MemRefType, groups: Groups): MemRefType | undefined {
  const shape = collapsedShape(source.shape, groups);
  if (hasIdentityLayout(source)) return viewType(source, shape);
  const { strides: inner, offset } = stridedLayout(source);
  const strides = groups.flatMap((group) => mergedStride(group, source.shape, inner) ?? []);
  return strides.length === groups.length ? viewType(source, shape, { strides, offset }) : undefined;
}
