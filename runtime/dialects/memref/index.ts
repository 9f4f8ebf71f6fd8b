import {
  attachInterface,
  bySignature,
  type Dialect,
  index,
  InlinerInterface,
  type OpView,
  type Type,
  type Value,
} from "ods-ts";
import { castsOneValue, dimHooks, namedResult, typesOf } from "ods-ts/authoring";
import { AllocaScopeOp, MemrefDialect } from "../../../generated/dialects/memref.js";
import { canCast, differOnlyInSpace, foldCast, skipCasts } from "./casts.js";
import { destructuringAttachments } from "./destructuring.js";
import { dmaParts } from "./dma.js";
import { viewType } from "./layouts.js";
import { allocaPatterns, allocPatterns, copyPatterns, foldCopy, reallocPatterns } from "./memory-patterns.js";
import { allocaSlotHooks, loadSlotHooks, storeSlotHooks } from "./memory-slots.js";
import { dimPatterns, foldDim, foldRank, materializeInArith, metadataPatterns } from "./query-patterns.js";
import { collapseShapePatterns, expandShapePatterns, foldCollapseShape, foldExpandShape } from "./regroup-patterns.js";
import { allocaScopePatterns } from "./scope-patterns.js";
import { foldReinterpretCast, foldSubView, reinterpretCastPatterns, subViewPatterns } from "./slice-patterns.js";
import * as syntax from "./syntax.js";
import * as memory from "./memory-rules.js";
import * as views from "./view-rules.js";
import { foldAssumeAlignment, foldMemorySpaceCast, foldTranspose, foldView, viewPatterns } from "./view-patterns.js";

export * from "../../../generated/dialects/memref.js";
export {
  buildCollapseShape,
  buildExpandShape,
  buildReinterpretCast,
  buildSubView,
  buildTranspose,
} from "./builders.js";
export { type Groups, type IndexValue, type MixedIndex, outputShapeOf, type Slice, sliceOf } from "ods-ts/authoring";
export { skipCasts } from "./casts.js";
export { droppedDimsOf, hasIdentityLayout, hasStaticLayout, stridedLayout } from "./layouts.js";
export { parsePrefetchHints, printPrefetchHints } from "./syntax.js";
export { replaceStaticMetadata } from "./query-patterns.js";

const getViewSource = (op: { readonly source: Value }): Value => op.source;

const foldAccess = (op: OpView): readonly Value[] | undefined => skipCasts(op);

