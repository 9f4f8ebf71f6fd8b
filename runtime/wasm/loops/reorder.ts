// Puts perfectly nested loops in an order in which they walk memory well and can keep sums in locals.
import { isPure, type Value } from "ods-ts";
import { ForOp } from "ods-ts/dialects/scf";
import { type Access, accessesIn, type Movement, movementOf } from "./accesses.js";
import { hasIndependentIterations } from "./dependences.js";
import { bodyOf, boundsOf, counterOf, isDefinedIn, statementsOf, tripCountOf } from "./loop-facts.js";

const MOVEMENT_COST: Readonly<Record<Movement, number>> = { none: 1, contiguous: 2, scattered: 12 };
const FEWEST_LANES = 4;
/** A reduction this short is best done for one element after another, whatever it reads. */
const SHORT_REDUCTION = 32;

/** The loops from `outer` inwards that hold only the next one and pure ops, and whose bounds come from outside. */
export function perfectNestFrom(outer: ForOp): ForOp[] {
  const loops = [outer];
  for (let loop = outer; loop.results.length === 0;) {
    const statements = statementsOf(bodyOf(loop));
    const inner = statements.pop()?.tryAs(ForOp);
    if (!inner || inner.results.length > 0 || !statements.every((op) => op.regions.length === 0 && isPure(op))) break;
    if (counterOf(inner).type !== counterOf(outer).type || inner.unsignedCmp !== outer.unsignedCmp) break;
    if (boundsOf(inner).some((bound) => isDefinedIn(outer, bound))) break;
    loops.push((loop = inner));
  }
  return loops;
}

/** The counter, and all that is computed from it. */
function dependentsOf(loop: ForOp): Set<Value> {
  const dependents = new Set<Value>([counterOf(loop)]);
  for (const value of dependents) {
    for (const { owner } of value.uses) owner.results.forEach((result) => dependents.add(result));
  }
  return dependents;
}

/** Loops with dependent iterations keep their order, and so each element is computed as it was written. */
function chooseOrder(loops: readonly ForOp[]): ForOp[] {
  const [outer] = loops;
  const accesses = accessesIn(outer);
  const dependents = new Map(loops.map((loop) => [loop, dependentsOf(loop)]));
  const movement = (access: Access, loop: ForOp): Movement =>
    movementOf(access, loop, dependents.get(loop) ?? new Set());
  const free = loops.filter((loop) => hasIndependentIterations(loop, accesses, outer));
  const ordered = loops.filter((loop) => !free.includes(loop));
  const streamed = accesses.filter((access) => ordered.some((loop) => movement(access, loop) !== "none"));
  const cost = (loop: ForOp): number =>
    accesses.reduce((sum, each) => sum + MOVEMENT_COST[movement(each, loop)] * (streamed.includes(each) ? 16 : 1), 0);
  const wideEnough = free.filter((loop) => (tripCountOf(loop) ?? Infinity) >= FEWEST_LANES);
  const lanes = wideEnough
    .reverse()
    .sort((a, b) => cost(a) - cost(b))
    .at(0);
  if (!lanes) return [...free, ...ordered];

  const others = free.filter((loop) => loop !== lanes);
  const alongLanes = streamed.filter((access) => movement(access, lanes) !== "none");
  const sharesLoads = (loop: ForOp): boolean =>
    wideEnough.includes(loop) && alongLanes.some((access) => movement(access, loop) === "none");
  const rows = others.findLast(sharesLoads);
  if (rows) return [...others.filter((loop) => loop !== rows), rows, lanes, ...ordered];
  const length = ordered.reduce((product, loop) => product * (tripCountOf(loop) ?? Infinity), 1);
  const streams = length > SHORT_REDUCTION && alongLanes.every((access) => movement(access, lanes) === "contiguous");
  return streams ? [...others, ...ordered, lanes] : [...others, lanes, ...ordered];
}

/** The ops stay where they are, and swap their bounds and the uses of their counters. */
function permute(loops: readonly ForOp[], order: readonly ForOp[]): void {
  const [innermost] = bodyOf(loops[loops.length - 1]).operations;
  for (const loop of loops.slice(0, -1)) {
    for (const op of statementsOf(bodyOf(loop)).slice(0, -1)) op.moveBefore(innermost);
  }
  const parts = order.map((loop) => ({ bounds: boundsOf(loop), uses: counterOf(loop).uses }));
  loops.forEach((loop, depth) => {
    loop.operation.setOperands(parts[depth].bounds);
    for (const use of parts[depth].uses) use.set(counterOf(loop));
  });
}

/** False if the order was good. */
export function reorderLoops(loops: readonly ForOp[]): boolean {
  if (loops.length < 2) return false;
  const order = chooseOrder(loops);
  if (order.every((loop, depth) => loop === loops[depth])) return false;
  permute(loops, order);
  return true;
}
