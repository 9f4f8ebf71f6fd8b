// What several dialects' hooks for mem2reg have in common.
import type {
  PromotableAllocationOpInterface,
  PromotableMemOpInterface,
  PromotableOpInterface,
  PromotableRegionOpInterface,
} from "../../generated/interfaces/MemorySlotInterfaces.js";
import type { MemorySlot, OpView, Use, Value } from "../base.js";

/** The methods of an interface as hooks of `Op`, less those that keep their default. */
export type HooksOf<Interface, Op, Defaulted extends keyof Interface = never> = {
  [Name in Exclude<keyof Interface, keyof OpView | Defaulted>]: Interface[Name] extends (
    ...args: infer Args
  ) => infer Result
    ? (op: Op, ...args: Args) => Result
    : never;
};

export type AllocatorHooks<Op> = HooksOf<PromotableAllocationOpInterface, Op>;
export type AccessHooks<Op> = HooksOf<PromotableMemOpInterface, Op, "overwrites" | "ownsEmbeddedBlockingUses">;
/** For an op that also declares `overwrites`. */
export type OverwritingAccessHooks<Op> = HooksOf<PromotableMemOpInterface, Op, "ownsEmbeddedBlockingUses">;
export type PointerUseHooks<Op> = HooksOf<PromotableOpInterface, Op, "requiresReplacedValues" | "visitReplacedValues">;
export type RegionHooks<Op> = HooksOf<PromotableRegionOpInterface, Op>;

export function eraseIfUnused(value: Value | undefined): void {
  if (value && !value.hasUses) value.definingOp?.erase();
}

/** `handlePromotionComplete` for an op that allocates one slot. */
export function eraseAllocation(op: OpView, _slot: MemorySlot, defaultValue: Value | undefined): undefined {
  eraseIfUnused(defaultValue);
  op.operation.erase();
}

/** Whether an access's only blocking use is its `address`, and that is the slot's own pointer. */
export function isOnlyAddressed(slot: MemorySlot, blockingUses: ReadonlySet<Use>, address: Value): boolean {
  const [use] = blockingUses;
  return blockingUses.size === 1 && use.value === slot.ptr && address === slot.ptr;
}

/** `getStored` for an op whose `storesTo` is never true. */
export function storesNothing({ operation }: OpView): never {
  throw operation.error("stores nothing");
}

/** PromotableOpInterface for a view or a marker: it goes with the slot, provided that all its users do. */
export const goesWithSlot: PointerUseHooks<OpView> = {
  canUsesBeRemoved({ operation }, _blockingUses, newBlockingUses) {
    for (const result of operation.results) for (const use of result.uses) newBlockingUses.push(use);
    return true;
  },
  removeBlockingUses: () => "Delete",
};
