// The entries of a data layout whose keys are llvm types.
import { type Alignments, type Attribute, type DataLayout, InvalidIRError, type Type } from "ods-ts";
import { alignmentsFromBits, checkNestedAlignment, readEntryAlignments, readEntryNumbers } from "ods-ts/authoring";
import { LLVMPointerType, LLVMPPCFP128Type } from "../../../generated/dialects/llvm.js";
import { literalStruct } from "./structs.js";

export interface PointerLayout extends Alignments {
  readonly bits: number;
  /** The width in which offsets from the pointer are computed. */
  readonly indexBits: number;
}

const DEFAULT_POINTER: PointerLayout = { bits: 64, abi: 8, preferred: 8, indexBits: 64 };
const UNALIGNED: Alignments = { abi: 1, preferred: 1 };

/** The key whose alignments are the least that any struct has. */
export const anyStructKey = (): Type => literalStruct([]);

/** The key of an entry that is there if the pointers of an address space have no stable value as integers. */
export const nonIntegralKey = (addressSpace: number): string => `llvm.non_integral.${addressSpace}`;

function readPointerEntry(key: Type, value: Attribute): PointerLayout {
  const [bits, abi, preferred, indexBits = bits] = readEntryNumbers(key, value, 3, 4);
  if (bits === 0) throw new InvalidIRError(`'${key}' cannot have 0 bits`);
  return { ...alignmentsFromBits(key, abi, preferred), bits, indexBits };
}

const pointerEntry = (type: Type, layout: DataLayout): Attribute | undefined =>
  layout.entry(type) ?? layout.entry(LLVMPointerType.get({ addressSpace: 0 }));

/** The widths and alignments of a pointer. An address space that has no entry is like address space 0. */
export function pointerLayout(type: LLVMPointerType, layout: DataLayout): PointerLayout {
  const entry = pointerEntry(type, layout);
  return entry ? readPointerEntry(type, entry) : DEFAULT_POINTER;
}

export function aggregateAlignments(layout: DataLayout): Alignments {
  const entry = layout.entry(anyStructKey());
  return entry ? readEntryAlignments(anyStructKey(), entry) : UNALIGNED;
}

function verifyPointerEntry(key: LLVMPointerType, value: Attribute, enclosing: DataLayout): void {
  const inner = readPointerEntry(key, value);
  if (!enclosing.entry(key)) return;
  const outer = pointerLayout(key, enclosing);
  if (inner.bits !== outer.bits)
    throw new InvalidIRError(`'${key}' cannot have ${inner.bits} bits inside an op that gives it ${outer.bits}`);
  checkNestedAlignment(key, inner.abi, outer.abi);
}

export function verifyLayoutEntry(key: Type | string, value: Attribute, enclosing: DataLayout): void {
  if (typeof key === "string") return;
  if (key instanceof LLVMPointerType) return verifyPointerEntry(key, value, enclosing);
  if (key !== anyStructKey() && !(key instanceof LLVMPPCFP128Type)) {
    throw new InvalidIRError(`the type '${key}' cannot have an entry; '${anyStructKey()}' stands for all structs`);
  }
  const inner = readEntryAlignments(key, value);
  if (enclosing.entry(key)) checkNestedAlignment(key, inner.abi, enclosing.abiAlignment(key));
}
