import { attachInterface, type Dialect, InlinerInterface } from "ods-ts";
import { materializeConstant } from "ods-ts/dialects/arith";
import * as ops from "../../../generated/dialects/affine.js";
import { loadHooks, prefetchHooks, storeHooks } from "./accesses.js";
import { ifHooks } from "./conditionals.js";
import { dmaHooks } from "./dma.js";
import { applyHooks, extremeHooks } from "./expressions.js";
import { inlinerMethods } from "./inlining.js";
import { forHooks, yieldHooks } from "./loops.js";
import { parallelHooks } from "./parallel.js";
import { delinearizeHooks, linearizeHooks } from "./radix.js";

export * from "../../../generated/dialects/affine.js";
export type { Yielded as AffineYielded } from "ods-ts/authoring";
export type { AppliedMap, Index } from "./applied.js";
export {
  type AffineBranches,
  affineMapOf,
  type AffineRange,
  type AffineSubscripts,
  buildAffineFor,
  buildAffineIf,
  buildAffineLoad,
  buildAffineMax,
  buildAffineMin,
  buildAffineStore,
  buildAffineValue,
} from "./builders.js";
export { comparedBy } from "./conditionals.js";
export { type DmaOp, type DmaParts, dmaPartsOf } from "./dma.js";
export { expandAffineMap } from "./expand.js";
export { buildAffineApply } from "./expressions.js";
export { lowerBoundOf, upperBoundOf } from "./loops.js";
export { parallelBoundsOf } from "./parallel.js";
export { radixMapOf, type RadixOp } from "./radix.js";
export { type AffineCondition, type AffineIndex, type AffineTerm, term } from "./terms.js";
export { AffineScope } from "./validity.js";

export const affine: Dialect = ops.AffineDialect.withHooks({
  attachments: [attachInterface(InlinerInterface, "affine", inlinerMethods)],
  materializeConstant,
  AffineApplyOp: applyHooks,
  AffineMinOp: extremeHooks("min"),
  AffineMaxOp: extremeHooks("max"),
  AffineDelinearizeIndexOp: delinearizeHooks,
  AffineLinearizeIndexOp: linearizeHooks,
  AffineYieldOp: yieldHooks,
  AffineForOp: forHooks,
  AffineParallelOp: parallelHooks,
  AffineIfOp: ifHooks,
  AffineLoadOp: loadHooks(ops.AffineLoadOp, false),
  AffineVectorLoadOp: loadHooks(ops.AffineVectorLoadOp, true),
  AffineStoreOp: storeHooks(ops.AffineStoreOp, false),
  AffineVectorStoreOp: storeHooks(ops.AffineVectorStoreOp, true),
  AffinePrefetchOp: prefetchHooks,
  AffineDmaStartOp: dmaHooks,
  AffineDmaWaitOp: dmaHooks,
});
