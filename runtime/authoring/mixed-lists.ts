// Lists whose entries are each a number or a value. An op stores one as a static list and a group of operands.
import { DYNAMIC, type IndexType, type Operation, Value } from "../base.js";
import { dimensionToBigInt } from "../core/types/dimensions.js";
import { integerConstantOf } from "../rewrite/index.js";
import { counted } from "../verifier/messages.js";

export type IndexValue = Value<IndexType>;

/** A size, stride or offset: a number if it is static, else the value that holds it. */
export type MixedIndex = number | bigint | IndexValue;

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

/** The entry as a type shows it. */
export const staticPart = (entry: MixedIndex): number => (entry instanceof Value ? DYNAMIC : Number(entry));

export const valuesIn = (entries: readonly MixedIndex[]): IndexValue[] =>
  entries.filter((entry) => entry instanceof Value);

export const staticList = (entries: readonly MixedIndex[]): bigint[] =>
  entries.map((entry) => (typeof entry === "bigint" ? entry : dimensionToBigInt(staticPart(entry))));

export const allAre = (entries: readonly MixedIndex[], wanted: bigint): boolean =>
  entries.every((entry) => constantOfEntry(entry) === wanted);

/** Puts numbers in the place of constant values, but none below `least`: no op or type could hold those. */
export const withConstants = (entries: readonly MixedIndex[], least: bigint = 0n): MixedIndex[] =>
  entries.map((entry) => {
    const constant = constantOfEntry(entry);
    // Types hold JavaScript numbers, so a larger one would be rounded.
    return constant !== undefined && constant >= least && Number.isSafeInteger(Number(constant)) ? constant : entry;
  });

/** For `withConstants`: a stride may be negative. */
export const LEAST_STRIDE: bigint = BigInt(Number.MIN_SAFE_INTEGER);

export const countValues = (entries: readonly MixedIndex[]): number => valuesIn(entries).length;

/** Throws unless the op has one operand for each marker in the static list. */
export function checkMixedList(
  op: Operation,
  noun: string,
  statics: readonly bigint[],
  values: readonly Value[],
): void {
  const count = statics.filter((entry) => entry === DYNAMIC_ENTRY).length;
  if (values.length === count) return;
  throw op.error(`has ${counted(count, `dynamic ${noun}`)}, but ${counted(values.length, "operand")} for that`);
}
