// Weights are most of a model's text. They are decoded as the text arrives, so it is never held whole.
import type { Source, Weights } from "../core/syntax/source.js";
import { bytesToString } from "../core/syntax/strings.js";
import { InvalidIRError } from "../core/types/index.js";
import { GrowingBytes } from "./growing-bytes.js";
import { decodeHex, encodeHex, LOWER_CASE } from "./hex.js";
import { MAX_TEXT_BYTES, MAX_WEIGHT_BYTES, MIN_WEIGHT_BYTES } from "./limits.js";

const OPENING = '"0x';
/** What the text has in place of the digits. Diagnostics show it. */
const ELLIPSIS = "...";
const [QUOTE, ZERO, X] = Array.from(OPENING, (character) => character.charCodeAt(0));
const LONGEST_CHUNK = 2 ** 20;

interface Weight {
  /** Of its opening quote. */
  readonly offset: number;
  readonly bytes: Uint8Array;
  readonly isLowerCase: boolean;
}

/** Nothing is known of what the strings are for, so each can be had back exactly as it was written. */
class WeightList implements Weights {
  readonly #weights: readonly Weight[];
  /** The characters that are left out before each, and then in all. */
  readonly #omitted: number[] = [0];

  constructor(weights: readonly Weight[]) {
    this.#weights = weights;
    weights.forEach(({ bytes }, index) =>
      this.#omitted.push(this.#omitted[index] + bytes.length * 2 - ELLIPSIS.length),
    );
  }

  bytesAt(offset: number): Uint8Array | undefined {
    const weight = this.#weights.at(this.#countBefore(offset));
    return weight?.offset === offset ? weight.bytes : undefined;
  }

  restore(text: string, start: number, end: number): string {
    // The range may start after an opening quote.
    const [first, last] = [this.#countBefore(start - 1), this.#countBefore(end - OPENING.length)];
    if (this.#omitted[last] - this.#omitted[first] > MAX_TEXT_BYTES)
      throw new InvalidIRError(`this is no data of numbers, and is longer than the limit of ${MAX_TEXT_BYTES} bytes`);
    let restored = "";
    for (const { offset, bytes, isLowerCase } of this.#weights.slice(first, last)) {
      restored += text.slice(start, offset + OPENING.length) + bytesToString(encodeHex(bytes, isLowerCase));
      start = offset + OPENING.length + ELLIPSIS.length;
    }
    return restored + text.slice(start, end);
  }

  omittedBefore(offset: number): number {
    return this.#omitted[this.#countBefore(offset)];
  }

  within(start: number, end: number, newStart: number): Weights {
    const inside = this.#weights.slice(this.#countBefore(start), this.#countBefore(end));
    return new WeightList(inside.map((weight) => ({ ...weight, offset: weight.offset - start + newStart })));
  }

  #countBefore(offset: number): number {
    let [low, high] = [0, this.#weights.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#weights[middle].offset < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** Takes a text in pieces of any length. It throws a RangeError past a limit. */
export class TextLoader {
  /** The text up to the last weight. What follows is in `#pending`. */
  #text: string = "";
  #textBytes: number = 0;
  #weightBytes: number = 0;
  readonly #weights: Weight[] = [];
  readonly #pending: GrowingBytes;
  readonly #decoded: GrowingBytes;
  /** Undefined outside a hex string, and inside one the case of its letters so far. */
  #letterCase: number | undefined = undefined;
  /** The end of the last piece, whose meaning depends on what follows. */
  #undecided: Uint8Array = new Uint8Array();

  /** `expectedLength` may be 0, or wrong. */
  constructor(expectedLength: number) {
    this.#pending = new GrowingBytes(Math.min(expectedLength, MAX_TEXT_BYTES));
    this.#decoded = new GrowingBytes(Math.ceil(expectedLength / 2));
  }

  /** Keeps no reference to `piece`. */
  push(piece: Uint8Array): void {
    for (let start = 0; start < piece.length; start += LONGEST_CHUNK) {
      const length = Math.min(LONGEST_CHUNK, piece.length - start);
      let chunk = new Uint8Array(piece.buffer, piece.byteOffset + start, length);
      // A byte or two settle what was left, which spares copying the chunk behind it.
      for (; this.#undecided.length > 0 && chunk.length > 0; chunk = chunk.subarray(1))
        this.#take(Uint8Array.of(...this.#undecided, chunk[0]));
      if (chunk.length > 0) this.#take(chunk);
    }
  }

  finish(name: string): Source {
    const isClosed = this.#undecided[0] === QUOTE;
    if (this.#letterCase !== undefined) this.#endString(this.#letterCase, isClosed);
    this.#addText(this.#undecided);
    const text = this.#text + bytesToString(this.#pending.bytes);
    return this.#weights.length > 0 ? { name, text, weights: new WeightList(this.#weights) } : { name, text };
  }

  #take(chunk: Uint8Array): void {
    this.#undecided = chunk.slice(this.#read(chunk));
  }

  /** Gives how much of the chunk has been dealt with. */
  #read(chunk: Uint8Array): number {
    for (let at = 0; ;) {
      if (this.#letterCase === undefined) {
        const quote = findOpening(chunk, at);
        const isWhole = quote + OPENING.length <= chunk.length;
        this.#addText(chunk.subarray(at, (at = isWhole ? quote + OPENING.length : quote)));
        if (!isWhole) return at;
      }
      const before = this.#decoded.length;
      const letterCase = (this.#letterCase = decodeHex(chunk.subarray(at), this.#decoded, this.#letterCase ?? 0));
      at += (this.#decoded.length - before) * 2;
      if (at + 1 >= chunk.length) return at;
      this.#endString(letterCase, chunk[at] === QUOTE);
    }
  }

  #endString(letterCase: number, isClosed: boolean): void {
    const [decoded, isLowerCase] = [this.#decoded, letterCase === LOWER_CASE];
    this.#letterCase = undefined;
    if (!isClosed || decoded.length < MIN_WEIGHT_BYTES) {
      this.#countText(decoded.length * 2);
      this.#pending.append(encodeHex(decoded.bytes, isLowerCase));
      return decoded.clear();
    }
    if ((this.#weightBytes += decoded.length) > MAX_WEIGHT_BYTES)
      throw new RangeError(`its weights take more than the limit of ${MAX_WEIGHT_BYTES} bytes`);
    this.#text += bytesToString(this.#pending.bytes);
    this.#pending.clear();
    this.#weights.push({ offset: this.#text.length - OPENING.length, bytes: decoded.take(), isLowerCase });
    this.#text += ELLIPSIS;
  }

  #addText(bytes: Uint8Array): void {
    this.#countText(bytes.length);
    this.#pending.append(bytes);
  }

  #countText(length: number): void {
    if ((this.#textBytes += length) <= MAX_TEXT_BYTES) return;
    throw new RangeError(`it is longer than the limit of ${MAX_TEXT_BYTES} bytes, not counting its weights`);
  }
}

/** The next `"0x`, or what may become one in the next chunk, or else the end. */
function findOpening(chunk: Uint8Array, from: number): number {
  for (let at = chunk.indexOf(QUOTE, from); at >= 0; at = chunk.indexOf(QUOTE, at + 1))
    if ((chunk[at + 1] ?? ZERO) === ZERO && (chunk[at + 2] ?? X) === X) return at;
  return chunk.length;
}
