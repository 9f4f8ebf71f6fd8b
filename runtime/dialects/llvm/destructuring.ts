// How llvm ops take part in sroa. Pointers have no types, so each access is judged by its offset and size in bytes.
import {
  attachInterface,
  type Attachment,
  type Attribute,
  type Builder,
  DataLayout,
  i8,
  i64,
  IntegerAttr,
  type IntegerType,
  type MemorySlot,
  type OpClass,
  type OpView,
  type Type,
  type Value,
} from "ods-ts";
import type { HooksOf } from "ods-ts/authoring";
import {
  DestructurableAccessorOpInterface,
  DestructurableAllocationOpInterface,
  DestructurableTypeInterface,
  SafeMemorySlotAccessOpInterface,
} from "ods-ts/interfaces";
import {
  AllocaOp,
  ConstantOp,
  GEPOp,
  LLVMArrayType,
  LLVMPointerType,
  LLVMStructType,
  LoadOp,
  MemcpyInlineOp,
  MemcpyOp,
  MemmoveOp,
  MemsetInlineOp,
  MemsetOp,
  StoreOp,
} from "../../../generated/dialects/llvm.js";
import { buildConstant, buildGEP } from "./builders.js";
import { constantOffsetOf, type Field, fieldAt, fieldIndex, fieldsOf, fieldTypesOf, fixedSizeOf } from "./fields.js";
import { storageOf, storedBytes } from "./layout.js";
import { type Copy, type Fill, lengthOf, mayHaveWrittenPadding } from "./memory-slots.js";

type AccessorModel<Op> = HooksOf<DestructurableAccessorOpInterface & SafeMemorySlotAccessOpInterface, Op>;
type Subslots = ReadonlyMap<Attribute, MemorySlot>;

/** A copy out of a slot keeps every field alive, and nested arrays multiply their number. */
const MAX_COPIED_SCALARS = 1024;

const bytesAt = (ptr: Value, count: number): MemorySlot => ({
  ptr,
  valueType: LLVMArrayType.get({ elementType: i8, numElements: count }),
});

function pointerTo(field: Field | undefined, subslots: Subslots, user: OpView): Value<LLVMPointerType> {
  const subslot = field && subslots.get(field.index);
  if (!subslot) throw user.operation.error("has no slot for its field");
  return subslot.ptr.as(LLVMPointerType);
}

function advance(builder: Builder, base: Value<LLVMPointerType>, bytes: number): Value<LLVMPointerType> {
  if (bytes === 0) return base;
  return buildGEP(builder, base, i8, [bytes < 2 ** 28 ? bytes : buildConstant(builder, i64, bytes)]);
}

function typesByIndex(type: Type): Map<Attribute, Type> | undefined {
  const types = fieldTypesOf(type);
  return types.length > 0 ? new Map(types.map((field, position) => [fieldIndex(position), field])) : undefined;
}

const typeModel = {
  getSubelementIndexMap: typesByIndex,
  getTypeAtIndex: (type: Type, index: Attribute): Type | undefined => typesByIndex(type)?.get(index),
};

/** The alignment that the field had inside the whole, if its own type promises less. Accesses may count on it. */
function inheritedAlignment(op: AllocaOp, { type, offset }: Field, layout: DataLayout): bigint | undefined {
  let alignment = op.alignment || BigInt(storageOf(op.elem_type, layout)?.abi ?? 1);
  while (alignment > 1n && BigInt(offset) % alignment !== 0n) alignment /= 2n;
  return alignment > BigInt(storageOf(type, layout)?.abi ?? 1) ? alignment : undefined;
}

const allocaModel: HooksOf<DestructurableAllocationOpInterface, AllocaOp> = {
  getDestructurableSlots({ operation, res, elem_type: valueType, inalloca }) {
    const subelementTypes = inalloca ? undefined : typesByIndex(valueType);
    if (!subelementTypes || fixedSizeOf(valueType, DataLayout.of(operation)) === undefined) return [];
    return [{ ptr: res, valueType, subelementTypes }];
  },
  destructure(op, _slot, usedIndices, builder, newAllocators) {
    const layout = DataLayout.of(op.operation);
    const subslots = new Map<Attribute, MemorySlot>();
    for (const field of fieldsOf(op.elem_type, layout)) {
      if (!usedIndices.has(field.index)) continue;
      const { operation, res } = AllocaOp.create(builder, {
        arraySize: op.arraySize,
        elem_type: field.type,
        alignment: inheritedAlignment(op, field, layout),
        res: op.res.type,
      });
      newAllocators.push(operation.as(DestructurableAllocationOpInterface));
      subslots.set(field.index, { ptr: res, valueType: field.type });
    }
    return subslots;
  },
  handleDestructuringComplete: ({ operation }) => void operation.erase(),
};

