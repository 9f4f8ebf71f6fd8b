// The values that a loop carries in such a way that each lane can carry a part.
import type { Operation, Value } from "ods-ts";
import * as arith from "ods-ts/dialects/arith";
import type { ForOp } from "ods-ts/dialects/scf";
import { bodyOf, carriedBy, yieldedBy } from "./loop-facts.js";

export interface Reduction {
  /** Combines the carried value with one more. */
  readonly op: Operation;
  /** What a lane starts with. Undefined if it can be the first value, since combining that twice changes nothing. */
  readonly neutral: number | undefined;
}

/** The ops whose result does not depend on the order in which they combine values. */
const NEUTRAL_ELEMENTS = new Map<string, number | undefined>([
  [arith.AddIOp.operationName, 0],
  [arith.XOrIOp.operationName, 0],
  [arith.MulIOp.operationName, 1],
  ...[
    ...[arith.AndIOp, arith.OrIOp, arith.MaxSIOp, arith.MaxUIOp, arith.MinSIOp, arith.MinUIOp],
    ...[arith.MaximumFOp, arith.MinimumFOp, arith.MaxNumFOp, arith.MinNumFOp],
  ].map(({ operationName }) => [operationName, undefined] as const),
]);

function reductionOf(carried: Value, next: Value): Reduction | undefined {
  const op = next.definingOp;
  if (!op || op.block !== carried.block || !carried.hasOneUse || !next.hasOneUse) return undefined;
  if (!op.operands.includes(carried)) return undefined;
  if (NEUTRAL_ELEMENTS.has(op.name)) return { op, neutral: NEUTRAL_ELEMENTS.get(op.name) };
  const float = op.tryAs(arith.AddFOp) ?? op.tryAs(arith.MulFOp);
  if (!float?.fastmath.includes("reassoc")) return undefined;
  return { op, neutral: float instanceof arith.AddFOp ? -0 : 1 };
}

/** Undefined if the loop carries anything else. */
export function reductionsOf(loop: ForOp): Reduction[] | undefined {
  const next = yieldedBy(bodyOf(loop));
  const reductions = carriedBy(loop).flatMap((carried, n) => reductionOf(carried, next[n]) ?? []);
  return reductions.length === next.length ? reductions : undefined;
}
