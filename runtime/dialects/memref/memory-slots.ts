// How memref ops take part in mem2reg.
import {
  type AccessHooks,
  type AllocatorHooks,
  eraseAllocation,
  isOnlyAddressed,
  type OverwritingAccessHooks,
  storesNothing,
} from "ods-ts/authoring";
import { PoisonOp } from "ods-ts/dialects/ub";
import type { AllocaOp, LoadOp, StoreOp } from "../../../generated/dialects/memref.js";

export const allocaSlotHooks: AllocatorHooks<AllocaOp> = {
  getPromotableSlots({ memref }) {
    if (memref.type.shape.some((size) => size !== 1)) return [];
    return [{ ptr: memref, valueType: memref.type.elementType }];
  },
  getDefaultValue: (_op, slot, builder) => PoisonOp.create(builder, { result: slot.valueType }).result,
  handleBlockArgument: () => undefined,
  handlePromotionComplete: eraseAllocation,
};

export const loadSlotHooks: AccessHooks<LoadOp> = {
  loadsFrom: (op, slot) => op.memref === slot.ptr,
  storesTo: () => false,
  getStored: storesNothing,
  canUsesBeRemoved: (op, slot, uses) => isOnlyAddressed(slot, uses, op.memref) && op.result.type === slot.valueType,
  removeBlockingUses(op, _slot, _uses, _builder, reachingDef) {
    op.result.replaceAllUsesWith(reachingDef);
    return "Delete";
  },
};

export const storeSlotHooks: OverwritingAccessHooks<StoreOp> = {
  loadsFrom: () => false,
  storesTo: (op, slot) => op.memref === slot.ptr,
  overwrites: () => true,
  getStored: (op) => op.value,
  canUsesBeRemoved: (op, slot, uses) => isOnlyAddressed(slot, uses, op.memref) && op.value.type === slot.valueType,
  removeBlockingUses: () => "Delete",
};
