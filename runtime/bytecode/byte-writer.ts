import { viewOf } from "../core/attributes/bytes.js";
import { bytesToLatin1, stringToBytes } from "../core/syntax/strings.js";
import { ALIGNED_SECTION, PADDING, type SectionName, SECTIONS } from "./format.js";

/** From this length on, bytes are referred to and not copied. */
const SHARED_LENGTH = 2 ** 12;
/** Up to this length, bytes are taken one by one. A view would first move their array out of the heap. */
const SHORT_LENGTH = 32;
const LONGEST_VAR_INT = 9;
/** The room that is left for a length which is not known yet. */
const LATE_LENGTH_BYTES = 5;

/** Collects the bytes of a file, or of a part of one. */
export class ByteWriter {
  /** An array this short lies in the heap, and is quick to make. */
  #buffer: Uint8Array = new Uint8Array(64);
  #used: number = 0;
  /** Large runs of bytes, each with the place in the buffer before which it belongs. */
  readonly #inserts: { readonly at: number; readonly bytes: Uint8Array }[] = [];
  #inserted: number = 0;

  get length(): number {
    return this.#used + this.#inserted;
  }

  /** All that has been written, in order. */
  pieces(): Uint8Array[] {
    const pieces: Uint8Array[] = [];
    let done = 0;
    for (const { at, bytes } of this.#inserts) pieces.push(this.#buffer.subarray(done, (done = at)), bytes);
    pieces.push(this.#buffer.subarray(done, this.#used));
    return pieces.filter(({ length }) => length > 0);
  }

  /** Equal only for the same bytes. */
  asKey(): string {
    if (this.length > SHORT_LENGTH) return bytesToLatin1(joinBytes(this.pieces()));
    let key = "";
    for (let at = 0; at < this.#used; at++) key += String.fromCharCode(this.#buffer[at]);
    return key;
  }

  writeByte(byte: number): void {
    if (this.#used === this.#buffer.length) this.#grow(1);
    this.#buffer[this.#used++] = byte;
  }

  writeBool(value: boolean): void {
    this.writeByte(value ? 1 : 0);
  }

  /** For a number that is known to be whole, and from 0 to 2^53. */
  writeCount(value: number): void {
    if (this.#used + LONGEST_VAR_INT > this.#buffer.length) this.#grow(LONGEST_VAR_INT);
    const buffer = this.#buffer;
    if (value < 0x80) buffer[this.#used++] = (value << 1) | 1;
    else if (value < 0x4000) {
      buffer[this.#used++] = (value << 2) | 2;
      buffer[this.#used++] = value >> 6;
    } else if (value < 0x200000) {
      buffer[this.#used++] = (value << 3) | 4;
      buffer[this.#used++] = value >> 5;
      buffer[this.#used++] = value >> 13;
    } else this.#writeLongVarInt(BigInt(value));
  }

  writeFlagged(value: number, flag: boolean): void {
    this.writeCount(value * 2 + (flag ? 1 : 0));
  }

  writeVarInt(value: number | bigint): void {
    if (value >= 0 && value <= Number.MAX_SAFE_INTEGER) return this.writeCount(Number(value));
    this.#writeLongVarInt(BigInt.asUintN(64, BigInt(value)));
  }

  writeSignedVarInt(value: number | bigint): void {
    const signed = BigInt.asIntN(64, BigInt(value));
    this.writeVarInt((signed << 1n) ^ (signed >> 63n));
  }

  writeBits(width: number, value: bigint): void {
    const bits = BigInt.asUintN(width, value);
    if (width <= 8) return this.writeByte(Number(bits));
    if (width <= 64) return this.writeSignedVarInt(bits);
    const digits = bits.toString(16);
    this.writeCount(Math.ceil(digits.length / 16));
    for (let end = digits.length; end > 0; end -= 16)
      this.writeSignedVarInt(BigInt(`0x${digits.slice(Math.max(end - 16, 0), end)}`));
  }

  writeList<Item>(items: readonly Item[], writeItem: (item: Item) => void): void {
    this.writeCount(items.length);
    for (let index = 0; index < items.length; index++) writeItem(items[index]);
  }

  writeBytes(bytes: Uint8Array): void {
    if (bytes.length >= SHARED_LENGTH) {
      this.#inserts.push({ at: this.#used, bytes });
      this.#inserted += bytes.length;
      return;
    }
    if (this.#used + bytes.length > this.#buffer.length) this.#grow(bytes.length);
    this.#buffer.set(bytes, this.#used);
    this.#used += bytes.length;
  }

  writeBlob(bytes: Uint8Array): void {
    this.writeCount(bytes.length);
    this.writeBytes(bytes);
  }

  /** Text, and then a null byte. */
  writeTerminated(text: string): void {
    this.writeBytes(stringToBytes(text));
    this.writeByte(0);
  }

  append(other: ByteWriter): void {
    if (other.length > SHORT_LENGTH) for (const piece of other.pieces()) this.writeBytes(piece);
    else for (let at = 0; at < other.#used; at++) this.writeByte(other.#buffer[at]);
  }

  padTo(alignment: number): void {
    this.writeBytes(new Uint8Array((alignment - (this.length % alignment)) % alignment).fill(PADDING));
  }

  /** An alignment counts from the start of this writer's bytes. */
  writeSection(name: SectionName, content: ByteWriter, alignment: number = 1): void {
    this.writeByte(SECTIONS.indexOf(name) | (alignment > 1 ? ALIGNED_SECTION : 0));
    this.writeCount(content.length);
    if (alignment > 1) this.writeCount(alignment);
    this.padTo(alignment);
    this.append(content);
  }

  /** Starts a section whose content is written here, with no large blob in it. `endSection` takes the result. */
  startSection(name: SectionName): number {
    this.writeByte(SECTIONS.indexOf(name));
    for (let count = 0; count < LATE_LENGTH_BYTES; count++) this.writeByte(0);
    return this.#used;
  }

  /** A number may take more bytes than it needs, which spares moving the content. */
  endSection(start: number): void {
    let rest = ((this.#used - start) * 2 + 1) * 2 ** (LATE_LENGTH_BYTES - 1);
    for (let at = start - LATE_LENGTH_BYTES; at < start; at++, rest = Math.floor(rest / 256))
      this.#buffer[at] = rest % 256;
  }

  #writeLongVarInt(value: bigint): void {
    if (this.#used + LONGEST_VAR_INT > this.#buffer.length) this.#grow(LONGEST_VAR_INT);
    const length = Math.min(Math.ceil(value.toString(2).length / 7), LONGEST_VAR_INT);
    const view = viewOf(this.#buffer);
    if (length < LONGEST_VAR_INT) view.setBigUint64(this.#used, ((value << 1n) | 1n) << BigInt(length - 1), true);
    else {
      view.setUint8(this.#used, 0);
      view.setBigUint64(this.#used + 1, value, true);
    }
    this.#used += length;
  }

  #grow(needed: number): void {
    const larger = new Uint8Array(Math.max(this.#buffer.length * 2, this.#used + needed));
    larger.set(this.#buffer.subarray(0, this.#used));
    this.#buffer = larger;
  }
}

export function joinBytes(pieces: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}