/** Whether the access touches at most that many bytes from `ptr`, and does not store the pointer itself. */
function staysWithin(op: LoadOp | StoreOp, ptr: Value, size: number | undefined, layout: DataLayout): boolean {
  const value = op instanceof LoadOp ? op.res : op.value;
  const storage = storageOf(value.type, layout);
  if (op.addr !== ptr || value === ptr || !storage || storage.isScalable) return false;
  return size !== undefined && storedBytes(storage) <= size;
}

const accessModel: AccessorModel<LoadOp | StoreOp> = {
  ensureOnlySafeAccesses: (op, { ptr, valueType }, _derived, layout) =>
    staysWithin(op, ptr, fixedSizeOf(valueType, layout), layout),
  canRewire(op, { ptr, valueType }, usedIndices, _derived, layout) {
    const field = fieldAt(valueType, 0, layout);
    if (!field || op.volatile_ || !staysWithin(op, ptr, field.size, layout)) return false;
    usedIndices.add(field.index);
    return true;
  },
  rewire(op, { valueType }, subslots, _builder, layout) {
    op.addr = pointerTo(fieldAt(valueType, 0, layout), subslots, op);
    return "Keep";
  },
};

const gepModel: AccessorModel<GEPOp> = {
  ensureOnlySafeAccesses(op, { valueType }, derived, layout) {
    const [offset, size] = [constantOffsetOf(op, layout), fixedSizeOf(valueType, layout)];
    if (offset === undefined || size === undefined || offset >= size) return false;
    derived.push(bytesAt(op.res, size - offset));
    return true;
  },
  canRewire(op, { valueType }, usedIndices, derived, layout) {
    const offset = constantOffsetOf(op, layout);
    const field = offset === undefined ? undefined : fieldAt(valueType, offset, layout);
    if (offset === undefined || !field) return false;
    usedIndices.add(field.index);
    derived.push(bytesAt(op.res, field.offset + field.size - offset));
    return true;
  },
  rewire(op, { valueType }, subslots, builder, layout) {
    const offset = constantOffsetOf(op, layout) ?? 0;
    const field = fieldAt(valueType, offset, layout);
    op.res.replaceAllUsesWith(advance(builder, pointerTo(field, subslots, op), offset - (field?.offset ?? 0)));
    return "Delete";
  },
};

/** The bytes that the op touches, if that is a constant and they all lie in the slot. */
function lengthWithin(op: Fill | Copy, { valueType }: MemorySlot, layout: DataLayout): number | undefined {
  const [length, size] = [lengthOf(op), fixedSizeOf(valueType, layout)];
  return length !== undefined && size !== undefined && length <= size ? Number(length) : undefined;
}

/** The fields that the op touches, each with as many of its bytes as it does. */
function touchedFields(op: Fill | Copy, slot: MemorySlot, layout: DataLayout): Field[] {
  const length = lengthWithin(op, slot, layout) ?? 0;
  return fieldsOf(slot.valueType, layout)
    .map((field) => ({ ...field, size: Math.min(field.size, length - field.offset) }))
    .filter(({ size }) => size > 0);
}

/** Builds an op like `op` that touches `size` bytes. What `op` says of its pointers, such as alignment, is left out. */
function buildPart(builder: Builder, op: Fill | Copy, size: number, dst: Value, source: Value): void {
  const { len } = op;
  const length = len instanceof IntegerAttr ? IntegerAttr.wrap(len.type, BigInt(size)) : undefined;
  const counted = len instanceof IntegerAttr ? [] : [constantLike(builder, len, size)];
  const part = builder.clone(op.operation);
  part.setOperands([dst, source, ...counted]);
  if (length) part.setAttribute("len", length);
  for (const name of ["arg_attrs", "tbaa"]) part.setAttribute(name, undefined);
}

