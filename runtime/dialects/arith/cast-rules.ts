// Which pairs of types each cast accepts, beyond what its operand and result constraints say.
import { elementTypeOrSelf, index, RankedTensorType, type Type } from "ods-ts";
import { bitWidth } from "ods-ts/authoring";

interface CastRule {
  areCastCompatible(inputs: readonly Type[], outputs: readonly Type[]): boolean;
}

/** Looks at the first input alone: the second, where there is one, is a scale. */
function castRule(acceptsElements: (from: Type, to: Type) => boolean): CastRule {
  return {
    areCastCompatible: ([from], [to]) =>
      keepsEncoding(from, to) && acceptsElements(elementTypeOrSelf(from), elementTypeOrSelf(to)),
  };
}

function keepsEncoding(from: Type, to: Type): boolean {
  return !(from instanceof RankedTensorType && to instanceof RankedTensorType) || from.encoding === to.encoding;
}

/** NaN for `index`, which is neither wider nor narrower than any type, nor as wide. */
function fixedWidth(type: Type): number {
  return type === index ? NaN : bitWidth(type);
}

export const widens: CastRule = castRule((from, to) => fixedWidth(from) < fixedWidth(to));
export const narrows: CastRule = castRule((from, to) => fixedWidth(from) > fixedWidth(to));
export const keepsWidth: CastRule = castRule((from, to) => fixedWidth(from) === fixedWidth(to));
export const hasOneIndexSide: CastRule = castRule((from, to) => (from === index) !== (to === index));
export const takesAnyWidth: CastRule = castRule(() => true);
