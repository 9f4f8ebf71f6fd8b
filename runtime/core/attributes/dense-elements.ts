import { floatFromNumber } from "../numbers/floats.js";
import type { Printer } from "../syntax/printer.js";
import { canonicalString } from "../syntax/strings.js";
import { InvalidIRError } from "../types/errors.js";
import type { InstanceTest } from "../types/instance-test.js";
import { Interner, keyOfString } from "../types/intern.js";
import { FloatType, type NumericType } from "../types/scalars.js";
import type { ShapedType } from "../types/shaped.js";
import type { Type } from "../types/type.js";
import { AttributeWithElements } from "./attribute.js";
import { areSameBytes, hashOf } from "./bytes.js";
import { ArrayAttr } from "./collections.js";
import { elementLayoutOf, ScalarBuffer, type ElementLayout } from "./element-storage.js";
import { checkedInteger, FloatAttr, formatElement, IntegerAttr, type IntegerLikeType } from "./numeric.js";
import { StringAttr } from "./simple.js";

export type ScalarValue = number | bigint | boolean | IntegerAttr | FloatAttr;
/** One element as an attribute. A complex number is an array of its two parts. */
export type DenseElement = IntegerAttr | FloatAttr | StringAttr | ArrayAttr<IntegerAttr | FloatAttr>;
/** The same, where the type of the elements is known. */
export type DenseElementOf<Element extends Type> = Element extends FloatType
  ? FloatAttr<Element>
  : Element extends IntegerLikeType
    ? IntegerAttr<Element>
    : DenseElement;
/** One element as a plain value or an attribute. A complex number is a pair. */
export type DenseValue = ScalarValue | string | readonly [real: ScalarValue, imaginary: ScalarValue] | DenseElement;

/** Above this many elements, numbers are printed as one hex string. */
const MAX_SPELLED_ELEMENTS = 100;

const denseAttrs = new Interner<DenseElementsAttr>();

export function checkStaticShape(type: ShapedType): void {
  if (!type.hasStaticShape) throw new InvalidIRError(`elements need a type with a static shape, but got '${type}'`);
}

function checkCount(type: ShapedType, count: number): void {
  checkStaticShape(type);
  if (count !== 1 && count !== type.elementCount) {
    throw new InvalidIRError(`'${type}' has ${type.elementCount} elements, but got ${count} values`);
  }
}

function numericLayout(type: ShapedType): ElementLayout {
  const layout = elementLayoutOf(type.elementType);
  if (layout === undefined) throw new InvalidIRError(`the elements of '${type}' are not numbers`);
  return layout;
}

function scalarBits(type: NumericType, value: DenseValue): bigint {
  if (value instanceof IntegerAttr && value.type === type) return value.value;
  if (value instanceof FloatAttr && value.type === type) return value.bits;
  if (typeof value === "object" || typeof value === "string") {
    throw new InvalidIRError(`'${value}' is not a value of type '${type}'`);
  }
  return type instanceof FloatType ? floatFromNumber(type.format, Number(value)) : checkedInteger(type, value);
}

function complexParts(value: DenseValue): readonly DenseValue[] {
  const parts: unknown = value instanceof ArrayAttr ? value.elements : value;
  if (Array.isArray(parts) && parts.length === 2) return parts;
  throw new InvalidIRError(`a complex element needs two parts, but got '${value}'`);
}

function stringOf(value: DenseValue): string {
  if (value instanceof StringAttr) return value.value;
  if (typeof value === "string") return canonicalString(value);
  throw new InvalidIRError(`elements that are not numbers must be strings, but got '${value}'`);
}

