// Lists whose entries are each a number or a value. An op stores one as a static list and a group of operands.
import { DYNAMIC, Value } from "../base.js";
import { integerConstantOf } from "../rewrite/index.js";

/** In a static list of 64-bit integers, it holds the place of the next operand. */
export const DYNAMIC_ENTRY: bigint = BigInt(DYNAMIC);

/** Puts the next value in the place of each `marker`. */
export function mergeMixedList<Static, Dynamic>(
  statics: readonly Static[],
  values: readonly Dynamic[],
  marker: Static,
): (Static | Dynamic)[] {
  let next = 0;
  return statics.map((entry) => (entry === marker ? values[next++] : entry));
}

/** The entry's number, if it is one or is a constant value. */
export const constantOfEntry = (entry: number | bigint | Value): bigint | undefined =>
  entry instanceof Value ? integerConstantOf(entry)?.value : BigInt(entry);
