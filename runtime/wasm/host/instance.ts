// A module that is instantiated: calls into it, and its calls out.
import { messageOf } from "../../../shared/errors.js";
import { overlap, readArray, storedBytes, writeArray } from "./arrays.js";
import { elementNamed, shown } from "./elements.js";
import { errorAt, isStackOverflow, RunError, siteOfTrap, STACK_OVERFLOW } from "./errors.js";
import { type Buffer, Frames, origins } from "./frames.js";
import { Heap, type Memory } from "./heap.js";
import { library } from "./library.js";
import { type Boundary, CALL_SITE_ADDRESS, type Manifest, type Slot } from "./manifest.js";
import type { HostFunction, RunInput, RunValue, ShapedArray, ShapedInput } from "./values.js";

export interface Exports {
  readonly memory: Memory;
  readonly stack: { value: number };
  readonly [position: number]: (frame: number) => void;
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Says which value an error of `write` is about. */
function about<Result>(subject: () => string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    if (isStackOverflow(error) || !(error instanceof TypeError || error instanceof RangeError)) throw error;
    throw new (error instanceof TypeError ? TypeError : RangeError)(`${subject()}: ${error.message}`);
  }
}

/** Whether two memrefs that have the same data can be one buffer. */
const mayShare = (a: Slot, b: Slot): boolean =>
  a.kind === "memref" &&
  b.kind === "memref" &&
  a.element === b.element &&
  (a.text === b.text || (!a.strides && !b.strides));

export class Instance {
  readonly #manifest: Manifest;
  readonly #hostFunctions: readonly HostFunction[];
  #exports!: Exports;
  #heap!: Heap;
  #frames!: Frames;
  /** The calls into the program that have not returned. A host function may make another. */
  #depth: number = 0;

  constructor(manifest: Manifest, hostFunctions: readonly HostFunction[]) {
    this.#manifest = manifest;
    this.#hostFunctions = hostFunctions;
  }

