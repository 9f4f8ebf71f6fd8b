import { type Adaptor, i64, MemRefType, type Value } from "ods-ts";
import { MemcpyOp } from "ods-ts/dialects/llvm";
import type { CastOp, MemorySpaceCastOp } from "ods-ts/dialects/memref";
import { indexConstant, isPointer, RankedDescriptor, UnrankedDescriptor } from "ods-ts/to-llvm";
import type { Address, Emitter, Lowered } from "./emitter.js";
import { newUnranked, StoredDescriptor } from "./stored-descriptor.js";

/** Copies a ranked descriptor to the stack, for an unranked one to point at. */
export const spillRanked = (emit: Emitter, descriptor: Value): Address =>
  emit.spill(descriptor, indexConstant(emit.rewriter, i64, 1));

export function lowerCast(op: CastOp, { source }: Adaptor<CastOp>, emit: Emitter): Lowered {
  const [from, type] = [op.source.type, emit.typeFor(op.dest.type)];
  if (source.type === type) return source;
  if (!(from instanceof MemRefType)) return emit.load(type, emit.unranked(source).ranked());
  const ranked = spillRanked(emit, source);
  return UnrankedDescriptor.pack(emit.rewriter, type, [emit.constant(from.rank), ranked]).value;
}

export function lowerMemorySpaceCast(
  op: MemorySpaceCastOp,
  { source }: Adaptor<MemorySpaceCastOp>,
  emit: Emitter,
): Lowered {
  const { type } = op.dest;
  const moved = (pointer: Value): Address => emit.inAddressSpace(pointer.as(isPointer), emit.pointerFor(type));
  if (type instanceof MemRefType) {
    const [allocated, aligned, ...integers] = emit.ranked(source).unpack();
    return RankedDescriptor.pack(emit.rewriter, emit.typeFor(type), [moved(allocated), moved(aligned), ...integers])
      .value;
  }

  const unranked = emit.unranked(source);
  const rank = unranked.rank();
  const from = new StoredDescriptor(emit, unranked.ranked(), op.source.type);
  const { descriptor, stored, storedBytes } = newUnranked(emit, type, rank);
  const [allocated, aligned] = [from.allocated(), from.aligned()];
  stored.setPointers(moved(allocated), moved(aligned));
  const [src, dst] = [from.offsetAddress(), stored.offsetAddress()];
  const len = emit.subtract(storedBytes, emit.constant(emit.types.descriptorPointerBytes(type)));
  MemcpyOp.create(emit.rewriter, { dst, src, len, isVolatile: false });
  return descriptor;
}
