// One model for the ops of linalg, each of which is handed the tensors that it fills.
import type { Operation } from "ods-ts";
import { overwritesInit, payloadReads, SoftmaxOp, type Structure, structureOf } from "ods-ts/dialects/linalg";
import { DestinationStyleOpInterface, LinalgOp } from "ods-ts/interfaces";
import type { Model } from "../../../transforms/bufferization/index.js";

/** Whether each turn of the loops touches another element, and the same one of both operands. */
const touchesInStep = ({ maps }: Structure, first: number, second: number): boolean =>
  maps[first] === maps[second] && maps[first].isPermutation;

/** Packing and the Winograd transforms have no form on memrefs, so they have to be decomposed first. */
export function linalgModelOf(op: Operation): Model | undefined {
  if (!op.is(LinalgOp) && !op.is(SoftmaxOp)) return undefined;
  const structure = op.is(LinalgOp) ? structureOf(op.as(LinalgOp)) : undefined;
  const { start, length } = op.as(DestinationStyleOpInterface).getDpsInitsMutable();
  return {
    getBufferAccess({ index }) {
      if (index < start || index >= start + length) return { reads: !structure || payloadReads(structure, index) };
      return {
        reads: !structure || !overwritesInit(structure, index),
        writes: true,
        result: op.results[index - start],
      };
    },
    mayShareBuffer: (read, written) => structure !== undefined && touchesInStep(structure, read.index, written.index),
    bufferize: (rewriter) => void rewriter.rebuildOnBuffers(),
  };
}
