import { type Adaptor, type BaseMemRefType, MemRefType, type Value } from "ods-ts";
import { buildConstant, MemcpyOp, StackRestoreOp, StackSaveOp } from "ods-ts/dialects/llvm";
import { type CopyOp, hasIdentityLayout, stridedLayout } from "ods-ts/dialects/memref";
import { plainPointer, UnrankedDescriptor, unrankedDescriptorType } from "ods-ts/to-llvm";
import { spillRanked } from "./casts.js";
import type { Address, Emitter, Lowered } from "./emitter.js";

/** In MLIR's library of runner utilities. It follows any strides. */
const STRIDED_COPY = "memrefCopy";

/** Whether the type shows that the elements lie in row-major order with no gaps. */
export function isContiguous(type: BaseMemRefType): boolean {
  if (!(type instanceof MemRefType)) return false;
  if (hasIdentityLayout(type)) return true;
  const { shape } = type;
  if (!type.hasStaticShape || shape.includes(0)) return false;
  const { strides } = stridedLayout(type);
  let dim = type.rank - 1;
  for (let run = 1; dim >= 0 && strides[dim] === run; dim--) run *= shape[dim];
  return shape.slice(0, dim + 1).every((size) => size === 1);
}

export function lowerCopy(op: CopyOp, operands: Adaptor<CopyOp>, emit: Emitter): Lowered {
  if (isContiguous(op.source.type) && isContiguous(op.target.type)) copyBytes(emit, op, operands);
  else if (emit.types.indexType.width === 64) copyByStrides(emit, op, operands);
  else return `'${STRIDED_COPY}' reads the sizes and strides of a descriptor as 64-bit integers`;
  return [];
}

function copyBytes(emit: Emitter, op: CopyOp, { source, target }: Adaptor<CopyOp>): void {
  const element = emit.typeFor(op.source.type.elementType);
  const from = emit.ranked(source);
  let count = emit.constant(1);
  for (let dim = 0; dim < from.rank; dim++) count = emit.multiply(count, from.size(dim));
  const len = emit.multiply(count, emit.byteSize(element));
  const [src, dst] = [from, emit.ranked(target)].map((descriptor): Address =>
    emit.addressIn(descriptor.aligned(), element, descriptor.offset()),
  );
  MemcpyOp.create(emit.rewriter, { dst, src, len, isVolatile: false });
}

function asUnranked(emit: Emitter, type: BaseMemRefType, descriptor: Value): Value {
  if (!(type instanceof MemRefType)) return descriptor;
  const { indexType } = emit.types;
  const fields = [buildConstant(emit.rewriter, indexType, type.rank), spillRanked(emit, descriptor)];
  return UnrankedDescriptor.pack(emit.rewriter, unrankedDescriptorType(indexType), fields).value;
}

/** The descriptors go by address. Their stack space is released, so that a copy in a loop does not use up the stack. */
function copyByStrides(emit: Emitter, op: CopyOp, { source, target }: Adaptor<CopyOp>): void {
  const ptr = StackSaveOp.create(emit.rewriter, { res: plainPointer }).res;
  const descriptors = [asUnranked(emit, op.source.type, source), asUnranked(emit, op.target.type, target)];
  const one = emit.constant(1);
  const addresses = descriptors.map((descriptor) => emit.spill(descriptor, one));
  emit.call(STRIDED_COPY, [emit.byteSize(emit.typeFor(op.source.type.elementType)), ...addresses]);
  StackRestoreOp.create(emit.rewriter, { ptr });
}
