import { MAX_DENSE_BYTES, MAX_ELEMENT_WIDTH } from "../syntax/limits.js";
import { bytesToHex, hexToBytes } from "../syntax/strings.js";
import { ComplexType } from "../types/composites.js";
import { InvalidIRError } from "../types/errors.js";
import { isNumericType, storageWidth, type NumericType } from "../types/scalars.js";
import type { Type } from "../types/type.js";
import { areSameBytes, viewOf } from "./bytes.js";

/** How numeric elements lie in memory: each scalar in whole bytes, the least significant first. */
export interface ElementLayout {
  readonly scalarType: NumericType;
  readonly scalarWidth: number;
  readonly scalarBytes: number;
  /** Two for a complex element, else one. */
  readonly parts: number;
  readonly elementBytes: number;
}

export function checkElementWidth(type: NumericType): void {
  if (storageWidth(type) > MAX_ELEMENT_WIDTH) {
    throw new InvalidIRError(`elements of type '${type}' are wider than the limit of ${MAX_ELEMENT_WIDTH} bits`);
  }
}

/** Gives nothing for a type whose elements are kept as strings. */
export function elementLayoutOf(elementType: Type): ElementLayout | undefined {
  const isComplex = elementType instanceof ComplexType;
  const scalarType: Type = isComplex ? elementType.elementType : elementType;
  if (!isNumericType(scalarType)) return undefined;
  checkElementWidth(scalarType);
  const scalarWidth = storageWidth(scalarType);
  const scalarBytes = Math.max(1, Math.ceil(scalarWidth / 8));
  const parts = isComplex ? 2 : 1;
  return { scalarType, scalarWidth, scalarBytes, parts, elementBytes: scalarBytes * parts };
}

function allocate(length: number): Uint8Array {
  if (length > MAX_DENSE_BYTES) {
    throw new InvalidIRError(`dense elements take more than the limit of ${MAX_DENSE_BYTES} bytes`);
  }
  return new Uint8Array(length);
}

/** A run of scalars, read and written as bit patterns. */
export class ScalarBuffer {
  readonly layout: ElementLayout;
  readonly bytes: Uint8Array;
  readonly #view: DataView;
  #packed: Uint8Array | undefined;

  private constructor(layout: ElementLayout, bytes: Uint8Array) {
    this.layout = layout;
    this.bytes = bytes;
    this.#view = viewOf(bytes);
  }

  static ofLength(layout: ElementLayout, elementCount: number): ScalarBuffer {
    return new ScalarBuffer(layout, allocate(elementCount * layout.elementBytes));
  }

  /**
   * Reads MLIR's raw form of `count` elements, or of one that stands for all, and shares its bytes where it can.
   * Gives nothing if the size is wrong.
   */
  static fromRaw(layout: ElementLayout, raw: Uint8Array, count: number): ScalarBuffer | undefined {
    const isFilled = raw.length === 1 && (raw[0] === 0 || raw[0] === 0xff);
    if (isBitPacked(layout) && !isFilled && raw.length === Math.ceil(count / 8)) {
      const bits = allocate(count);
      for (let i = 0; i < count; i++) bits[i] = (raw[i >>> 3] >> (i & 7)) & 1;
      return new ScalarBuffer(layout, bits);
    }
    // Writers after MLIR 22 give `i1` a byte for each element, as any other narrow type has.
    if (isBitPacked(layout) && !isFilled && raw.some((byte) => byte > 1)) return undefined;
    if (raw.length !== layout.elementBytes && raw.length !== layout.elementBytes * count) return undefined;
    const { scalarBytes, scalarWidth } = layout;
    const lastByteMask = 0xff >> (scalarBytes * 8 - scalarWidth);
    let bytes = raw;
    for (let i = scalarBytes - 1; lastByteMask < 0xff && i < raw.length; i += scalarBytes) {
      if (raw[i] > lastByteMask) (bytes === raw ? (bytes = raw.slice()) : bytes)[i] &= lastByteMask;
    }
    return new ScalarBuffer(layout, bytes);
  }

  get elementCount(): number {
    return this.bytes.length / this.layout.elementBytes;
  }

  /** MLIR's raw form, in which one-bit elements share bytes. It is no copy. */
  get raw(): Uint8Array {
    const { bytes } = this;
    if (!isBitPacked(this.layout)) return bytes;
    if (bytes.length === 1) return Uint8Array.of(bytes[0] * 0xff);
    if (this.#packed) return this.#packed;
    const raw = new Uint8Array(Math.ceil(bytes.length / 8));
    for (let i = 0; i < bytes.length; i++) raw[i >>> 3] |= bytes[i] << (i & 7);
    return (this.#packed = raw);
  }

  /** One element if all are the same, and otherwise this buffer. */
  compacted(): ScalarBuffer {
    const { bytes } = this;
    const { elementBytes } = this.layout;
    if (!areSameBytes(bytes.subarray(elementBytes), bytes.subarray(0, -elementBytes))) return this;
    return new ScalarBuffer(this.layout, bytes.slice(0, elementBytes));
  }

  get(scalarIndex: number): bigint {
    const size = this.layout.scalarBytes;
    const start = scalarIndex * size;
    if (size === 1) return BigInt(this.bytes[start]);
    if (size === 2) return BigInt(this.#view.getUint16(start, true));
    if (size === 4) return BigInt(this.#view.getUint32(start, true));
    if (size === 8) return this.#view.getBigUint64(start, true);
    return BigInt(bytesToHex(this.bytes.slice(start, start + size).reverse()));
  }

  /** Stores the low bits of a value. */
  set(scalarIndex: number, value: bigint): void {
    const size = this.layout.scalarBytes;
    const start = scalarIndex * size;
    const bits = BigInt.asUintN(this.layout.scalarWidth, value);
    if (size === 1) this.bytes[start] = Number(bits);
    else if (size === 2) this.#view.setUint16(start, Number(bits), true);
    else if (size === 4) this.#view.setUint32(start, Number(bits), true);
    else if (size === 8) this.#view.setBigUint64(start, bits, true);
    else this.bytes.set(hexToBytes(`0x${bits.toString(16).padStart(size * 2, "0")}`)?.reverse() ?? [], start);
  }
}

function isBitPacked(layout: ElementLayout): boolean {
  return layout.scalarWidth === 1 && layout.parts === 1;
}
