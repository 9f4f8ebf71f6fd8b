// Moves out of a loop what each iteration repeats: computations, and the loads and stores of one element.
import { isMemoryEffectFree, isPure, type Value } from "ods-ts";
import { LoadOp, StoreOp } from "ods-ts/dialects/memref";
import type { ForOp } from "ods-ts/dialects/scf";
import { type Access, accessesIn } from "./accesses.js";
import { isSameElement, neverMeetIn } from "./dependences.js";
import { bodyOf, builderBefore, isDefinedIn, statementsOf } from "./loop-facts.js";

/** Moves the accesses, which are all to one element, out of the loop, which then carries the element's value. */
function carryElement(loop: ForOp, group: readonly Access[]): void {
  const [{ op, memref, indices }] = group;
  const builder = builderBefore(loop.operation);
  builder.location = op.location;
  const initial = LoadOp.create(builder, { memref, indices }).result;
  const isWritten = group.some(({ stored }) => stored);
  let current: Value = isWritten ? bodyOf(loop).addArgument(initial.type) : initial;
  for (const access of group) {
    if (access.stored) current = access.op.as(StoreOp).value;
    else access.op.replaceAllUsesWith([current]);
    access.op.erase();
  }
  const end = bodyOf(loop).terminator;
  if (!isWritten || !end) return;
  loop.initArgs = [...loop.initArgs, initial];
  end.setOperands([...end.operands, current]);
  builder.setInsertionPointAfter(loop.operation);
  StoreOp.create(builder, { value: loop.operation.addResult(initial.type), memref, indices });
}

/** The accesses to one element, all on every iteration, which no other access of the loop disturbs. */
function findPromotable(loop: ForOp): Access[] | undefined {
  const accesses = accessesIn(loop);
  const direct = accesses.filter(({ op }) => op.block === bodyOf(loop));
  for (const first of direct) {
    if (first.indices.some((each) => isDefinedIn(loop, each))) continue;
    const group = [first, ...direct.filter((other) => other !== first && isSameElement(first, other))];
    if (group.some((other) => other.op.isBefore(first.op))) continue;
    const isWritten = group.some(({ stored }) => stored);
    const disturbs = (other: Access): boolean =>
      !group.includes(other) && (isWritten || other.stored !== undefined) && !neverMeetIn(loop, first, other);
    if (!accesses.some(disturbs)) return group;
  }
  return undefined;
}

/** What might fail, as a division does, moves only out of a loop that is sure to run it. */
export function hoistInvariants(loop: ForOp, runs: boolean): void {
  for (const op of statementsOf(bodyOf(loop))) {
    if (op.regions.length > 0 || op.operands.some((operand) => isDefinedIn(loop, operand))) continue;
    if (runs ? isMemoryEffectFree(op) : isPure(op)) op.moveBefore(loop.operation);
  }
}

/** The loop must run at least once. False if nothing changed. */
export function promoteElements(loop: ForOp): boolean {
  for (let changed = false; ; changed = true) {
    hoistInvariants(loop, true);
    const group = findPromotable(loop);
    if (!group) return changed;
    carryElement(loop, group);
  }
}
