import type { PassFactory } from "ods-ts";
import { ModuleContents } from "ods-ts/authoring";
import { LowerToLoopsPass, type LowerToLoopsPassOptions } from "../../../generated/passes/lower-to-loops.js";
import { bundledSteps } from "../../../generated/registry/steps.js";
import { lowerOwnDialects } from "./own-dialects.js";

/** Lowers dialects of one's own, tensors and structured ops to loops over memrefs. */
export const lowerToLoops: PassFactory<LowerToLoopsPassOptions> = /* @__PURE__ */ LowerToLoopsPass.implement(
  (root, options, run) => {
    let changed = lowerOwnDialects(root);
    let contents = new ModuleContents(root);
    for (const step of bundledSteps) {
      if (!step.isNeeded(contents)) continue;
      const passes = step.passes(options);
      for (const { definition } of passes) root.context.loadDialects(definition.dependentDialects?.() ?? []);
      run.runPasses(passes);
      contents = new ModuleContents(root);
      changed = true;
    }
    if (!changed) run.markUnchanged();
  },
);
