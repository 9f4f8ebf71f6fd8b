// Folds that compute with JavaScript's numbers, for functions whose last digit differs between libraries anyway.
import { type Attribute, elementTypeOrSelf, f32, f64, type Value } from "ods-ts";
import { floatFromNumber, floatToNumber } from "ods-ts/authoring";
import { floatFormatOf, foldElements } from "ods-ts/dialects/arith";
import type { BinaryOp, FoldHooks, UnaryOp } from "./fold-hooks.js";

function foldNumbers(
  { type }: Value,
  operands: readonly Value[],
  compute: (...numbers: number[]) => number,
): Attribute | undefined {
  const element = elementTypeOrSelf(type);
  if (element !== f32 && element !== f64) return undefined;
  const format = floatFormatOf(type);
  return foldElements(type, operands, (...bits) => {
    const result = compute(...bits.map((each) => floatToNumber(format, each)));
    // The sign and payload of a NaN are the target's to choose.
    return Number.isNaN(result) ? undefined : floatFromNumber(format, result);
  });
}

export const approximated = (compute: (x: number) => number): FoldHooks<UnaryOp> => ({
  fold: ({ operand, result }) => foldNumbers(result, [operand], compute),
});

export const approximatedPair = (compute: (x: number, y: number) => number): FoldHooks<BinaryOp> => ({
  fold: ({ lhs, rhs, result }) => foldNumbers(result, [lhs, rhs], compute),
});