  /** All that the module can reach. */
  imports(): Record<string, (...args: never[]) => unknown> {
    const manifest = this.#manifest;
    return {
      ...library(),
      fail(site: number, message: number, ...numbers: bigint[]) {
        const fill = (_: string, n?: string): string => (n === undefined ? "{" : String(numbers[Number(n)]));
        throw errorAt(manifest, site, manifest.messages[message].replace(/\{\{|\{(\d)\}/g, fill));
      },
      allocate: (site: number, bytes: number) => {
        try {
          return this.#heap.allocate(bytes);
        } catch (error) {
          throw this.#located(site, error, "");
        }
      },
      free: (site: number, address: number) => {
        if (address === 0 || this.#heap.free(address >>> 0)) return;
        throw errorAt(manifest, site, "frees memory that is not from the heap, or is free already");
      },
      call: (position: number, frame: number) => {
        const site = this.#heap.view.getInt32(CALL_SITE_ADDRESS, true);
        try {
          this.#callOut(position, frame >>> 0);
        } catch (error) {
          throw this.#located(site, error, `fails in '${manifest.imports[position].name}': `);
        }
      },
    };
  }

  start(exports: Exports): void {
    this.#exports = exports;
    this.#heap = new Heap(exports.memory, this.#manifest.heapStart);
    this.#frames = new Frames(this.#heap, this.#manifest.maxRank);
  }

  #located(site: number, cause: unknown, prefix: string): RunError {
    if (cause instanceof RunError) return cause;
    if (!(cause instanceof Error && isStackOverflow(cause)))
      return errorAt(this.#manifest, site, prefix + messageOf(cause), { cause });
    return errorAt(this.#manifest, siteOfTrap(this.#manifest, cause) ?? site, STACK_OVERFLOW, { cause });
  }

  #callOut(position: number, frame: number): void {
    const { inputs, results } = this.#manifest.imports[position];
    const args = inputs.map((slot) => this.#frames.read(frame, slot));
    // Views of one buffer may overlap, so only what the function changed is stored back.
    const before = inputs.map(({ kind }, n) => (kind === "memref" ? (args[n] as ShapedArray).data.slice() : undefined));
    const returned: unknown = Reflect.apply(this.#hostFunctions[position], undefined, args);
    if (returned instanceof Promise) throw new TypeError("it gave a promise, but a program cannot wait");
    before.forEach((old, n) => {
      const array = args[n] as ShapedArray;
      const origin = old?.some((value, at) => !Object.is(value, array.data[at])) && origins.get(array);
      if (origin) writeArray(this.#heap.view, elementNamed(array.elementType), origin, array.data);
    });
    if (results.length === 0) return;
    const values = results.length === 1 ? [returned] : returned;
    if (!Array.isArray(values) || values.length !== results.length)
      throw new TypeError(`expected an array of ${results.length} results, but got ${shown(returned)}`);
    results.forEach((slot, n) =>
      about(
        () => `result ${n + 1}, of type ${slot.text}`,
        () => this.#frames.write(frame, slot, values[n]),
      ),
    );
  }

  /** Calls an export. */
  call(position: number, args: readonly RunInput[]): RunValue[] {
    const boundary = this.#manifest.exports[position];
    const { name, inputs, results } = boundary;
    if (args.length !== inputs.length)
      throw new TypeError(`'${name}' takes ${counted(inputs.length, "argument")}, but got ${args.length}`);
    const [heap, frames, { stack }] = [this.#heap, this.#frames, this.#exports];
    const stackTop = stack.value;
    const owned = [heap.allocate(boundary.frameBytes)];
    const [frame] = owned;
    this.#depth++;
    try {
      const buffers = this.#writeArguments(boundary, frame, args, owned);
      const copyBack = this.#watchMemRefs(boundary, buffers, args);
      this.#enter(position, frame);
      copyBack();
      for (const slot of results) if (slot.kind === "tensor") owned.push(frames.bufferAt(frame, slot).allocated);
      return results.map((slot) => frames.read(frame, slot));
    } finally {
      stack.value = stackTop;
      for (const address of owned) heap.free(address);
      // Unless a global can refer to it, nothing on the heap outlives the call: not even what the program leaked.
      if (--this.#depth === 0 && !this.#manifest.keepsMemory) heap.freeAll();
    }
  }

  #writeArguments(
    { name, inputs }: Boundary,
    frame: number,
    args: readonly RunInput[],
    owned: number[],
  ): (Buffer | undefined)[] {
    const buffers: (Buffer | undefined)[] = [];
    const dataOf = (n: number): unknown => (args[n] as Partial<ShapedInput> | undefined)?.data;
    inputs.forEach((slot, n) => {
      const twin = buffers.find((_, other) => mayShare(inputs[other], slot) && dataOf(other) === dataOf(n));
      const buffer = about(
        () => `argument ${n + 1} of '${name}', of type ${slot.text}`,
        () => this.#frames.write(frame, slot, args[n], twin),
      );
      buffers.push(buffer);
      if (buffer && !twin) owned.push(buffer.allocated);
    });
    return buffers;
  }

  /**
   * Gives what copies the memrefs back after the call. One that has not changed is left out where the copy would do harm:
   * by rounding its data, or by undoing the stores to another that overlaps it.
   */
  #watchMemRefs(
    { name, inputs }: Boundary,
    buffers: readonly (Buffer | undefined)[],
    args: readonly RunInput[],
  ): () => void {
    const heap = this.#heap;
    const memrefs = buffers.flatMap((buffer, n) =>
      buffer && inputs[n].kind === "memref"
        ? { n, buffer, element: elementNamed(inputs[n].element), data: (args[n] as ShapedArray).data }
        : [],
    );
    const watched = memrefs.map((memref) => {
      const { buffer, element, data } = memref;
      const rival = memrefs.find((other) => other.buffer.allocated !== buffer.allocated && overlap(other.data, data));
      const isHarmless = !rival && element.isPlain && ArrayBuffer.isView(data);
      return { ...memref, rival, before: isHarmless ? undefined : storedBytes(heap.view, element, buffer) };
    });
    return () => {
      const changed = watched.filter(
        ({ buffer, element, before }) =>
          !before || storedBytes(heap.view, element, buffer).some((byte, at) => byte !== before[at]),
      );
      for (const { n, rival } of changed) {
        if (rival)
          throw new RangeError(
            `'${name}' stored to argument ${n + 1}, whose data overlaps that of argument ${rival.n + 1}: pass a copy for one of them`,
          );
      }
      for (const { buffer, element, data } of changed) readArray(heap.view, element, buffer, data);
    };
  }

  #enter(position: number, frame: number): void {
    try {
      this.#exports[position](frame);
    } catch (error) {
      if (error instanceof RunError || !(error instanceof Error)) throw error;
      const site = siteOfTrap(this.#manifest, error) ?? this.#manifest.exports[position].site;
      throw this.#located(site, error, "traps: ");
    }
  }
}
