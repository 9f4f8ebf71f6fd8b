import {
  conversionPattern,
  type Diagnostic,
  DiagnosticError,
  type Operation,
  type OpLike,
  type PassFactory,
  PassManager,
  type RewritePattern,
} from "ods-ts";
import { applyBestEffortConversion, leftoverError, MAX_REPORTED_LEFTOVERS } from "ods-ts/authoring";
import { ModuleOp, UnrealizedConversionCastOp } from "ods-ts/dialects/builtin";
import { LLVMFuncOp } from "ods-ts/dialects/llvm";
import { LowerToLLVMPass, type LowerToLLVMPassOptions } from "../../../generated/passes/lower-to-llvm.js";
import { reconcileCastsIn } from "../../transforms/reconcile-casts.js";
import { lowerSCF } from "../scf-to-cf/index.js";
import { applyLLVMPatterns, llvmTarget, refuseType } from "./apply.js";
import { hasBarePointerFunction } from "./bare-pointers.js";
import { lowerArith } from "../arith-to-llvm/index.js";
import { lowerCF } from "../cf-to-llvm/index.js";
import { lowerFunc } from "../func-to-llvm/index.js";
import { expandMemRef } from "../memref-to-llvm/expansions/index.js";
import { lowerMemRef } from "../memref-to-llvm/index.js";
import { lowerEachLayoutScope } from "./layout-scopes.js";
import type { LLVMTypeConverter, LLVMTypeOptions } from "./type-converter.js";
import { lowerUB } from "../ub-to-llvm/index.js";

/** What lowers a dialect of one's own along with the bundled ones. */
export interface LoweringExtension extends Omit<LLVMTypeOptions, "indexBitwidth" | "dataLayout"> {
  /** They are applied first, and may make ops of any dialect that the pipeline lowers. */
  readonly patterns?: (typeConverter: LLVMTypeConverter) => readonly RewritePattern[];
}

/** The branches convert the blocks that they lead to, which leaves those that nothing leads to. */
function convertUnreachedBlocks(root: Operation, types: LLVMTypeConverter): void {
  const isConverted = ({ body }: LLVMFuncOp): boolean =>
    body.blocks.every((block) => block.hasPredecessors || block.arguments.every(({ type }) => types.isLegal(type)));
  const convertBlocks = conversionPattern(LLVMFuncOp, (op, _operands, rewriter) => {
    const unreached = op.body.blocks.filter(({ hasPredecessors }) => !hasPredecessors);
    const stray = unreached.flatMap((block) => block.arguments).find(({ type }) => !types.convertToMany(type));
    return stray ? refuseType(rewriter, stray.type) : unreached.every((block) => rewriter.convertArguments(block));
  });
  applyLLVMPatterns(root, types, [convertBlocks], llvmTarget().otherwise(true).op(LLVMFuncOp, isConverted));
}

/** A cast is only reported if nothing else is left, since most are there for the ops that are. */
function checkNothingLeft(root: Operation): void {
  const [ops, casts]: Operation[][] = [[], []];
  root.walk((op) => {
    if (op.info.dialectName === "llvm" || op.is(ModuleOp)) return;
    (op.is(UnrealizedConversionCastOp) ? casts : ops).push(op);
  }, "pre");
  if (ops.length > 0) throw leftoverError(ops);
  if (casts.length === 0) return;
  throw new DiagnosticError(
    casts.slice(0, MAX_REPORTED_LEFTOVERS).flatMap((cast) => {
      const [from, to] = [cast.operands, cast.results].map((values) => values.map(({ type }) => type).join(", "));
      return cast.error(`is left: nothing converts (${from}) to (${to})`).diagnostics;
    }),
  );
}

function lowerAll(root: Operation, options: LowerToLLVMPassOptions, extension: LoweringExtension): void {
  const typeOptions = { ...extension, indexBitwidth: options.indexBitwidth };
  lowerEachLayoutScope(root, typeOptions, (scope, types) => lowerScope(scope, types, options, extension));
  checkNothingLeft(root);
}

function lowerScope(
  root: Operation,
  types: LLVMTypeConverter,
  options: LowerToLLVMPassOptions,
  extension: LoweringExtension,
): void {
  if (extension.patterns) applyLLVMPatterns(root, types, extension.patterns(types));
  expandMemRef(root);
  lowerSCF(root, applyBestEffortConversion);
  lowerArith(root, types);
  // Whoever receives a bare pointer may free it, so it must be the one that the allocator gave.
  const useAlignedAlloc = options.useAlignedAlloc || options.useBarePtrCallConv || hasBarePointerFunction(root);
  lowerMemRef(root, types, { ...options, useAlignedAlloc });
  // For the constants that `memref.extract_strided_metadata` has been folded to.
  lowerArith(root, types);
  lowerFunc(root, types, options.useBarePtrCallConv);
  lowerCF(root, types, applyBestEffortConversion);
  lowerUB(root, types);
  convertUnreachedBlocks(root, types);
  reconcileCastsIn(root);
}

/** Lowers the bundled dialects to the llvm dialect. Fails with an error at each op that is left. */
export const lowerToLLVM: PassFactory<LowerToLLVMPassOptions> = /* @__PURE__ */ LowerToLLVMPass.implement(
  (root, options) => lowerAll(root, options, {}),
);

/**
 * Runs `lowerToLLVM` on a module that verifies, along with patterns and type rules of one's own, and gives the
 * warnings. Throws a DiagnosticError, with an error at each op that is left, unless the module is lowered all the way.
 */
export function lowerModuleToLLVM(
  module: OpLike,
  { patterns, typeRules, addressSpaceOf, ...options }: Partial<LowerToLLVMPassOptions> & LoweringExtension = {},
): readonly Diagnostic[] {
  const extension = { patterns, typeRules, addressSpaceOf };
  const pass = LowerToLLVMPass.implement((root, chosen) => lowerAll(root, chosen, extension));
  return new PassManager(ModuleOp).add(pass(options)).run(module);
}
