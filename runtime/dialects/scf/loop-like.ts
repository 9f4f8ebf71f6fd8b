// What the loops tell through `LoopLikeOpInterface`.
import { type FoldResult, index, IntegerAttr, OperandRange, type Value } from "ods-ts";
import type { HooksOf } from "ods-ts/authoring";
import type { LoopLikeOpInterface } from "ods-ts/interfaces";
import type { ForallOp, ForOp, ParallelOp, WhileOp } from "../../../generated/dialects/scf.js";
import { type Dimension, forallDimensions, forDimension, parallelDimensions, tripCount } from "./dimensions.js";
import { replaceWithRegion } from "./rewriting.js";

type Hooks<Op, Method extends keyof HooksOf<LoopLikeOpInterface, Op>> = Pick<HooksOf<LoopLikeOpInterface, Op>, Method>;

type Counts =
  | "getLoopRegions"
  | "getLoopInductionVars"
  | "getLoopLowerBounds"
  | "getLoopUpperBounds"
  | "getLoopSteps"
  | "getStaticTripCount";
type Carries = "getInitsMutable" | "getRegionIterArgs";

const asFoldResult = (part: Value | bigint): FoldResult =>
  typeof part === "bigint" ? IntegerAttr.get(index, part) : part;

function countingHooks<Op extends ForOp | ParallelOp | ForallOp>(
  dimensionsOf: (op: Op) => readonly Dimension<Value | bigint>[],
  isUnsigned: (op: Op) => boolean = () => false,
): Hooks<Op, Counts> {
  return {
    getLoopRegions: ({ region }) => [region],
    getLoopInductionVars: (op) => op.region.entry.arguments.slice(0, dimensionsOf(op).length),
    getLoopLowerBounds: (op) => dimensionsOf(op).map(({ lower }) => asFoldResult(lower)),
    getLoopUpperBounds: (op) => dimensionsOf(op).map(({ upper }) => asFoldResult(upper)),
    getLoopSteps: (op) => dimensionsOf(op).map(({ step }) => asFoldResult(step)),
    getStaticTripCount(op) {
      const counts = dimensionsOf(op).map((dimension) => tripCount(dimension, isUnsigned(op)));
      if (counts.includes(0n)) return 0n;
      return counts.every((count) => count !== undefined) ? counts.reduce((all, count) => all * count, 1n) : undefined;
    },
  };
}

export const forLoopHooks: Hooks<
  ForOp,
  Counts | Carries | "getYieldedValuesMutable" | "getLoopResults" | "promoteIfSingleIteration"
> = {
  ...countingHooks<ForOp>(
    (op) => [forDimension(op)],
    (op) => op.unsignedCmp,
  ),
  getInitsMutable: (op) => OperandRange.of(op, "initArgs").uses,
  getRegionIterArgs: ({ region }) => region.entry.arguments.slice(1),
  getYieldedValuesMutable: ({ region }) => region.entry.last?.operandUses,
  getLoopResults: ({ results }) => results,
  promoteIfSingleIteration: (op, rewriter) =>
    tripCount(forDimension(op), op.unsignedCmp) === 1n &&
    replaceWithRegion(rewriter, op, op.region, [op.lowerBound, ...op.initArgs]),
};

/** Its results are what `scf.condition` passes, which need not be the carried values. */
export const whileLoopHooks: Hooks<WhileOp, "getLoopRegions" | Carries | "getYieldedValuesMutable"> = {
  getLoopRegions: ({ before, after }) => [before, after],
  getInitsMutable: (op) => OperandRange.of(op, "inits").uses,
  getRegionIterArgs: ({ before }) => before.entry.arguments,
  getYieldedValuesMutable: ({ after }) => after.entry.last?.operandUses,
};

/** Its initial values go to the reductions, and not from one iteration to the next. */
export const parallelLoopHooks: Hooks<ParallelOp, Counts> = countingHooks(parallelDimensions);

export const forallLoopHooks: Hooks<ForallOp, Counts | Carries | "getLoopResults"> = {
  ...countingHooks(forallDimensions),
  getInitsMutable: (op) => OperandRange.of(op, "outputs").uses,
  getRegionIterArgs: ({ region, staticLowerBound }) => region.entry.arguments.slice(staticLowerBound.length),
  getLoopResults: ({ results }) => results,
};
