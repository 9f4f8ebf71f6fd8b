import {
  applyPartialConversion,
  type ConversionRewriter,
  ConversionTarget,
  type Operation,
  type RewritePattern,
  type Type,
} from "ods-ts";
import { UnrealizedConversionCastOp } from "ods-ts/dialects/builtin";
import { staticMetadataPattern } from "./static-metadata.js";
import type { LLVMTypeConverter } from "./type-converter.js";

/** Calls the llvm dialect legal, and the casts that a conversion leaves for the next. */
export const llvmTarget = (): ConversionTarget =>
  new ConversionTarget().dialect("llvm", true).op(UnrealizedConversionCastOp, true);

/** Converts what the patterns can inside `root`, and leaves the rest alone. False if nothing changed. */
export function applyLLVMPatterns(
  root: Operation,
  typeConverter: LLVMTypeConverter,
  patterns: readonly RewritePattern[],
  target: ConversionTarget = llvmTarget(),
): boolean {
  return applyPartialConversion(root, { target, patterns: [staticMetadataPattern, ...patterns], typeConverter });
}

/** For `return refuseType(...)` in a pattern that meets a type that cannot be converted. */
export const refuseType = (rewriter: ConversionRewriter, type: Type): false =>
  rewriter.refuse(`the type '${type}' has no counterpart in LLVM`);