export const memref: Dialect = MemrefDialect.withHooks({
  attachments: [
    attachInterface(InlinerInterface, "memref", {
      howRegionRuns: ({ parentOp }) => (parentOp?.is(AllocaScopeOp) ? "once" : undefined),
    }),
    ...destructuringAttachments,
  ],
  directives: { GlobalMemrefOpTypeAndInitialValue: syntax.globalValueDirective },
  materializeConstant: materializeInArith,

  AllocOp: {
    ...namedResult("alloc"),
    verify: bySignature(memory.verifyAlloc),
    canonicalizationPatterns: allocPatterns,
  },
  AllocaOp: {
    ...namedResult("alloca"),
    ...allocaSlotHooks,
    verify: memory.verifyAlloca,
    canonicalizationPatterns: allocaPatterns,
  },
  ReallocOp: { verify: memory.verifyRealloc, canonicalizationPatterns: reallocPatterns },
  DeallocOp: { fold: foldAccess },
  AllocaScopeOp: {
    ...syntax.allocaScopeSyntax,
    getSuccessorRegions: (op, point, regions) => void regions.push(point === "parent" ? op.bodyRegion : "parent"),
    getSuccessorInputs: (op, successor) => (successor === "parent" ? op.results : []),
    canonicalizationPatterns: allocaScopePatterns,
  },
  GlobalOp: { verify: memory.verifyGlobal },
  GetGlobalOp: { verifySymbolUses: memory.verifyGlobalUse },

  LoadOp: { ...loadSlotHooks, fold: (op) => skipCasts(op)?.[0] },
  StoreOp: { ...storeSlotHooks, fold: (op) => skipCasts(op, op.value) },
  CopyOp: { fold: foldCopy, canonicalizationPatterns: copyPatterns },
  PrefetchOp: { ...syntax.prefetchSyntax, fold: foldAccess },
  AtomicRMWOp: { verify: memory.verifyAtomic, fold: (op) => skipCasts(op)?.[0] },
  GenericAtomicRMWOp: { ...syntax.genericAtomicSyntax, verify: memory.verifyGenericAtomic },
  AtomicYieldOp: { verify: memory.verifyAtomicYield },
  DmaStartOp: { ...syntax.dmaStartSyntax, verify: (op) => void dmaParts(op), fold: foldAccess },
  DmaWaitOp: { fold: foldAccess },

  CastOp: { ...namedResult("cast"), getViewSource, areCastCompatible: castsOneValue(canCast), fold: foldCast },
  MemorySpaceCastOp: {
    ...namedResult("memspacecast"),
    getViewSource,
    areCastCompatible: castsOneValue(differOnlyInSpace),
    fold: foldMemorySpaceCast,
  },
  SubViewOp: {
    ...namedResult("subview"),
    getViewSource,
    getArrayAttrMaxRanks: ({ source: { type } }) => [type.rank, type.rank, type.rank],
    verify: views.verifySubView,
    fold: foldSubView,
    canonicalizationPatterns: subViewPatterns,
  },
  ReinterpretCastOp: {
    ...namedResult("reinterpret_cast"),
    getViewSource,
    getArrayAttrMaxRanks: ({ result: { type } }) => [1, type.rank, type.rank],
    verify: views.verifyReinterpretCast,
    fold: foldReinterpretCast,
    canonicalizationPatterns: reinterpretCastPatterns,
  },
  CollapseShapeOp: {
    ...namedResult("collapse_shape"),
    getViewSource: (op) => op.src,
    verify: views.verifyCollapseShape,
    fold: foldCollapseShape,
    canonicalizationPatterns: collapseShapePatterns,
  },
  ExpandShapeOp: {
    ...namedResult("expand_shape"),
    getViewSource: (op) => op.src,
    verify: views.verifyExpandShape,
    fold: foldExpandShape,
    canonicalizationPatterns: expandShapePatterns,
  },
  ReshapeOp: { ...namedResult("reshape"), getViewSource, verify: views.verifyReshape },
  TransposeOp: {
    ...namedResult("transpose"),
    ...syntax.transposeSyntax,
    verify: views.verifyTranspose,
    fold: foldTranspose,
  },
  ViewOp: {
    ...namedResult("view"),
    getViewSource,
    verify: views.verifyView,
    fold: foldView,
    canonicalizationPatterns: viewPatterns,
  },

  AssumeAlignmentOp: {
    ...namedResult("assume_align"),
    getViewSource: (op) => op.memref,
    verify: memory.verifyAssumeAlignment,
    fold: foldAssumeAlignment,
  },
  DistinctObjectsOp: {
    inferReturnTypes: (op) => typesOf(op.operands),
    verify: memory.verifyDistinctObjects,
  },

  RankOp: { fold: foldRank },
  DimOp: {
    ...namedResult("dim"),
    ...dimHooks,
    fold: foldDim,
    canonicalizationPatterns: dimPatterns,
  },
  ExtractStridedMetadataOp: {
    getViewSource,
    inferReturnTypes: ({ source: { type } }) => [viewType(type, []), ...new Array<Type>(1 + 2 * type.rank).fill(index)],
    getAsmResultNames({ base_buffer, offset, sizes, strides }, setName) {
      setName(base_buffer, "base_buffer");
      setName(offset, "offset");
      if (sizes.length === 0) return;
      setName(sizes[0], "sizes");
      setName(strides[0], "strides");
    },
    canonicalizationPatterns: metadataPatterns,
  },
  ExtractAlignedPointerAsIndexOp: namedResult("intptr"),
});
