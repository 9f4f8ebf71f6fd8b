// Constants and globals: the part of memory that is laid out at compile time.
import {
  type Attribute,
  DenseElementsAttr,
  DenseResourceElementsAttr,
  IntegerAttr,
  type ShapedType,
  SparseElementsAttr,
} from "ods-ts";
import { elementLayoutOf } from "ods-ts/authoring";
import type { DataSegment } from "../binary/module.js";
import { ALIGNMENT, alignUp, bytesOfWidth, DATA_START, type Fill, MEMORY_BYTES } from "../host/manifest.js";
import { STACK_BYTES } from "../limits.js";
import { Unsupported } from "./types.js";

/** The bytes of elements as they lie in memory: all of them, or one that stands for all. */
export function bytesOfElements(attribute: Attribute): Uint8Array {
  if (attribute instanceof SparseElementsAttr) return bytesOfSparse(attribute);
  if (attribute instanceof DenseElementsAttr) return widened(attribute.type, attribute.bytes);
  if (!(attribute instanceof DenseResourceElementsAttr)) throw new Unsupported(`'${attribute.attrName}' gives no data`);
  const { resource, type } = attribute;
  const bytes = resource.blob?.bytes;
  if (!bytes) throw new Unsupported(`the resource '${resource.name}' has no data`);
  const expected = type.elementCount * layoutOf(type).stored * layoutOf(type).parts;
  if (bytes.length !== expected)
    throw new Unsupported(`the resource '${resource.name}' has ${bytes.length} bytes, but '${type}' takes ${expected}`);
  return widened(type, bytes);
}

/** The bytes of one number in an attribute and in memory. */
function layoutOf({ elementType }: ShapedType): Record<"stored" | "wanted" | "parts", number> {
  const layout = elementLayoutOf(elementType);
  if (!layout) throw new Unsupported(`elements of type '${elementType}' are not numbers`);
  const { scalarBytes, scalarWidth, parts } = layout;
  return { stored: scalarBytes, wanted: bytesOfWidth(scalarWidth), parts };
}

function widened(type: ShapedType, bytes: Uint8Array): Uint8Array {
  const { stored, wanted } = layoutOf(type);
  if (stored === wanted) return bytes;
  const wide = new Uint8Array((bytes.length / stored) * wanted);
  bytes.forEach((byte, n) => (wide[Math.floor(n / stored) * wanted + (n % stored)] = byte));
  return wide;
}

function bytesOfSparse({ type, indices, values }: SparseElementsAttr): Uint8Array {
  const size = layoutOf(type).wanted * layoutOf(type).parts;
  const [given, all] = [bytesOfElements(values), new Uint8Array(type.elementCount * size)];
  // Of two values for one place, the first counts.
  for (let n = values.elementCount - 1; n >= 0; n--) {
    const position = type.shape.reduce((outer, extent, dim) => {
      const coordinate = indices.elementAt(n * type.rank + dim);
      return outer * extent + (coordinate instanceof IntegerAttr ? Number(coordinate.value) : 0);
    }, 0);
    all.set(values.isSplat ? given : given.subarray(n * size, (n + 1) * size), position * size);
  }
  return all;
}

export class StaticData {
  readonly segments: DataSegment[] = [];
  readonly fills: Fill[] = [];
  end: number = DATA_START;

  /** Gives the address of that many zeros. No two calls give the same. */
  reserve(bytes: number, alignment: number = ALIGNMENT): number {
    const address = alignUp(this.end, Math.max(alignment, ALIGNMENT));
    this.end = address + Math.max(bytes, 1);
    if (this.end + STACK_BYTES > MEMORY_BYTES)
      throw new Unsupported("its data does not fit in WebAssembly's 4 GB of memory");
    return address;
  }

  /** `content` is repeated to fill `bytes`. */
  add(content: Uint8Array, bytes: number = content.length, alignment?: number): number {
    const address = this.reserve(bytes, alignment);
    if (bytes === 0 || content.every((byte) => byte === 0)) return address;
    if (content.length === bytes) this.segments.push({ address, bytes: content });
    else this.fills.push({ address, element: [...content], count: bytes / content.length });
    return address;
  }
}
