import {
  attachInterface,
  bySignature,
  type Dialect,
  InlinerInterface,
  InvalidIRError,
  OperandRange,
  type OpView,
  pattern,
  type Type,
} from "ods-ts";
import { namedResult } from "ods-ts/authoring";
import { materializeConstant } from "ods-ts/dialects/arith";
import * as ops from "../../../generated/dialects/vector.js";
import * as arithmetic from "./arithmetic-rules.js";
import { contractionMaskType } from "./contractions.js";
import { MAX_TAKEN_APART } from "./limits.js";
import * as masks from "./masks.js";
import * as accesses from "./memory-folds.js";
import * as memory from "./memory-rules.js";
import * as folds from "./move-folds.js";
import * as patterns from "./move-patterns.js";
import * as rearranging from "./rearranging-rules.js";
import { maskTypeFor, sliceType, withLastSizeTimes } from "./shapes.js";
import * as syntax from "./syntax.js";
import { transferMaskType, type TransferOp, transferredVector } from "./transfers.js";

export * from "../../../generated/dialects/vector.js";
export { canCombine } from "./arithmetic-rules.js";
export * from "./builders.js";
export { loopsOfMap } from "./contractions.js";
export { maskAround, maskedOpOf, removeIdleMask, uniformValueOf } from "./masks.js";
export { knownInBounds } from "./memory-folds.js";
export {
  copiesOf,
  type Copy,
  countOf,
  shapeOf,
  stridesOf,
  type Element,
  type Origins,
  originsOf,
  type Walk,
} from "./moves.js";
export { type Position, positionOf } from "./positions.js";
export type { MaskType } from "./shapes.js";
export { dimsOfMap, maskedDims, type TransferDims, type TransferOp, transferredVector } from "./transfers.js";

const fold = (op: OpView): ReturnType<typeof folds.foldMove> => folds.foldMove(op);

const transferHooks = {
  getSpeculatability: accesses.speculatabilityByBase,
  getExpectedMaskType: (op: TransferOp): Type => transferMaskType(transferredVector(op).type, op.permutation_map),
};

function elementTypesOf({ source: { type } }: Pick<ops.ToElementsOp, "source">): Type[] {
  if (type.elementCount > MAX_TAKEN_APART) {
    throw new InvalidIRError(`takes apart at most ${MAX_TAKEN_APART} elements, but got '${type}'`);
  }
  return new Array<Type>(type.elementCount).fill(type.elementType);
}

function verifyPrint({ operation, source, punctuation, stringLiteral }: ops.PrintOp): void {
  if (stringLiteral === undefined || (!source && punctuation === "newline")) return;
  throw operation.error("takes neither a value nor punctuation with a string");
}

