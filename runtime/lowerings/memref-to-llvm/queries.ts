// The ops that read a descriptor, and not the memory behind it.
import { type Adaptor, DYNAMIC, MemRefType, type Value } from "ods-ts";
import { constantOfEntry } from "ods-ts/authoring";
import { GEPOp, splitGEPIndices } from "ods-ts/dialects/llvm";
import type { DimOp, ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp, RankOp } from "ods-ts/dialects/memref";
import { isInteger, OFFSET_FIELD, plainPointer, RankedDescriptor, rankedDescriptorType } from "ods-ts/to-llvm";
import type { Emitter, Int, Lowered } from "./emitter.js";
import { fieldsOf } from "./stored-descriptor.js";

export function lowerDim(op: DimOp, { source, index }: Adaptor<DimOp>, emit: Emitter): Lowered {
  const { type } = op.source;
  if (!(type instanceof MemRefType)) return unrankedSize(emit, op, source, index.as(isInteger));
  const dim = Number(constantOfEntry(op.index) ?? -1);
  if (dim >= 0 && dim < type.rank) {
    return type.shape[dim] === DYNAMIC ? emit.ranked(source).size(dim) : emit.constant(type.shape[dim]);
  }
  // Only memory can be indexed by a value.
  const one = emit.constant(1);
  const sizes = emit.ranked(source).sizes();
  return emit.load(emit.types.indexType, emit.addressIn(emit.spill(sizes, one), sizes.type, 0, index.as(isInteger)));
}

/** Whatever the rank, the sizes follow the offset. */
function unrankedSize(emit: Emitter, op: DimOp, source: Value, dim: Int): Int {
  const { indexType } = emit.types;
  const offset = GEPOp.create(emit.rewriter, {
    base: emit.unranked(source).ranked(),
    elem_type: rankedDescriptorType(plainPointer, indexType, 0),
    ...splitGEPIndices([0, OFFSET_FIELD]),
    // As in MLIR. The translation to LLVM IR takes the address space from the base.
    res: emit.pointerFor(op.source.type),
  }).res;
  return emit.load(indexType, emit.addressIn(offset, indexType, emit.add(emit.constant(1), dim)));
}

export function lowerRank(op: RankOp, { memref }: Adaptor<RankOp>, emit: Emitter): Lowered {
  const { type } = op.memref;
  return type instanceof MemRefType ? emit.constant(type.rank) : emit.unranked(memref).rank();
}

export function lowerAlignedPointer(
  op: ExtractAlignedPointerAsIndexOp,
  { source }: Adaptor<ExtractAlignedPointerAsIndexOp>,
  emit: Emitter,
): Lowered {
  return emit.toInteger(fieldsOf(emit, op.source.type, source).aligned());
}

export function lowerStridedMetadata(
  op: ExtractStridedMetadataOp,
  { source }: Adaptor<ExtractStridedMetadataOp>,
  emit: Emitter,
): Lowered {
  const descriptor = emit.ranked(source);
  const { type } = op.base_buffer;
  const [allocated, aligned] = [descriptor.allocated(), descriptor.aligned()];
  const { shape } = op.source.type;
  return [
    RankedDescriptor.ofStaticLayout(emit.rewriter, emit.typeFor(type), type, allocated, aligned).value,
    descriptor.offset(),
    ...shape.map((_, dim) => descriptor.size(dim)),
    ...shape.map((_, dim) => descriptor.stride(dim)),
  ];
}
