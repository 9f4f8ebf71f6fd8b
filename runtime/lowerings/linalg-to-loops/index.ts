import { type Operation, type PassFactory, type PassRun, Rewriter, TensorType, type Value } from "ods-ts";
import { rewriteEach } from "ods-ts/authoring";
import * as linalg from "ods-ts/dialects/linalg";
import { LinalgOp } from "ods-ts/interfaces";
import type { LoweringStep } from "ods-ts/to-loops";
import {
  ConvertElementwiseToLinalgPass,
  type ConvertElementwiseToLinalgPassOptions,
} from "../../../generated/passes/convert-elementwise-to-linalg.js";
import {
  ConvertLinalgToLoopsPass,
  type ConvertLinalgToLoopsPassOptions,
} from "../../../generated/passes/convert-linalg-to-loops.js";
import { LinalgDecomposePass, type LinalgDecomposePassOptions } from "../../../generated/passes/linalg-decompose.js";
import {
  LinalgElementwiseOpFusionPass,
  type LinalgElementwiseOpFusionPassOptions,
} from "../../../generated/passes/linalg-fuse-elementwise-ops.js";
import {
  LinalgGeneralizeNamedOpsPass,
  type LinalgGeneralizeNamedOpsPassOptions,
} from "../../../generated/passes/linalg-generalize-named-ops.js";
import { isElementwiseOnTensors, lowerElementwise } from "./elementwise.js";
import { fuseElementwiseOps } from "./fusion.js";
import { generalize } from "./generalize.js";
import { lowerToLoopNest } from "./loops.js";
import { decomposePack, decomposeUnPack } from "./relayout.js";
import { decomposeSoftmax } from "./softmax.js";
import { decomposeWinogradFilter, decomposeWinogradInput, decomposeWinogradOutput } from "./winograd.js";

/** A pass that is nothing but `rewriteEach`. */
const rewritingEach =
  (isWanted: (op: Operation) => boolean, rewrite: (rewriter: Rewriter, op: Operation) => void) =>
  (root: Operation, _options: object, run: PassRun): void => {
    if (!rewriteEach(root, isWanted, (op, rewriter) => rewrite(rewriter, op))) run.markUnchanged();
  };

type Decomposition = (builder: Rewriter, op: Operation) => Value | Value[];

const DECOMPOSITIONS: Readonly<Record<string, Decomposition>> = {
  "linalg.pack": (b, op) => decomposePack(b, op.as(linalg.PackOp)),
  "linalg.unpack": (b, op) => decomposeUnPack(b, op.as(linalg.UnPackOp)),
  "linalg.softmax": (b, op) => decomposeSoftmax(b, op.as(linalg.SoftmaxOp)),
  "linalg.winograd_filter_transform": (b, op) => decomposeWinogradFilter(b, op.as(linalg.WinogradFilterTransformOp)),
  "linalg.winograd_input_transform": (b, op) => decomposeWinogradInput(b, op.as(linalg.WinogradInputTransformOp)),
  "linalg.winograd_output_transform": (b, op) => decomposeWinogradOutput(b, op.as(linalg.WinogradOutputTransformOp)),
};

/** Turns `pack`, `unpack`, `softmax` and the Winograd transforms into structured ops. */
export const linalgDecompose: PassFactory<LinalgDecomposePassOptions> = /* @__PURE__ */ LinalgDecomposePass.implement(
  /* @__PURE__ */ rewritingEach(
    ({ name }) => Object.hasOwn(DECOMPOSITIONS, name),
    (rewriter, op) => rewriter.replaceOp(op, DECOMPOSITIONS[op.name](rewriter, op)),
  ),
);

/** Turns element-wise ops on tensors into `linalg.generic`. */
export const convertElementwiseToLinalg: PassFactory<ConvertElementwiseToLinalgPassOptions> =
  /* @__PURE__ */ ConvertElementwiseToLinalgPass.implement(
    /* @__PURE__ */ rewritingEach(isElementwiseOnTensors, lowerElementwise),
  );

/** Turns every structured op into `linalg.generic`. */
export const linalgGeneralizeNamedOps: PassFactory<LinalgGeneralizeNamedOpsPassOptions> =
  /* @__PURE__ */ LinalgGeneralizeNamedOpsPass.implement(
    /* @__PURE__ */ rewritingEach(
      (op) => op.is(LinalgOp) && !op.is(linalg.GenericOp),
      (rewriter, op) => generalize(rewriter, linalg.structureOf(op.as(LinalgOp))),
    ),
  );

/** Computes the elements of a tensor inside the structured op that reads them. */
export const linalgFuseElementwiseOps: PassFactory<LinalgElementwiseOpFusionPassOptions> =
  /* @__PURE__ */ LinalgElementwiseOpFusionPass.implement((root, _options, run) => {
    if (!fuseElementwiseOps(new Rewriter(root.context), root)) run.markUnchanged();
  });

/** Turns structured ops on memrefs into `scf.for` loops. */
export const convertLinalgToLoops: PassFactory<ConvertLinalgToLoopsPassOptions> =
  /* @__PURE__ */ ConvertLinalgToLoopsPass.implement(
    /* @__PURE__ */ rewritingEach(
      (op) => op.is(LinalgOp) && op.operands.every(({ type }) => !(type instanceof TensorType)),
      (rewriter, op) => lowerToLoopNest(rewriter, linalg.structureOf(op.as(LinalgOp))),
    ),
  );

export const linalgDecomposition: LoweringStep = {
  isNeeded: (has) => has.op(...Object.keys(DECOMPOSITIONS)),
  passes: () => [linalgDecompose()],
};

export const elementwiseToLinalg: LoweringStep = {
  isNeeded: (has) => has.tensors,
  passes: () => [convertElementwiseToLinalg(), linalgFuseElementwiseOps()],
};

export const linalgToLoops: LoweringStep = {
  isNeeded: (has) => has.dialect("linalg"),
  passes: () => [convertLinalgToLoops()],
};
