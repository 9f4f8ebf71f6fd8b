import { type Adaptor, DYNAMIC, FloatType, IndexType, isSignlessInteger } from "ods-ts";
import { dimensionToBigInt } from "ods-ts/authoring";
import * as llvm from "ods-ts/dialects/llvm";
import { type AllocaOp, type AllocOp, type DeallocOp, hasIdentityLayout } from "ods-ts/dialects/memref";
import { type HeapFunctions, isPointer, plainPointer } from "ods-ts/to-llvm";
import type { Address, Emitter, Int, Lowered } from "./emitter.js";
import { byteSizeOf, buildDescriptor, extentsOf, NEEDS_IDENTITY_LAYOUT } from "./extents.js";
import { fieldsOf } from "./stored-descriptor.js";

/** The least alignment that is asked of `aligned_alloc` unless the op gives one. */
const DEFAULT_ALIGNMENT = 16n;

/** Obtains `bytes` for the op, and gives the allocated and the aligned pointer. */
type Allocator = (emit: Emitter, heap: HeapFunctions, op: AllocOp, bytes: Int) => readonly [Address, Address];

function roundUp(emit: Emitter, value: Int, alignment: Int): Int {
  const bumped = emit.add(value, emit.subtract(alignment, emit.constant(1)));
  return emit.subtract(bumped, llvm.URemOp.create(emit.rewriter, { lhs: bumped, rhs: alignment }).res);
}

function allocate(emit: Emitter, op: AllocOp, name: string, ...args: Int[]): Address {
  const [memory] = emit.call(name, args, plainPointer);
  return emit.inAddressSpace(memory.as(isPointer), emit.pointerFor(op.memref.type));
}

/** Whether the op needs more than what `malloc` guarantees. */
function needsAligning({ alignment, memref }: AllocOp): boolean {
  if (alignment) return true;
  const { elementType } = memref.type;
  return !(isSignlessInteger(elementType) || elementType instanceof IndexType || elementType instanceof FloatType);
}

const alignmentOf = (emit: Emitter, { alignment, memref }: AllocOp): Int =>
  alignment ? emit.constant(alignment) : emit.byteSize(emit.typeFor(memref.type.elementType));

export const withMalloc: Allocator = (emit, heap, op, bytes) => {
  const alignment = needsAligning(op) ? alignmentOf(emit, op) : undefined;
  const allocated = allocate(emit, op, heap.malloc, alignment ? emit.add(bytes, alignment) : bytes);
  if (!alignment) return [allocated, allocated];
  const arg = roundUp(emit, emit.toInteger(allocated), alignment);
  return [allocated, llvm.IntToPtrOp.create(emit.rewriter, { arg, res: allocated.type }).res];
};

function naturalAlignment(bytes: bigint): bigint {
  let alignment = DEFAULT_ALIGNMENT;
  while (alignment < bytes) alignment *= 2n;
  return alignment;
}

export const withAlignedAlloc: Allocator = (emit, heap, op, bytes) => {
  const { shape, elementType } = op.memref.type;
  const element = BigInt(llvm.allocationSize(emit.typeFor(elementType), emit.types.dataLayout));
  const wanted = op.alignment || naturalAlignment(element);
  // C asks for a size that is a multiple of the alignment.
  const excess = shape.reduce(
    (rest, size) => (size === DYNAMIC ? rest : (rest * dimensionToBigInt(size)) % wanted),
    element % wanted,
  );
  const alignment = emit.constant(wanted);
  const memory = allocate(emit, op, heap.alignedAlloc, alignment, excess ? roundUp(emit, bytes, alignment) : bytes);
  return [memory, memory];
};

export const allocLowering =
  (heap: HeapFunctions, allocator: Allocator) =>
  (op: AllocOp, { dynamicSizes }: Adaptor<AllocOp>, emit: Emitter): Lowered => {
    const { type } = op.memref;
    if (!hasIdentityLayout(type)) return NEEDS_IDENTITY_LAYOUT;
    const extents = extentsOf(emit, type, dynamicSizes);
    return buildDescriptor(emit, type, extents, ...allocator(emit, heap, op, byteSizeOf(emit, type, extents)));
  };

export const deallocLowering =
  (heap: HeapFunctions) =>
  (op: DeallocOp, { memref }: Adaptor<DeallocOp>, emit: Emitter): Lowered => {
    const allocated = fieldsOf(emit, op.memref.type, memref).allocated();
    return emit.call(heap.free, [emit.inAddressSpace(allocated, plainPointer)]);
  };

export function lowerAlloca(op: AllocaOp, { dynamicSizes }: Adaptor<AllocaOp>, emit: Emitter): Lowered {
  const { type } = op.memref;
  if (!hasIdentityLayout(type)) return NEEDS_IDENTITY_LAYOUT;
  const extents = extentsOf(emit, type, dynamicSizes);
  const memory = llvm.AllocaOp.create(emit.rewriter, {
    arraySize: extents.elementCount,
    elem_type: emit.typeFor(type.elementType),
    alignment: op.alignment || undefined,
    res: emit.pointerFor(type),
  }).res;
  return buildDescriptor(emit, type, extents, memory, memory);
}
