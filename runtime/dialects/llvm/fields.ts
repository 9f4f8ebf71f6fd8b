// The fields of structs and small arrays, and where in memory they lie.
import { type Attribute, constantOf, type DataLayout, i32, IntegerAttr, type Type } from "ods-ts";
import { type GEPOp, LLVMArrayType, LLVMPointerType, LLVMStructType } from "../../../generated/dialects/llvm.js";
import { unsignedConstant } from "./constants.js";
import { gepIndices } from "./gep.js";
import { alignUp, allocatedBytes, storageOf } from "./layout.js";
import { isPackedStruct, structFields } from "./structs.js";

const MAX_SPLIT_ELEMENTS = 16n;

export interface Field {
  readonly index: Attribute;
  readonly type: Type;
  /** In bytes, as is the size, which includes the padding that the type always has. */
  readonly offset: number;
  readonly size: number;
}

export const fieldIndex = (position: number): Attribute => IntegerAttr.get(i32, position);

/** None for a scalar, a vector or a long array. */
export function fieldTypesOf(type: Type): readonly Type[] {
  if (type instanceof LLVMStructType) return structFields(type);
  if (!(type instanceof LLVMArrayType) || type.numElements > MAX_SPLIT_ELEMENTS) return [];
  return new Array<Type>(Number(type.numElements)).fill(type.elementType);
}

/** The bytes that memory for the type has. Undefined unless that is one exact number on every machine. */
export function fixedSizeOf(type: Type, layout: DataLayout): number | undefined {
  const storage = storageOf(type, layout);
  return storage && !storage.isScalable && Number.isSafeInteger(storage.bits) ? allocatedBytes(storage) : undefined;
}

const knownFields = new WeakMap<DataLayout, WeakMap<Type, readonly Field[]>>();

/** None if the type has no fixed size. */
export function fieldsOf(type: Type, layout: DataLayout): readonly Field[] {
  const known = knownFields.get(layout) ?? new WeakMap<Type, readonly Field[]>();
  const cached = known.get(type);
  if (cached || fixedSizeOf(type, layout) === undefined) return cached ?? [];
  const isPacked = type instanceof LLVMStructType && isPackedStruct(type);
  let end = 0;
  const fields = fieldTypesOf(type).map((field, position) => {
    const offset = alignUp(end, isPacked ? 1 : (storageOf(field, layout)?.abi ?? 1));
    const size = fixedSizeOf(field, layout) ?? 0;
    end = offset + size;
    return { index: fieldIndex(position), type: field, offset, size };
  });
  // An opaque struct may yet get fields.
  if (fields.length > 0) knownFields.set(layout, known.set(type, fields));
  return fields;
}

/** The field that holds a byte. Undefined for padding, and outside the type. */
export function fieldAt(type: Type, offset: number, layout: DataLayout): Field | undefined {
  const fields = fieldsOf(type, layout);
  let [low, high] = [0, fields.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fields[middle].offset + fields[middle].size <= offset) low = middle + 1;
    else high = middle;
  }
  const field = fields.at(low);
  return field && field.offset <= offset ? field : undefined;
}

/** How many bytes the op adds to a single pointer. Undefined unless all its indices are constants from zero up. */
export function constantOffsetOf(op: GEPOp, layout: DataLayout): number | undefined {
  if (!op.res.is(LLVMPointerType)) return undefined;
  let [type, offset] = [op.elem_type, 0];
  for (const [position, index] of gepIndices(op).entries()) {
    let count = typeof index === "number" ? index : -1;
    if (typeof index !== "number") {
      const bits = unsignedConstant(index, constantOf);
      const width = layout.sizeInBits(index.type);
      if (bits !== undefined) count = Number(BigInt.asIntN(width, bits));
    }
    if (count < 0) return undefined;
    if (position > 0 && type instanceof LLVMStructType) {
      const field = fieldsOf(type, layout).at(count);
      if (!field) return undefined;
      [type, offset] = [field.type, offset + field.offset];
      continue;
    }
    if (position > 0) {
      if (!(type instanceof LLVMArrayType)) return undefined;
      type = type.elementType;
    }
    const stride = fixedSizeOf(type, layout);
    if (stride === undefined) return undefined;
    offset += count * stride;
  }
  return Number.isSafeInteger(offset) ? offset : undefined;
}
