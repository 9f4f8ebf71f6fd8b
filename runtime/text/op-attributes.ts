// How the entries of `{...}` and `<{...}>` reach an op that is being read.
import { type Attribute, DictionaryAttr } from "../core/attributes/index.js";
import { sizesAttr } from "../core/ir/groups.js";
import type { OpInfo } from "../core/ir/op-info.js";
import type { OperationState } from "../core/ir/operation-state.js";
import { excerpt } from "../core/syntax/index.js";
import { InvalidIRError } from "../core/types/index.js";
import { didYouMean } from "../../shared/suggest.js";

function slotOf(info: OpInfo, name: string): number | undefined {
  const slot = info.slotOf(name);
  if (slot !== undefined) return slot;
  // Older files spell these so.
  if (name === "operand_segment_sizes") return info.operands.segmentSlot;
  return name === "result_segment_sizes" ? info.results.segmentSlot : undefined;
}

/** A declared attribute may be given among the discardable ones; a native property may not. */
export function addAttributes(state: OperationState, entries: Iterable<readonly [string, Attribute]>): void {
  const { info } = state;
  for (const [name, value] of entries) {
    const slot = slotOf(info, name);
    if (slot === undefined || info.properties[slot].native) state.setDiscardableAttribute(name, value);
    else state.slots[slot] = value;
  }
}

/** A key that the op does not declare is an error, and so is a second value for one, since either would be lost. */
export function addProperties(state: OperationState, entries: Iterable<readonly [string, Attribute]>): void {
  const { info } = state;
  if (info.properties.length === 0) throw new InvalidIRError(`'${info.name}' op has no properties`);
  for (const [name, value] of entries) {
    const slot = slotOf(info, name);
    if (slot === undefined) {
      const declared = info.properties.map((property) => property.name);
      throw new InvalidIRError(`'${info.name}' op has no property '${excerpt(name)}'${didYouMean(name, declared)}`);
    }
    const earlier = state.slots[slot];
    if (earlier && earlier !== value)
      throw new InvalidIRError(`'${info.name}' op is given two values for '${name}': ${earlier} and ${value}`);
    state.slots[slot] = value;
  }
}

export function propertyEntries(info: OpInfo, properties: Attribute): DictionaryAttr["entries"] {
  if (properties instanceof DictionaryAttr) return properties.entries;
  throw new InvalidIRError(`'${info.name}' op needs a dictionary as its properties, but got ${properties}`);
}

/** Segment sizes that the text leaves out are all zero. */
export function addMissingSegmentSizes(state: OperationState): void {
  const { info, slots } = state;
  for (const { segmentSlot, groups } of [info.operands, info.results]) {
    if (segmentSlot !== undefined) slots[segmentSlot] ??= sizesAttr(groups.map(() => 0));
  }
}
