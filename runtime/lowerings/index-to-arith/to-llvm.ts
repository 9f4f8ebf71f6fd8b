import type { PassFactory } from "ods-ts";
import { findOps } from "ods-ts/authoring";
import { applyLLVMPatterns, llvmTarget, lowerEachLayoutScope } from "ods-ts/to-llvm";
import {
  ConvertIndexToLLVMPass,
  type ConvertIndexToLLVMPassOptions,
} from "../../../generated/passes/convert-index-to-llvm.js";
import { coreLowerings } from "../../../generated/registry/core-lowerings.js";
import { indexToArithPatterns } from "./patterns.js";

/** Lowers the ops of `index` by way of `arith`, and leaves alone the ops of `arith` that were there before. */
export const convertIndexToLLVM: PassFactory<ConvertIndexToLLVMPassOptions> =
  /* @__PURE__ */ ConvertIndexToLLVMPass.implement((root, options, run) => {
    const original = new Set(findOps(root, (op) => op.dialectName === "arith"));
    const target = llvmTarget().otherwise(
      (op) => op.dialectName !== "index" && (op.dialectName !== "arith" || original.has(op)),
    );
    const arith = coreLowerings.find(({ dialect }) => dialect === "arith");
    const chosen = { ...options, useBarePtrCallConv: false, useAlignedAlloc: false, useGenericFunctions: false };
    const changes = lowerEachLayoutScope(root, options, (scope, types) => {
      const patterns = [...indexToArithPatterns(types.indexType.width), ...(arith?.patterns?.(types, chosen) ?? [])];
      return applyLLVMPatterns(scope, types, patterns, target);
    });
    if (!changes.includes(true)) run.markUnchanged();
  });
