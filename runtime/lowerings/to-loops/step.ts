import type { Pass } from "ods-ts";
import type { LowerToLoopsPassOptions } from "../../../generated/passes/lower-to-loops.js";
import type { ModuleContents } from "./contents.js";

/** One stage of `--lower-to-loops`. */
export interface LoweringStep {
  isNeeded(has: ModuleContents): boolean;
  /** They run on the module, in this order. */
  passes(options: LowerToLoopsPassOptions): readonly Pass[];
}
