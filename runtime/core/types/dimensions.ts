import { InvalidIRError } from "./errors.js";

/** A size, stride or offset that is known only at run time, written `?`. `BigInt(DYNAMIC)` is MLIR's `kDynamic`. */
export const DYNAMIC: number = -(2 ** 63);

/** The rank and the first sizes of a shape. A rest element would make the compiler compare whole classes by their members. */
export type RankAndSizes<S extends number[]> = [S["length"], S[0]?, S[1]?, S[2]?, S[3]?, S[4]?, S[5]?];

/** A list of sizes. The second alternative lets the compiler find `S` in the `shape` of another type. */
export type ShapeInput<S extends readonly number[]> = S | (readonly number[] & S);

/** The largest 64-bit integer has no JavaScript number of its own, so the nearest one, 2^63, stands for it. */
const LARGEST = 2 ** 63;

/** The 64-bit integer that a size, stride or offset stands for. */
export function dimensionToBigInt(value: number): bigint {
  return value === LARGEST ? BigInt(value) - 1n : BigInt(value);
}

export function formatDimension(value: number): string {
  if (value === DYNAMIC) return "?";
  return String(Number.isSafeInteger(value) ? value : dimensionToBigInt(value));
}

/** Whether a number is `DYNAMIC` or another 64-bit integer. */
export function isInt64(value: number): boolean {
  return Number.isInteger(value) && value >= DYNAMIC && value <= LARGEST;
}

export function checkShape(shape: readonly number[], owner: string): void {
  for (const size of shape) {
    if (size !== DYNAMIC && !(isInt64(size) && size >= 0)) {
      throw new InvalidIRError(`${owner} sizes must be DYNAMIC or whole numbers from 0 to 2^63 - 1, but got ${size}`);
    }
  }
}
