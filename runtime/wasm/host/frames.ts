// Arguments and results, between JavaScript and the frame of a call.
import { chooseStrides, countOf, type Placement, readArray, writeArray } from "./arrays.js";
import { type Element, elementNamed, newElements, shown } from "./elements.js";
import type { Heap } from "./heap.js";
import { DESCRIPTOR, type Slot } from "./manifest.js";
import type { RunValue, ShapedArray, ShapedInput } from "./values.js";

/** A tensor or memref in memory. */
export interface Buffer extends Placement {
  readonly allocated: number;
  readonly base: number;
}

/** Where each array that a program gave lay, for the utilities that print it. */
export const origins: WeakMap<ShapedArray, Buffer> = new WeakMap();

const isShapedInput = (value: unknown): value is ShapedInput =>
  typeof value === "object" &&
  value !== null &&
  "shape" in value &&
  Array.isArray(value.shape) &&
  value.shape.every((size) => Number.isSafeInteger(size) && size >= 0) &&
  "data" in value &&
  (Array.isArray(value.data) || ArrayBuffer.isView(value.data));

function checkedArray(slot: Slot, { arrays, parts }: Element, value: unknown): ShapedInput {
  if (!isShapedInput(value)) throw new TypeError(`expected { shape, data }, but got ${shown(value)}`);
  const { shape, data } = value;
  if (
    slot.shape &&
    (slot.shape.length !== shape.length || slot.shape.some((size, n) => (size ?? shape[n]) !== shape[n]))
  )
    throw new TypeError(
      `expected the shape [${slot.shape.map((size) => size ?? "?").join(", ")}], but got [${shape.join(", ")}]`,
    );
  // An array from another realm, such as a frame of a page, is of another class.
  if (Symbol.toStringTag in data && !arrays.some(({ name }) => name === data[Symbol.toStringTag]))
    throw new TypeError(`expected ${arrays.at(0)?.name ?? "an array of bigint"} as its data, but got ${shown(data)}`);
  if (data.length !== countOf(shape) * parts)
    throw new TypeError(
      `the shape [${shape.join(", ")}] needs data of length ${countOf(shape) * parts}, but got ${data.length}`,
    );
  return value;
}

export class Frames {
  readonly #heap: Heap;
  readonly #maxRank: number;

  constructor(heap: Heap, maxRank: number) {
    this.#heap = heap;
    this.#maxRank = maxRank;
  }

  /** The descriptor in the slot of a tensor or memref. */
  bufferAt(frame: number, slot: Slot): Buffer {
    const { view } = this.#heap;
    const field = (name: keyof typeof DESCRIPTOR): number => view.getUint32(frame + slot.at + DESCRIPTOR[name], true);
    const list = (skipped: number): number[] =>
      Array.from({ length: field("rank") }, (_, dim) =>
        Number(view.getBigInt64(frame + slot.at + DESCRIPTOR.sizes + 8 * (skipped + dim), true)),
      );
    const strides = list(slot.shape?.length ?? this.#maxRank);
    return { allocated: field("allocated"), base: field("base"), start: field("start"), shape: list(0), strides };
  }

  read(frame: number, slot: Slot): RunValue {
    const { view } = this.#heap;
    const element = elementNamed(slot.element);
    const at = frame + slot.at;
    if (slot.kind === "scalar") {
      const value = element.read(view, at);
      if (element.parts === 2) return [Number(value), Number(element.read(view, at + element.bytes))];
      return slot.element === "i1" ? value === 1 : value;
    }
    const shape = slot.shape?.map(Number) ?? [];
    const buffer =
      slot.kind === "vector"
        ? { allocated: 0, base: at, start: at, shape, strides: chooseStrides(shape) }
        : this.bufferAt(frame, slot);
    const array = { shape: buffer.shape, data: newElements(element, countOf(buffer.shape)), elementType: slot.element };
    readArray(view, element, buffer, array.data);
    origins.set(array, buffer);
    return array;
  }

  /** Gives the buffer that a tensor or memref is copied to, unless `shared` has its elements already. */
  write(frame: number, slot: Slot, value: unknown, shared?: Buffer): Buffer | undefined {
    const element = elementNamed(slot.element);
    const at = frame + slot.at;
    if (slot.kind === "scalar") {
      const parts: unknown = element.parts === 1 ? [value] : value;
      if (!Array.isArray(parts) || parts.length !== element.parts)
        throw new TypeError(`expected [real, imaginary], but got ${shown(value)}`);
      parts.forEach((part, n) => element.write(this.#heap.view, at + n * element.bytes, part));
      return undefined;
    }
    const { shape, data } = checkedArray(slot, element, value);
    const strides = chooseStrides(shape, slot.strides);
    if (slot.kind === "vector") return void writeArray(this.#heap.view, element, { start: at, shape, strides }, data);
    const room = slot.shape?.length ?? this.#maxRank;
    if (shape.length > room) throw new RangeError(`its rank is above the limit of ${room}`);
    const buffer = shared ? { ...shared, shape, strides } : this.#allocate(element, shape, strides, slot.offset ?? 0);
    const { view } = this.#heap;
    for (const field of ["allocated", "base", "start"] as const)
      view.setUint32(at + DESCRIPTOR[field], buffer[field], true);
    view.setUint32(at + DESCRIPTOR.rank, shape.length, true);
    for (let dim = 0; dim < room; dim++) {
      view.setBigInt64(at + DESCRIPTOR.sizes + 8 * dim, BigInt(shape.at(dim) ?? 1), true);
      view.setBigInt64(at + DESCRIPTOR.sizes + 8 * (room + dim), BigInt(strides.at(dim) ?? 0), true);
    }
    try {
      if (!shared) writeArray(view, element, buffer, data);
    } catch (error) {
      this.#heap.free(buffer.allocated);
      throw error;
    }
    return buffer;
  }

  #allocate({ bytes, parts }: Element, shape: readonly number[], strides: readonly number[], offset: number): Buffer {
    const reaches = countOf(shape) === 0 ? [] : shape.map((size, dim) => (size - 1) * strides[dim]);
    const lowest = Math.min(
      0,
      reaches.reduce((sum, reach) => sum + Math.min(reach, 0), offset),
    );
    const highest = Math.max(
      0,
      reaches.reduce((sum, reach) => sum + Math.max(reach, 0), offset),
    );
    const allocated = this.#heap.allocate((highest - lowest + 1) * bytes * parts);
    const base = allocated - lowest * bytes * parts;
    return { allocated, base, start: base + offset * bytes * parts, shape, strides };
  }
}
