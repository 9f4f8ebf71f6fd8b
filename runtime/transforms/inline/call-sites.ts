// Where calls stand, and whether a body may take their place.
import {
  Block,
  Builder,
  type InlinerMethods,
  nearestSymbolTable,
  type Operation,
  type Region,
  type Type,
} from "ods-ts";
import { findComponents, hasSSADominance, typesOf } from "ods-ts/authoring";
import { CallOpInterface } from "ods-ts/interfaces";
import { bodyOf } from "./call-graph.js";
import { type Callee, methodsOf } from "./callee.js";

/** How often something runs for each call of the function around it. */
type Frequency = "once" | "repeatedly" | "concurrently";

export interface CallSite {
  readonly call: Operation;
  readonly frequency: Frequency;
}

function blocksInLoops(region: Region): Set<Block> {
  if (region.hasOneBlock) return new Set();
  const components = findComponents(region.blocks, (block) => block.successors);
  return new Set(components.flatMap(({ nodes, isCycle }) => (isCycle ? nodes : [])));
}

function frequencyInside(op: Operation, region: Region, outer: Frequency): Frequency {
  if (bodyOf(op) === region) return "once";
  // Stack memory that was taken outside could not be used in an isolated op.
  const own = op.hasTrait("IsIsolatedFromAbove") ? undefined : methodsOf(op)?.howRegionRuns?.(region);
  if (!own || outer === "concurrently") return "concurrently";
  return own === "once" ? outer : own;
}

/** The calls in a function's body. Those of one block are in their order. */
export function findCallSites(body: Region): CallSite[] {
  const sites: CallSite[] = [];
  const regions = new Map<Region, Frequency>([[body, "once"]]);
  for (const [region, outer] of regions) {
    const looping = blocksInLoops(region);
    for (let block = region.first; block; block = block.next) {
      const frequency = outer === "once" && looping.has(block) ? "repeatedly" : outer;
      for (let op = block.first; op; op = op.next) {
        if (op.is(CallOpInterface)) sites.push({ call: op, frequency });
        for (const inner of op.regions) regions.set(inner, frequencyInside(op, inner, frequency));
      }
    }
  }
  return sites;
}

/** The dialect that can pass the results of `call` along a jump. */
export function branchBuilderFor({ resultTypes }: Operation, callee: Callee): InlinerMethods | undefined {
  return callee.branchBuilders.find((methods) => resultTypes.every((type) => methods.canBranchWith?.(type) !== false));
}

/** Tries the casts outside the IR, so that a refusal leaves no trace. */
function canConvert(call: Operation, from: readonly Type[], to: readonly Type[]): boolean {
  if (from.length !== to.length) return false;
  return from.every((type, n) => {
    if (type === to[n]) return true;
    const trial = new Block([type]);
    const builder = new Builder(call.context);
    builder.setInsertionPointToEnd(trial);
    return methodsOf(call)?.materializeCallConversion?.(builder, trial.arguments[0], to[n])?.type === to[n];
  });
}

function fitsRegion(call: Operation, callee: Callee): boolean {
  const { region, parentOp } = call;
  const methods = parentOp && methodsOf(parentOp);
  if (!region || !methods || methods.isLegalToInlineInto?.(region, callee.op) === false) return false;
  if (hasSSADominance(region) && !hasSSADominance(callee.body)) return false;
  if (callee.isStraight) return true;
  if (callee.returns.length > 0 && !branchBuilderFor(call, callee)) return false;
  if (!region.hasOneBlock || (parentOp.name === callee.op.name && !callee.body.hasOneBlock)) return true;
  return methods.acceptsManyBlocks?.(region) ?? false;
}

export function canInline({ call, frequency }: CallSite, callee: Callee): boolean {
  const methods = methodsOf(call);
  if (!methods || call.hasTrait("IsTerminator") || callee.op.contains(call)) return false;
  if ([methods, methodsOf(callee.op)].some((each) => each?.isLegalToInlineCall?.(call, callee.op) === false)) {
    return false;
  }
  if (callee.dialects.some((each) => each.isLegalToInlineAt?.(call, callee.op) === false)) return false;
  // In another table, the same names would mean other symbols.
  if (callee.usesSymbols && nearestSymbolTable(call) !== nearestSymbolTable(callee.op)) return false;
  // No return releases the memory any more, so a loop would pile it up.
  const needsOwnFrame = callee.stack === "varying" || (callee.stack === "fixed" && frequency === "concurrently");
  if (needsOwnFrame && frequency !== "once") return false;
  return (
    fitsRegion(call, callee) &&
    canConvert(call, typesOf(call.as(CallOpInterface).getArgOperands()), typesOf(callee.body.entry.arguments)) &&
    callee.returns.every((types) => canConvert(call, types, call.resultTypes))
  );
}
