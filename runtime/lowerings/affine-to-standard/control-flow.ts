import {
  type Block,
  type Builder,
  type ConversionRewriter,
  index,
  type IndexType,
  type OpView,
  type Region,
  type Value,
  withArguments,
} from "ods-ts";
import { typesOf } from "ods-ts/authoring";
import * as affine from "ods-ts/dialects/affine";
import { buildAllOf, buildConstant, CmpIOp, MaxSIOp, MinSIOp } from "ods-ts/dialects/arith";
import { ForOp, IfOp, ParallelOp, ReduceOp, ReduceReturnOp, YieldOp } from "ods-ts/dialects/scf";
import { buildReductionStep, buildInitialValue } from "./reductions.js";

export const buildExtreme = (builder: Builder, applied: affine.AppliedMap, extreme: "min" | "max"): Value<IndexType> =>
  affine
    .expandAffineMap(builder, applied)
    .reduce(
      (lhs, rhs) =>
        (extreme === "min" ? MinSIOp.create(builder, { lhs, rhs }) : MaxSIOp.create(builder, { lhs, rhs })).result,
    );

/** Puts what `build` makes of the yielded values in the place of the block's `affine.yield`. */
function replaceYield(
  rewriter: ConversionRewriter,
  { last }: Block,
  build: (yielded: readonly Value[]) => OpView,
): void {
  if (!last) return;
  rewriter.scoped(() => {
    rewriter.setInsertionPoint(last);
    rewriter.location = last.location;
    rewriter.replaceOp(last, build(last.operands));
  });
}

function endingInScfYield(rewriter: ConversionRewriter, region: Region): Region {
  if (region.first) replaceYield(rewriter, region.first, (results) => YieldOp.create(rewriter, { results }));
  return region;
}

export function lowerFor(op: affine.AffineForOp, rewriter: ConversionRewriter): OpView {
  return ForOp.create(rewriter, {
    lowerBound: buildExtreme(rewriter, affine.lowerBoundOf(op), "max"),
    upperBound: buildExtreme(rewriter, affine.upperBoundOf(op), "min"),
    step: buildConstant(rewriter, index, op.step),
    initArgs: op.inits,
    results: typesOf(op.results),
    region: endingInScfYield(rewriter, op.region),
  });
}

export function lowerIf(op: affine.AffineIfOp, rewriter: ConversionRewriter): OpView {
  const rhs = buildConstant(rewriter, index, 0);
  const tests = affine.expandAffineMap(rewriter, affine.comparedBy(op)).map((lhs, position) => {
    const predicate = op.condition.constraints[position].isEquality ? "eq" : "sge";
    return CmpIOp.create(rewriter, { predicate, lhs, rhs }).result;
  });
  return IfOp.create(rewriter, {
    condition: buildAllOf(rewriter, tests),
    results: typesOf(op.results),
    thenRegion: endingInScfYield(rewriter, op.thenRegion),
    elseRegion: endingInScfYield(rewriter, op.elseRegion),
  });
}

export function lowerParallel(op: affine.AffineParallelOp, rewriter: ConversionRewriter): OpView {
  const { reductions, region } = op;
  const results = typesOf(op.results);
  const [lower, upper] = affine.parallelBoundsOf(op);
  const lowerBound = lower.map((bound) => buildExtreme(rewriter, bound, "max"));
  const upperBound = upper.map((bound) => buildExtreme(rewriter, bound, "min"));
  const step = op.steps.map((each) => buildConstant(rewriter, index, each));
  if (step.length === 0) {
    // A box of no dimensions has one point, but `scf.parallel` needs a counter.
    [lowerBound[0], upperBound[0], step[0]] = [0, 1, 1].map((each) => buildConstant(rewriter, index, each));
    region.entry.addArgument(index, rewriter.location);
  }
  const initVals = reductions.map((kind, position) => buildInitialValue(rewriter, kind, results[position]));
  const combiners = results.map((type, position) =>
    withArguments([type, type], (builder, lhs, rhs) => {
      ReduceReturnOp.create(builder, { result: buildReductionStep(builder, reductions[position], lhs, rhs) });
    }),
  );
  replaceYield(rewriter, region.entry, (operands) => ReduceOp.create(rewriter, { operands, reductions: combiners }));
  return ParallelOp.create(rewriter, { lowerBound, upperBound, step, initVals, results, region });
}
