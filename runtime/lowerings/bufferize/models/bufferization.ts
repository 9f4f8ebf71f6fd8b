// The ops of the bufferization dialect.
import type { BufferRewriter } from "ods-ts";
import {
  AllocTensorOp,
  DeallocTensorOp,
  MaterializeInDestinationOp,
  ToBufferOp,
  ToTensorOp,
} from "ods-ts/dialects/bufferization";
import { AllocOp, DeallocOp } from "ods-ts/dialects/memref";
import { CallOpInterface } from "ods-ts/interfaces";
import { type Buffer, bufferType } from "../../../transforms/bufferization/index.js";
import { allocateLike } from "../allocation.js";
import type { MemRefs } from "../memrefs.js";
import { asBuffer, skipCasts } from "../sizes.js";
import { type Entry, model, SHAPE_ONLY, updated } from "./model.js";

function materialize(op: MaterializeInDestinationOp, b: BufferRewriter, memrefs: MemRefs): void {
  const { operation, dest, result } = op;
  const target = result ? b.bufferOf(result) : asBuffer(dest);
  if (result && dest.definingOp?.tryAs(ToTensorOp)?.writable && target !== b.bufferOf(dest)) {
    throw operation.error("cannot write into its destination, whose elements are still needed or lie outside its loop");
  }
  memrefs.copy(b, b.bufferOf(operation.operandUses[0]), target);
}

/** A view or an argument may be a part of something that lives on. */
function freeIfWhole(buffer: Buffer, b: BufferRewriter): void {
  const source = skipCasts(buffer).definingOp;
  const isWhole = source && (source.is(AllocOp) || source.is(CallOpInterface) || source.regions.length > 0);
  if (isWhole) DeallocOp.create(b, { memref: buffer });
}

/** With `freesAll`, buffers are freed after their last use, whatever the program says. */
export const bufferizationModels = (memrefs: MemRefs, freesAll: boolean): Entry[] => [
  model(ToTensorOp, {
    getBufferOrigin: ({ restrict, writable }) => (!restrict ? "new" : writable ? "borrowed" : "readOnly"),
    bufferize: ({ buffer, restrict, result }, b) =>
      b.bind(result, restrict ? buffer : memrefs.duplicate(b, asBuffer(buffer), true)),
  }),
  model(ToBufferOp, {
    getBufferAccess: (op) => ({ reads: true, writes: !op.read_only, keeps: true }),
    bufferize: ({ operation, buffer }, b) =>
      b.bind(buffer, memrefs.conform(b, b.bufferOf(operation.operandUses[0]), asBuffer(buffer).type)),
  }),
  model(MaterializeInDestinationOp, {
    getBufferAccess: (op, { index }) =>
      index === 0 ? undefined : { ...updated(op), reads: false, inserted: op.source },
    bufferize: (op, b) => materialize(op, b, memrefs),
  }),
  model(AllocTensorOp, {
    getBufferOrigin: ({ copy }) => (copy ? "new" : "empty"),
    bufferize({ copy, dynamic_sizes, memory_space, result }, b) {
      if (!copy) return void b.allocate(result, dynamic_sizes, memory_space);
      const source = b.bufferOf(copy);
      const type = bufferType(result.type, memory_space ?? source.type.memorySpace);
      b.bind(result, allocateLike(b, memrefs.allocate, source, type));
      memrefs.copy(b, source, b.bufferOf(result));
    },
  }),
  model(DeallocTensorOp, {
    // As a write, it gets the tensor's own buffer only if nothing else is in it.
    getBufferAccess: () => (freesAll ? SHAPE_ONLY : { writes: true, keeps: true }),
    bufferize: ({ operation }, b) => (freesAll ? undefined : freeIfWhole(b.bufferOf(operation.operandUses[0]), b)),
  }),
];
