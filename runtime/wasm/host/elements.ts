// Numbers of each type, between JavaScript and a program's memory.
import { FLOAT_FORMATS, type FloatFormat, type FloatName } from "../../core/numbers/float-formats.js";
import { floatFromNumber, floatToNumber } from "../../core/numbers/floats.js";
import { bytesOfWidth } from "./manifest.js";
import type { Elements, TypedArray } from "./values.js";

export interface TypedArrayClass {
  new (length: number): TypedArray;
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
}

export interface Element {
  /** Of one number. */
  readonly bytes: number;
  /** Two for a complex element, else one. */
  readonly parts: number;
  /** The typed arrays that may hold it. Results are of the first. */
  readonly arrays: readonly TypedArrayClass[];
  /** Whether those have the very bytes that memory has. */
  readonly isPlain: boolean;
  read(view: DataView, address: number): number | bigint;
  /** Throws a TypeError or RangeError for what is not a number of the type. */
  write(view: DataView, address: number, value: unknown): void;
}

type Scalar = Omit<Element, "parts">;

const INTEGER_ARRAYS: Readonly<Record<number, readonly TypedArrayClass[] | undefined>> = {
  1: [Int8Array, Uint8Array],
  2: [Int16Array, Uint16Array],
  4: [Int32Array, Uint32Array],
  8: [BigInt64Array, BigUint64Array],
};

/** A value as an error shows it. */
export function shown(value: unknown): string {
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  if (ArrayBuffer.isView(value)) return `${value.constructor.name}`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

function readBits(view: DataView, address: number, bytes: number): bigint {
  if (bytes === 1) return BigInt(view.getUint8(address));
  if (bytes === 2) return BigInt(view.getUint16(address, true));
  if (bytes === 4) return BigInt(view.getUint32(address, true));
  return view.getBigUint64(address, true) | (bytes === 8 ? 0n : view.getBigUint64(address + 8, true) << 64n);
}

function writeBits(view: DataView, address: number, bytes: number, bits: bigint): void {
  if (bytes === 1) view.setUint8(address, Number(bits));
  else if (bytes === 2) view.setUint16(address, Number(bits), true);
  else if (bytes === 4) view.setUint32(address, Number(bits), true);
  else view.setBigUint64(address, bits, true);
  if (bytes === 16) view.setBigUint64(address + 8, bits >> 64n, true);
}

function integer(name: string): Scalar {
  const width = name === "index" ? 64 : Number(name.replace(/\D+/, ""));
  const bytes = bytesOfWidth(width);
  const isUnsigned = name.startsWith("u") || name === "i1" || width === 0;
  // A signless integer may be given either way, and comes back signed.
  const least = isUnsigned ? 0n : -(1n << BigInt(width - 1));
  const limit = 1n << BigInt(name.startsWith("s") ? Math.max(width - 1, 0) : width);
  const arrays = INTEGER_ARRAYS[bytes] ?? [];
  return {
    bytes,
    arrays: isUnsigned ? arrays.slice(1) : name.startsWith("s") ? arrays.slice(0, 1) : arrays,
    isPlain: width === 8 * bytes && width <= 64,
    read(view, address) {
      const value = (isUnsigned ? BigInt.asUintN : BigInt.asIntN)(width, readBits(view, address, bytes));
      return width <= 32 ? Number(value) : value;
    },
    write(view, address, value) {
      const isWhole = typeof value === "bigint" || (typeof value === "number" && Number.isSafeInteger(value));
      if (!isWhole && !(typeof value === "boolean" && width === 1))
        throw new TypeError(`expected ${width === 1 ? "a boolean" : "an integer"}, but got ${shown(value)}`);
      const whole = BigInt(value);
      if (whole < least || whole >= limit) throw new RangeError(`${whole} is out of the range of ${name}`);
      writeBits(view, address, bytes, BigInt.asUintN(width, whole));
    },
  };
}

/** Looks each bit pattern up once, since converting it takes big integers. */
function decoderOf(format: FloatFormat): (bits: bigint) => number {
  const known: number[] = [];
  return (bits) => (known[Number(bits)] ??= floatToNumber(format, bits));
}

function float(name: FloatName): Scalar {
  const format = FLOAT_FORMATS[name];
  const bytes = bytesOfWidth(format.width);
  const decode = decoderOf(format);
  const encoded = new Map<number, bigint>();
  function encode(value: number): bigint {
    // A map takes -0 for 0.
    const bits = (value === 0 ? undefined : encoded.get(value)) ?? floatFromNumber(format, value);
    if (value !== 0 && encoded.size < 2 ** 16) encoded.set(value, bits);
    return bits;
  }
  return {
    bytes,
    arrays: [name === "f64" ? Float64Array : Float32Array],
    isPlain: name === "f32" || name === "f64",
    read(view, address) {
      if (name === "f64") return view.getFloat64(address, true);
      if (name === "f32") return view.getFloat32(address, true);
      return decode(BigInt.asUintN(format.width, readBits(view, address, bytes)));
    },
    write(view, address, value) {
      if (typeof value !== "number") throw new TypeError(`expected a number, but got ${shown(value)}`);
      if (name === "f64") view.setFloat64(address, value, true);
      else if (name === "f32") view.setFloat32(address, value, true);
      else writeBits(view, address, bytes, encode(value));
    },
  };
}

export const isFloatName = (name: string): name is FloatName => Object.hasOwn(FLOAT_FORMATS, name);

const elements = new Map<string, Element>();

/** Takes a type as MLIR spells it. */
export function elementNamed(name: string): Element {
  const known = elements.get(name);
  if (known) return known;
  const scalar = name.replace(/^complex<(.*)>$/, "$1");
  const element = { ...(isFloatName(scalar) ? float(scalar) : integer(scalar)), parts: scalar === name ? 1 : 2 };
  elements.set(name, element);
  return element;
}

/** Room for `count` elements. */
export const newElements = ({ arrays, parts }: Element, count: number): Elements =>
  arrays.length > 0 ? new arrays[0](count * parts) : new Array<bigint>(count * parts).fill(0n);
