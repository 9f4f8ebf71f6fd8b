// Sizes that may be dynamic or bounded, and when two types may describe one value.
import { DYNAMIC, RankedTensorType, ShapedType, TupleType, type Type } from "ods-ts";
import { mayEqual } from "ods-ts/authoring";
import { TypeExtensionsAttr } from "../../../../generated/dialects/stablehlo.js";
import { elementsAgree } from "./quantized-types.js";

/** One dimension of a tensor. Either number may be `DYNAMIC`, and a static size has no bound. */
export interface Extent {
  readonly size: number;
  readonly bound: number;
}

export const extent = (size: number | bigint): Extent => ({ size: Number(size), bound: DYNAMIC });

export function extentsOf(type: ShapedType): Extent[] {
  const encoding = type instanceof RankedTensorType ? type.encoding : undefined;
  const bounds = encoding instanceof TypeExtensionsAttr ? encoding.bounds : [];
  return type.shape.map((size, dim) => ({ size, bound: Number(bounds[dim] ?? DYNAMIC) }));
}

export function tensorOf(extents: readonly Extent[], elementType: Type): RankedTensorType {
  const bounds = extents.map(({ bound }) => BigInt(bound));
  const encoding = extents.some(({ bound }) => bound !== DYNAMIC) ? TypeExtensionsAttr.get({ bounds }) : undefined;
  return RankedTensorType.get(
    extents.map(({ size }) => size),
    elementType,
    { encoding },
  );
}

export const scalarOf = <Element extends Type>(elementType: Element): RankedTensorType<Element, []> =>
  RankedTensorType.get([], elementType);

/** The most elements that a dimension may have, or `DYNAMIC` if nothing limits it. */
export const limitOf = ({ size, bound }: Extent): number => (size === DYNAMIC ? bound : size);

/** Applies a function to a static size, or else to the bound. */
export function resized(from: Extent, resize: (size: number) => number): Extent {
  if (from.size !== DYNAMIC) return extent(resize(from.size));
  return from.bound === DYNAMIC ? from : { size: DYNAMIC, bound: resize(from.bound) };
}

const isWithin = ({ size }: Extent, { bound }: Extent): boolean => bound === DYNAMIC || size <= bound;

export const extentsAgree = (a: Extent, b: Extent): boolean =>
  mayEqual(a.size, b.size) && isWithin(a, b) && isWithin(b, a);

/** All that two agreeing dimensions tell together. */
export function narrowest(a: Extent, b: Extent): Extent {
  if (a.size !== DYNAMIC || b.size !== DYNAMIC) return a.size === DYNAMIC ? b : a;
  return a.bound === DYNAMIC || (b.bound !== DYNAMIC && b.bound < a.bound) ? b : a;
}

/** What holds for a dimension that is one of two. */
export function widest(a: Extent, b: Extent): Extent {
  if (a.size === b.size && a.size !== DYNAMIC) return a;
  const limits = [limitOf(a), limitOf(b)];
  return { size: DYNAMIC, bound: limits.includes(DYNAMIC) ? DYNAMIC : Math.max(...limits) };
}

export function haveCompatibleExtents(a: ShapedType, b: ShapedType): boolean {
  if (a === b || !a.hasRank || !b.hasRank) return true;
  const others = extentsOf(b);
  return a.rank === b.rank && extentsOf(a).every((each, dim) => extentsAgree(each, others[dim]));
}

/** Whether two types may describe one value. A dynamic size fits any within its bound, and scales may differ. */
export function areCompatible(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a instanceof TupleType && b instanceof TupleType) return areAllCompatible(a.types, b.types);
  if (!(a instanceof ShapedType && b instanceof ShapedType)) return false;
  return elementsAgree(a.elementType, b.elementType) && haveCompatibleExtents(a, b);
}

/** The hook `isCompatibleReturnTypes` of nearly every op. */
export const areAllCompatible = (a: readonly Type[], b: readonly Type[]): boolean =>
  a.length === b.length && a.every((type, position) => areCompatible(type, b[position]));

/** Merges the dimensions of tensors that have one rank, or none. The element type is that of the first. */
export function merged(types: readonly ShapedType[], merge: (a: Extent, b: Extent) => Extent = narrowest): ShapedType {
  const [first] = types;
  const ranked = types.filter(({ hasRank }) => hasRank);
  if (ranked.length === 0 || types.every((type) => type === first)) return first;
  const extents = ranked.map(extentsOf).reduce((sofar, next) => sofar.map((each, dim) => merge(each, next[dim])));
  return tensorOf(extents, first.elementType);
}
