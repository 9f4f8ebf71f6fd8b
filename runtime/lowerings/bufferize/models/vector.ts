// The ops of the vector dialect that take a tensor take a memref as well.
import type { BufferRewriter, OpView } from "ods-ts";
import { allAre, equal } from "ods-ts/authoring";
import { GatherOp, MaskOp, ScatterOp, TransferReadOp, TransferWriteOp, YieldOp } from "ods-ts/dialects/vector";
import { type Entry, model, updated } from "./model.js";

const bufferize = (_: OpView, b: BufferRewriter): void => void b.rebuildOnBuffers();

function writesEveryElement({
  operation,
  valueToStore,
  base,
  indices,
  mask,
  permutation_map,
}: TransferWriteOp): boolean {
  const isMasked = mask !== undefined || operation.parentOp?.is(MaskOp);
  const hasSameShape = !valueToStore.type.isScalable && equal(valueToStore.type.shape, base.type.shape);
  return !isMasked && hasSameShape && permutation_map.isIdentity && allAre(indices, 0n);
}

export const vectorModels = (): Entry[] => [
  model(TransferReadOp, { bufferize }),
  model(GatherOp, { bufferize }),
  model(TransferWriteOp, { getBufferAccess: (op) => ({ ...updated(op), reads: !writesEveryElement(op) }), bufferize }),
  model(ScatterOp, { getBufferAccess: updated, bufferize }),
  model(MaskOp, { onlyWrapsOps: () => true, bufferize }),
  model(YieldOp, {
    getBufferAccess: ({ operation }, { index }) => ({ result: operation.parentOp?.results[index] }),
    // A masked op that gives a tensor gives nothing else.
    bufferize: (_, b) => void YieldOp.create(b, {}),
  }),
];
