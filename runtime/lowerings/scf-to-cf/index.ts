import {
  applyPartialConversion,
  type ConversionRewriter,
  ConversionTarget,
  DataLayout,
  type OpClass,
  type Operation,
  type OpView,
  type PassFactory,
  type RewritePattern,
} from "ods-ts";
import { applyBestEffortConversion, patternWithoutAdaptor } from "ods-ts/authoring";
import * as scf from "ods-ts/dialects/scf";
import type { LLVMLowering } from "ods-ts/to-llvm";
import { SCFToControlFlowPass, type SCFToControlFlowPassOptions } from "../../../generated/passes/convert-scf-to-cf.js";
import { lowerExecuteRegion, lowerIf, lowerIndexSwitch } from "./conditionals.js";
import type { Indices } from "./counters.js";
import { lowerFor, lowerForall, lowerParallel, lowerWhile } from "./loops.js";

type Lowering<Op> = (op: Op, rewriter: ConversionRewriter, indices: Indices) => boolean;

/** Without `indices`, `index` is a size, and as wide as the data layout around each op says. */
function lowerSCF(root: Operation, apply: typeof applyPartialConversion, indices?: Indices): boolean {
  const patterns: RewritePattern[] = [];
  const target = new ConversionTarget().otherwise(true);
  const on = <Op extends OpView>(opClass: OpClass<Op>, lower: Lowering<Op>): void => {
    patterns.push(
      patternWithoutAdaptor(opClass, (op, rewriter) =>
        lower(op, rewriter, indices ?? { indexBitwidth: DataLayout.of(op.operation).indexBitwidth, areSizes: true }),
      ),
    );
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

export const scfLowering: LLVMLowering = {
  dialect: "scf",
  lower: (root, types) =>
    lowerSCF(root, applyBestEffortConversion, { indexBitwidth: types.indexType.width, areSizes: false }),
};

/** Turns the loops and conditionals of scf into blocks and branches of cf. */
export const convertSCFToCF: PassFactory<SCFToControlFlowPassOptions> = /* @__PURE__ */ SCFToControlFlowPass.implement(
  (root, _options, run) => {
    if (!lowerSCF(root, applyPartialConversion)) run.markUnchanged();
  },
);
