// Allocates buffers like others, of any rank and layout.
import { type BaseMemRefType, type Builder, DYNAMIC, index, MemRefType, StridedLayoutAttr } from "ods-ts";
import { equal, type IndexValue, type MixedIndex } from "ods-ts/authoring";
import { addIndices, indexValue, MulIOp, multiplyIndices } from "ods-ts/dialects/arith";
import * as memref from "ods-ts/dialects/memref";
import { buildFor } from "ods-ts/dialects/scf";
import { type Buffer, bufferType } from "../../transforms/bufferization/index.js";
import { buildDim, dynamicSizes, isRanked, type Ranked, sizeOf, skipCasts } from "./sizes.js";

/** Builds a `memref.alloc`. */
export type Allocate = (builder: Builder, type: MemRefType, dynamicSizes: readonly IndexValue[]) => Ranked;

/** Whether every memref of the first type has the memory space and the layout that the second states. */
export function fits(from: BaseMemRefType, to: BaseMemRefType): boolean {
  if (from.memorySpace !== to.memorySpace) return false;
  if (!(to instanceof MemRefType)) return true;
  const wanted = to.stridesAndOffset();
  const isFullyDynamic = to.layout && wanted && [wanted.offset, ...wanted.strides].every((each) => each === DYNAMIC);
  if (!(from instanceof MemRefType)) return Boolean(isFullyDynamic);
  if (from.layout === to.layout) return true;
  const actual = from.stridesAndOffset();
  if (!actual || !wanted) return false;
  // The identity layout fixes even the strides that its type shows as dynamic.
  if (!to.layout)
    return actual.offset === 0 && !actual.strides.includes(DYNAMIC) && equal(actual.strides, wanted.strides);
  const holds = (entry: number, dim: number): boolean => entry === DYNAMIC || entry === actual.strides[dim];
  return wanted.strides.every(holds) && (wanted.offset === DYNAMIC || wanted.offset === actual.offset);
}

export const castTo = (builder: Builder, source: Buffer, dest: BaseMemRefType): Buffer =>
  source.type === dest ? source : memref.CastOp.create(builder, { source, dest }).dest;

function allocateFlat(builder: Builder, allocate: Allocate, like: BaseMemRefType, count: MixedIndex): Ranked {
  const type = MemRefType.get([DYNAMIC], like.elementType, { memorySpace: like.memorySpace });
  return allocate(builder, type, [indexValue(builder, count)]);
}

function allocateUnranked(builder: Builder, allocate: Allocate, source: Buffer, type: BaseMemRefType): Buffer {
  const [rank] = memref.RankOp.create(builder, { memref: source }).operation.results;
  const upperBound = rank.as(index);
  const shapeType = MemRefType.get([DYNAMIC], index);
  const shape = allocate(builder, shapeType, [upperBound]).as(shapeType);
  const [count] = buildFor(builder, { upperBound, carried: [indexValue(builder, 1)] }, (_, dim, product) => {
    const size = buildDim(builder, source, dim);
    memref.StoreOp.create(builder, { value: size, memref: shape, indices: [dim] });
    return [MulIOp.create(builder, { lhs: product, rhs: size }).result];
  });
  const flat = allocateFlat(builder, allocate, type, count);
  const { result } = memref.ReshapeOp.create(builder, { source: flat, shape, result: type });
  memref.DeallocOp.create(builder, { memref: shape });
  return result;
}

/** Each dynamic stride steps over all that the static ones and those further in can reach. */
function allocateStrided(
  builder: Builder,
  allocate: Allocate,
  sizes: readonly MixedIndex[],
  type: MemRefType,
  layout: StridedLayoutAttr,
): Ranked {
  let extent = layout.strides.reduce<MixedIndex>(
    (sum, stride, dim) =>
      stride === DYNAMIC ? sum : addIndices(builder, sum, multiplyIndices(builder, sizes[dim], stride)),
    1,
  );
  const strides: MixedIndex[] = [...layout.strides];
  for (let dim = type.rank - 1; dim >= 0; dim--) {
    if (strides[dim] !== DYNAMIC) continue;
    strides[dim] = indexValue(builder, extent);
    extent = multiplyIndices(builder, extent, sizes[dim]);
  }
  const offset = layout.offset === DYNAMIC ? indexValue(builder, 0) : layout.offset;
  const source = allocateFlat(builder, allocate, type, addIndices(builder, extent, offset));
  return memref.buildReinterpretCast(builder, { source, offset, sizes, strides, result: type }).result;
}

/** A new buffer of the given type, with the sizes of `like`. */
export function allocateLike(builder: Builder, allocate: Allocate, like: Buffer, type: BaseMemRefType): Buffer {
  if (!(type instanceof MemRefType)) {
    const original = skipCasts(like);
    if (!isRanked(original)) return allocateUnranked(builder, allocate, original, type);
    return castTo(
      builder,
      allocateLike(builder, allocate, original, bufferType(original.type, type.memorySpace)),
      type,
    );
  }
  const sizeAt = (dim: number): MixedIndex =>
    isRanked(like) ? sizeOf(builder, like, dim) : buildDim(builder, like, indexValue(builder, dim));
  const plain = MemRefType.get(type.shape, type.elementType, { memorySpace: type.memorySpace });
  if (fits(plain, type)) return castTo(builder, allocate(builder, plain, dynamicSizes(builder, type, sizeAt)), type);
  const strided = type.stridesAndOffset();
  if (!strided) return allocate(builder, type, dynamicSizes(builder, type, sizeAt));
  const sizes = type.shape.map((size, dim) => (size === DYNAMIC ? indexValue(builder, sizeAt(dim)) : size));
  return allocateStrided(builder, allocate, sizes, type, StridedLayoutAttr.get(strided.strides, strided.offset));
}
