// How llvm ops take part in mem2reg.
import {
  type Builder,
  constantOf,
  type DataLayout,
  FloatType,
  IntegerAttr,
  isSignlessInteger,
  type MemorySlot,
  type Operation,
  type Type,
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
  AllocaOp,
  DbgDeclareOp,
  DbgValueOp,
  type GEPOp,
  type LlvmHooks,
  LoadOp,
  MemcpyInlineOp,
  MemcpyOp,
  MemmoveOp,
  MemsetInlineOp,
  MemsetOp,
  StoreOp,
  UndefOp,
} from "../../../generated/dialects/llvm.js";
import { isCompatibleType, isLoadableType } from "./compatibility.js";
import { unsignedConstant } from "./constants.js";
import { allocatedBytes, type Storage, storageOf, storedBytes } from "./layout.js";
import { fitsInSlot, readFrom, repeatByte, replacesWhole, writeInto } from "./slot-contents.js";

export type Fill = MemsetOp | MemsetInlineOp;
export type Copy = MemcpyOp | MemcpyInlineOp | MemmoveOp;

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

export const lengthOf = ({ len }: Fill | Copy): bigint | undefined =>
  len instanceof IntegerAttr ? len.unsignedValue : unsignedConstant(len, constantOf);

/** Whether the op touches all the bytes of the content, and perhaps the padding after them. */
function coversSlot(op: Fill | Copy, storage: Storage): boolean {
  const length = lengthOf(op);
  if (op.isVolatile || storage.isScalable) return false;
  return length === BigInt(storedBytes(storage)) || length === BigInt(allocatedBytes(storage));
}

const asCopy = (op: Operation): Copy | undefined =>
  op.tryAs(MemcpyOp) ?? op.tryAs(MemcpyInlineOp) ?? op.tryAs(MemmoveOp);

/** Whether a copy or a memset writes to the pointer. Only those can write padding: a store leaves it undefined. */
export const mayHaveWrittenPadding = (ptr: Value): boolean =>
  ptr.uses.some(({ owner }) => asCopy(owner)?.dst === ptr || owner.is(MemsetOp) || owner.is(MemsetInlineOp));

/** Whether the op copies out padding that was written: the content has no place for that. */
function readsWrittenPadding(op: Copy, { ptr }: MemorySlot, storage: Storage): boolean {
  const readsPadding = storage.hasGaps || 8n * (lengthOf(op) ?? 0n) > storage.bits;
  return op.src === ptr && readsPadding && mayHaveWrittenPadding(ptr);
}

/**
 * The alignment to state on the load or store that replaces a copy. One that states none promises that of its type,
 * which a copy does not.
 */
function alignmentOf(op: Copy, side: "src" | "dst", type: Type, layout: DataLayout): bigint | undefined {
  const wanted = BigInt(storageOf(type, layout)?.abi ?? 1);
  const declared = op.arg_attrs?.at(side === "dst" ? 0 : 1)?.get("llvm.align");
  const alloca = op[side].definingOp?.tryAs(AllocaOp);
  const allocated = alloca && (alloca.alignment || BigInt(storageOf(alloca.elem_type, layout)?.abi ?? 1));
  const promises = [declared instanceof IntegerAttr ? declared.value : 1n, allocated ?? 1n];
  const promised = promises[0] > promises[1] ? promises[0] : promises[1];
  return promised >= wanted ? undefined : promised;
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
    const storage = isWholeBytes && storageOf(type, layout);
    return !!storage && isOnlyAddressed(slot, uses, op.dst) && coversSlot(op, storage);
  },
  removeBlockingUses: () => "Delete",
};

const copyHooks: OverwritingAccessHooks<Copy> = {
  loadsFrom: (op, slot) => op.src === slot.ptr,
  storesTo: (op, slot) => op.dst === slot.ptr,
  overwrites: (op, slot) => op.dst === slot.ptr,
  getStored(op, { valueType: res }, builder, _content, layout) {
    return LoadOp.create(builder, { addr: op.src, res, alignment: alignmentOf(op, "src", res, layout) }).res;
  },
  canUsesBeRemoved(op, slot, uses, _newUses, layout) {
    if (!isOnlyAddressed(slot, uses, op.src) && !isOnlyAddressed(slot, uses, op.dst)) return false;
    const storage = isLoadableType(slot.valueType) ? storageOf(slot.valueType, layout) : undefined;
    return storage !== undefined && coversSlot(op, storage) && !readsWrittenPadding(op, slot, storage);
  },
  removeBlockingUses(op, slot, _uses, builder, value, layout) {
    if (op.src === slot.ptr) {
      StoreOp.create(builder, { value, addr: op.dst, alignment: alignmentOf(op, "dst", value.type, layout) });
    }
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
