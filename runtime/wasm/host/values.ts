// The forms that arguments and results have in JavaScript.

export type TypedArray =
  | Int8Array
  | Uint8Array
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | BigInt64Array
  | BigUint64Array
  | Float32Array
  | Float64Array;

/** Integers of more than 64 bits have no typed array. */
export type Elements = TypedArray | bigint[];

/** A tensor, memref or vector that a program gives. It is a copy, so it stays valid. */
export interface ShapedArray<Data = Elements> {
  readonly shape: readonly number[];
  /** In row-major order. A complex number takes two places. */
  readonly data: Data;
  /** As MLIR spells it, such as "f16" or "complex<f32>". */
  readonly elementType: string;
}

/** A tensor, memref or vector that a program is given. */
export interface ShapedInput<Data = TypedArray | readonly (number | bigint | boolean)[]> {
  readonly shape: readonly number[];
  readonly data: Data;
}

export type Complex = readonly [real: number, imaginary: number];

/** What a program gives. */
export type RunValue = boolean | number | bigint | Complex | ShapedArray;
/** What a program is given. */
export type RunInput = boolean | number | bigint | Complex | ShapedInput;

/**
 * Stands for a declared function. It is given `RunValue`s, and gives nothing, its one result, or an array of its
 * results. What it stores in the data of a memref reaches the program.
 */
export type HostFunction = (...args: never[]) => unknown;
