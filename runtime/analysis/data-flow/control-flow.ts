// Asks the control-flow interfaces where an op may go, and what it passes. An op may lack the hooks to tell.
import {
  BranchOpInterface,
  RegionBranchOpInterface,
  RegionBranchTerminatorOpInterface,
} from "../../../generated/interfaces/ControlFlowInterfaces.js";
import type { Attribute } from "../../core/attributes/index.js";
import type { Block, Edge } from "../../core/ir/block.js";
import { MissingHookError } from "../../core/ir/hooks.js";
import type { RegionSuccessor } from "../../core/ir/interface-values.js";
import type { Operation } from "../../core/ir/operation.js";
import type { Value } from "../../core/ir/value.js";

type Constants = readonly (Attribute | undefined)[];

/** The values that take one way, and those that get them. */
export interface Handover {
  readonly senders: readonly Value[];
  readonly receivers: readonly Value[];
}

/** Undefined if the dialect was loaded without a hook that the answer needs. */
export function ifHooked<Answer>(question: () => Answer): Answer | undefined {
  try {
    return question();
  } catch (error) {
    if (error instanceof MissingHookError) return undefined;
    throw error;
  }
}

export function possibleEdges(op: Operation, constants: Constants): readonly Edge[] {
  const taken = ifHooked(() => op.tryAs(BranchOpInterface)?.getSuccessorForOperands(constants));
  return taken ? op.outgoingEdges.filter(({ target }) => target === taken) : op.outgoingEdges;
}

export function handoverAlong({ owner, index, target }: Edge): Handover | undefined {
  const passed = ifHooked(() => owner.tryAs(BranchOpInterface)?.getSuccessorOperands(index));
  return passed && { senders: passed.forwarded.values, receivers: target.arguments.slice(passed.producedCount) };
}

/** Whether control may leave the region at the end of the block. */
export function mayLeaveRegion({ last }: Block): boolean {
  return !last?.is(BranchOpInterface) || last.outgoingEdges.length === 0;
}

/** What a terminator passes out of its region. Undefined if it cannot tell. */
export const operandsOnExit = (exit: Operation | undefined, successor: RegionSuccessor): Value[] | undefined =>
  ifHooked(() => exit?.tryAs(RegionBranchTerminatorOpInterface)?.getMutableSuccessorOperands(successor).values);

/** The op as a region branch, if it and all the ways out of its regions tell where they lead. */
export function describedRegionBranch(op: Operation): RegionBranchOpInterface | undefined {
  const branch = op.tryAs(RegionBranchOpInterface);
  if (!branch || !op.info.method("getSuccessorRegions")) return undefined;
  const isDescribed = (block: Block): boolean =>
    !mayLeaveRegion(block) || (block.last?.is(RegionBranchTerminatorOpInterface) ?? false);
  return op.regions.every((region) => region.blocks.every(isDescribed)) ? branch : undefined;
}

/** Where control may go from `from`, which is the region branch itself or a terminator in one of its regions. */
export function possibleRegions(
  branch: RegionBranchOpInterface,
  from: Operation,
  constants: Constants,
): RegionSuccessor[] {
  const successors: RegionSuccessor[] = [];
  const isEntry = from === branch.operation;
  ifHooked(() =>
    isEntry
      ? branch.getEntrySuccessorRegions(constants, successors)
      : from.as(RegionBranchTerminatorOpInterface).getSuccessorRegions(constants, successors),
  );
  if (successors.length === 0) branch.getSuccessorRegions(isEntry ? "parent" : from, successors);
  return successors;
}

export function handoverTo(
  branch: RegionBranchOpInterface,
  from: Operation,
  successor: RegionSuccessor,
): Handover | undefined {
  const senders =
    from === branch.operation
      ? ifHooked(() => branch.getEntrySuccessorOperands(successor))
      : operandsOnExit(from, successor);
  const receivers = ifHooked(() => branch.getSuccessorInputs(successor));
  return senders && receivers && { senders, receivers };
}
