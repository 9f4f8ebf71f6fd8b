// Decides whether a slot can be split. It changes nothing.
import type { Attribute, DataLayout, DestructurableMemorySlot, MemorySlot, Operation, Use } from "ods-ts";
import {
  DestructurableAccessorOpInterface,
  PromotableOpInterface,
  SafeMemorySlotAccessOpInterface,
} from "ods-ts/interfaces";

export interface SplitPlan {
  /** In the order of the slot's fields. */
  readonly usedIndices: ReadonlySet<Attribute>;
  /** The ops that will use fields in place of the slot. */
  readonly accessors: readonly DestructurableAccessorOpInterface[];
  /** The uses that have to go, such as those of lifetime markers, by their op. An op comes before its users. */
  readonly blockingUses: ReadonlyMap<Operation, ReadonlySet<Use>>;
}

/** The uses, of these slots and of the pointers derived from them, that might reach outside their slot. */
function findUnsafeUses(slots: MemorySlot[], layout: DataLayout): Use[] {
  const unsafe: Use[] = [];
  const checked = new Set<Use>();
  for (let slot = slots.pop(); slot; slot = slots.pop()) {
    for (const use of slot.ptr.uses) {
      if (checked.has(use)) continue;
      checked.add(use);
      const access = use.owner.tryAs(SafeMemorySlotAccessOpInterface);
      if (!access?.ensureOnlySafeAccesses(slot, slots, layout)) unsafe.push(use);
    }
  }
  return unsafe;
}

/** These uses and all that would have to go with them. Undefined if one cannot go. */
function planRemoval(uses: readonly Use[], layout: DataLayout): SplitPlan["blockingUses"] | undefined {
  const byOwner = new Map<Operation, Set<Use>>();
  const pending = new Set(uses);
  for (const use of pending) {
    const own = byOwner.get(use.owner) ?? new Set();
    byOwner.delete(use.owner);
    byOwner.set(use.owner, own.add(use));
    const further: Use[] = [];
    if (!use.owner.tryAs(PromotableOpInterface)?.canUsesBeRemoved(own, further, layout)) return undefined;
    for (const next of further) pending.add(next);
  }
  return byOwner;
}

export function planSplit(slot: DestructurableMemorySlot, layout: DataLayout): SplitPlan | undefined {
  const used = new Set<Attribute>();
  const derived: MemorySlot[] = [];
  const accessors = new Map<Operation, DestructurableAccessorOpInterface>();
  const refused: Use[] = [];
  for (const use of slot.ptr.uses) {
    if (accessors.has(use.owner)) continue;
    const accessor = use.owner.tryAs(DestructurableAccessorOpInterface);
    if (accessor?.canRewire(slot, used, derived, layout)) accessors.set(use.owner, accessor);
    else refused.push(use);
  }
  const blockingUses = planRemoval([...refused, ...findUnsafeUses(derived, layout)], layout);
  if (!blockingUses || [...blockingUses.keys()].some((op) => accessors.has(op))) return undefined;
  const usedIndices = new Set([...slot.subelementTypes.keys()].filter((index) => used.has(index)));
  return { usedIndices, accessors: [...accessors.values()], blockingUses };
}
