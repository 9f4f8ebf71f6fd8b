// The ops that describe the same memory anew.
import { type Adaptor, type BaseMemRefType, DYNAMIC, i8, type MemRefType, type Value } from "ods-ts";
import { type ReinterpretCastOp, stridedLayout, type TransposeOp, type ViewOp } from "ods-ts/dialects/memref";
import { isInteger, type RankedDescriptor } from "ods-ts/to-llvm";
import type { Emitter, Int, Lowered } from "./emitter.js";
import { fieldsOf } from "./stored-descriptor.js";

/** A descriptor for `type` that so far holds only the pointers of `source`, a converted `from`. */
export function descriptorWithPointersOf(
  emit: Emitter,
  type: MemRefType,
  from: BaseMemRefType,
  source: Value,
): RankedDescriptor {
  const descriptor = emit.emptyRanked(type);
  const fields = fieldsOf(emit, from, source);
  const [allocated, aligned] = [fields.allocated(), fields.aligned()];
  return descriptor.setAllocated(allocated).setAligned(aligned);
}

/** Gives the next of `dynamics` for `DYNAMIC`, and a constant for any other number. */
function mixedListReader(emit: Emitter, dynamics: readonly Value[]): (entry: number | bigint) => Int {
  let next = 0;
  return (entry) =>
    entry === DYNAMIC || entry === BigInt(DYNAMIC) ? dynamics[next++].as(isInteger) : emit.constant(entry);
}

export function lowerReinterpretCast(
  op: ReinterpretCastOp,
  { source, offsets, sizes, strides }: Adaptor<ReinterpretCastOp>,
  emit: Emitter,
): Lowered {
  const [offset, size, stride] = [offsets, sizes, strides].map((dynamics) => mixedListReader(emit, dynamics));
  const { static_offsets, static_sizes, static_strides } = op;
  const descriptor = descriptorWithPointersOf(emit, op.result.type, op.source.type, source).setOffset(
    offset(static_offsets[0]),
  );
  static_sizes.forEach((entry, dim) =>
    descriptor.setSize(dim, size(entry)).setStride(dim, stride(static_strides[dim])),
  );
  return descriptor.value;
}

/** The shift goes into the aligned pointer, since an offset would count elements of the new type. */
export function lowerView(op: ViewOp, { source, byte_shift, sizes }: Adaptor<ViewOp>, emit: Emitter): Lowered {
  const { type } = op.result;
  const { strides } = stridedLayout(type);
  const from = emit.ranked(source);
  const descriptor = emit.emptyRanked(type).setAllocated(from.allocated());
  descriptor.setAligned(emit.addressIn(from.aligned(), i8, byte_shift.as(isInteger))).setOffset(0);

  const sizeFor = mixedListReader(emit, sizes.toReversed());
  let inner: readonly [stride: Int, size: Int] | undefined;
  for (let dim = type.rank - 1; dim >= 0; dim--) {
    const size = sizeFor(type.shape[dim]);
    descriptor.setSize(dim, size);
    const stride = inner && strides[dim] === DYNAMIC ? emit.multiply(...inner) : emit.constant(strides[dim]);
    descriptor.setStride(dim, stride);
    inner = [stride, size];
  }
  return descriptor.value;
}

export function lowerTranspose(op: TransposeOp, operands: Adaptor<TransposeOp>, emit: Emitter): Lowered {
  if (op.permutation.isIdentity) return operands.in;
  const from = emit.ranked(operands.in);
  const descriptor = emit.emptyRanked(op.result.type);
  descriptor.setAllocated(from.allocated()).setAligned(from.aligned()).setOffset(from.offset());
  op.permutation.results.forEach((origin, dim) => {
    if (origin.kind === "dim")
      descriptor.setSize(dim, from.size(origin.position)).setStride(dim, from.stride(origin.position));
  });
  return descriptor.value;
}
