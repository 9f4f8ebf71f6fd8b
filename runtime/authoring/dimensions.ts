// Lists with an entry for each dimension, and lists of the dimensions' numbers.
import { formatDimension } from "../core/types/dimensions.js";

/** The numbers from 0 to `count - 1`. */
export const range = (count: number): number[] => Array.from({ length: count }, (_, n) => n);

/** Whether `dims` has each of the `rank` dimensions once. */
export const isPermutation = (dims: readonly number[], rank: number): boolean =>
  dims.length === rank && dims.toSorted((a, b) => a - b).every((dim, position) => dim === position);

/** The entries of all dimensions but `dims`. */
export const withoutDims = <Item>(items: readonly Item[], dims: readonly number[]): Item[] =>
  items.filter((_, dim) => !dims.includes(dim));

/** For messages, as in `[2, ?, 4]`. */
export const formatShape = (shape: readonly number[]): string => `[${shape.map(formatDimension).join(", ")}]`;
