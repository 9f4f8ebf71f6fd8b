import { FLOAT_FORMATS, type FloatFormat, type FloatName } from "../numbers/float-formats.js";
import { MAX_INTEGER_WIDTH } from "../syntax/limits.js";
import type { Printer } from "../syntax/printer.js";
import { InvalidIRError } from "./errors.js";
import type { InstanceTest } from "./instance-test.js";
import { Interner } from "./intern.js";
import { Type } from "./type.js";

export type Signedness = "signless" | "signed" | "unsigned";

export const VECTOR_ELEMENT_INTERFACE = "mlir::VectorElementTypeInterface";
export const FLOAT_INTERFACE = "mlir::FloatType";
const PREFIXES = { signless: "i", signed: "si", unsigned: "ui" } as const;
const MAX_COMMON_WIDTH = 128;

const integerTypes = new Interner<IntegerType>();
const commonIntegerTypes = new Array<IntegerType | undefined>(MAX_COMMON_WIDTH + 1).fill(undefined);
const floatTypes = new Map<FloatName, FloatType>();

export class IntegerType<W extends number = number, S extends Signedness = Signedness> extends Type {
  declare static [Symbol.hasInstance]: InstanceTest<IntegerType>;
  readonly typeName = "builtin.integer";
  readonly width: W;
  readonly signedness: S;
  readonly #spelling: string;

  private constructor(width: W, signedness: S) {
    super();
    if (!Number.isInteger(width) || width < 0 || width > MAX_INTEGER_WIDTH) {
      throw new InvalidIRError(`integer width must be from 0 to ${MAX_INTEGER_WIDTH} bits, but got ${width}`);
    }
    if (!Object.hasOwn(PREFIXES, signedness)) throw new InvalidIRError(`unknown signedness '${signedness}'`);
    this.width = width;
    this.signedness = signedness;
    this.#spelling = `${PREFIXES[signedness]}${width}`;
  }

  static get<W extends number>(width: W): IntegerType<W, "signless">;
  static get<W extends number, S extends Signedness>(width: W, signedness: S): IntegerType<W, S>;
  static get(width: number, signedness: Signedness = "signless"): IntegerType {
    if (signedness === "signless" && width <= MAX_COMMON_WIDTH) {
      return (commonIntegerTypes[width] ??= new IntegerType(width, signedness));
    }
    return integerTypes.get(`${signedness}${width}`, () => new IntegerType(width, signedness));
  }

  override implementsInterface(name: string): boolean {
    return name === VECTOR_ELEMENT_INTERFACE;
  }

  print(printer: Printer): void {
    printer.write(this.#spelling);
  }
}

export class FloatType<N extends FloatName = FloatName> extends Type {
  declare static [Symbol.hasInstance]: InstanceTest<FloatType>;
  readonly typeName = "builtin.float";
  readonly name: N;
  readonly width: number;
  /** How its bits encode a number, as the float functions of `ods-ts/authoring` take it. */
  readonly format: FloatFormat;

  private constructor(name: N) {
    super();
    if (!Object.hasOwn(FLOAT_FORMATS, name)) throw new InvalidIRError(`unknown float type '${name}'`);
    this.name = name;
    this.format = FLOAT_FORMATS[name];
    this.width = this.format.width;
  }

  static get<N extends FloatName>(name: N): FloatType<N> {
    if (!floatTypes.has(name)) floatTypes.set(name, new FloatType(name));
    return floatTypes.get(name) as FloatType<N>;
  }

  override implementsInterface(name: string): boolean {
    return name === VECTOR_ELEMENT_INTERFACE || name === FLOAT_INTERFACE;
  }

  print(printer: Printer): void {
    printer.write(this.name);
  }
}

export class IndexType extends Type {
  static readonly #instance: IndexType = new IndexType();
  readonly typeName = "builtin.index";

  private constructor() {
    super();
  }

  static get(): IndexType {
    return IndexType.#instance;
  }

  override implementsInterface(name: string): boolean {
    return name === VECTOR_ELEMENT_INTERFACE;
  }

  print(printer: Printer): void {
    printer.write("index");
  }
}

export class NoneType extends Type {
  static readonly #instance: NoneType = new NoneType();
  readonly typeName = "builtin.none";

  private constructor() {
    super();
  }

  static get(): NoneType {
    return NoneType.#instance;
  }

  print(printer: Printer): void {
    printer.write("none");
  }
}

export const i1: IntegerType<1, "signless"> = IntegerType.get(1);
export const i8: IntegerType<8, "signless"> = IntegerType.get(8);
export const i16: IntegerType<16, "signless"> = IntegerType.get(16);
export const i32: IntegerType<32, "signless"> = IntegerType.get(32);
export const i64: IntegerType<64, "signless"> = IntegerType.get(64);
export const index: IndexType = IndexType.get();
export const f16: FloatType<"f16"> = FloatType.get("f16");
export const bf16: FloatType<"bf16"> = FloatType.get("bf16");
export const f32: FloatType<"f32"> = FloatType.get("f32");
export const f64: FloatType<"f64"> = FloatType.get("f64");
export const none: NoneType = NoneType.get();

/** An integer, index or float type: one whose values are a fixed number of bits. */
export type NumericType = IntegerType | IndexType | FloatType;

export function isNumericType(type: Type): type is NumericType {
  return type instanceof IntegerType || type instanceof FloatType || type === index;
}

export function isSignlessInteger<W extends number = number>(
  type: Type,
  width?: W,
): type is IntegerType<W, "signless"> {
  return type instanceof IntegerType && type.signedness === "signless" && (width === undefined || type.width === width);
}

/** The bits that an attribute of this type holds: 64 for `index`. */
export function storageWidth(type: NumericType): number {
  return type instanceof IndexType ? 64 : type.width;
}