/** A value for every element of a shaped type. If all are the same, one is stored, however large the shape. */
export class DenseElementsAttr<T extends ShapedType = ShapedType> extends AttributeWithElements<T> {
  declare static [Symbol.hasInstance]: InstanceTest<DenseElementsAttr>;
  readonly attrName = "builtin.dense_elements";
  readonly isSplat: boolean;
  readonly #data: ScalarBuffer | readonly string[];
  /** Those that had its earlier keys. They must live as long, or an equal attribute would be made under such a key. */
  // eslint-disable-next-line no-unused-private-class-members
  readonly #rivals: readonly DenseElementsAttr[] | undefined;

  private constructor(type: T, data: ScalarBuffer | readonly string[], rivals?: readonly DenseElementsAttr[]) {
    super(type);
    this.#data = data;
    this.#rivals = rivals;
    this.isSplat = (data instanceof ScalarBuffer ? data.elementCount : data.length) === 1;
  }

  /** Takes the elements in row-major order, or one value for all. Elements of a type that is no number are strings. */
  static get<T extends ShapedType>(type: T, values: readonly DenseValue[]): DenseElementsAttr<T> {
    checkCount(type, values.length);
    const layout = elementLayoutOf(type.elementType);
    if (layout === undefined) return DenseElementsAttr.#intern(type, values.map(stringOf));
    const scalars = layout.parts === 2 ? values.flatMap(complexParts) : values;
    const bits = scalars.map((value) => scalarBits(layout.scalarType, value));
    return DenseElementsAttr.fromBits(type, bits);
  }

  static splat<T extends ShapedType>(type: T, value: DenseValue): DenseElementsAttr<T> {
    return DenseElementsAttr.get(type, [value]);
  }

  /** Takes the bits of each scalar, cut to its width; a complex element is two scalars. */
  static fromBits<T extends ShapedType>(type: T, bits: readonly bigint[]): DenseElementsAttr<T> {
    const layout = numericLayout(type);
    checkCount(type, bits.length / layout.parts);
    const buffer = ScalarBuffer.ofLength(layout, bits.length / layout.parts);
    bits.forEach((value, i) => buffer.set(i, value));
    return DenseElementsAttr.#intern(type, buffer);
  }

  /**
   * Takes the bytes of the hex form: little-endian scalars in whole bytes, except that `i1` may have eight to a byte.
   * With `share` they are not copied, and must never change.
   */
  static fromBytes<T extends ShapedType>(
    type: T,
    bytes: Uint8Array,
    options?: { readonly share?: boolean },
  ): DenseElementsAttr<T> {
    checkStaticShape(type);
    // A subclass, such as Node.js's Buffer, may have another `slice`.
    const plain = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    const buffer = ScalarBuffer.fromRaw(numericLayout(type), options?.share ? plain : plain.slice(), type.elementCount);
    if (buffer === undefined)
      throw new InvalidIRError(`${bytes.length} bytes of data are the wrong size for '${type}'`);
    return DenseElementsAttr.#intern(type, buffer);
  }

