// The sizes and strides of new memory, which follow from its shape alone.
import { DYNAMIC, type MemRefType, type Value } from "ods-ts";
import { dimensionToBigInt } from "ods-ts/authoring";
import { isInteger } from "ods-ts/to-llvm";
import type { Emitter, Int } from "./emitter.js";

export const NEEDS_IDENTITY_LAYOUT = "only a memref with the identity layout can be given memory";

interface Extents {
  readonly sizes: readonly Int[];
  readonly strides: readonly Int[];
  readonly elementCount: Int;
}

/** Each stride is the product of the sizes inside it. Products stay constants as long as their factors are static. */
export function extentsOf(emit: Emitter, { shape }: MemRefType, dynamicSizes: readonly Value[]): Extents {
  let next = 0;
  const sizes = shape.map((size) => (size === DYNAMIC ? dynamicSizes[next++].as(isInteger) : emit.constant(size)));
  const strides: Int[] = [];
  let product = emit.constant(1);
  let staticProduct: bigint | undefined = 1n;
  for (let dim = shape.length - 1; dim >= 0; dim--) {
    strides.push(product);
    const wasOne: boolean = staticProduct === 1n;
    staticProduct =
      staticProduct === undefined || shape[dim] === DYNAMIC
        ? undefined
        : BigInt.asIntN(64, staticProduct * dimensionToBigInt(shape[dim]));
    // An overflow can give the number that stands for `?`.
    if (staticProduct === BigInt(DYNAMIC)) staticProduct = undefined;
    if (wasOne) product = sizes[dim];
    else product = staticProduct === undefined ? emit.multiply(product, sizes[dim]) : emit.constant(staticProduct);
  }
  return { sizes, strides: strides.reverse(), elementCount: product };
}

export const byteSizeOf = (emit: Emitter, type: MemRefType, { elementCount }: Extents): Int =>
  emit.byteSize(emit.typeFor(type.elementType), elementCount);

export function buildDescriptor(
  emit: Emitter,
  type: MemRefType,
  extents: Extents,
  allocated: Value,
  aligned: Value,
): Value {
  const descriptor = emit.emptyRanked(type).setAllocated(allocated).setAligned(aligned).setOffset(0);
  extents.sizes.forEach((size, dim) => descriptor.setSize(dim, size));
  extents.strides.forEach((stride, dim) => descriptor.setStride(dim, stride));
  return descriptor.value;
}
