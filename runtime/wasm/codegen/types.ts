// How a value of each type is held: as a list of WebAssembly values, and as bytes in memory.
import {
  BaseMemRefType,
  ComplexType,
  DYNAMIC,
  FloatType,
  FunctionType,
  IndexType,
  IntegerType,
  MemRefType,
  type StridesAndOffset,
  type Type,
  VectorType,
} from "ods-ts";
import type { WasmType } from "../binary/opcodes.js";
import { type Constant, constant, type Operand } from "../binary/operands.js";
import { bytesOfWidth, DESCRIPTOR } from "../host/manifest.js";
import { MAX_UNROLLED_ELEMENTS, MAX_WIDTH } from "../limits.js";

/**
 * One value. Integers are extended with zeros, and those above 64 bits have a low and a high part. A float below 32
 * bits is held as its bits. A memref is its descriptor. A vector is its registers, or else the address of its elements.
 */
export type Parts = readonly Operand[];

export interface Field {
  readonly type: WasmType;
  /** Its place and size in memory. */
  readonly at: number;
  readonly bytes: number;
  /** Its value, if the type tells it. */
  readonly known?: Constant | undefined;
}

/** Says what an op cannot be compiled for. Whoever catches it knows the op. */
export class Unsupported extends Error {}

export function widthOf(type: Type): number {
  if (type instanceof IndexType) return 64;
  if (type instanceof IntegerType && type.width <= MAX_WIDTH) return type.width;
  if (type instanceof FloatType && type.width <= 64) return type.width;
  throw new Unsupported(`the type '${type}' is not supported`);
}

export const nativeFloat = (type: Type): "f32" | "f64" | undefined =>
  type instanceof FloatType && (type.name === "f32" || type.name === "f64") ? type.name : undefined;

export function stridedLayoutOf(type: MemRefType): StridesAndOffset {
  const layout = type.stridesAndOffset();
  if (!layout) throw new Unsupported(`the layout of '${type}' is not strided`);
  return layout;
}

/** The lanes of a vector that is held in registers, all its elements in row-major order. */
export interface Lanes {
  readonly count: number;
  readonly bits: number;
  readonly isFloat: boolean;
  /** An `i1` is a lane of 32 bits that are all the same. */
  readonly isMask: boolean;
}

export function lanesOf(type: VectorType): Lanes | undefined {
  if (type.isScalable) throw new Unsupported(`'${type}' is scalable`);
  const { elementType, elementCount: count } = type;
  const width = widthOf(elementType);
  if (count > MAX_UNROLLED_ELEMENTS || width > 64) return undefined;
  const isMask = width === 1;
  return {
    count,
    bits: isMask ? 32 : 8 * bytesOfWidth(width),
    isFloat: nativeFloat(elementType) !== undefined,
    isMask,
  };
}

export const registerCount = ({ count, bits }: Pick<Lanes, "count" | "bits">): number =>
  Math.ceil((count * bits) / 128);

export const isInMemory = (type: Type): type is VectorType => type instanceof VectorType && !lanesOf(type);

const inSequence = (type: WasmType, bytes: number, count: number, from: number = 0): Field[] =>
  Array.from({ length: count }, (_, n) => ({ type, bytes, at: from + n * bytes }));

export class Layouts {
  readonly maxRank: number;
  readonly #fields = new Map<Type, readonly Field[]>();

  constructor(maxRank: number) {
    this.maxRank = maxRank;
  }

  /** One for each part. Those of a vector do not tell how it lies in memory. */
  fieldsOf(type: Type): readonly Field[] {
    const fields = this.#fields.get(type) ?? this.#describe(type);
    this.#fields.set(type, fields);
    return fields;
  }

  /** In memory. The elements of a vector have no gaps between them. */
  sizeOf(type: Type): number {
    const fields = this.fieldsOf(type);
    if (type instanceof VectorType) return type.elementCount * this.sizeOf(type.elementType);
    return fields.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  #describe(type: Type): Field[] {
    if (type instanceof FunctionType) return inSequence("i32", 4, 1);
    if (type instanceof BaseMemRefType) return this.#describeMemRef(type);
    if (type instanceof VectorType) {
      const lanes = lanesOf(type);
      return lanes ? inSequence("v128", 16, registerCount(lanes)) : inSequence("i32", 4, 1);
    }
    if (type instanceof ComplexType) {
      const [part, size] = [this.fieldsOf(type.elementType), this.sizeOf(type.elementType)];
      return [...part, ...part.map((field) => ({ ...field, at: field.at + size }))];
    }
    const width = widthOf(type);
    if (width > 64) return inSequence("i64", 8, 2);
    return inSequence(nativeFloat(type) ?? (width > 32 ? "i64" : "i32"), bytesOfWidth(width), 1);
  }

  #describeMemRef(type: BaseMemRefType): Field[] {
    const isRanked = type instanceof MemRefType;
    const extents = isRanked ? [...type.shape, ...stridedLayoutOf(type).strides] : [];
    const known = (n: number): Constant | undefined =>
      isRanked && extents[n] !== DYNAMIC ? constant("i64", extents[n]) : undefined;
    return [
      ...inSequence("i32", 4, 3),
      { type: "i32", at: DESCRIPTOR.rank, bytes: 4, known: isRanked ? constant("i32", type.rank) : undefined },
      ...inSequence("i64", 8, isRanked ? extents.length : 2 * this.maxRank, DESCRIPTOR.sizes).map((field, n) => ({
        ...field,
        known: known(n),
      })),
    ];
  }
}
