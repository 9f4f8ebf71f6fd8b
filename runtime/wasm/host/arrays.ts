// Copies between flat arrays in row-major order and strided elements in memory.
import type { Element } from "./elements.js";
import type { Extent } from "./manifest.js";

/** Where the elements of an array lie. */
export interface Placement {
  /** The address of the element whose indices are all 0. */
  readonly start: number;
  readonly shape: readonly number[];
  /** In elements. */
  readonly strides: readonly number[];
}

export const countOf = (shape: readonly number[]): number => shape.reduce((count, size) => count * size, 1);

/** Keeps the strides that are stated, and chooses the others so that no two elements share a place. */
export function chooseStrides(shape: readonly number[], stated: readonly Extent[] = []): number[] {
  let span = shape.reduce((sum, size, dim) => sum + Math.abs(stated[dim] ?? 0) * Math.max(size - 1, 0), 1);
  const strides = shape.map(() => 0);
  for (let dim = shape.length - 1; dim >= 0; dim--) {
    strides[dim] = stated[dim] ?? span;
    if (typeof stated[dim] !== "number") span *= Math.max(shape[dim], 1);
  }
  return strides;
}

/** Visits each stretch of numbers that lie side by side in memory, with the position of its first in a flat array. */
function eachRun(
  { bytes, parts }: Element,
  { start, shape, strides }: Placement,
  visit: (address: number, position: number, length: number) => void,
): void {
  const total = countOf(shape);
  let outer = shape.length;
  let run = 1;
  while (outer > 0 && (strides[outer - 1] === run || shape[outer - 1] === 1)) run *= shape[--outer];
  for (let first = 0; first < total; first += run) {
    let offset = 0;
    for (let dim = outer - 1, rest = first / run; dim >= 0; rest = Math.floor(rest / shape[dim--]))
      offset += (rest % shape[dim]) * strides[dim];
    visit(start + offset * bytes * parts, first * parts, run * parts);
  }
}

const bytesIn = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** Shorter runs are not worth a view. Their bytes are still copied as they are, for the sake of NaNs. */
const SHORT_RUN_BYTES = 32;

function copyBytes(to: Uint8Array, at: number, from: Uint8Array, start: number, count: number): void {
  if (start < 0 || at < 0 || start + count > from.length || at + count > to.length)
    throw new RangeError("its elements lie outside memory");
  if (count > SHORT_RUN_BYTES) to.set(from.subarray(start, start + count), at);
  else for (let n = 0; n < count; n++) to[at + n] = from[start + n];
}

export function readArray(view: DataView, element: Element, from: Placement, data: { [n: number]: unknown }): void {
  const { bytes } = element;
  const [memory, plain] = [bytesIn(view), element.isPlain && ArrayBuffer.isView(data) && bytesIn(data)];
  eachRun(element, from, (address, position, length) => {
    if (plain) copyBytes(plain, position * bytes, memory, address, length * bytes);
    else for (let n = 0; n < length; n++) data[position + n] = element.read(view, address + n * bytes);
  });
}

/** A copy of the elements as memory has them. */
export function storedBytes(view: DataView, element: Element, from: Placement): Uint8Array {
  const copy = new Uint8Array(countOf(from.shape) * element.parts * element.bytes);
  readArray(view, { ...element, isPlain: true }, from, copy);
  return copy;
}

/** Whether a store to one array would show in the other. */
export const overlap = (a: unknown, b: unknown): boolean =>
  ArrayBuffer.isView(a) && ArrayBuffer.isView(b)
    ? a.buffer === b.buffer &&
      Math.max(a.byteOffset, b.byteOffset) < Math.min(a.byteOffset + a.byteLength, b.byteOffset + b.byteLength)
    : a === b;

export function writeArray(view: DataView, element: Element, to: Placement, data: ArrayLike<unknown>): void {
  const { bytes } = element;
  const [memory, plain] = [bytesIn(view), element.isPlain && ArrayBuffer.isView(data) && bytesIn(data)];
  eachRun(element, to, (address, position, length) => {
    if (plain) copyBytes(memory, address, plain, position * bytes, length * bytes);
    else for (let n = 0; n < length; n++) element.write(view, address + n * bytes, data[position + n]);
  });
}
