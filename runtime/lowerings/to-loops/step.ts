import type { Pass } from "ods-ts";
import type { ModuleContents } from "ods-ts/authoring";
import type { LowerToLoopsPassOptions } from "../../../generated/passes/lower-to-loops.js";

/** One stage of `--lower-to-loops`. */
export interface LoweringStep {
  isNeeded(has: ModuleContents): boolean;
  /** They run on the module, in this order. */
  passes(options: LowerToLoopsPassOptions): readonly Pass[];
}
