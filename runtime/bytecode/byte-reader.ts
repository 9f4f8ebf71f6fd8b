import { viewOf } from "../core/attributes/bytes.js";
import { bytesToString } from "../core/syntax/strings.js";
import { InvalidIRError } from "../core/types/index.js";
import { ALIGNED_SECTION, PADDING, type SectionName, SECTIONS } from "./format.js";
import { MAX_STRING_BYTES } from "./limits.js";

/** What is wrong at one place of a file. */
export class BytecodeError extends Error {
  readonly offset: number;

  constructor(offset: number, message: string, cause?: unknown) {
    super(message, { cause });
    this.offset = offset;
  }
}

/** A part of the file, by its offsets. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

const LONGEST_EXACT_VAR_INT = 7;

/** Reads the numbers of which bytecode is made. It never goes past `end`, and allocates nothing by a count alone. */
export class ByteReader {
  readonly bytes: Uint8Array;
  /** Counts from the start of the file. */
  offset: number;
  end: number;
  /** What ends at `end`, for messages. */
  part: string;

  constructor(bytes: Uint8Array, { start, end }: Range, part: string) {
    this.bytes = bytes;
    this.offset = start;
    this.end = end;
    this.part = part;
  }

  get atEnd(): boolean {
    return this.offset >= this.end;
  }

  error(message: string, offset: number = this.offset): BytecodeError {
    return new BytecodeError(offset, message);
  }

  requireEnd(): void {
    if (!this.atEnd) throw this.error(`${this.end - this.offset} bytes are left over in the ${this.part}`);
  }

  readByte(): number {
    if (this.offset >= this.end) throw this.error(`the ${this.part} ends too soon`);
    return this.bytes[this.offset++];
  }

  readBool(): boolean {
    return this.readByte() !== 0;
  }

  /** The trailing zeros of the first byte count the bytes that follow it. */
  readVarInt(): number {
    const first = this.readByte();
    if (first & 1) return first >> 1;
    if (first & 2) return (first >> 2) | (this.readByte() << 6);
    if (first & 4) return (first >> 3) | (this.readByte() << 5) | (this.readByte() << 13);
    const start = --this.offset;
    const value = this.#readLongVarInt();
    if (value > Number.MAX_SAFE_INTEGER) throw this.error(`the number ${value} is too large here`, start);
    return Number(value);
  }

  readBigVarInt(): bigint {
    return this.bytes[this.offset] & 7 ? BigInt(this.readVarInt()) : BigInt(this.#readLongVarInt());
  }

  readSignedVarInt(): bigint {
    const zigzag = this.readBigVarInt();
    return (zigzag >> 1n) ^ -(zigzag & 1n);
  }

  readBits(width: number): bigint {
    if (width <= 8) return BigInt.asUintN(width, BigInt(this.readByte()));
    if (width <= 64) return BigInt.asUintN(width, this.readSignedVarInt());
    const words = this.readList(() => BigInt.asUintN(64, this.readSignedVarInt()).toString(16).padStart(16, "0"));
    if (words.length > Math.ceil(width / 64)) throw this.error(`${words.length} words are too many for ${width} bits`);
    return BigInt.asUintN(width, BigInt(`0x0${words.reverse().join("")}`));
  }

  /** Throws unless that many items, of a byte each, could follow. */
  checkCount(count: number, what: string = "items"): number {
    const left = this.end - this.offset;
    if (count <= left) return count;
    throw this.error(`${count} ${what} cannot fit in the ${left} bytes that are left of the ${this.part}`);
  }

  readCount(what?: string): number {
    return this.checkCount(this.readVarInt(), what);
  }

  /** Throws unless `index` is below `count`. */
  checkIndex(index: number, count: number, what: string): number {
    if (index < count) return index;
    throw this.error(`there is no ${what} #${index}, since there are ${count}`);
  }

  readItemOf<Item>(items: readonly Item[], what: string): Item {
    return items[this.checkIndex(this.readVarInt(), items.length, what)];
  }

  readList<Item>(readItem: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.readCount(); left > 0; left--) items.push(readItem());
    return items;
  }

  /** Moves past `length` bytes. */
  take(length: number): Range {
    const start = this.offset;
    this.offset += this.checkCount(length, "bytes");
    return { start, end: this.offset };
  }

  readBytes(length: number): Uint8Array {
    const { start, end } = this.take(length);
    return this.bytes.subarray(start, end);
  }

  readBlob(): Uint8Array {
    return this.readBytes(this.readVarInt());
  }

  /** Text that ends with a null byte. */
  readTerminated(): string {
    const length = this.bytes.subarray(this.offset, this.end).indexOf(0);
    if (length < 0) throw this.error(`the ${this.part} ends inside a string`);
    return decodeString(this.readBytes(length + 1).subarray(0, length));
  }

  skipPadding(alignment: number): void {
    if (alignment >= 2 ** 32 || alignment === 0 || (alignment & (alignment - 1)) !== 0)
      throw this.error(`an alignment must be a power of two below 2^32, but is ${alignment}`);
    while (this.offset % alignment !== 0)
      if (this.readByte() !== PADDING) throw this.error("expected a byte of padding", this.offset - 1);
  }

  /** Moves past a section, which must have this name if one is given. */
  readSection(wanted?: SectionName): Range & { readonly name: SectionName } {
    const at = this.offset;
    const head = this.readByte();
    const name = SECTIONS.at(head & ~ALIGNED_SECTION);
    if (!name) throw this.error(`there is no kind of section with the number ${head & ~ALIGNED_SECTION}`, at);
    if (wanted && name !== wanted)
      throw this.error(`expected the ${wanted} section, but found the ${name} section`, at);
    const length = this.readVarInt();
    if (head & ALIGNED_SECTION) this.skipPadding(this.readVarInt());
    const left = this.end - this.offset;
    if (length > left)
      throw this.error(`the ${name} section has ${length} bytes, but the ${this.part} only ${left} more`, at);
    return { name, ...this.take(length) };
  }

  #readLongVarInt(): number | bigint {
    const first = this.readByte();
    const length = first === 0 ? 8 : 31 - Math.clz32(first & -first);
    if (length > this.end - this.offset) throw this.error(`the ${this.part} ends too soon`, this.end);
    const { start } = this.take(length);
    if (first === 0) return viewOf(this.bytes).getBigUint64(start, true);
    if (length === LONGEST_EXACT_VAR_INT) return viewOf(this.bytes).getBigUint64(start - 1, true) >> 8n;
    let rest = 0;
    for (let at = start + length - 1; at >= start; at--) rest = rest * 256 + this.bytes[at];
    return rest * (128 >> length) + (first >> (length + 1));
  }
}

export function decodeString(bytes: Uint8Array): string {
  if (bytes.length <= MAX_STRING_BYTES) return bytesToString(bytes);
  throw new InvalidIRError(`a string is longer than the limit of ${MAX_STRING_BYTES} bytes`);
}

/** Of a number whose lowest bit is a flag. It may be beyond the 32 bits that a shift takes. */
export const withoutFlag = (flagged: number): number => (flagged < 2 ** 30 ? flagged >> 1 : Math.floor(flagged / 2));
