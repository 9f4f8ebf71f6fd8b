// An argument may turn out to feed only ops that are erased. These functions take back such arguments.
import type { BlockArgument, OperandRange, Operation, Use, Value } from "ods-ts";
import { BranchOpInterface } from "ods-ts/interfaces";

/** What each branch passes to the argument's block. The argument is its block's last, and so are its operands. */
function rangesFeeding({ block }: BlockArgument): OperandRange[] {
  return block.incomingEdges.map(
    ({ owner, index }) => owner.as(BranchOpInterface).getSuccessorOperands(index).forwarded,
  );
}

function usesFeeding(argument: BlockArgument): Use[] {
  return rangesFeeding(argument).flatMap((range) => range.uses.slice(-1));
}

/** Those of the new arguments whose value reaches an op that stays. */
export function findNeeded(newArguments: readonly BlockArgument[], opsToErase: ReadonlySet<Operation>): Set<Value> {
  const feeds = new Map<Value, Use[]>(newArguments.map((argument) => [argument, usesFeeding(argument)]));
  const allFeeds = new Set<Use>();
  for (const uses of feeds.values()) for (const use of uses) allFeeds.add(use);
  const stays = (user: Operation): boolean => {
    for (let op: Operation | undefined = user; op; op = op.parentOp) if (opsToErase.has(op)) return false;
    return true;
  };
  const needed = new Set<Value>(
    newArguments.filter(({ uses }) => uses.some((use) => !allFeeds.has(use) && stays(use.owner))),
  );
  // The iteration reaches what is added during it.
  for (const argument of needed)
    for (const { value } of feeds.get(argument) ?? []) if (feeds.has(value)) needed.add(value);
  return needed;
}

export function dropOperandsFeeding(argument: BlockArgument): void {
  for (const range of rangesFeeding(argument)) range.assign(range.values.slice(0, -1));
}
