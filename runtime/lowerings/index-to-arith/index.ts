import { applyPartialConversion, ConversionTarget, type PassFactory } from "ods-ts";
import type { LoweringStep } from "ods-ts/to-loops";
import {
  ConvertIndexToArithPass,
  type ConvertIndexToArithPassOptions,
} from "../../../generated/passes/convert-index-to-arith.js";
import { indexToArithPatterns } from "./patterns.js";

/** Replaces each op of `index` by that of `arith` which does the same. */
export const convertIndexToArith: PassFactory<ConvertIndexToArithPassOptions> =
  /* @__PURE__ */ ConvertIndexToArithPass.implement((root, { indexBitwidth }, run) => {
    const target = new ConversionTarget().otherwise(true).dialect("index", false);
    if (!applyPartialConversion(root, { target, patterns: indexToArithPatterns(indexBitwidth) })) run.markUnchanged();
  });

export const indexStep: LoweringStep = {
  isNeeded: (has) => has.dialect("index"),
  passes: ({ indexBitwidth }) => [convertIndexToArith({ indexBitwidth })],
};
