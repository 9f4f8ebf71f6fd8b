import { attachInterface, BaseMemRefType, type Dialect, i1, InlinerInterface, OperandRange, TensorType } from "ods-ts";
import { BufferLikeType, TensorLikeType } from "ods-ts/interfaces";
import { BufferizationDialect } from "../../../generated/dialects/bufferization.js";
import * as patterns from "./patterns.js";
import * as rules from "./rules.js";
import { allocTensorSyntax } from "./syntax.js";

export * from "../../../generated/dialects/bufferization.js";
export { ACCESS, BUFFER_LAYOUT, MANUAL_DEALLOCATION, WRITABLE } from "./rules.js";

export const bufferization: Dialect = BufferizationDialect.withHooks({
  attachments: [
    attachInterface(InlinerInterface, "bufferization", {}),
    attachInterface(TensorLikeType, TensorType, {}),
    attachInterface(BufferLikeType, BaseMemRefType, {}),
  ],
  // A type has these interfaces only if it lists them or has them attached.
  functions: { isTensorLikeType: () => false, isBufferLikeType: () => false },
  verifyOperationAttribute: rules.verifyOpAttribute,
  verifyRegionArgAttribute: (op, _region, _index, name, value) => rules.verifyArgumentAttribute(op, name, value),

  ToTensorOp: {
    verify: (op) => rules.verifyCrossing(op, op.result.type, op.buffer.type),
    fold: patterns.foldToTensor,
    canonicalizationPatterns: patterns.toTensorPatterns,
  },
  ToBufferOp: {
    verify: (op) => rules.verifyCrossing(op, op.tensor.type, op.buffer.type),
    fold: patterns.foldToBuffer,
    canonicalizationPatterns: patterns.toBufferPatterns,
  },
  MaterializeInDestinationOp: {
    verify: rules.verifyMaterialize,
    getDpsInitsMutable: (op) => OperandRange.of(op, "dest"),
    getEffects({ dest }, effects) {
      if (dest.type instanceof BaseMemRefType) effects.push({ kind: "write", value: dest });
    },
  },
  AllocTensorOp: {
    ...allocTensorSyntax,
    verify: rules.verifyAllocTensor,
    canonicalizationPatterns: patterns.allocTensorPatterns,
  },
  CloneOp: { fold: patterns.foldClone },
  DeallocOp: {
    inferReturnTypes: (op) => op.retained.map(() => i1),
    verify: rules.verifyDealloc,
    canonicalizationPatterns: patterns.deallocPatterns,
  },
});
