import {
  applyPartialConversion,
  type Builder,
  type ConversionRewriter,
  ConversionTarget,
  type OpView,
  type PassFactory,
  type RewritePattern,
} from "ods-ts";
import { replacementPattern } from "ods-ts/authoring";
import * as affine from "ods-ts/dialects/affine";
import * as memref from "ods-ts/dialects/memref";
import * as vector from "ods-ts/dialects/vector";
import type { LoweringStep } from "ods-ts/to-loops";
import { LowerAffinePass } from "../../../generated/passes/lower-affine.js";
import { buildExtreme, lowerFor, lowerIf, lowerParallel } from "./control-flow.js";

const { expandAffineMap } = affine;

type Access = Pick<affine.AffineLoadOp, "memref" | "map" | "indices">;

const placeOf = (builder: Builder, op: Access): Pick<Access, "memref" | "indices"> => ({
  memref: op.memref,
  indices: expandAffineMap(builder, { map: op.map, operands: op.indices }),
});

function lowerDmaStart(op: affine.AffineDmaStartOp, rewriter: ConversionRewriter): OpView {
  const { places, counts } = affine.dmaPartsOf(op);
  const [source, target, tag] = places.map((place) => [place.memref, ...expandAffineMap(rewriter, place)]);
  return memref.DmaStartOp.create(rewriter, {
    operands: [...source, ...target, counts[0], ...tag, ...counts.slice(1)],
  });
}

function lowerDmaWait(op: affine.AffineDmaWaitOp, rewriter: ConversionRewriter): OpView {
  const {
    places: [tag],
    counts: [numElements],
  } = affine.dmaPartsOf(op);
  return memref.DmaWaitOp.create(rewriter, {
    tagMemRef: tag.memref,
    tagIndices: expandAffineMap(rewriter, tag),
    numElements,
  });
}

const patterns = (): RewritePattern[] => [
  replacementPattern(affine.AffineApplyOp, ({ map, mapOperands: operands }, b) =>
    expandAffineMap(b, { map, operands }),
  ),
  replacementPattern(affine.AffineMinOp, (op, b) => buildExtreme(b, op, "min")),
  replacementPattern(affine.AffineMaxOp, (op, b) => buildExtreme(b, op, "max")),
  replacementPattern(affine.AffineDelinearizeIndexOp, (op, b) => expandAffineMap(b, affine.radixMapOf(op))),
  replacementPattern(affine.AffineLinearizeIndexOp, (op, b) => expandAffineMap(b, affine.radixMapOf(op))),
  replacementPattern(affine.AffineForOp, lowerFor),
  replacementPattern(affine.AffineParallelOp, lowerParallel),
  replacementPattern(affine.AffineIfOp, lowerIf),
  replacementPattern(affine.AffineLoadOp, (op, b) => memref.LoadOp.create(b, placeOf(b, op))),
  replacementPattern(affine.AffineStoreOp, (op, b) => memref.StoreOp.create(b, { value: op.value, ...placeOf(b, op) })),
  replacementPattern(affine.AffineVectorLoadOp, (op, b) =>
    vector.LoadOp.create(b, { base: op.memref, indices: placeOf(b, op).indices, result: op.result.type }),
  ),
  replacementPattern(affine.AffineVectorStoreOp, (op, b) =>
    vector.StoreOp.create(b, { valueToStore: op.value, base: op.memref, indices: placeOf(b, op).indices }),
  ),
  replacementPattern(affine.AffinePrefetchOp, (op, b) => {
    const { isWrite, localityHint, isDataCache } = op;
    return memref.PrefetchOp.create(b, { ...placeOf(b, op), isWrite, localityHint, isDataCache });
  }),
  replacementPattern(affine.AffineDmaStartOp, lowerDmaStart),
  replacementPattern(affine.AffineDmaWaitOp, lowerDmaWait),
];

/** Replaces the ops of `affine` by loops of `scf`, accesses of `memref` and `vector`, and arithmetic. */
export const lowerAffine: PassFactory = /* @__PURE__ */ LowerAffinePass.implement((root, _options, run) => {
  const target = new ConversionTarget().otherwise(true).dialect("affine", false);
  if (!applyPartialConversion(root, { target, patterns: patterns() })) run.markUnchanged();
});

export const affineStep: LoweringStep = { isNeeded: (has) => has.dialect("affine"), passes: () => [lowerAffine()] };
