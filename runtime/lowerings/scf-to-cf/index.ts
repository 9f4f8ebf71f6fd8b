import {
  applyPartialConversion,
  type ConversionRewriter,
  ConversionTarget,
  type OpClass,
  type Operation,
  type OpView,
  type PassFactory,
  type RewritePattern,
} from "ods-ts";
import { applyBestEffortConversion, patternOnOriginals } from "ods-ts/authoring";
import * as scf from "ods-ts/dialects/scf";
import type { LLVMLowering } from "ods-ts/to-llvm";
import { SCFToControlFlowPass, type SCFToControlFlowPassOptions } from "../../../generated/passes/convert-scf-to-cf.js";
import { lowerExecuteRegion, lowerIf, lowerIndexSwitch } from "./conditionals.js";
import { lowerFor, lowerForall, lowerParallel, lowerWhile } from "./loops.js";

type Lowering<Op> = (op: Op, rewriter: ConversionRewriter) => boolean;

function lowerSCF(root: Operation, apply: typeof applyPartialConversion): boolean {
  const patterns: RewritePattern[] = [];
  const target = new ConversionTarget().otherwise(true);
  const on = <Op extends OpView>(opClass: OpClass<Op>, lower: Lowering<Op>): void => {
    patterns.push(patternOnOriginals(opClass, lower));
    target.op(opClass, false);
  };
  on(scf.ForOp, lowerFor);
  on(scf.ParallelOp, lowerParallel);
  on(scf.ForallOp, lowerForall);
  on(scf.WhileOp, lowerWhile);
  on(scf.IfOp, lowerIf);
  on(scf.IndexSwitchOp, lowerIndexSwitch);
  on(scf.ExecuteRegionOp, lowerExecuteRegion);
  return apply(root, { target, patterns });
}

export const scfLowering: LLVMLowering = { dialect: "scf", lower: (root) => lowerSCF(root, applyBestEffortConversion) };

/** Turns the loops and conditionals of scf into blocks and branches of cf. */
export const convertSCFToCF: PassFactory<SCFToControlFlowPassOptions> = /* @__PURE__ */ SCFToControlFlowPass.implement(
  (root, _options, run) => {
    if (!lowerSCF(root, applyPartialConversion)) run.markUnchanged();
  },
);
