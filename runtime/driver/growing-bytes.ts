import { MAX_RUN_BYTES } from "./limits.js";

/** Up to here, room grows step by step. */
const MODEST_ROOM = 2 ** 25;
const GROWTH = 16;

/** The system gives memory only to the pages that are written to, but it may refuse the addresses. */
function allocate(needed: number, wanted: number): Uint8Array {
  for (let length = Math.max(wanted, needed); ; length = Math.max(Math.floor(length / 2), needed)) {
    try {
      return new Uint8Array(length);
    } catch (error) {
      if (length === needed) throw error;
    }
  }
}

/**
 * A run of bytes whose length is not known beforehand. Growing by doubling would hold a large one twice, so this takes
 * far more room than it needs, once.
 */
export class GrowingBytes {
  /** The run lies from `start` to `end`. */
  buffer: Uint8Array = new Uint8Array();
  start: number = 0;
  end: number = 0;
  #expected: number;

  /** `expected` is about how many bytes all its runs will have, or 0. */
  constructor(expected: number) {
    this.#expected = expected;
  }

  get length(): number {
    return this.end - this.start;
  }

  get bytes(): Uint8Array {
    return this.buffer.subarray(this.start, this.end);
  }

  /** Makes room for that many bytes after `end`. */
  reserve(more: number): void {
    if (this.end + more <= this.buffer.length) return;
    const { bytes } = this;
    const needed = bytes.length + more;
    if (needed > MAX_RUN_BYTES)
      throw new RangeError(`it has more than the limit of ${MAX_RUN_BYTES} bytes in one piece`);
    const guess = Math.max(needed, this.buffer.length + 1);
    const wanted = this.#expected || (guess > MODEST_ROOM ? MAX_RUN_BYTES : Math.min(guess * GROWTH, MODEST_ROOM));
    this.#expected = 0;
    this.buffer = allocate(needed, Math.min(wanted, MAX_RUN_BYTES));
    this.buffer.set(bytes);
    [this.start, this.end] = [0, bytes.length];
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.end);
    this.end += bytes.length;
  }

  /** Gives the run for keeps, and starts the next after it. */
  take(): Uint8Array {
    const { bytes } = this;
    this.start = this.end;
    return bytes;
  }

  clear(): void {
    this.end = this.start;
  }
}
