import { floatFromNumber, floatToNumber } from "../numbers/floats.js";
import type { Printer } from "../syntax/printer.js";
import { InvalidIRError } from "../types/errors.js";
import type { InstanceTest } from "../types/instance-test.js";
import { Interner } from "../types/intern.js";
import { FloatType, IntegerType } from "../types/scalars.js";
import type { Type } from "../types/type.js";
import { Attribute } from "./attribute.js";
import { checkElementWidth } from "./element-storage.js";
import { checkedInteger, checkFloatBits, formatElement, wrapInteger } from "./numeric.js";

export type DenseArrayElementType = IntegerType | FloatType;

const denseArrayAttrs = new Interner<DenseArrayAttr>();

export function checkDenseArrayElementType(type: Type): asserts type is DenseArrayElementType {
  const isNumeric = type instanceof IntegerType || type instanceof FloatType;
  if (isNumeric && (type.width === 1 || type.width % 8 === 0)) return checkElementWidth(type);
  throw new InvalidIRError(`array elements must be i1, or integers or floats of whole bytes, but got '${type}'`);
}

/** A flat list of numbers, such as `array<i32: 1, 2>`. Each way to read it is worked out once. */
export class DenseArrayAttr<E extends DenseArrayElementType = DenseArrayElementType> extends Attribute {
  declare static [Symbol.hasInstance]: InstanceTest<DenseArrayAttr>;
  readonly attrName = "builtin.dense_array";
  readonly elementType: E;
  /** Integers as MLIR prints them; for floats, their bits. */
  readonly bigints: readonly bigint[];
  #numbers: readonly number[] | undefined;
  #booleans: readonly boolean[] | undefined;

  private constructor(elementType: E, bigints: bigint[]) {
    super();
    this.elementType = elementType;
    this.bigints = Object.freeze(bigints);
  }

  static get<E extends DenseArrayElementType>(
    elementType: E,
    values: readonly (number | bigint | boolean)[],
  ): DenseArrayAttr<E> {
    const type: Type = elementType;
    checkDenseArrayElementType(type);
    const bigints = values.map((value) =>
      type instanceof FloatType ? floatFromNumber(type.format, Number(value)) : checkedInteger(type, value),
    );
    return DenseArrayAttr.#intern(elementType, bigints);
  }

  /** Takes the bits of each element. Integers are cut to the type's width. */
  static fromBits<E extends DenseArrayElementType>(elementType: E, bits: readonly bigint[]): DenseArrayAttr<E> {
    const type: Type = elementType;
    checkDenseArrayElementType(type);
    if (type instanceof FloatType) for (const pattern of bits) checkFloatBits(type, pattern);
    const bigints = bits.map((pattern) => (type instanceof FloatType ? pattern : wrapInteger(type, pattern)));
    return DenseArrayAttr.#intern(elementType, bigints);
  }

  static #intern<E extends DenseArrayElementType>(type: E, bigints: bigint[]): DenseArrayAttr<E> {
    const key = `${type.uniqueId}:${bigints.join()}`;
    return denseArrayAttrs.get(key, () => new DenseArrayAttr(type, bigints)) as DenseArrayAttr<E>;
  }

  get length(): number {
    return this.bigints.length;
  }

  /** The nearest JavaScript numbers. MLIR's marker for a dynamic size reads as `DYNAMIC`. */
  get numbers(): readonly number[] {
    const type = this.elementType;
    return (this.#numbers ??= Object.freeze(
      this.bigints.map((value) => (type instanceof FloatType ? floatToNumber(type.format, value) : Number(value))),
    ));
  }

  get booleans(): readonly boolean[] {
    return (this.#booleans ??= Object.freeze(this.numbers.map((value) => value !== 0)));
  }

  print(printer: Printer): void {
    printer.write("array<");
    printer.printType(this.elementType);
    if (this.length > 0) printer.write(": ");
    this.printElements(printer);
    printer.write(">");
  }

  /** @internal Writes the elements between commas, with no brackets. */
  printElements(printer: Printer): void {
    printer.printList(this.bigints, (value) => printer.write(formatElement(this.elementType, value)));
  }
}
