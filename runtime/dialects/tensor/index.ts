import {
  attachInterface,
  bySignature,
  type Dialect,
  InlinerInterface,
  materializeConstant,
  OperandRange,
} from "ods-ts";
import { castsOneValue, checkSizeCount, dimHooks, namedResult } from "ods-ts/authoring";
import { type ExtractSliceOp, TensorDialect } from "../../../generated/dialects/tensor.js";
import { canBitcast, canCast, foldBitcast, foldCast } from "./casts.js";
import {
  extractPatterns,
  foldExtract,
  foldFromElements,
  foldInsert,
  foldPartOfSplat,
  foldSplat,
} from "./element-patterns.js";
import { padPatterns } from "./pad-patterns.js";
import { collapseShapePatterns, expandShapePatterns, foldRegroup, foldReshape } from "./reshape-patterns.js";
import * as rules from "./rules.js";
import { sidesOf, type SliceInsertionOp } from "./shapes.js";
import * as sizes from "./size-patterns.js";
import * as slices from "./slice-patterns.js";

export * from "../../../generated/dialects/tensor.js";
export {
  buildCollapseShape,
  buildConcat,
  buildDim,
  buildEmpty,
  buildExpandShape,
  buildExtractSlice,
  buildGenerate,
  buildInsertSlice,
  buildPad,
  buildParallelInsertSlice,
  buildSplat,
  type ElementBody,
  type InsertionInput,
  type PadInput,
  sizeOf,
  sizesOf,
  type SlicePlace,
  type Tensor,
} from "./builders.js";
export { buildCast, sourceOfGeneralizingCast } from "./casts.js";
export { constantPaddingOf } from "./pad-patterns.js";
export { droppedDimsOf, type Padding, paddingOf, type Ranked } from "./shapes.js";
export type { PerDim, RankOf, ShapeOf, WithoutDims } from "./static-shapes.js";

function getArrayAttrMaxRanks(op: ExtractSliceOp | SliceInsertionOp): number[] {
  const { rank } = sidesOf(op).whole.type;
  return [rank, rank, rank];
}

export const tensor: Dialect = TensorDialect.withHooks({
  attachments: [attachInterface(InlinerInterface, "tensor", {})],
  // That dialect hands on to `arith` what is not a complex number.
  materializeConstant: (builder, value, type) => materializeConstant(builder, "complex", value, type),

  EmptyOp: {
    verify: bySignature((op) => checkSizeCount(op.operation, op.result.type, op.dynamicSizes.length)),
    canonicalizationPatterns: sizes.emptyPatterns,
  },
  SplatOp: {
    ...namedResult("splat"),
    verify: bySignature((op) => checkSizeCount(op.operation, op.aggregate.type, op.dynamicSizes.length)),
    fold: foldSplat,
    canonicalizationPatterns: sizes.splatPatterns,
  },
  FromElementsOp: { ...namedResult("from_elements"), fold: foldFromElements },
  GenerateOp: {
    ...namedResult("generated"),
    verify: (op) => checkSizeCount(op.operation, op.result.type, op.dynamicExtents.length),
    verifyRegions: (op) => rules.checkElementBody(op.operation, op.body, op.result.type),
    canonicalizationPatterns: sizes.generatePatterns,
  },
  ConcatOp: {
    ...namedResult("concat"),
    verify: bySignature(rules.verifyConcat),
    canonicalizationPatterns: sizes.concatPatterns,
  },
  PadOp: {
    ...namedResult("padded"),
    verify: rules.verifyPad,
    verifyRegions: (op) => rules.checkElementBody(op.operation, op.region, op.result.type),
    canonicalizationPatterns: padPatterns,
  },

  ExtractOp: {
    ...namedResult("extracted"),
    verify: bySignature((op) => rules.checkIndices(op.operation, op.tensor, op.indices)),
    fold: foldExtract,
    canonicalizationPatterns: extractPatterns,
  },
  InsertOp: {
    ...namedResult("inserted"),
    getDpsInitsMutable: (op) => OperandRange.of(op, "dest"),
    verify: bySignature((op) => rules.checkIndices(op.operation, op.dest, op.indices)),
    fold: foldInsert,
  },
  ExtractSliceOp: {
    ...namedResult("extracted_slice"),
    getArrayAttrMaxRanks,
    verify: rules.verifySlice,
    fold: slices.foldExtractSlice,
    canonicalizationPatterns: slices.extractSlicePatterns,
  },
  InsertSliceOp: {
    ...namedResult("inserted_slice"),
    getArrayAttrMaxRanks,
    getDpsInitsMutable: (op) => OperandRange.of(op, "dest"),
    verify: rules.verifySlice,
    fold: slices.foldInsertSlice,
    canonicalizationPatterns: slices.insertSlicePatterns,
  },
  ParallelInsertSliceOp: {
    getArrayAttrMaxRanks,
    getUpdatedDestinations: (op) => OperandRange.of(op, "dest"),
    getIteratingParent: ({ operation }) => operation.parentOp?.parentOp,
    verify: rules.verifyParallelInsert,
    canonicalizationPatterns: slices.parallelInsertSlicePatterns,
  },
  GatherOp: { ...namedResult("gather"), verify: bySignature(rules.verifyGather), fold: foldPartOfSplat },
  ScatterOp: { ...namedResult("scatter"), verify: bySignature(rules.verifyScatter) },

  CastOp: {
    ...namedResult("cast"),
    areCastCompatible: castsOneValue(canCast),
    fold: foldCast,
    canonicalizationPatterns: sizes.castPatterns,
  },
  BitcastOp: { areCastCompatible: castsOneValue(canBitcast), fold: foldBitcast },
  CollapseShapeOp: {
    ...namedResult("collapsed"),
    verify: bySignature(rules.verifyCollapseShape),
    fold: foldRegroup,
    canonicalizationPatterns: collapseShapePatterns,
  },
  ExpandShapeOp: {
    ...namedResult("expanded"),
    verify: bySignature(rules.verifyExpandShape),
    fold: foldRegroup,
    canonicalizationPatterns: expandShapePatterns,
  },
  ReshapeOp: { ...namedResult("reshape"), verify: bySignature(rules.verifyReshape), fold: foldReshape },

  RankOp: { ...namedResult("rank"), fold: sizes.foldRank },
  DimOp: { ...namedResult("dim"), ...dimHooks, fold: sizes.foldDim, canonicalizationPatterns: sizes.dimPatterns },
});
