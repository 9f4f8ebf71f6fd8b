// Whether an op's operands, results, regions and successors divide into its declared groups.
import { DenseArrayAttr } from "../core/attributes/index.js";
import type { GroupLayout } from "../core/ir/groups.js";
import type { GroupSpec } from "../core/ir/op-spec.js";
import type { Operation } from "../core/ir/operation.js";
import { i32 } from "../core/types/index.js";
import { counted } from "./messages.js";

export function checkCounts(op: Operation): void {
  const { operands, results, regions, successors } = op.info;
  checkCount(op, operands, op.operandCount, "operand");
  checkCount(op, results, op.resultCount, "result");
  checkCount(op, regions, op.regions.length, "region");
  checkCount(op, successors, op.outgoingEdges.length, "successor");
}

/** The lists of each variadic of variadics. */
export function checkInnerSizes(op: Operation): void {
  const { operands } = op.info;
  operands.groups.forEach(({ key, innerSizes }, group) => {
    if (innerSizes === undefined) return;
    checkedSizes(op, innerSizes, operands.size(group, op.operandCount, op.slots), `'${key}' operand`);
  });
}

function checkCount(op: Operation, layout: GroupLayout<GroupSpec>, total: number, noun: string): void {
  const { groups, fixedCount, variableCount, segmentSlot } = layout;
  if (segmentSlot !== undefined) {
    const { length } = checkedSizes(op, segmentSlot, total, noun);
    if (length !== groups.length) {
      const { name } = op.info.properties[segmentSlot];
      throw op.error(`needs ${counted(groups.length, "size")} in '${name}', but has ${length}`);
    }
  } else if (total === fixedCount) {
    return;
  } else if (variableCount === 0 || total < fixedCount) {
    throw op.error(`needs ${variableCount > 0 ? "at least " : ""}${counted(fixedCount, noun)}, but has ${total}`);
  } else if ((total - fixedCount) % variableCount !== 0) {
    throw op.error(`cannot share ${counted(total - fixedCount, noun)} equally among ${variableCount} groups`);
  }
  for (let group = 0; group < groups.length; group++) {
    const { key, arity } = groups[group];
    const size = layout.size(group, total, op.slots);
    if (arity === "variadic" || size === 1 || (arity === "optional" && size === 0)) continue;
    throw op.error(`needs ${arity ? "at most" : "exactly"} one ${noun} for '${key}', but has ${size}`);
  }
}

/** The sizes in a slot, which must add up to `total`. */
function checkedSizes(op: Operation, slot: number, total: number, noun: string): readonly number[] {
  const { name } = op.info.properties[slot];
  const attribute = op.slots[slot];
  if (!(attribute instanceof DenseArrayAttr) || attribute.elementType !== i32) {
    throw op.error(`needs the attribute '${name}', as an array<i32>`);
  }
  let sum = 0;
  for (const size of attribute.numbers) {
    if (size < 0) throw op.error(`has a negative size in '${name}'`);
    sum += size;
  }
  if (sum !== total) throw op.error(`has ${counted(total, noun)}, but the sizes in '${name}' add up to ${sum}`);
  return attribute.numbers;
}
