import { formatFloat } from "../numbers/float-text.js";
import { floatFromNumber, floatToNumber } from "../numbers/floats.js";
import { fitsSigned, fitsUnsigned } from "../numbers/integers.js";
import type { Printer } from "../syntax/printer.js";
import { InvalidIRError } from "../types/errors.js";
import type { InstanceTest } from "../types/instance-test.js";
import { Interner, keyOfNumber } from "../types/intern.js";
import { f64, FloatType, i1, i64, IndexType, IntegerType, storageWidth, type NumericType } from "../types/scalars.js";
import { AttributeWithType } from "./attribute.js";

export type IntegerLikeType = IntegerType | IndexType;
/** `true` or `false`. */
export type BoolAttr = IntegerAttr<typeof i1>;

const integerAttrs = new Interner<IntegerAttr>();
const floatAttrs = new Interner<FloatAttr>();

/** Cuts a value to a type's width, and reads it as MLIR prints it: signed, unless the type is unsigned or `i1`. */
export function wrapInteger(type: IntegerLikeType, value: bigint): bigint {
  if (type instanceof IndexType) return BigInt.asIntN(64, value);
  const isUnsigned = type.signedness === "unsigned" || type === i1;
  return isUnsigned ? BigInt.asUintN(type.width, value) : BigInt.asIntN(type.width, value);
}

/** Like `wrapInteger`, but refuses a value that the type cannot hold. A signless type holds either reading. */
export function checkedInteger(type: IntegerLikeType, value: number | bigint | boolean): bigint {
  if (typeof value === "number" && !Number.isInteger(value)) throw new InvalidIRError(`${value} is not an integer`);
  const exact = BigInt(value);
  const wrapped = wrapInteger(type, exact);
  if (wrapped === exact) return exact;
  const width = storageWidth(type);
  const isSignless = type instanceof IndexType || type.signedness === "signless";
  if (isSignless && (fitsUnsigned(width, exact) || fitsSigned(width, exact))) return wrapped;
  throw new InvalidIRError(`integer ${exact} is out of range for '${type}'`);
}

export function checkFloatBits(type: FloatType, bits: bigint): void {
  if (!fitsUnsigned(type.width, bits)) throw new InvalidIRError(`bit pattern is out of range for '${type}'`);
}

/** Writes one element of an array or a dense attribute, given its bits. */
export function formatElement(type: NumericType, bits: bigint): string {
  if (type instanceof FloatType) return formatFloat(type.format, bits);
  return String(storageWidth(type) === 1 ? bits !== 0n : wrapInteger(type, bits));
}

export class IntegerAttr<T extends IntegerLikeType = IntegerLikeType> extends AttributeWithType<T> {
  declare static [Symbol.hasInstance]: InstanceTest<IntegerAttr>;
  readonly attrName = "builtin.integer";
  /** The value as MLIR prints it: signed, unless the type is unsigned. `true` is 1. */
  readonly value: bigint;

  private constructor(type: T, value: bigint) {
    super(type);
    this.value = value;
  }

  /** Refuses a value that the type cannot hold. */
  static get<T extends IntegerLikeType>(type: T, value: number | bigint | boolean): IntegerAttr<T> {
    IntegerAttr.#checkType(type);
    return IntegerAttr.#intern(type, checkedInteger(type, value));
  }

  /** Keeps the low bits of any value, as arithmetic that overflows does. */
  static wrap<T extends IntegerLikeType>(type: T, value: bigint): IntegerAttr<T> {
    IntegerAttr.#checkType(type);
    return IntegerAttr.#intern(type, wrapInteger(type, value));
  }

  static bool(value: boolean): BoolAttr {
    return value ? TRUE : FALSE;
  }

  static #checkType(type: IntegerLikeType): void {
    if (type instanceof IntegerType || type instanceof IndexType) return;
    throw new InvalidIRError(`an integer attribute needs an integer or index type, but got '${type}'`);
  }

  static #intern<T extends IntegerLikeType>(type: T, value: bigint): IntegerAttr<T> {
    return integerAttrs.get(keyOfNumber(type, value), () => new IntegerAttr(type, value)) as IntegerAttr<T>;
  }

  get signedValue(): bigint {
    return BigInt.asIntN(storageWidth(this.type), this.value);
  }

  get unsignedValue(): bigint {
    return BigInt.asUintN(storageWidth(this.type), this.value);
  }

  /** @internal Whether the literal alone tells the type, given whether the default type may go unsaid. */
  impliesType(allowDefault: boolean): boolean {
    return this.type === i1 || (allowDefault && this.type === i64);
  }

  print(printer: Printer): void {
    printer.write(String(this.type === i1 ? this.value !== 0n : this.value));
  }
}

const TRUE = IntegerAttr.get(i1, 1);
const FALSE = IntegerAttr.get(i1, 0);

export class FloatAttr<T extends FloatType = FloatType> extends AttributeWithType<T> {
  declare static [Symbol.hasInstance]: InstanceTest<FloatAttr>;
  readonly attrName = "builtin.float";
  readonly bits: bigint;
  /** The nearest JavaScript number, which is exact for every type but `f80` and `f128`. */
  readonly value: number;
  #text: string | undefined;

  private constructor(type: T, bits: bigint) {
    super(type);
    checkFloatBits(type, bits);
    this.bits = bits;
    this.value = floatToNumber(type.format, bits);
  }

  /** Rounds to the nearest value of the type. */
  static get<T extends FloatType>(type: T, value: number): FloatAttr<T> {
    FloatAttr.#checkType(type);
    return FloatAttr.fromBits(type, floatFromNumber(type.format, value));
  }

  static fromBits<T extends FloatType>(type: T, bits: bigint): FloatAttr<T> {
    FloatAttr.#checkType(type);
    return floatAttrs.get(keyOfNumber(type, bits), () => new FloatAttr(type, bits)) as FloatAttr<T>;
  }

  static #checkType(type: FloatType): void {
    if (!(type instanceof FloatType))
      throw new InvalidIRError(`a float attribute needs a float type, but got '${type}'`);
  }

  /** @internal Whether the literal alone tells the type, given whether the default type may go unsaid. */
  impliesType(allowDefault: boolean): boolean {
    return allowDefault && this.type === f64 && !this.#literal().startsWith("0x");
  }

  print(printer: Printer): void {
    printer.write(this.#literal());
  }

  #literal(): string {
    return (this.#text ??= formatFloat(this.type.format, this.bits));
  }
}
