// `scf.parallel` as nested `scf.for`, which the other passes know. There is one thread.
import { type Builder, IRMapping, type Operation, type Value } from "ods-ts";
import { builderBefore, findOps } from "ods-ts/authoring";
import { buildFor, ParallelOp } from "ods-ts/dialects/scf";
import { cloneBody } from "./loop-facts.js";

function buildLoops(
  builder: Builder,
  op: ParallelOp,
  counters: readonly Value[],
  totals: readonly Value[],
): readonly Value[] {
  const dim = counters.length;
  if (dim < op.step.length) {
    const range = {
      lowerBound: op.lowerBound[dim],
      upperBound: op.upperBound[dim],
      step: op.step[dim],
      carried: [...totals],
    };
    return buildFor(builder, range, (inner, counter, ...carried) => [
      ...buildLoops(inner, op, [...counters, counter], carried),
    ]);
  }
  const mapping = new IRMapping();
  const parts = cloneBody(builder, op.region.entry, counters, mapping);
  const combiners = op.region.entry.terminator?.regions ?? [];
  return combiners.flatMap(({ entry }, n) => cloneBody(builder, entry, [totals[n], parts[n]], mapping));
}

export function serializeParallelLoops(scope: Operation): void {
  // The inner ones come first, since the outer ones are copied.
  for (const op of findOps(scope, (each) => each.is(ParallelOp)).map((each) => each.as(ParallelOp))) {
    op.operation.replaceAllUsesWith(buildLoops(builderBefore(op.operation), op, [], op.initVals));
    op.operation.erase();
  }
}