function constantLike(builder: Builder, { type }: Value<IntegerType>, number: number): Value {
  return ConstantOp.create(builder, { value: IntegerAttr.wrap(type, BigInt(number)), res: type }).res;
}

const isSafeBlockAccess = (op: Fill | Copy, slot: MemorySlot, _derived: MemorySlot[], layout: DataLayout): boolean =>
  lengthWithin(op, slot, layout) !== undefined;

/** A write alone makes no field used, since nothing could tell that it is left out. */
const fillModel: AccessorModel<Fill> = {
  ensureOnlySafeAccesses: isSafeBlockAccess,
  canRewire: (op, slot, _usedIndices, derived, layout) =>
    !op.isVolatile && isSafeBlockAccess(op, slot, derived, layout),
  rewire(op, slot, subslots, builder, layout) {
    for (const field of touchedFields(op, slot, layout)) {
      if (subslots.has(field.index)) buildPart(builder, op, field.size, pointerTo(field, subslots, op), op.val);
    }
    return "Delete";
  },
};

function hasFewScalars(root: Type): boolean {
  const pending = [root];
  let count = 0;
  for (let type = pending.pop(); type; type = pending.pop()) {
    const fields = fieldTypesOf(type);
    if (fields.length === 0 && ++count > MAX_COPIED_SCALARS) return false;
    for (const field of fields) pending.push(field);
  }
  return true;
}

/** The pointer from which GEPs lead to this one. Blocks that never run may hold a cycle of them. */
function baseOf(pointer: Value): Value {
  const chain = new Set([pointer]);
  for (const link of chain) chain.add((pointer = link.definingOp?.tryAs(GEPOp)?.base ?? link));
  return pointer;
}

const copyModel: AccessorModel<Copy> = {
  ensureOnlySafeAccesses: isSafeBlockAccess,
  canRewire(op, slot, usedIndices, _derived, layout) {
    const length = lengthWithin(op, slot, layout);
    // Within one slot, the copy of one field could overwrite the source of the next.
    if (op.isVolatile || baseOf(op.src) === baseOf(op.dst) || length === undefined) return false;
    if (op.dst === slot.ptr) return true;
    const fields = touchedFields(op, slot, layout);
    // The bytes between fields get no slot, so what was written to them could not be copied out.
    const readsPadding = fields.reduce((sum, { size }) => sum + size, 0) < length;
    if ((readsPadding && mayHaveWrittenPadding(slot.ptr)) || !hasFewScalars(slot.valueType)) return false;
    for (const { index } of fields) usedIndices.add(index);
    return true;
  },
  rewire(op, slot, subslots, builder, layout) {
    const copiesIn = op.dst === slot.ptr;
    for (const field of touchedFields(op, slot, layout)) {
      if (!subslots.has(field.index)) continue;
      const own = pointerTo(field, subslots, op);
      const other = advance(builder, copiesIn ? op.src : op.dst, field.offset);
      buildPart(builder, op, field.size, copiesIn ? own : other, copiesIn ? other : own);
    }
    return "Delete";
  },
};

function accessor<Op extends OpView>(opClass: OpClass<Op>, model: AccessorModel<NoInfer<Op>>): Attachment[] {
  const { ensureOnlySafeAccesses, canRewire, rewire } = model;
  return [
    attachInterface(SafeMemorySlotAccessOpInterface, opClass, { ensureOnlySafeAccesses }),
    attachInterface(DestructurableAccessorOpInterface, opClass, { canRewire, rewire }),
  ];
}

export const destructuringAttachments: readonly Attachment[] = [
  attachInterface(DestructurableTypeInterface, LLVMStructType, typeModel),
  attachInterface(DestructurableTypeInterface, LLVMArrayType, typeModel),
  attachInterface(DestructurableAllocationOpInterface, AllocaOp, allocaModel),
  ...accessor(LoadOp, accessModel),
  ...accessor(StoreOp, accessModel),
  ...accessor(GEPOp, gepModel),
  ...accessor(MemsetOp, fillModel),
  ...accessor(MemsetInlineOp, fillModel),
  ...accessor(MemcpyOp, copyModel),
  ...accessor(MemcpyInlineOp, copyModel),
  ...accessor(MemmoveOp, copyModel),
];
