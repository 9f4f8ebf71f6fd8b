import { type Diagnostic, type Operation, type OpLike, type PassFactory, PassManager, type PassRun } from "ods-ts";
import { ModuleOp } from "ods-ts/dialects/builtin";
import { lowerToLoops } from "ods-ts/to-loops";
import { LowerToLLVMPass, type LowerToLLVMPassOptions } from "../../../generated/passes/lower-to-llvm.js";
import { bundledLowerings } from "../../../generated/registry/lowerings.js";
import { isCoreOnly, lowerAll, type LoweringExtension } from "./lower-all.js";
import { ConvertToLLVMInterface, type LLVMLowering } from "./lowering.js";

export type { LoweringExtension };

const STRUCTURED_DIALECTS = ["affine", "complex", "index", "linalg", "vector"];

function lowerAnything(
  root: Operation,
  options: LowerToLLVMPassOptions,
  run: PassRun,
  extension: LoweringExtension,
): void {
  const lower = (): void => run.runPasses([lowerToLoops({ indexBitwidth: options.indexBitwidth })]);
  if (!isCoreOnly(root)) lower();
  // A user's lowering may make structured ops anew.
  const hasOwn = extension.patterns !== undefined || root.context.dialectInterfaces(ConvertToLLVMInterface).size > 0;
  const again = hasOwn ? STRUCTURED_DIALECTS.map((dialect): LLVMLowering => ({ dialect, lower })) : [];
  lowerAll(root, options, [...again, ...bundledLowerings], extension);
}

/** Lowers every dialect that has a lowering to the llvm dialect. Fails with an error at each op that is left. */
export const lowerToLLVM: PassFactory<LowerToLLVMPassOptions> = /* @__PURE__ */ LowerToLLVMPass.implement(
  (root, options, run) => lowerAnything(root, options, run, {}),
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
  const pass = LowerToLLVMPass.implement((root, chosen, run) => lowerAnything(root, chosen, run, extension));
  return new PassManager(ModuleOp).add(pass(options)).run(module);
}
