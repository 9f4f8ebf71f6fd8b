// The values that pass along each edge of control flow must suit what receives them.
import {
  BranchOpInterface,
  RegionBranchOpInterface,
  RegionBranchTerminatorOpInterface,
} from "../../generated/interfaces/ControlFlowInterfaces.js";
import { sizesIn } from "../core/ir/groups.js";
import type { RegionBranchPoint, RegionSuccessor } from "../core/ir/interface-values.js";
import type { Operation } from "../core/ir/operation.js";
import type { Value } from "../core/ir/value.js";
import { note } from "../core/syntax/index.js";
import type { Type } from "../core/types/index.js";
import { counted } from "./messages.js";

interface TypeJudge {
  areTypesCompatible(passed: Type, expected: Type): boolean;
}

/** What is wrong, if anything. The first `produced` receivers get their values from the op itself. */
function mismatch(
  judge: TypeJudge,
  passed: readonly Value[],
  receivers: readonly Value[],
  produced = 0,
): string | undefined {
  const count = produced + passed.length;
  if (count !== receivers.length) return `passes ${counted(count, "value")} in place of ${receivers.length}`;
  for (let index = produced; index < count; index++) {
    const given = passed[index - produced].type;
    const expected = receivers[index].type;
    if (!judge.areTypesCompatible(given, expected))
      return `passes '${given}' in place of '${expected}' as value #${index}`;
  }
  return undefined;
}

export function checkBranch(op: Operation): void {
  const branch = op.as(BranchOpInterface);
  for (const { target, index } of op.outgoingEdges) {
    const { forwarded, producedCount } = branch.getSuccessorOperands(index);
    const problem = mismatch(branch, forwarded.values, target.arguments, producedCount);
    if (problem) throw op.error(`${problem} to successor #${index}`);
  }
}

export function checkRegionBranch(op: Operation): void {
  const branch = op.as(RegionBranchOpInterface);
  checkRegionEdges(branch, "parent", (successor) => branch.getEntrySuccessorOperands(successor));
  for (const region of op.regions) {
    for (let block = region.first; block; block = block.next) {
      const exit = block.last?.tryAs(RegionBranchTerminatorOpInterface);
      if (exit)
        checkRegionEdges(branch, exit.operation, (successor) => exit.getMutableSuccessorOperands(successor).values);
    }
  }
}

function checkRegionEdges(
  branch: RegionBranchOpInterface,
  point: RegionBranchPoint,
  passedTo: (successor: RegionSuccessor) => readonly Value[],
): void {
  const successors: RegionSuccessor[] = [];
  branch.getSuccessorRegions(point, successors);
  for (const successor of successors) {
    const problem = mismatch(branch, passedTo(successor), branch.getSuccessorInputs(successor));
    if (!problem) continue;
    const source = point === "parent" ? "its operands" : `'${point.name}'`;
    const target = successor === "parent" ? "its results" : `region #${successor.index}`;
    const notes = point === "parent" ? [] : [note(point.location, "control leaves the region here")];
    throw branch.operation.error(`${problem}, from ${source} to ${target}`, notes);
  }
}

export const checkBranchWeights = (op: Operation): void =>
  checkWeights(op, "branch_weights", op.outgoingEdges.length, "successor");

export const checkRegionWeights = (op: Operation): void =>
  checkWeights(op, "region_weights", op.regions.length, "region");

function checkWeights(op: Operation, attribute: string, count: number, noun: string): void {
  const weights = sizesIn(op.attribute(attribute));
  if (weights.length === 0) return;
  if (weights.length !== count) {
    throw op.error(`has ${counted(count, noun)}, but ${counted(weights.length, "weight")} in '${attribute}'`);
  }
  if (weights.every((weight) => weight === 0)) throw op.error(`needs a weight other than zero in '${attribute}'`);
}
