import { type Attribute, IntegerAttr } from "../base.js";

/** The choice that a constant of one bit makes. Undefined for anything else, such as poison or no constant. */
export function chooseByCondition<Choice>(
  condition: Attribute | undefined,
  ifTrue: Choice,
  ifFalse: Choice,
): Choice | undefined {
  if (!(condition instanceof IntegerAttr)) return undefined;
  return condition.value & 1n ? ifTrue : ifFalse;
}
