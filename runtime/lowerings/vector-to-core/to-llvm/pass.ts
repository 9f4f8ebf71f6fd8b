import type { PassFactory } from "ods-ts";
import { applyLLVMPatterns, lowerEachLayoutScope } from "ods-ts/to-llvm";
import { ModuleContents } from "ods-ts/to-loops";
import {
  ConvertVectorToLLVMPass,
  type ConvertVectorToLLVMPassOptions,
} from "../../../../generated/passes/convert-vector-to-llvm.js";
import { bundledLowerings } from "../../../../generated/registry/lowerings.js";
import { lowerToCore } from "../driver.js";
import { corePatterns } from "./lowering.js";

const PLAIN_OPTIONS = {
  indexBitwidth: 0,
  useBarePtrCallConv: false,
  useAlignedAlloc: false,
  useGenericFunctions: false,
};

/** Lowers the vector dialect to the llvm dialect, and leaves alone the ops that it cannot. */
export const convertVectorToLLVM: PassFactory<ConvertVectorToLLVMPassOptions> =
  /* @__PURE__ */ ConvertVectorToLLVMPass.implement((root, { reassociateFPReductions }, run) => {
    const before = new ModuleContents(root);
    if (!before.dialect("vector")) return run.markUnchanged();
    lowerToCore(root, { reassociate: reassociateFPReductions });
    // Pipelines that are written for MLIR lower scf before this pass, and not again.
    const loops = before.dialect("scf") ? undefined : bundledLowerings.find(({ dialect }) => dialect === "scf");
    lowerEachLayoutScope(root, {}, (scope, types) => {
      loops?.lower?.(scope, types, PLAIN_OPTIONS);
      applyLLVMPatterns(scope, types, corePatterns(types));
    });
  });
