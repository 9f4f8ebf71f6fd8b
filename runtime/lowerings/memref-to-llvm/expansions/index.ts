// The memref ops that have no lowering of their own become simpler ones, along with arith and scf.
import {
  applyPartialConversion,
  applyPatternsGreedily,
  ConversionTarget,
  type Operation,
  type PassFactory,
} from "ods-ts";
import { arith } from "ods-ts/dialects/arith";
import * as memref from "ods-ts/dialects/memref";
import { scf } from "ods-ts/dialects/scf";
import type { LLVMLowering } from "ods-ts/to-llvm";
import { ExpandReallocPass, type ExpandReallocPassOptions } from "../../../../generated/passes/expand-realloc.js";
import {
  ExpandStridedMetadataPass,
  type ExpandStridedMetadataPassOptions,
} from "../../../../generated/passes/expand-strided-metadata.js";
import { atomicUpdatePattern, needsCompareAndSwap } from "./atomic-update.js";
import { metadataQueryPatterns } from "./metadata-queries.js";
import { reallocPattern } from "./realloc.js";
import { hasStatedLayout, stridedAllocationPatterns } from "./strided-allocation.js";
import { needsCopyLoops, stridedCopyPattern } from "./strided-copy.js";
import { stridedViewPatterns } from "./strided-views.js";

function expandMemRef(root: Operation): void {
  const target = new ConversionTarget()
    .otherwise(true)
    .op(memref.SubViewOp, false)
    .op(memref.ExpandShapeOp, false)
    .op(memref.CollapseShapeOp, false)
    .op(memref.ReallocOp, false)
    .op(memref.AllocOp, (op) => !hasStatedLayout(op))
    .op(memref.AllocaOp, (op) => !hasStatedLayout(op))
    .op(memref.CopyOp, (op) => !needsCopyLoops(op))
    .op(memref.AtomicRMWOp, (op) => !needsCompareAndSwap(op));
  const patterns = [
    ...stridedViewPatterns(),
    ...stridedAllocationPatterns(),
    reallocPattern(true),
    stridedCopyPattern(),
    atomicUpdatePattern(),
  ];
  applyPartialConversion(root, { target, patterns });
}

export const memrefExpansion: LLVMLowering = {
  dialect: "memref",
  dependentDialects: [arith, scf],
  lower: expandMemRef,
};

/** Turns `subview`, `expand_shape` and `collapse_shape` into `reinterpret_cast` and arith. */
export const expandStridedMetadata: PassFactory<ExpandStridedMetadataPassOptions> =
  /* @__PURE__ */ ExpandStridedMetadataPass.implement((root, _options, run) => {
    const { diagnostics } = applyPatternsGreedily(root, [...stridedViewPatterns(), ...metadataQueryPatterns()]);
    for (const warning of diagnostics) run.report(warning);
  });

/** Turns `realloc` into `alloc`, `copy` and `dealloc`. */
export const expandRealloc: PassFactory<ExpandReallocPassOptions> = /* @__PURE__ */ ExpandReallocPass.implement(
  (root, { emitDeallocs }, run) => {
    const target = new ConversionTarget().otherwise(true).op(memref.ReallocOp, false);
    if (!applyPartialConversion(root, { target, patterns: [reallocPattern(emitDeallocs)] })) run.markUnchanged();
  },
);
