// The canonical forms of `scf.parallel` and `scf.forall`.
import { type Block, index, type IndexType, type RewritePattern, type Rewriter, type Value } from "ods-ts";
import {
  constantOfEntry,
  DYNAMIC_ENTRY,
  eraseResults,
  inlineBody,
  patternsOn,
  staticList,
  typesOf,
  valuesIn,
} from "ods-ts/authoring";
import { buildConstant } from "ods-ts/dialects/arith";
import { ForallOp, ParallelOp, ReduceOp } from "../../../generated/dialects/scf.js";
import { type Dimension, type Extent, forallDimensions, parallelDimensions, tripCount } from "./dimensions.js";
import { isDefinedIn, replaceWithValues, soleOpIn } from "./rewriting.js";
import { requireTerminator } from "./rules.js";

type Index = Value<IndexType>;

/** Replaces the counter of each dimension that runs once by its lower bound. False if none of them had a use. */
function fixCounters(rewriter: Rewriter, body: Block, dimensions: readonly Dimension[]): boolean {
  let changed = false;
  dimensions.forEach((dimension, position) => {
    const counter = body.arguments[position];
    if (!counter.hasUses || tripCount(dimension) !== 1n) return;
    const { lower } = dimension;
    const value = typeof lower === "bigint" ? buildConstant(rewriter, index, lower) : lower;
    rewriter.replaceAllUsesWith(counter, value);
    changed = true;
  });
  return changed;
}

/** Takes from `body` the counters of the dimensions that run once, and gives the other dimensions. */
function dropCounters<D extends Dimension>(rewriter: Rewriter, body: Block, dimensions: readonly D[]): D[] {
  const runsOnce = dimensions.map((dimension) => tripCount(dimension) === 1n);
  fixCounters(rewriter, body, dimensions);
  body.eraseArguments((argument) => runsOnce.at(argument.index) === true);
  return dimensions.filter((_, position) => !runsOnce[position]);
}

function replaceParallel(rewriter: Rewriter, op: ParallelOp, dimensions: Dimension<Index>[], source: ParallelOp): true {
  const loop = ParallelOp.create(rewriter, {
    lowerBound: dimensions.map(({ lower }) => lower),
    upperBound: dimensions.map(({ upper }) => upper),
    step: dimensions.map(({ step }) => step),
    initVals: op.initVals,
    results: typesOf(op.results),
    region: source.region,
  });
  return replaceWithValues(rewriter, op, loop.results);
}

function dropTrivialParallelDimensions(op: ParallelOp, rewriter: Rewriter): boolean {
  const dimensions = parallelDimensions(op);
  const counts = dimensions.map((dimension) => tripCount(dimension));
  if (counts.includes(0n)) return replaceWithValues(rewriter, op, op.initVals);
  if (!counts.includes(1n)) return false;
  const { operation, region, initVals } = op;
  const remaining = dropCounters(rewriter, region.entry, dimensions);
  if (remaining.length > 0) return replaceParallel(rewriter, op, remaining, op);

  const reduce = requireTerminator(operation, region, ReduceOp);
  rewriter.inlineBlockBefore(region.entry, op);
  const { operands } = reduce;
  const results = reduce.reductions.flatMap(({ entry }, at) =>
    inlineBody(rewriter, entry, op, [initVals[at], operands[at]]),
  );
  rewriter.eraseOp(reduce);
  return replaceWithValues(rewriter, op, results);
}

function joinNestedParallel(op: ParallelOp, rewriter: Rewriter): boolean {
  const inner = soleOpIn(op.region)?.tryAs(ParallelOp);
  if (!inner || op.results.length > 0 || inner.results.length > 0) return false;
  if (inner.operation.operands.some((value) => isDefinedIn(value, op))) return false;
  for (const counter of op.region.entry.arguments) {
    rewriter.replaceAllUsesWith(counter, inner.region.entry.insertArgument(counter.index, index, counter.location));
  }
  return replaceParallel(rewriter, op, [...parallelDimensions(op), ...parallelDimensions(inner)], inner);
}

