// Moves out of a loop what each iteration repeats: computations, and the loads and stores of one element.
import { isMemoryEffectFree, type Operation, type Value } from "ods-ts";
import { builderBefore } from "ods-ts/authoring";
import { LoadOp, StoreOp } from "ods-ts/dialects/memref";
import type { ForOp } from "ods-ts/dialects/scf";
import { type Access, accessesIn } from "./accesses.js";
import { isSameElement, neverMeetIn } from "./dependences.js";
import { bodyOf, isDefinedIn, statementsOf } from "./loop-facts.js";
import { mayRunNeedlessly } from "./speculation.js";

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

function hoist(loop: ForOp, mayMove: (op: Operation) => boolean): void {
  for (const op of statementsOf(bodyOf(loop))) {
    if (op.regions.length > 0 || op.operands.some((operand) => isDefinedIn(loop, operand))) continue;
    if (mayMove(op)) op.moveBefore(loop.operation);
  }
}

/** Leaves what might fail, as a division does, since the loop may never run it. */
export const hoistInvariants = (loop: ForOp, checked: boolean = false): void =>
  hoist(loop, (op) => mayRunNeedlessly(op, checked));

/** The loop must run at least once. False if nothing changed. */
export function promoteElements(loop: ForOp): boolean {
  for (let changed = false; ; changed = true) {
    hoist(loop, isMemoryEffectFree);
    const group = findPromotable(loop);
    if (!group) return changed;
    carryElement(loop, group);
  }
}
