// The ops of arith, ub and scf. Branches, and the other ops of scf, need no model: they say how values pass through them.
import { type BufferRewriter, elementTypeOrSelf, MemRefType, type OpView, TensorType } from "ods-ts";
import { buildOpLike } from "ods-ts/authoring";
import { ConstantOp, IndexCastOp, IndexCastUIOp, indexValue, SelectOp } from "ods-ts/dialects/arith";
import { ForallOp, InParallelOp } from "ods-ts/dialects/scf";
import { PoisonOp } from "ods-ts/dialects/ub";
import { ParallelCombiningOpInterface } from "ods-ts/interfaces";
import { bufferType, commonType, isTensor } from "../../../transforms/bufferization/index.js";
import type { MemRefs } from "../memrefs.js";
import { dynamicSizes } from "../sizes.js";
import { type Entry, model } from "./model.js";
import { mapElements } from "./tensor-contents.js";

/** Runs the op on each element. */
function onElements(op: OpView, b: BufferRewriter): void {
  const types = op.operation.resultTypes.map(elementTypeOrSelf);
  mapElements(op, b, (...elements) => buildOpLike(b, op.operation, types, elements).results[0]);
}

/** The condition is no longer a tensor once it is a converted block argument, but it still has a shape. */
const choosesElements = ({ condition }: SelectOp): boolean => elementTypeOrSelf(condition.type) !== condition.type;

function select(op: SelectOp, b: BufferRewriter, memrefs: MemRefs): void {
  if (choosesElements(op)) return onElements(op, b);
  const buffers = op.operation.operandUses.slice(1).map((use) => b.bufferOf(use));
  if (buffers[0] === buffers[1]) return;
  const type = commonType(
    buffers[0].type,
    buffers.map((buffer) => buffer.type),
  );
  const [true_value, false_value] = buffers.map((buffer) => memrefs.conform(b, buffer, type));
  b.bind(op.result, SelectOp.create(b, { condition: op.condition, true_value, false_value }).result);
}

export const coreModels = (memrefs: MemRefs): Entry[] => [
  model(ConstantOp, {
    getBufferOrigin: () => "readOnly",
    bufferize({ operation, value, result }, b) {
      const type = result.type instanceof TensorType ? bufferType(result.type) : undefined;
      if (type instanceof MemRefType) b.bind(result, memrefs.constant(b, operation, value, type));
    },
  }),
  model(SelectOp, {
    getBufferAccess: (op) => (choosesElements(op) ? undefined : { result: op.result }),
    bufferize: (op, b) => select(op, b, memrefs),
  }),
  model(IndexCastOp, { bufferize: onElements }),
  model(IndexCastUIOp, { bufferize: onElements }),
  model(PoisonOp, {
    getBufferOrigin: () => "empty",
    bufferize({ result }, b) {
      if (isTensor(result))
        b.allocate(
          result,
          dynamicSizes(b, result.type, () => indexValue(b, 0)),
        );
    },
  }),

  model(ForallOp, {
    getBufferAccess({ operation, outputs, region }, use) {
      const fromEnd = use.index - operation.operands.length;
      const [result, argument] = [operation.results[outputs.length + fromEnd], region.entry.arguments.at(fromEnd)];
      return argument && { reads: true, writes: true, result, argument };
    },
    bufferize(op, b) {
      const { outputs, region, staticLowerBound } = op;
      const shared = region.entry.arguments.slice(staticLowerBound.length);
      // Their only users are the ops that have been replaced.
      shared.forEach((argument, n) => argument.replaceAllUsesWith(outputs[n]));
      region.entry.eraseArguments(({ index }) => index >= staticLowerBound.length);
      op.outputs = [];
      b.rebuildOnBuffers();
    },
  }),
  model(InParallelOp, {
    onlyWrapsOps: () => true,
    bufferize(op, b) {
      for (const inner of op.region.entry.operations)
        if (!inner.is(ParallelCombiningOpInterface)) b.moveOpBefore(inner, op);
      b.rebuildOnBuffers();
    },
  }),
];
