import { attachInterface, type Dialect, InlinerInterface } from "ods-ts";
import { ScfDialect } from "../../../generated/dialects/scf.js";
import { executeRegionHooks, ifHooks, indexSwitchHooks, switchCasesDirective } from "./conditionals.js";
import { forallHooks, inParallelHooks } from "./forall.js";
import { inlinerMethods } from "./inlining.js";
import { conditionHooks, forHooks, whileHooks } from "./loops.js";
import { parallelHooks, reduceHooks, reduceReturnHooks } from "./parallel.js";

export * from "../../../generated/dialects/scf.js";
export {
  type BranchBody,
  buildFor,
  buildIf,
  buildIndexSwitch,
  buildLoopNest,
  buildWhile,
  type CounterType,
  type ForRange,
  type IfBranches,
  type IndexSwitchBranches,
  type WhileRegions,
} from "./builders.js";
export type { Yielded } from "ods-ts/authoring";
export { type Dimension, type Extent, forallDimensions } from "./dimensions.js";

export const scf: Dialect = ScfDialect.withHooks({
  attachments: [attachInterface(InlinerInterface, "scf", inlinerMethods)],
  IfOp: ifHooks,
  IndexSwitchOp: indexSwitchHooks,
  ExecuteRegionOp: executeRegionHooks,
  ForOp: forHooks,
  WhileOp: whileHooks,
  ConditionOp: conditionHooks,
  ParallelOp: parallelHooks,
  ReduceOp: reduceHooks,
  ReduceReturnOp: reduceReturnHooks,
  ForallOp: forallHooks,
  InParallelOp: inParallelHooks,
  directives: { SwitchCases: switchCasesDirective },
});
