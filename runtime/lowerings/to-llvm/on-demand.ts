// `--lower-to-llvm` for `ods-opt`. Importing what lies beyond the core takes longer than lowering a small file does.
import type { Operation, Pass, PassFactory } from "ods-ts";
import { LowerToLLVMPass, type LowerToLLVMPassOptions } from "../../../generated/passes/lower-to-llvm.js";
import { coreLowerings } from "../../../generated/registry/core-lowerings.js";
import { isCoreOnly, lowerAll } from "./lower-all.js";

const lowerCore = /* @__PURE__ */ LowerToLLVMPass.implement((root, options) => lowerAll(root, options, coreLowerings));

function makePass(options?: Partial<LowerToLLVMPassOptions>): Pass {
  const core = lowerCore(options);
  let whole: Pass | undefined;
  return {
    definition: core.definition,
    async prepare(input: Operation) {
      if (!whole && !isCoreOnly(input)) whole = (await import("./pipeline.js")).lowerToLLVM(options);
    },
    run: (op, run) => (whole ?? core).run(op, run),
  };
}

export const lowerToLLVMOnDemand: PassFactory<LowerToLLVMPassOptions> = /* @__PURE__ */ Object.assign(makePass, {
  definition: lowerCore.definition,
});
