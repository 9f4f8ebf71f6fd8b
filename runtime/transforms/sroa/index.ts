import { DataLayout, type Operation, type PassFactory } from "ods-ts";
import { builderAfter } from "ods-ts/authoring";
import { DestructurableAllocationOpInterface, PromotableOpInterface } from "ods-ts/interfaces";
import { SROA } from "../../../generated/passes/sroa.js";
import { planSplit } from "./plan.js";

type Allocator = DestructurableAllocationOpInterface;

/** Splits the first slot that can be split, and gives the allocators to try next. Undefined if there is none. */
function splitOneSlot(allocator: Allocator): Allocator[] | undefined {
  const { operation } = allocator;
  for (const slot of allocator.getDestructurableSlots()) {
    const layout = DataLayout.of(operation);
    const plan = slot.ptr.hasUses ? planSplit(slot, layout) : undefined;
    const next: Allocator[] = [];
    const subslots = plan && allocator.destructure(slot, plan.usedIndices, builderAfter(operation), next);
    if (!plan || !subslots) continue;

    const obsolete: Operation[] = [];
    for (const [op, uses] of [...plan.blockingUses].reverse()) {
      if (op.as(PromotableOpInterface).removeBlockingUses(uses, builderAfter(op)) === "Delete") obsolete.push(op);
    }
    for (const accessor of plan.accessors) {
      const op = accessor.operation;
      if (accessor.rewire(slot, subslots, builderAfter(op), layout) === "Delete") obsolete.push(op);
    }
    for (const op of obsolete) op.dropReferences();
    for (const op of obsolete) op.erase();
    if (slot.ptr.hasUses) throw slot.ptr.uses[0].owner.error("still uses a slot that it agreed to have split");
    const successor = allocator.handleDestructuringComplete(slot, builderAfter(operation));
    return successor ? [...next, successor] : next;
  }
  return undefined;
}

/** Gives each field of a slot a slot of its own, where every access stays within one field. */
export const sroa: PassFactory = /* @__PURE__ */ SROA.implement((scope, _options, run) => {
  let candidates = scope.findAll(DestructurableAllocationOpInterface).filter(({ operation }) => operation !== scope);
  let splits = 0;
  // Splitting one slot rewrites the copies between it and others, so those that were refused get another turn.
  for (let splitsBefore = -1; splits > splitsBefore;) {
    splitsBefore = splits;
    const refused: Allocator[] = [];
    for (const allocator of candidates) {
      if (!allocator.operation.block) continue;
      const next = splitOneSlot(allocator);
      if (!next) refused.push(allocator);
      else splits++;
      for (const added of next ?? []) candidates.push(added);
    }
    candidates = refused;
  }
  if (splits === 0) run.markUnchanged();
});
