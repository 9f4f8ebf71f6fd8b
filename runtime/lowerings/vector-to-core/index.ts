// The first stage of lowering vectors, which every target shares. It leaves the few ops that docs/vector.md lists.
import type { PassFactory } from "ods-ts";
import type { LoweringStep } from "ods-ts/to-loops";
import { ConvertVectorToSCF, type ConvertVectorToSCFOptions } from "../../../generated/passes/convert-vector-to-scf.js";
import { LowerVectorMaskPass, type LowerVectorMaskPassOptions } from "../../../generated/passes/lower-vector-mask.js";
import {
  LowerVectorToCorePass,
  type LowerVectorToCorePassOptions,
} from "../../../generated/passes/lower-vector-to-core.js";
import { applyMasks, lowerToCore } from "./driver.js";

/** Hands the mask of a `vector.mask` to the transfer or gather inside it. */
export const lowerVectorMask: PassFactory<LowerVectorMaskPassOptions> = /* @__PURE__ */ LowerVectorMaskPass.implement(
  (root, _options, run) => {
    if (!applyMasks(root)) run.markUnchanged();
  },
);

/** Turns transfers on memrefs, and the printing of vectors, into loops and plain accesses. */
export const convertVectorToSCF: PassFactory<ConvertVectorToSCFOptions> = /* @__PURE__ */ ConvertVectorToSCF.implement(
  (root, { fullUnroll }, run) => {
    if (!lowerToCore(root, { onlyTransfers: true, fullUnroll })) run.markUnchanged();
  },
);

/** Rewrites every op on fixed-size vectors into the few that a back end must know. */
export const lowerVectorToCore: PassFactory<LowerVectorToCorePassOptions> =
  /* @__PURE__ */ LowerVectorToCorePass.implement((root, { reassociateFPReductions }, run) => {
    if (!lowerToCore(root, { reassociate: reassociateFPReductions })) run.markUnchanged();
  });

/** It goes before bufferization, which then meets no transfer inside a mask. */
export const vectorMaskStep: LoweringStep = {
  isNeeded: (has) => has.op("vector.mask"),
  passes: () => [lowerVectorMask()],
};

export const vectorStep: LoweringStep = {
  isNeeded: (has) => has.dialect("vector"),
  passes: () => [lowerVectorToCore()],
};
