import { conversionPattern, DiagnosticError, LowerToLoopsInterface, type Operation, type RewritePattern } from "ods-ts";
import { MAX_REPORTED_UNCONVERTED_OPS, ModuleContents, reconcileCastsIn, unconvertedOpsError } from "ods-ts/authoring";
import { ModuleOp, UnrealizedConversionCastOp } from "ods-ts/dialects/builtin";
import { LLVMFuncOp } from "ods-ts/dialects/llvm";
import type { LowerToLLVMPassOptions } from "../../../generated/passes/lower-to-llvm.js";
import { applyLLVMPatterns, llvmTarget, refuseType } from "./apply.js";
import { lowerEachLayoutScope } from "./layout-scopes.js";
import { ConvertToLLVMInterface, type LLVMLowering, loweringOf } from "./lowering.js";
import { runLowering, runLowerings } from "./run-lowerings.js";
import type { LLVMTypeConverter, LLVMTypeOptions } from "./type-converter.js";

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
    const unconvertible = unreached.flatMap((block) => block.arguments).find(({ type }) => !types.convertToMany(type));
    return unconvertible
      ? refuseType(rewriter, unconvertible.type)
      : unreached.every((block) => rewriter.convertArguments(block));
  });
  applyLLVMPatterns(root, types, [convertBlocks], llvmTarget().otherwise(true).op(LLVMFuncOp, isConverted));
}

/** A cast is only reported if nothing else is left, since most are there for the ops that are. */
function checkNothingLeft(root: Operation): void {
  const [ops, casts]: Operation[][] = [[], []];
  root.walk((op) => {
    if (op.dialectName === "llvm" || op.is(ModuleOp)) return;
    (op.is(UnrealizedConversionCastOp) ? casts : ops).push(op);
  }, "pre");
  if (ops.length > 0) throw unconvertedOpsError(ops);
  if (casts.length === 0) return;
  throw new DiagnosticError(
    casts.slice(0, MAX_REPORTED_UNCONVERTED_OPS).flatMap((cast) => {
      const [from, to] = [cast.operands, cast.results].map((values) => values.map(({ type }) => type).join(", "));
      return cast.error(`is left: nothing converts (${from}) to (${to})`).diagnostics;
    }),
  );
}

const CORE_DIALECTS = new Set(["arith", "builtin", "cf", "func", "llvm", "math", "memref", "scf", "ub"]);

/** Whether it has only ops that the core lowerings take as they are, with no need of `--lower-to-loops`. */
export function isCoreOnly(root: Operation): boolean {
  if (root.context.dialectInterfaces(LowerToLoopsInterface).size > 0) return false;
  const { tensors, dialects } = new ModuleContents(root);
  return !tensors && dialects.every((name) => CORE_DIALECTS.has(name));
}

export function lowerAll(
  root: Operation,
  options: LowerToLLVMPassOptions,
  bundled: readonly LLVMLowering[],
  extension: LoweringExtension = {},
): void {
  const attached = Array.from(root.context.dialectInterfaces(ConvertToLLVMInterface), ([dialect, methods]) =>
    loweringOf(dialect, methods),
  );
  // A user's lowering comes first, since it is likely to make ops of the bundled dialects.
  const lowerings = [...attached, ...bundled];
  const contributors = [extension, ...lowerings];
  const typeOptions: LLVMTypeOptions = {
    indexBitwidth: options.indexBitwidth,
    typeRules: contributors.flatMap(({ typeRules = [] }) => typeRules),
    addressSpaceOf: (space) =>
      contributors.map(({ addressSpaceOf }) => addressSpaceOf?.(space)).find((found) => found !== undefined),
  };
  lowerEachLayoutScope(root, typeOptions, (scope, types) => {
    runLowering(extension, scope, types, options);
    runLowerings(lowerings, scope, types, options);
    convertUnreachedBlocks(scope, types);
    reconcileCastsIn(scope);
  });
  checkNothingLeft(root);
}