export const vector: Dialect = ops.VectorDialect.withHooks({
  attachments: [attachInterface(InlinerInterface, "vector", {})],
  materializeConstant,

  ReductionOp: {
    verify: bySignature(arithmetic.verifyReduction),
    getExpectedMaskType: (op) => maskTypeFor(op.vector.type),
  },
  MultiDimReductionOp: {
    verify: bySignature(arithmetic.verifyMultiReduction),
    getExpectedMaskType: (op) => maskTypeFor(op.source.type),
  },
  ScanOp: { verify: bySignature(arithmetic.verifyScan) },
  OuterProductOp: {
    ...syntax.outerProductSyntax,
    verify: bySignature(arithmetic.verifyOuterProduct),
    getExpectedMaskType: (op) => maskTypeFor(op.result.type),
  },
  ContractionOp: {
    ...syntax.contractionSyntax,
    verify: bySignature(arithmetic.verifyContraction),
    getExpectedMaskType: contractionMaskType,
  },

  CreateMaskOp: { verify: bySignature(masks.verifyCreateMask), canonicalizationPatterns: masks.createMaskPatterns },
  ConstantMaskOp: { verify: bySignature(masks.verifyConstantMask), fold: masks.foldConstantMask },
  MaskOp: {
    ...syntax.maskSyntax,
    verifyRegions: masks.verifyMask,
    getMaskableOp: masks.maskedOpOf,
    hasPassthru: (op) => op.passthru !== undefined,
    canonicalizationPatterns: [pattern(ops.MaskOp, masks.removeIdleMask)],
  },

  TransferReadOp: {
    ...transferHooks,
    ...syntax.transferReadSyntax,
    verify: memory.verifyTransferRead,
    getEffects: accesses.effectOnBase("read"),
    supportsPassthru: () => true,
    fold: accesses.foldTransferRead,
  },
  TransferWriteOp: {
    ...transferHooks,
    ...syntax.transferWriteSyntax,
    verify: memory.verifyTransferWrite,
    getEffects: accesses.effectOnBase("write"),
    getDpsInitsMutable: (op) => OperandRange.of(op, "base"),
    fold: accesses.foldTransferWrite,
  },
  LoadOp: {
    verify: bySignature((op) => memory.verifyPlainAccess(op, op.result.type)),
    fold: (op) => accesses.foldPlainAccess(op)?.[0],
  },
  StoreOp: {
    verify: bySignature((op) => memory.verifyPlainAccess(op, op.valueToStore.type)),
    fold: accesses.foldPlainAccess,
  },
  MaskedLoadOp: { verify: memory.verifyMaskedRead, canonicalizationPatterns: accesses.dropReadMask(ops.MaskedLoadOp) },
  ExpandLoadOp: { verify: memory.verifyMaskedRead, canonicalizationPatterns: accesses.dropReadMask(ops.ExpandLoadOp) },
  MaskedStoreOp: {
    verify: memory.verifyMaskedWrite,
    canonicalizationPatterns: accesses.dropWriteMask(ops.MaskedStoreOp),
  },
  CompressStoreOp: {
    verify: memory.verifyMaskedWrite,
    canonicalizationPatterns: accesses.dropWriteMask(ops.CompressStoreOp),
  },
  GatherOp: {
    verify: memory.verifyMaskedRead,
    getEffects: accesses.effectOnBase("read"),
    getExpectedMaskType: (op) => maskTypeFor(op.indices.type),
    canonicalizationPatterns: accesses.dropReadMask(ops.GatherOp),
  },
  ScatterOp: {
    verify: memory.verifyMaskedWrite,
    getEffects: accesses.effectOnBase("write"),
    canonicalizationPatterns: accesses.dropWriteMask(ops.ScatterOp),
  },
  TypeCastOp: { verify: memory.verifyTypeCast, getViewSource: (op) => op.memref },

  BroadcastOp: {
    verify: bySignature(rearranging.verifyBroadcast),
    fold: folds.foldConversion,
    canonicalizationPatterns: patterns.broadcastPatterns,
  },
  ShapeCastOp: {
    verify: bySignature(rearranging.verifyShapeCast),
    fold: folds.foldConversion,
    canonicalizationPatterns: patterns.shapeCastPatterns,
  },
  BitCastOp: { verify: rearranging.verifyBitCast, fold: folds.foldBitCast },
  TransposeOp: {
    verify: bySignature(rearranging.verifyTranspose),
    fold: folds.foldTranspose,
    canonicalizationPatterns: patterns.transposePatterns,
  },
  ShuffleOp: {
    inferReturnTypes: (op) => [rearranging.shuffledType(op)],
    verify: bySignature(rearranging.verifyShuffle),
    fold,
    canonicalizationPatterns: patterns.movePatterns(ops.ShuffleOp),
  },
  InterleaveOp: {
    inferReturnTypes: (op) => [withLastSizeTimes(op.lhs.type, 2)],
    fold,
    canonicalizationPatterns: patterns.movePatterns(ops.InterleaveOp),
  },
  DeinterleaveOp: {
    inferReturnTypes: (op) => new Array<Type>(2).fill(rearranging.halvedType(op.source.type)),
    fold: folds.foldDeinterleave,
  },
  FromElementsOp: { fold: folds.foldFromElements, canonicalizationPatterns: patterns.movePatterns(ops.FromElementsOp) },
  ToElementsOp: { inferReturnTypes: elementTypesOf, fold: folds.foldToElements },
  ExtractOp: {
    inferReturnTypes: (op) => [sliceType(op.source.type, op.static_position.length)],
    isCompatibleReturnTypes: rearranging.isCompatibleSlice,
    verify: bySignature(rearranging.verifyExtract),
    fold,
    canonicalizationPatterns: patterns.extractPatterns,
  },
  InsertOp: { verify: bySignature(rearranging.verifyInsert), fold, canonicalizationPatterns: patterns.insertPatterns },
  ExtractStridedSliceOp: {
    verify: bySignature(rearranging.verifyExtractSlice),
    fold: folds.foldConversion,
    canonicalizationPatterns: patterns.movePatterns(ops.ExtractStridedSliceOp),
  },
  InsertStridedSliceOp: {
    verify: bySignature(rearranging.verifyInsertSlice),
    fold,
    canonicalizationPatterns: patterns.movePatterns(ops.InsertStridedSliceOp),
  },
  ScalableExtractOp: { verify: (op) => rearranging.verifyRunPosition(op, op.result.type) },
  ScalableInsertOp: { verify: (op) => rearranging.verifyRunPosition(op, op.valueToStore.type) },

  VectorScaleOp: namedResult("vscale"),
  PrintOp: { verify: verifyPrint },
});
