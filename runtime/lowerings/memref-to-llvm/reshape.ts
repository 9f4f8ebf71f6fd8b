import { type Adaptor, Block, DYNAMIC, MemRefType, type Value } from "ods-ts";
import { BrOp, CondBrOp, ICmpOp, SExtOp, TruncOp } from "ods-ts/dialects/llvm";
import { hasIdentityLayout, type ReshapeOp, stridedLayout } from "ods-ts/dialects/memref";
import { elementAddress, isInteger } from "ods-ts/to-llvm";
import type { Address, Emitter, Int, Lowered } from "./emitter.js";
import { fieldsOf, newUnranked } from "./stored-descriptor.js";
import { descriptorWithPointersOf } from "./views.js";

export function lowerReshape(op: ReshapeOp, operands: Adaptor<ReshapeOp>, emit: Emitter): Lowered {
  const { type } = op.result;
  return type instanceof MemRefType ? toRanked(emit, op, operands, type) : toUnranked(emit, op, operands);
}

/** One of the new sizes, in the width of `index`. */
function loadSize(emit: Emitter, op: ReshapeOp, address: Address): Int {
  return toIndexWidth(emit, emit.load(emit.typeFor(op.shape.type.elementType), address).as(isInteger));
}

function toRanked(emit: Emitter, op: ReshapeOp, { source, shape }: Adaptor<ReshapeOp>, type: MemRefType): Value {
  const { strides } = stridedLayout(type);
  const sizeAddress = (dim: number): Address =>
    elementAddress(emit, op.shape.type, { memref: shape, indices: [emit.constant(dim)] }, "in bounds");
  const descriptor = descriptorWithPointersOf(emit, type, op.source.type, source).setOffset(0);
  let product: Int | undefined;
  for (let dim = type.rank - 1; dim >= 0; dim--) {
    const stride = product && strides[dim] === DYNAMIC ? product : emit.constant(strides[dim]);
    const size = type.shape[dim] === DYNAMIC ? loadSize(emit, op, sizeAddress(dim)) : emit.constant(type.shape[dim]);
    descriptor.setSize(dim, size).setStride(dim, stride);
    product = emit.multiply(stride, size);
  }
  return descriptor.value;
}

function toIndexWidth({ rewriter, types }: Emitter, arg: Int): Int {
  const res = types.indexType;
  if (arg.type === res) return arg;
  return arg.type.width < res.width
    ? SExtOp.create(rewriter, { arg, res }).res
    : TruncOp.create(rewriter, { arg, res }).res;
}

function toUnranked(emit: Emitter, op: ReshapeOp, { source, shape }: Adaptor<ReshapeOp>): Value {
  const { indexType } = emit.types;
  const shapeDescriptor = emit.ranked(shape);
  const rank = shapeDescriptor.size(0);
  const { descriptor, stored } = newUnranked(emit, op.result.type, rank);
  const fields = fieldsOf(emit, op.source.type, source);
  const [allocated, aligned, offset] = [fields.allocated(), fields.aligned(), fields.offset()];
  stored.setPointers(allocated, aligned);
  emit.store(offset, stored.offsetAddress());

  const sizes = stored.sizesAddress();
  const strides = emit.addressIn(sizes, indexType, rank);
  const entries = hasIdentityLayout(op.shape.type) ? shapeDescriptor.aligned() : undefined;
  forEachDimension(emit, op, rank, (dim, stride) => {
    const address = entries
      ? emit.addressIn(entries, emit.typeFor(op.shape.type.elementType), dim)
      : elementAddress(emit, op.shape.type, { memref: shape, indices: [dim] });
    const size = loadSize(emit, op, address);
    emit.store(size, emit.addressIn(sizes, indexType, dim));
    emit.store(stride, emit.addressIn(strides, indexType, dim));
    return emit.multiply(stride, size);
  });
  return descriptor;
}

/** Builds a loop from the innermost dimension outwards. `step` gives the next stride; the first is 1. */
function forEachDimension(emit: Emitter, op: ReshapeOp, rank: Int, step: (dim: Int, stride: Int) => Int): void {
  const { rewriter } = emit;
  const [test, body] = [new Block(), new Block()];
  const dim = test.addArgument(rank.type, rewriter.location);
  const stride = test.addArgument(rank.type, rewriter.location);
  const one = emit.constant(1);
  const rest = emit.branchBefore(op, test, [emit.subtract(rank, one), one]);
  // As in MLIR, the loop and the code after it go last in the region.
  const { region } = rest;
  for (const block of [test, body, rest]) region?.insert(block);
  rewriter.within(test, () => {
    const condition = ICmpOp.create(rewriter, { predicate: "sge", lhs: dim, rhs: emit.constant(0) }).res;
    CondBrOp.create(rewriter, { condition, trueDest: body, falseDest: rest });
  });
  rewriter.within(body, () => {
    const nextStride = step(dim, stride);
    BrOp.create(rewriter, { dest: test, destOperands: [emit.subtract(dim, one), nextStride] });
  });
}
