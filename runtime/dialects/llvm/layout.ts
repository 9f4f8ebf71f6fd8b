// How LLVM lays values out in memory. It differs from the builtin rules in that a vector's elements are packed, and in
// that each field of a struct is padded to its own alignment.
import { type Alignments, type DataLayout, FloatType, InvalidIRError, type Type, VectorType } from "ods-ts";
import { readEntryAlignments } from "ods-ts/authoring";
import { LLVMArrayType, type LLVMPointerType, LLVMStructType } from "../../../generated/dialects/llvm.js";
import { aggregateAlignments, pointerLayout } from "./layout-entries.js";
import { isOpaqueStruct, isPackedStruct, structFields } from "./structs.js";

interface LayoutHooks<T extends Type> {
  getTypeSizeInBits(type: T, layout: DataLayout): number;
  getABIAlignment(type: T, layout: DataLayout): number;
  getPreferredAlignment(type: T, layout: DataLayout): number;
}

export interface Storage extends Alignments {
  /** The bits of a scalar or a vector, or those from the start of an aggregate to its end. */
  readonly bits: number;
  /** Whether some of those bits belong to no field or element. */
  readonly hasGaps: boolean;
  /** Whether a scalable vector makes it larger than `bits` on some machines. */
  readonly isScalable: boolean;
}

const f128 = /* @__PURE__ */ FloatType.get("f128");

export const alignUp = (offset: number, alignment: number): number => Math.ceil(offset / alignment) * alignment;

/** The bytes that a store writes. */
export const storedBytes = ({ bits }: Storage): number => Math.ceil(bits / 8);

/** The bytes from one element of an array to the next. */
export const allocatedBytes = (storage: Storage): number => alignUp(storedBytes(storage), storage.abi);

const fillsAllocation = (storage: Storage): boolean => !storage.hasGaps && storage.bits === 8 * allocatedBytes(storage);

/** Structs share their fields' types, so measuring each anew would take time exponential in the nesting. */
const measuredStructs = new WeakMap<DataLayout, WeakMap<LLVMStructType, Storage | "measuring">>();

/** Undefined for a type that has no size, or that holds such a type. */
export function storageOf(type: Type, layout: DataLayout): Storage | undefined {
  if (type instanceof LLVMStructType) return cachedStructStorage(type, layout);
  if (type instanceof LLVMArrayType) return arrayStorage(type, layout);
  if (!layout.supports(type)) return undefined;
  if (type instanceof VectorType) return vectorStorage(type, layout);
  const [abi, preferred] = [layout.abiAlignment(type), layout.preferredAlignment(type)];
  return { bits: layout.sizeInBits(type), abi, preferred, hasGaps: false, isScalable: false };
}

function vectorStorage({ elementCount, elementType, isScalable }: VectorType, layout: DataLayout): Storage {
  const bits = elementCount * layout.sizeInBits(elementType);
  const natural = 2 ** Math.ceil(Math.log2(Math.max(1, bits / 8)));
  const alignments = layout.statedVectorAlignments(bits) ?? { abi: natural, preferred: natural };
  return { ...alignments, bits, hasGaps: false, isScalable };
}

function arrayStorage({ elementType, numElements }: LLVMArrayType, layout: DataLayout): Storage | undefined {
  const element = storageOf(elementType, layout);
  if (!element) return undefined;
  return { ...element, bits: 8 * Number(numElements) * allocatedBytes(element), hasGaps: !fillsAllocation(element) };
}

function cachedStructStorage(type: LLVMStructType, layout: DataLayout): Storage | undefined {
  const measured = measuredStructs.get(layout) ?? new WeakMap<LLVMStructType, Storage | "measuring">();
  measuredStructs.set(layout, measured);
  const cached = measured.get(type);
  if (cached === "measuring") throw new InvalidIRError(`the type '${type}' contains itself, so it has no size`);
  if (cached) return cached;
  measured.set(type, "measuring");
  let storage: Storage | undefined;
  try {
    storage = structStorage(type, layout);
  } finally {
    // An opaque struct may yet get fields.
    if (storage && !isOpaqueStruct(type)) measured.set(type, storage);
    else measured.delete(type);
  }
  return storage;
}

function structStorage(type: LLVMStructType, layout: DataLayout): Storage | undefined {
  const isPacked = isPackedStruct(type);
  let [end, filled, strictest, isScalable] = [0, 0, 1, false];
  for (const field of structFields(type)) {
    const storage = storageOf(field, layout);
    if (!storage) return undefined;
    strictest = Math.max(strictest, storage.abi);
    end = alignUp(end, isPacked ? 1 : storage.abi) + allocatedBytes(storage);
    if (fillsAllocation(storage)) filled += allocatedBytes(storage);
    isScalable ||= storage.isScalable;
  }
  const size = isPacked ? end : alignUp(end, strictest);
  const least = aggregateAlignments(layout);
  const abi = isPacked ? 1 : Math.max(strictest, least.abi);
  return { bits: 8 * size, abi, preferred: Math.max(strictest, least.preferred), hasGaps: filled < size, isScalable };
}

function requireStorage(type: Type, layout: DataLayout): Storage {
  const storage = storageOf(type, layout);
  if (!storage) throw new InvalidIRError(`the type '${type}' holds one that has no size or alignment`);
  return storage;
}

/** The bytes from one value of the type to the next in an array, which is the step of `llvm.getelementptr`. */
export const allocationSize = (type: Type, layout: DataLayout): number => allocatedBytes(requireStorage(type, layout));

export const aggregateLayoutHooks: LayoutHooks<LLVMArrayType | LLVMStructType> = {
  getTypeSizeInBits: (type, layout) => requireStorage(type, layout).bits,
  getABIAlignment: (type, layout) => requireStorage(type, layout).abi,
  getPreferredAlignment: (type, layout) => requireStorage(type, layout).preferred,
};

export const pointerLayoutHooks: LayoutHooks<LLVMPointerType> = {
  getTypeSizeInBits: (type, layout) => pointerLayout(type, layout).bits,
  getABIAlignment: (type, layout) => pointerLayout(type, layout).abi,
  getPreferredAlignment: (type, layout) => pointerLayout(type, layout).preferred,
};

/** LLVM aligns floats by their width alone, so without an entry of its own this one is like `f128`. */
function doubleDoubleAlignments(type: Type, layout: DataLayout): Alignments {
  const entry = layout.entry(type);
  if (entry) return readEntryAlignments(type, entry);
  return { abi: layout.abiAlignment(f128), preferred: layout.preferredAlignment(f128) };
}

export const doubleDoubleLayoutHooks: LayoutHooks<Type> = {
  getTypeSizeInBits: () => f128.width,
  getABIAlignment: (type, layout) => doubleDoubleAlignments(type, layout).abi,
  getPreferredAlignment: (type, layout) => doubleDoubleAlignments(type, layout).preferred,
};
