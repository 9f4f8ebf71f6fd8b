import type { DataLayout, DeletionKind, Operation } from "ods-ts";
import { builderAfter } from "ods-ts/authoring";
import { type PromotableAllocationOpInterface, PromotableOpInterface } from "ods-ts/interfaces";
import { projectDown } from "./aliases.js";
import { dropOperandsFeeding, findNeeded } from "./arguments.js";
import { builderAtStart, Contents } from "./contents.js";
import { type ControlFlow, depthOf } from "./control-flow.js";
import type { Plan } from "./plan.js";
import type { User } from "./users.js";

/** Carries out a plan. Gives the allocator that has the op's other slots, if any. */
export function promote(
  allocator: PromotableAllocationOpInterface,
  plan: Plan,
  flow: ControlFlow,
  layout: DataLayout,
): PromotableAllocationOpInterface | undefined {
  const users = inRemovalOrder(plan);
  const contents = new Contents(allocator, plan, flow, layout);

  for (const { op, access } of users) {
    const marker = access ? undefined : op.as(PromotableOpInterface);
    if (marker?.requiresReplacedValues()) marker.visitReplacedValues(contents.stores, builderAfter(op));
  }
  const opsToErase = new Set<Operation>();
  for (const user of users) if (removeBlockingUses(user, contents, layout) === "Delete") opsToErase.add(user.op);

  // The allocator hears of the arguments while it can still find the pointer's users, such as debug markers.
  const { fedArguments, newArguments } = contents;
  const needed = findNeeded(fedArguments, opsToErase);
  for (const argument of fedArguments) {
    if (!needed.has(argument)) continue;
    allocator.handleBlockArgument(plan.slot, argument, builderAtStart(argument.block, allocator.operation));
  }
  for (const op of opsToErase) op.dropReferences();
  for (const op of opsToErase) op.erase();
  // The operands go first, since the arguments may feed each other.
  for (const argument of fedArguments) if (!needed.has(argument)) dropOperandsFeeding(argument);
  for (const argument of newArguments) {
    if (!needed.has(argument)) argument.block.eraseArguments((other) => other === argument);
  }
  return allocator.handlePromotionComplete(plan.slot, contents.defaultValue, builderAfter(allocator.operation));
}

/**
 * Inner regions first, and backwards within each. The content at an access may be the result of an earlier load, so it
 * must be put to use before that load is replaced.
 */
function inRemovalOrder({ users, root }: Plan): User[] {
  const backwards = users.toReversed();
  if (users.every(({ op }) => op.region === root)) return backwards;
  return backwards.sort((first, second) => depthOf(second.op) - depthOf(first.op));
}

function removeBlockingUses({ op, blockingUses, access }: User, contents: Contents, layout: DataLayout): DeletionKind {
  if (!access) return op.as(PromotableOpInterface).removeBlockingUses(blockingUses, builderAfter(op));
  const rootContent = contents.before(access);
  const builder = builderAfter(op);
  const content = projectDown(access.view, rootContent, builder);
  return access.op.removeBlockingUses(access.view.slot, blockingUses, builder, content, layout);
}
