// Sizes, strides and offsets as a type states them. Any number here may be `DYNAMIC`.
import { DYNAMIC, type Operation, type ShapedType } from "../base.js";
import { dimensionToBigInt } from "../core/types/dimensions.js";
import { counted } from "../verifier/messages.js";

const wrap = (exact: bigint): number => Number(BigInt.asIntN(64, exact));

/** The product, which wraps at 64 bits. A zero factor makes it static. */
export function multiplySizes(a: number, b: number): number {
  if (a === 0 || b === 0) return 0;
  if (a === DYNAMIC || b === DYNAMIC) return DYNAMIC;
  return Number.isSafeInteger(a * b) ? a * b : wrap(dimensionToBigInt(a) * dimensionToBigInt(b));
}

export function addSizes(a: number, b: number): number {
  if (a === DYNAMIC || b === DYNAMIC) return DYNAMIC;
  return Number.isSafeInteger(a + b) ? a + b : wrap(dimensionToBigInt(a) + dimensionToBigInt(b));
}

export const countDynamic = (sizes: readonly number[]): number => sizes.filter((size) => size === DYNAMIC).length;

/** Whether the number of elements tells all the sizes. It settles one unknown size, unless another size is 0. */
export const isSettledByCount = (shape: readonly number[]): boolean =>
  countDynamic(shape) <= (shape.includes(0) ? 0 : 1);

/** Whether the two could be the same at run time. */
export const mayEqual = (a: number, b: number): boolean => a === b || a === DYNAMIC || b === DYNAMIC;

export const mayAllEqual = (a: readonly number[], b: readonly number[]): boolean =>
  a.length === b.length && a.every((entry, dim) => mayEqual(entry, b[dim]));

/** Throws unless the op has one operand for each `?` in the shape. */
export function checkSizeCount(op: Operation, type: ShapedType, count: number): void {
  if (count === type.dynamicDimCount) return;
  throw op.error(`needs ${counted(type.dynamicDimCount, "dynamic size")} for '${type}', but has ${count}`);
}