export const parallelPatterns: readonly RewritePattern[] = patternsOn(
  ParallelOp,
  dropTrivialParallelDimensions,
  joinNestedParallel,
);

function setDimensions(rewriter: Rewriter, op: ForallOp, dimensions: readonly Dimension[]): true {
  const split = (part: keyof Dimension): [bigint[], Index[]] => {
    const extents = dimensions.map((dimension) => dimension[part]);
    return [staticList(extents), valuesIn(extents)];
  };
  rewriter.modifyOpInPlace(op, () => {
    [op.staticLowerBound, op.dynamicLowerBound] = split("lower");
    [op.staticUpperBound, op.dynamicUpperBound] = split("upper");
    [op.staticStep, op.dynamicStep] = split("step");
  });
  return true;
}

function absorbConstantBounds(op: ForallOp, rewriter: Rewriter): boolean {
  // The number that marks an operand's place cannot stand for itself.
  const absorb = (extent: Extent): Extent => {
    const constant = constantOfEntry(extent);
    return constant === undefined || constant === DYNAMIC_ENTRY ? extent : constant;
  };
  const operands = [...op.dynamicLowerBound, ...op.dynamicUpperBound, ...op.dynamicStep];
  if (operands.every((value) => absorb(value) === value)) return false;
  const dimensions = forallDimensions(op).map(({ lower, upper, step }) => ({
    lower: absorb(lower),
    upper: absorb(upper),
    step: absorb(step),
  }));
  return setDimensions(rewriter, op, dimensions);
}

/** An output that the terminator does not mention stays as it came. */
function dropUnwrittenOutputs(op: ForallOp, rewriter: Rewriter): boolean {
  const { outputs, results } = op;
  const body = op.region.entry;
  const shared = body.arguments.slice(op.staticLowerBound.length);
  const isUnwritten = shared.map(({ uses }) => !uses.some(({ owner }) => body.last?.contains(owner)));
  if (!isUnwritten.includes(true)) return false;
  outputs.forEach((output, position) => {
    if (!isUnwritten[position]) return;
    rewriter.replaceAllUsesWith(shared[position], output);
    rewriter.replaceAllUsesWith(results[position], output);
  });
  const dropped = new Set(shared.filter((_, position) => isUnwritten[position]));
  body.eraseArguments((argument) => dropped.has(argument));
  op.outputs = outputs.filter((_, position) => !isUnwritten[position]);
  eraseResults(rewriter, op, (position) => isUnwritten[position]);
  return true;
}

function dropTrivialForallDimensions(op: ForallOp, rewriter: Rewriter): boolean {
  // A dimension that is mapped to hardware keeps its meaning even if it runs once.
  if (op.mapping?.length) return false;
  const dimensions = forallDimensions(op);
  const counts = dimensions.map((dimension) => tripCount(dimension));
  if (counts.includes(0n)) return replaceWithValues(rewriter, op, op.outputs);
  const body = op.region.entry;
  if (counts.some((count) => count !== 1n)) {
    return counts.includes(1n) && setDimensions(rewriter, op, dropCounters(rewriter, body, dimensions));
  }
  // The ops that write the outputs are of other dialects, and have no form outside the loop that is known here.
  if (body.last?.regions[0].entry.first) return false;
  dropCounters(rewriter, body, dimensions);
  inlineBody(rewriter, body, op, op.outputs);
  return replaceWithValues(rewriter, op, op.outputs);
}

function fixForallCounters(op: ForallOp, rewriter: Rewriter): boolean {
  return fixCounters(rewriter, op.region.entry, forallDimensions(op));
}

export const forallPatterns: readonly RewritePattern[] = patternsOn(
  ForallOp,
  absorbConstantBounds,
  dropUnwrittenOutputs,
  dropTrivialForallDimensions,
  fixForallCounters,
);
