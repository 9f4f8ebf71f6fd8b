// What the patterns of cf and scf share for reasoning about conditions.
import { i1, integerConstantOf, type Rewriter, type Use, type Value } from "ods-ts";
import { buildConstant } from "ods-ts/dialects/arith";

/** Undefined unless the value is a constant of one bit. */
export function truthOf(value: Value): boolean | undefined {
  const constant = value.type === i1 ? integerConstantOf(value) : undefined;
  return constant && constant.value !== 0n;
}

/** Puts a constant in the place of some uses of a condition. False if there are none. */
export function assumeTruth(rewriter: Rewriter, uses: readonly Use[], truth: boolean): boolean {
  if (uses.length === 0) return false;
  const constant = buildConstant(rewriter, i1, truth);
  for (const use of uses) rewriter.modifyOpInPlace(use.owner, () => use.set(constant));
  return true;
}
