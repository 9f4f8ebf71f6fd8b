import type { Operation, PassFactory, Use, Value } from "ods-ts";
import { CloneOp, MANUAL_DEALLOCATION } from "ods-ts/dialects/bufferization";
import { FuncOp } from "ods-ts/dialects/func";
import { AllocOp, ReallocOp } from "ods-ts/dialects/memref";
import {
  BufferDeallocationPipeline,
  type BufferDeallocationPipelineOptions,
} from "../../../../generated/passes/buffer-deallocation-pipeline.js";
import { appendTo } from "../../../transforms/bufferization/index.js";
import { lowerToMemRef } from "../to-memref.js";
import { Aliases, isBuffer, reach } from "./aliases.js";
import { Flags } from "./flags.js";
import { Ownership } from "./ownership.js";

/** Which buffers are to be freed, unless they escape. */
export interface Duties {
  /** Allocations, and results of calls. */
  readonly allocations: ReadonlySet<Value>;
  /** For each function, which results its caller owns. */
  readonly ownedResults: ReadonlyMap<Operation | undefined, readonly boolean[]>;
}

function findFamilies(allocations: ReadonlySet<Value>, { sources, derived }: Aliases): Map<Value, Value> {
  const tracked = reach(allocations, derived);
  const families = new Map<Value, Value>();
  for (const founder of tracked) {
    const pending = [founder];
    for (let value = pending.pop(); value; value = pending.pop()) {
      if (families.has(value) || !tracked.has(value)) continue;
      families.set(value, founder);
      for (const edges of [sources, derived]) for (const relative of edges.get(value) ?? []) pending.push(relative);
    }
  }
  return families;
}

export function freeBuffers(root: Operation, duties: Duties, aliases: Aliases = new Aliases(root)): void {
  const isOwnedResult = ({ owner, index, value }: Use): boolean =>
    isBuffer(value) && (duties.ownedResults.get(owner.parentOp)?.[index] ?? false);
  const escaped = aliases.settle(duties.allocations, isOwnedResult);
  const allocations = new Set([...duties.allocations].filter((each) => each.block && !escaped.has(each)));
  const managed = { aliases, allocations, families: findFamilies(allocations, aliases), isOwnedResult };
  const busy = new Set([
    ...Array.from(allocations, ({ definingOp }) => definingOp?.findParent(FuncOp)),
    ...aliases.returned.filter(isOwnedResult).map(({ owner }) => owner.findParent(FuncOp)),
  ]);
  for (const func of busy) {
    if (!func) continue;
    const flags = new Flags(func.operation);
    new Ownership(func.operation, managed, flags).followFunction(func.body);
    flags.finish();
  }
}

const isOnHeap = ({ definingOp: op }: Value): boolean =>
  op !== undefined && (op.is(AllocOp) || op.is(CloneOp) || op.is(ReallocOp)) && !op.attribute(MANUAL_DEALLOCATION);

/** A caller owns every result, except one that is never a new buffer and that only direct calls are seen to take. */
function findDuties(root: Operation, aliases: Aliases): Duties {
  const taken = new Map<FuncOp | undefined, Operation[]>();
  const fromOutside: Value[] = [];
  for (const [call, callee] of aliases.calls) {
    if (callee && !callee.body.isEmpty && !aliases.addressTaken.has(callee)) appendTo(taken, callee, call);
    else for (const result of call.results) if (isBuffer(result)) fromOutside.push(result);
  }
  const returnedAs = new Map<Value, Value[]>();
  for (const { value, owner, index } of aliases.returned) {
    for (const { results } of taken.get(owner.findParent(FuncOp)) ?? []) appendTo(returnedAs, value, results[index]);
  }
  const made = [...aliases.allocated.filter(isOnHeap), ...fromOutside];
  const mayBeNew = reach(made, aliases.derived, returnedAs, aliases.findPassedThrough(aliases.returned));
  const ownedResults = new Map<Operation | undefined, boolean[]>(
    root.findAll(FuncOp).map((func) => [func.operation, func.function_type.results.map(() => !taken.has(func))]),
  );
  for (const { value, owner, index } of aliases.returned) {
    const owned = ownedResults.get(owner.parentOp);
    if (owned && mayBeNew.has(value)) owned[index] = true;
  }
  const fromCalls = [...taken].flatMap(([callee, calls]) =>
    calls.flatMap(({ results }) => results.filter(({ index }) => ownedResults.get(callee?.operation)?.[index])),
  );
  return { allocations: new Set([...made, ...fromCalls]), ownedResults };
}

/** Frees each heap buffer after its last use, unless the program frees or stores it itself. */
export const bufferDeallocationPipeline: PassFactory<BufferDeallocationPipelineOptions> =
  /* @__PURE__ */ BufferDeallocationPipeline.implement((root) => {
    const aliases = new Aliases(root);
    freeBuffers(root, findDuties(root, aliases), aliases);
    lowerToMemRef(root);
  });