  static #intern<T extends ShapedType>(type: T, all: ScalarBuffer | readonly string[]): DenseElementsAttr<T> {
    const data =
      all instanceof ScalarBuffer ? all.compacted() : all.every((text) => text === all[0]) ? all.slice(0, 1) : all;
    const isNumeric = data instanceof ScalarBuffer;
    for (const rivals: DenseElementsAttr[] = []; ;) {
      const round = rivals.length;
      const content = isNumeric ? [data.elementCount, round, hashOf(data.bytes, round)] : data.map(keyOfString);
      const found = denseAttrs.get(`${type.uniqueId}:${content}`, () => new DenseElementsAttr(type, data, rivals));
      if (!isNumeric || areSameBytes(found.bytes, data.bytes)) return found as DenseElementsAttr<T>;
      rivals.push(found);
    }
  }

  get elementCount(): number {
    return this.type.elementCount;
  }

  /** The value of every element, if they are all the same. */
  get splatValue(): DenseElementOf<T["elementType"]> | undefined {
    return this.isSplat ? this.#storedElement(0) : undefined;
  }

  /** The element at a row-major position. */
  elementAt(position: number): DenseElementOf<T["elementType"]> {
    if (!Number.isInteger(position) || position < 0 || position >= this.elementCount) {
      throw new RangeError(`'${this.type}' has no element ${position}`);
    }
    return this.#storedElement(this.isSplat ? 0 : position);
  }

  /** Every element in row-major order. Check `isSplat` first: a splat may stand for very many. */
  *elements(): IterableIterator<DenseElementOf<T["elementType"]>> {
    const { elementCount, splatValue } = this;
    for (let i = 0; i < elementCount; i++) yield splatValue ?? this.#storedElement(i);
  }

  /**
   * The attribute's own storage, which must not be changed: little-endian scalars in whole bytes, one for each `i1`
   * too. A splat has one element. The view may start at any offset of its buffer.
   */
  get bytes(): Uint8Array {
    return this.numbers.bytes;
  }

  /** A copy of what `fromBytes` takes. A splat gives one element. */
  toBytes(): Uint8Array {
    return this.numbers.raw.slice();
  }

  /** @internal */
  get numbers(): ScalarBuffer {
    if (this.#data instanceof ScalarBuffer) return this.#data;
    throw new InvalidIRError(`the elements of '${this.type}' are not numbers`);
  }

  /** The same elements in another shape. */
  reshape<N extends ShapedType>(type: N): DenseElementsAttr<N> {
    if (type.elementType !== this.type.elementType) {
      throw new InvalidIRError(`cannot reshape '${this.type}' to '${type}', whose element type differs`);
    }
    checkStaticShape(type);
    if (!this.isSplat && type.elementCount !== this.elementCount) {
      throw new InvalidIRError(`cannot reshape '${this.type}' to '${type}', whose number of elements differs`);
    }
    return DenseElementsAttr.#intern(type, this.#data);
  }

  print(printer: Printer): void {
    printer.write("dense<");
    this.printElements(printer);
    printer.write(">");
  }

  /** @internal Writes what stands between the angle brackets. */
  printElements(printer: Printer, allowHex: boolean = true): void {
    if (this.isSplat) return this.#printElement(printer, 0);
    const count = this.elementCount;
    if (allowHex && count > MAX_SPELLED_ELEMENTS && this.#data instanceof ScalarBuffer) {
      return printer.write(`"0x${printer.hexDigitsOf(this.#data.raw)}"`);
    }
    const { shape } = this.type;
    const cursor = shape.map(() => 0);
    let finished = shape.length;
    for (let i = 0; i < count; i++) {
      printer.write((i > 0 ? ", " : "") + "[".repeat(finished));
      this.#printElement(printer, i);
      finished = 0;
      for (let dim = shape.length - 1; dim >= 0 && ++cursor[dim] === shape[dim]; dim--) {
        cursor[dim] = 0;
        finished++;
      }
      printer.write("]".repeat(finished));
    }
  }

  #printElement(printer: Printer, position: number): void {
    const data = this.#data;
    if (!(data instanceof ScalarBuffer)) return printer.printString(data[position]);
    const text = (i: number): string => formatElement(data.layout.scalarType, data.get(i));
    printer.write(data.layout.parts === 1 ? text(position) : `(${text(2 * position)},${text(2 * position + 1)})`);
  }

  #storedElement(position: number): DenseElementOf<T["elementType"]> {
    return this.#decode(position) as DenseElementOf<T["elementType"]>;
  }

  #decode(position: number): DenseElement {
    const data = this.#data;
    if (!(data instanceof ScalarBuffer)) return StringAttr.get(data[position], this.type.elementType);
    const type = data.layout.scalarType;
    const scalar = (i: number): IntegerAttr | FloatAttr =>
      type instanceof FloatType ? FloatAttr.fromBits(type, data.get(i)) : IntegerAttr.wrap(type, data.get(i));
    return data.layout.parts === 1 ? scalar(position) : ArrayAttr.get([scalar(2 * position), scalar(2 * position + 1)]);
  }
}
