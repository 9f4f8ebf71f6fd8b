// Where an op may stand, and which blocks its regions may have.
import { RegionKindInterface } from "../../generated/interfaces/RegionKindInterface.js";
import type { OpInfo } from "../core/ir/op-info.js";
import type { Operation } from "../core/ir/operation.js";
import { hint } from "../core/syntax/index.js";
import type { Rule } from "./findings.js";

/** The rules of the traits that name other ops. */
export function parentAndTerminatorRules({ spec: { parents, implicitTerminator } }: OpInfo): Rule[] {
  const rules: Rule[] = [];
  if (parents) rules.push((op) => checkParent(op, parents));
  if (implicitTerminator !== undefined) rules.push((op) => checkImplicitTerminator(op, implicitTerminator));
  return rules;
}

export function checkIsLast(op: Operation): void {
  if (!op.owner || op.nextInBlock) throw op.error("is a terminator, so it must be the last op of a block");
}

function checkParent(op: Operation, parents: readonly string[]): void {
  if (op.parentOp && parents.includes(op.parentOp.name)) return;
  throw op.error(`must be directly inside ${parents.map((name) => `'${name}'`).join(" or ")}`);
}

export function checkSingleBlocks(op: Operation): void {
  for (const region of op.regions) {
    if (region.first !== region.last) throw op.error(`region #${region.index} may have at most one block`);
  }
}

export function checkNoRegionArguments(op: Operation): void {
  for (const region of op.regions) {
    if (region.first?.arguments.length) throw op.error(`region #${region.index} must have no arguments`);
  }
}

export function checkSymbolTableBody(op: Operation): void {
  if (op.regions.length === 1 && op.regions[0].hasOneBlock) return;
  throw op.error("is a symbol table, so it needs exactly one region with one block");
}

function checkImplicitTerminator(op: Operation, terminator: string): void {
  for (const region of op.regions) {
    const last = region.first?.last;
    if (region.isEmpty || last?.name === terminator) continue;
    const notes = last && [hint(last.location, `it ends with '${last.name}'`)];
    throw op.error(`region #${region.index} must end with '${terminator}'`, notes);
  }
}

export function checkGraphRegions(op: Operation): void {
  const kinds = op.as(RegionKindInterface);
  op.regions.forEach((region, index) => {
    if (kinds.getRegionKind(index) !== "Graph" || region.first === region.last) return;
    throw op.error(`region #${index} is a graph, so it may have at most one block`);
  });
}

/** Holds for every op, registered or not. */
export function checkSuccessors(op: Operation): void {
  if (op.outgoingEdges.length === 0) return;
  if (op.nextInBlock) throw op.error("has successors, so it must be the last op of its block");
  for (const { target, index } of op.outgoingEdges) {
    if (target.region !== op.region) throw op.error(`successor #${index} is not a block of the same region`);
    if (target.isEntry) throw op.error(`successor #${index} is the entry block, which nothing may branch to`);
  }
}

/** Whether the blocks of one of `op`'s regions may end with any op, or be empty. */
export function needsNoTerminator(op: Operation, regionIndex: number): boolean {
  return op.regions[regionIndex].hasOneBlock && (!op.isRegistered || op.hasTrait("NoTerminator"));
}

/** Holds for every op, registered or not. */
export function checkBlocksAreFilled(op: Operation): void {
  op.regions.forEach((region, index) => {
    for (let block = region.first, position = 0; block; block = block.next, position++) {
      if (block.first || needsNoTerminator(op, index)) continue;
      throw op.error(`block #${position} of region #${index} is empty, but needs a terminator`);
    }
  });
}
