import type { PassFactory, RewritePattern } from "ods-ts";
import { arith } from "ods-ts/dialects/arith";
import { applyLLVMPatterns, expandSmallFloats, type LLVMLowering, lowerEachLayoutScope } from "ods-ts/to-llvm";
import {
  ConvertMathToLLVMPass,
  type ConvertMathToLLVMPassOptions,
} from "../../../generated/passes/convert-math-to-llvm.js";
import { intrinsicPatterns } from "./intrinsics.js";
import { libraryPatterns } from "./library-calls.js";
import { powerPatterns } from "./powers.js";

const mathPatterns = (approximateLog1p: boolean): RewritePattern[] => [
  ...intrinsicPatterns(),
  ...libraryPatterns(approximateLog1p),
  ...powerPatterns(),
];

export const mathLowering: LLVMLowering = {
  dialect: "math",
  dependentDialects: [arith],
  lower: expandSmallFloats,
  patterns: () => mathPatterns(false),
};

/** Lowers the math dialect to the llvm dialect, and leaves alone the ops that it cannot. */
export const convertMathToLLVM: PassFactory<ConvertMathToLLVMPassOptions> =
  /* @__PURE__ */ ConvertMathToLLVMPass.implement((root, { approximateLog1p }, run) => {
    const changes = lowerEachLayoutScope(root, {}, (scope, types) =>
      applyLLVMPatterns(scope, types, mathPatterns(approximateLog1p)),
    );
    if (!changes.includes(true)) run.markUnchanged();
  });
