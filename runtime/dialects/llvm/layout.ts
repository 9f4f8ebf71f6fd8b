// Sizes and alignments of llvm types under the default data layout.
import { type DataLayout, InvalidIRError, type Type } from "ods-ts";
import type { LLVMArrayType, LLVMStructType } from "../../../generated/dialects/llvm.js";
import { isPackedStruct, isOpaqueStruct, structFields } from "./structs.js";

interface LayoutHooks<T extends Type> {
  getTypeSizeInBits(type: T, layout: DataLayout): number;
  getABIAlignment(type: T, layout: DataLayout): number;
  getPreferredAlignment(type: T, layout: DataLayout): number;
}

/** In bytes. */
interface StructLayout {
  readonly size: number;
  /** That of the most demanding field, whether or not the struct is packed. */
  readonly alignment: number;
}

const alignUp = (offset: number, alignment: number): number => Math.ceil(offset / alignment) * alignment;

/** For a type that is aligned to its own size. */
export const scalarLayout = (bytes: number): LayoutHooks<Type> => ({
  getTypeSizeInBits: () => 8 * bytes,
  getABIAlignment: () => bytes,
  getPreferredAlignment: () => bytes,
});

export const arrayLayout: LayoutHooks<LLVMArrayType> = {
  getTypeSizeInBits: ({ elementType, numElements }, layout) =>
    8 * Number(numElements) * alignUp(layout.size(elementType), layout.abiAlignment(elementType)),
  getABIAlignment: (type, layout) => layout.abiAlignment(type.elementType),
  getPreferredAlignment: (type, layout) => layout.preferredAlignment(type.elementType),
};

/** Structs share their fields' types, so measuring each anew would take time exponential in the nesting. */
const measured = new WeakMap<LLVMStructType, StructLayout | "measuring">();

function layoutOf(type: LLVMStructType, layout: DataLayout): StructLayout {
  const known = measured.get(type);
  if (known === "measuring") throw new InvalidIRError(`the type '${type}' contains itself, so it has no size`);
  if (known) return known;
  if (isOpaqueStruct(type)) return { size: 0, alignment: 1 };
  measured.set(type, "measuring");
  try {
    const result = measure(structFields(type), isPackedStruct(type), layout);
    measured.set(type, result);
    return result;
  } catch (error) {
    measured.delete(type);
    throw error;
  }
}

function measure(fields: readonly Type[], isPacked: boolean, layout: DataLayout): StructLayout {
  let end = 0;
  let alignment = 1;
  for (const field of fields) {
    const wanted = layout.abiAlignment(field);
    alignment = Math.max(alignment, wanted);
    end = alignUp(end, isPacked ? 1 : wanted) + layout.size(field);
  }
  return { size: alignUp(end, isPacked ? 1 : alignment), alignment };
}

export const structLayout: LayoutHooks<LLVMStructType> = {
  getTypeSizeInBits: (type, layout) => 8 * layoutOf(type, layout).size,
  getABIAlignment: (type, layout) => (isPackedStruct(type) ? 1 : layoutOf(type, layout).alignment),
  getPreferredAlignment: (type, layout) => layoutOf(type, layout).alignment,
};
