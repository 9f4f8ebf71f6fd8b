// A function's arguments and outermost values are symbols. Inside a caller's loop, they may no longer be.
import type { InlinerMethods, Operation, OpView, Value } from "ods-ts";
import { CallableOpInterface, CallOpInterface } from "ods-ts/interfaces";
import * as ops from "../../../generated/dialects/affine.js";
import { type AccessOp, subscriptsOf } from "./accesses.js";
import type { AppliedMap } from "./applied.js";
import { comparedBy } from "./conditionals.js";
import { dmaPartsOf } from "./dma.js";
import { lowerBoundOf, upperBoundOf } from "./loops.js";
import { parallelMapsOf } from "./parallel.js";
import { AffineScope, findMisusedOperand, type Strictness } from "./validity.js";

const isAccess = (op: OpView): op is AccessOp =>
  [ops.AffineLoadOp, ops.AffineStoreOp, ops.AffineVectorLoadOp, ops.AffineVectorStoreOp].some((kind) =>
    op.operation.is(kind),
  );

/** The maps whose operands the op's verifier judges, and by which rule. */
function judgedMapsOf({ view: op }: Operation): [Strictness, readonly AppliedMap<Value>[]] {
  if (op instanceof ops.AffineApplyOp) return ["no dimension as symbol", [{ map: op.map, operands: op.mapOperands }]];
  if (op instanceof ops.AffineDmaStartOp || op instanceof ops.AffineDmaWaitOp) return ["either", dmaPartsOf(op).places];
  if (op instanceof ops.AffinePrefetchOp) return ["either", [subscriptsOf(op)]];
  if (op instanceof ops.AffineForOp) return ["exact", [lowerBoundOf(op), upperBoundOf(op)]];
  if (op instanceof ops.AffineParallelOp) return ["exact", parallelMapsOf(op)];
  if (op instanceof ops.AffineIfOp) return ["exact", [comparedBy(op)]];
  return ["exact", isAccess(op) ? [subscriptsOf(op)] : []];
}

export const inlinerMethods: InlinerMethods = {
  isLegalToInlineAt(call, callee) {
    const body = callee.as(CallableOpInterface).getCallableRegion();
    if (!body || call.parentOp?.hasTrait("AffineScope")) return true;
    const given = call.as(CallOpInterface).getArgOperands();
    const scope = new AffineScope(call.region, new Map(body.entry.arguments.map((each, n) => [each, given[n]])));
    return callee.walk((op) => {
      if (op !== callee && op.hasTrait("AffineScope")) return "skip";
      if (op.dialectName !== "affine") return undefined;
      const [rule, maps] = judgedMapsOf(op);
      return maps.some((applied) => findMisusedOperand(scope, applied, rule) >= 0) ? "interrupt" : undefined;
    }, "pre");
  },
  howRegionRuns: ({ parentOp }) =>
    parentOp?.is(ops.AffineIfOp) ? "once" : parentOp?.is(ops.AffineForOp) ? "repeatedly" : undefined,
};
