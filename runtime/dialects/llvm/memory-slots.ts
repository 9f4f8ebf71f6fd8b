// How llvm ops take part in mem2reg.
import {
  type Builder,
  constantOf,
  type DataLayout,
  FloatType,
  IntegerAttr,
  isSignlessInteger,
  type MemorySlot,
  type Value,
} from "ods-ts";
import {
  type AllocatorHooks,
  eraseAllocation,
  goesWithSlot,
  isOnlyAddressed,
  type OverwritingAccessHooks,
  type PointerUseHooks,
  storesNothing,
} from "ods-ts/authoring";
import {
  type AllocaOp,
  DbgDeclareOp,
  DbgValueOp,
  type GEPOp,
  type LlvmHooks,
  LoadOp,
  type MemcpyInlineOp,
  type MemcpyOp,
  type MemmoveOp,
  type MemsetInlineOp,
  type MemsetOp,
  StoreOp,
  UndefOp,
} from "../../../generated/dialects/llvm.js";
import { isCompatibleType, isLoadableType } from "./compatibility.js";
import { unsignedConstant } from "./constants.js";
import { fitsInSlot, readFrom, repeatByte, replacesWhole, writeInto } from "./slot-contents.js";

type Fill = MemsetOp | MemsetInlineOp;
type Copy = MemcpyOp | MemcpyInlineOp | MemmoveOp;

/** Tells the debugger that the declared variable now has `value`. */
function describeVariable(builder: Builder, { operation, varInfo, locationExpr }: DbgDeclareOp, value: Value): void {
  builder.location = operation.location;
  DbgValueOp.create(builder, { value, varInfo, locationExpr });
}

export const allocaSlotHooks: AllocatorHooks<AllocaOp> = {
  getPromotableSlots: ({ operation, res, elem_type }) =>
    operation.block?.isEntry ? [{ ptr: res, valueType: elem_type }] : [],
  getDefaultValue: (_op, slot, builder) => UndefOp.create(builder, { res: slot.valueType }).res,
  handleBlockArgument(op, _slot, argument, builder) {
    for (const { owner } of op.res.uses) {
      if (owner.is(DbgDeclareOp)) describeVariable(builder, owner.as(DbgDeclareOp), argument);
    }
  },
  handlePromotionComplete: eraseAllocation,
};

export const loadSlotHooks: OverwritingAccessHooks<LoadOp> = {
  loadsFrom: (op, slot) => op.addr === slot.ptr,
  storesTo: () => false,
  overwrites: () => false,
  getStored: storesNothing,
  canUsesBeRemoved: (op, slot, uses, _newUses, layout) =>
    !op.volatile_ && isOnlyAddressed(slot, uses, op.addr) && fitsInSlot(op.res.type, slot.valueType, layout),
  removeBlockingUses({ res }, _slot, _uses, builder, content, layout) {
    res.replaceAllUsesWith(readFrom(builder, content, res.type, layout));
    return "Delete";
  },
};

export const storeSlotHooks: OverwritingAccessHooks<StoreOp> = {
  loadsFrom: () => false,
  storesTo: (op, slot) => op.addr === slot.ptr,
  overwrites: (op, slot, layout) => replacesWhole(op.value.type, slot.valueType, layout),
  getStored: (op, _slot, builder, content, layout) => writeInto(builder, content, op.value, layout),
  canUsesBeRemoved: (op, slot, uses, _newUses, layout) =>
    !op.volatile_ && isOnlyAddressed(slot, uses, op.addr) && fitsInSlot(op.value.type, slot.valueType, layout),
  removeBlockingUses: () => "Delete",
};

function coversSlot({ len, isVolatile }: Fill | Copy, { valueType }: MemorySlot, layout: DataLayout): boolean {
  if (isVolatile || !layout.supports(valueType)) return false;
  const length = len instanceof IntegerAttr ? len.unsignedValue : unsignedConstant(len, constantOf);
  return length === BigInt(layout.size(valueType));
}

const fillHooks: OverwritingAccessHooks<Fill> = {
  loadsFrom: () => false,
  storesTo: (op, slot) => op.dst === slot.ptr,
  overwrites: (op, slot) => op.dst === slot.ptr,
  getStored: (op, slot, builder, _content, layout) => repeatByte(builder, op.val, slot.valueType, layout),
  canUsesBeRemoved(op, slot, uses, _newUses, layout) {
    const type = slot.valueType;
    const isNumber = isSignlessInteger(type) || (type instanceof FloatType && isCompatibleType(type));
    const isWholeBytes = isNumber && type.width > 0 && type.width % 8 === 0;
    return isWholeBytes && isOnlyAddressed(slot, uses, op.dst) && coversSlot(op, slot, layout);
  },
  removeBlockingUses: () => "Delete",
};

const copyHooks: OverwritingAccessHooks<Copy> = {
  loadsFrom: (op, slot) => op.src === slot.ptr,
  storesTo: (op, slot) => op.dst === slot.ptr,
  overwrites: (op, slot) => op.dst === slot.ptr,
  getStored: (op, slot, builder) => LoadOp.create(builder, { addr: op.src, res: slot.valueType }).res,
  canUsesBeRemoved: (op, slot, uses, _newUses, layout) =>
    (isOnlyAddressed(slot, uses, op.src) || isOnlyAddressed(slot, uses, op.dst)) &&
    isLoadableType(slot.valueType) &&
    coversSlot(op, slot, layout),
  removeBlockingUses(op, slot, _uses, builder, content) {
    if (op.src === slot.ptr) StoreOp.create(builder, { value: content, addr: op.dst });
    return "Delete";
  },
};

export const gepSlotHooks: PointerUseHooks<GEPOp> = {
  ...goesWithSlot,
  canUsesBeRemoved: (op, ...uses) =>
    op.rawConstantIndices.every((index) => index === 0) && goesWithSlot.canUsesBeRemoved(op, ...uses),
};

export const intrinsicSlotHooks: Pick<
  LlvmHooks,
  | "MemsetOp"
  | "MemsetInlineOp"
  | "MemcpyOp"
  | "MemcpyInlineOp"
  | "MemmoveOp"
  | "LifetimeStartOp"
  | "LifetimeEndOp"
  | "InvariantStartOp"
  | "InvariantEndOp"
  | "LaunderInvariantGroupOp"
  | "StripInvariantGroupOp"
  | "DbgDeclareOp"
  | "DbgValueOp"
> = {
  MemsetOp: fillHooks,
  MemsetInlineOp: fillHooks,
  MemcpyOp: copyHooks,
  MemcpyInlineOp: copyHooks,
  MemmoveOp: copyHooks,
  LifetimeStartOp: goesWithSlot,
  LifetimeEndOp: goesWithSlot,
  InvariantStartOp: goesWithSlot,
  InvariantEndOp: goesWithSlot,
  LaunderInvariantGroupOp: goesWithSlot,
  StripInvariantGroupOp: goesWithSlot,
  DbgDeclareOp: {
    ...goesWithSlot,
    requiresReplacedValues: () => true,
    visitReplacedValues(op, stores, builder) {
      for (const [store, value] of stores) {
        builder.setInsertionPointAfter(store);
        describeVariable(builder, op, value);
      }
    },
  },
  DbgValueOp: {
    canUsesBeRemoved: () => true,
    // The variable held the slot's address. It stays, with a value that is no longer known.
    removeBlockingUses(op, _uses, builder) {
      builder.setInsertionPoint(op.operation);
      op.value = UndefOp.create(builder, { res: op.value.type }).res;
      return "Keep";
    },
  },
};
