// Where the elements of a memref are.
import { type Builder, DYNAMIC, InvalidIRError, type MemRefType, type Type, type Value } from "ods-ts";
import { AddOp, buildGEP, type LLVMPointerType, MulOp } from "ods-ts/dialects/llvm";
import { hasIdentityLayout, stridedLayout } from "ods-ts/dialects/memref";
import { RankedDescriptor } from "./descriptors.js";
import type { LLVMTypeConverter } from "./type-converter.js";
import { indexConstant, type Integer, isInteger } from "./values.js";

/** Where an address is built, and with which types. */
export interface AddressBuilder {
  readonly rewriter: Builder;
  readonly types: LLVMTypeConverter;
}

function elementTypeOf({ types }: AddressBuilder, { elementType }: MemRefType): Type {
  const converted = types.convert(elementType);
  if (!converted) throw new InvalidIRError(`the type '${elementType}' has no counterpart in LLVM`);
  return converted;
}

/** The converted operands that name one element. */
export interface MemRefElement {
  readonly memref: Value;
  readonly indices: readonly Value[];
}

/** The flags that tell LLVM that an address computation does not wrap. */
interface NoWrapFlags {
  readonly arithmetic: readonly ("nsw" | "nuw")[];
  readonly address: Parameters<typeof buildGEP>[4];
}

const IN_BOUNDS: NoWrapFlags = { arithmetic: ["nsw", "nuw"], address: ["inbounds", "nuw"] };
/** A step backwards wraps when it is taken as unsigned. */
const IN_BOUNDS_BACKWARDS: NoWrapFlags = { arithmetic: ["nsw"], address: ["inbounds"] };

/** The address of the element whose indices are all 0. */
export function firstElementAddress(
  emit: AddressBuilder,
  type: MemRefType,
  descriptor: RankedDescriptor,
  offset: number = stridedLayout(type).offset,
): Value<LLVMPointerType> {
  const aligned = descriptor.aligned();
  if (offset === 0) return aligned;
  const distance =
    offset === DYNAMIC ? descriptor.offset() : indexConstant(emit.rewriter, emit.types.indexType, offset);
  return buildGEP(emit.rewriter, aligned, elementTypeOf(emit, type), [distance]);
}

/** `DYNAMIC` is negative too. Only in the identity layout is such a stride sure to be a product of sizes. */
const mayGoBackwards = (type: MemRefType, strides: readonly number[]): boolean =>
  strides.some((stride) => stride < 0) && !hasIdentityLayout(type);

/** As in MLIR, only a load or a store tells LLVM that its indices are in bounds. */
export function elementAddress(
  emit: AddressBuilder,
  type: MemRefType,
  element: MemRefElement,
  bounds?: "in bounds",
): Value<LLVMPointerType> {
  const { rewriter } = emit;
  const { strides, offset } = stridedLayout(type);
  const flags = bounds && (mayGoBackwards(type, strides) ? IN_BOUNDS_BACKWARDS : IN_BOUNDS);
  const overflowFlags = flags?.arithmetic;
  const descriptor = new RankedDescriptor(rewriter, element.memref);
  const first = firstElementAddress(emit, type, descriptor, offset);
  let distance: Value<Integer> | undefined;
  for (let dim = 0; dim < strides.length; dim++) {
    let step = element.indices[dim].as(isInteger);
    if (strides[dim] !== 1) {
      const rhs =
        strides[dim] === DYNAMIC ? descriptor.stride(dim) : indexConstant(rewriter, emit.types.indexType, strides[dim]);
      step = MulOp.create(rewriter, { lhs: step, rhs, overflowFlags }).res;
    }
    distance = distance ? AddOp.create(rewriter, { lhs: distance, rhs: step, overflowFlags }).res : step;
  }
  return distance ? buildGEP(rewriter, first, elementTypeOf(emit, type), [distance], flags?.address) : first;
}
