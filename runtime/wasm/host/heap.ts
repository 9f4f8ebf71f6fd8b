// The allocator. Its records are outside the program's memory, where no stray store can reach them.
import { ALIGNMENT, alignUp, MEMORY_BYTES } from "./manifest.js";

const PAGE_BYTES = 2 ** 16;
/** Blocks up to this size are set aside when they are freed, for the next request of the same size. */
const SMALL_BLOCK = 512;
/** How many blocks of the nearest size class are tried before a larger class is. */
const MAX_PROBES = 8;

export interface Memory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}

const classOf = (size: number): number => 31 - Math.clz32(size);
const pageOf = (address: number): number => address >>> 16;
const placeOf = (address: number): number => (address & (PAGE_BYTES - 1)) / ALIGNMENT;

export class Heap {
  readonly #memory: Memory;
  readonly #start: number;
  /** All from here up is free. */
  #top: number;
  #view: DataView;
  #capacity: number;
  /** For each page in which blocks start, the size of the block in use at each place. A map would be ten times slower. */
  #sizes: (Uint32Array | undefined)[] = [];
  #usedCount: number = 0;
  /** The free blocks below the top, which never touch: by their start, by their end and by their size class. */
  readonly #ends = new Map<number, number>();
  readonly #starts = new Map<number, number>();
  #classes: (Set<number> | undefined)[] = [];
  #setAside: (number[] | undefined)[] = [];

  constructor(memory: Memory, start: number) {
    this.#memory = memory;
    this.#start = this.#top = alignUp(start);
    this.#view = new DataView(memory.buffer);
    this.#capacity = memory.buffer.byteLength;
  }

  /** All of memory. An allocation may replace it. */
  get view(): DataView {
    return this.#view;
  }

  /** Throws if memory is exhausted. */
  allocate(bytes: number): number {
    const size = bytes <= SMALL_BLOCK ? ((bytes || 1) + ALIGNMENT - 1) & -ALIGNMENT : alignUp(bytes);
    const address = (size <= SMALL_BLOCK ? this.#setAside[size / ALIGNMENT]?.pop() : undefined) ?? this.#find(size);
    if (address === undefined) throw new Error(`runs out of memory: ${bytes} more bytes cannot be had`);
    (this.#sizes[pageOf(address)] ??= new Uint32Array(PAGE_BYTES / ALIGNMENT))[placeOf(address)] = size;
    this.#usedCount++;
    return address;
  }

  /** False if no block in use starts there. */
  free(address: number): boolean {
    const sizes = this.#sizes[pageOf(address)];
    const size = sizes && address % ALIGNMENT === 0 ? sizes[placeOf(address)] : 0;
    if (!sizes || size === 0) return false;
    sizes[placeOf(address)] = 0;
    this.#usedCount--;
    if (size <= SMALL_BLOCK) (this.#setAside[size / ALIGNMENT] ??= []).push(address);
    else this.#release(address, address + size);
    return true;
  }

  freeAll(): void {
    if (this.#usedCount === 0) return;
    this.#usedCount = 0;
    this.#sizes = [];
    this.#ends.clear();
    this.#starts.clear();
    this.#top = this.#start;
    this.#classes = [];
    this.#setAside = [];
  }

  #find(size: number): number | undefined {
    if (size > MEMORY_BYTES) return undefined;
    const found = this.#take(size);
    if (found !== undefined) return found;
    // Memory grows only if joining the small blocks does not make room.
    for (const [units, addresses = []] of this.#setAside.splice(0).entries())
      for (const address of addresses) this.#release(address, address + units * ALIGNMENT);
    return this.#take(size) ?? (this.#grow(this.#top + size) ? this.#take(size) : undefined);
  }

  #take(size: number): number | undefined {
    for (let sizeClass = classOf(size); sizeClass < this.#classes.length; sizeClass++) {
      let probes = 0;
      for (const start of this.#classes[sizeClass] ?? []) {
        const end = this.#ends.get(start) ?? start;
        if (end - start >= size) {
          this.#unlist(start, end);
          if (end - start > size) this.#list(start + size, end);
          return start;
        }
        if (++probes === MAX_PROBES) break;
      }
    }
    return this.#top + size > this.#capacity ? undefined : (this.#top += size) - size;
  }

  #grow(needed: number): boolean {
    // Growing is slow, and pages that are never touched cost nothing.
    for (const wanted of [Math.max(needed, 2 * this.#capacity), needed]) {
      if (wanted > MEMORY_BYTES) continue;
      try {
        this.#memory.grow(Math.ceil((wanted - this.#capacity) / PAGE_BYTES));
      } catch {
        continue;
      }
      this.#view = new DataView(this.#memory.buffer);
      this.#capacity = this.#view.byteLength;
      return true;
    }
    return false;
  }

  #release(start: number, end: number): void {
    const [before, after] = [this.#starts.get(start), this.#ends.get(end)];
    if (before !== undefined) this.#unlist(before, start);
    if (after !== undefined) this.#unlist(end, after);
    if (end === this.#top) this.#top = before ?? start;
    else this.#list(before ?? start, after ?? end);
  }

  #list(start: number, end: number): void {
    this.#ends.set(start, end);
    this.#starts.set(end, start);
    (this.#classes[classOf(end - start)] ??= new Set()).add(start);
  }

  #unlist(start: number, end: number): void {
    this.#ends.delete(start);
    this.#starts.delete(end);
    this.#classes[classOf(end - start)]?.delete(start);
  }
}
