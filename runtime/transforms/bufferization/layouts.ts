// The memref types that stand for tensors.
import {
  type Attribute,
  type BaseMemRefType,
  DYNAMIC,
  MemRefType,
  type ShapedType,
  StridedLayoutAttr,
  UnrankedMemRefType,
} from "ods-ts";

/** With the shape and element type of `like`. Without `layout`, it has the identity layout. */
export function bufferType(like: ShapedType, memorySpace?: Attribute, layout?: Attribute): BaseMemRefType {
  return like.hasRank
    ? MemRefType.get(like.shape, like.elementType, { layout, memorySpace })
    : UnrankedMemRefType.get(like.elementType, { memorySpace });
}

/** One to which any strided memref of that shape can be cast. */
export const anyLayoutType = (like: ShapedType, memorySpace?: Attribute): BaseMemRefType =>
  bufferType(
    like,
    memorySpace,
    StridedLayoutAttr.get(
      like.shape.map(() => DYNAMIC),
      DYNAMIC,
    ),
  );

/** The type of that shape which keeps all that the layouts have in common, in the memory space of the first. */
export function commonType(like: ShapedType, types: readonly BaseMemRefType[]): BaseMemRefType {
  const memorySpace = types.at(0)?.memorySpace;
  const ranked = types.filter((type) => type instanceof MemRefType).filter(({ rank }) => rank === like.rank);
  if (!like.hasRank || ranked.every(({ layout }) => !layout)) return bufferType(like, memorySpace);
  const layouts = ranked.map((type) => type.stridesAndOffset());
  const common = (entries: readonly (number | undefined)[]): number =>
    entries.every((entry) => entry === entries[0]) ? (entries[0] ?? DYNAMIC) : DYNAMIC;
  const strides = like.shape.map((_, dim) => common(layouts.map((layout) => layout?.strides[dim])));
  return bufferType(like, memorySpace, StridedLayoutAttr.get(strides, common(layouts.map((layout) => layout?.offset))));
}
