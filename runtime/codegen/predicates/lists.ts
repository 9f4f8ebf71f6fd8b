import { AffineMap, IntegerSet, Location } from "../../core/attributes/index.js";
import type { Region } from "../../core/ir/region.js";
import type { Value } from "../../core/ir/value.js";
import { InvalidIRError } from "../../core/types/index.js";

/** Lists are equal item by item. A hook may give a number where there is a bigint. */
export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => equal(item, b[index]));
  if (typeof a === "number" && typeof b === "bigint") return Number.isInteger(a) && BigInt(a) === b;
  if (typeof a === "bigint" && typeof b === "number") return equal(b, a);
  if (a instanceof Location) return b instanceof Location && a.equals(b);
  return (a instanceof AffineMap || a instanceof IntegerSet) && String(a) === String(b);
}

export const contains = (items: readonly unknown[], wanted: unknown): boolean =>
  items.some((item) => equal(item, wanted));

export const allEqual = (items: readonly unknown[]): boolean => items.every((item) => equal(item, items[0]));

export const hasEqualNeighbours = (items: readonly unknown[]): boolean =>
  items.some((item, index) => index > 0 && equal(item, items[index - 1]));

export const isSorted = <Item>(items: readonly Item[]): boolean =>
  items.every((item, index) => index === 0 || items[index - 1] <= item);

export function at<Item>(items: readonly Item[], index: number): Item {
  if (!(index >= 0 && index < items.length))
    throw new InvalidIRError(`there is no item ${index} among ${items.length}`);
  return items[index];
}

export const last = <Item>(items: readonly Item[]): Item => at(items, items.length - 1);

export const takeFront = <Item>(items: readonly Item[], count: number): Item[] => items.slice(0, count);
export const dropFront = <Item>(items: readonly Item[], count: number): Item[] => items.slice(count);
export const takeBack = <Item>(items: readonly Item[], count: number): Item[] =>
  items.slice(Math.max(items.length - count, 0));
export const dropBack = <Item>(items: readonly Item[], count: number): Item[] =>
  items.slice(0, Math.max(items.length - count, 0));

/** The count may come from a type in the input, such as `tensor<1000000000xf32>`. */
const MAX_REPEATS = 2 ** 24;

export function repeat<Item>(item: Item, count: number): Item[] {
  if (!(count >= 0 && count <= MAX_REPEATS))
    throw new InvalidIRError(`expected a count from 0 to ${MAX_REPEATS}, but got ${count}`);
  return new Array<Item>(count).fill(item);
}

export const entryArguments = (region: Region): readonly Value[] => region.first?.arguments ?? [];
