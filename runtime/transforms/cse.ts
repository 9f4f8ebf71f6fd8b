import {
  areEquivalent,
  type Block,
  DominanceInfo,
  isMemoryEffectFree,
  isTriviallyDead,
  type Operation,
  type PassFactory,
  type Region,
  UnknownLoc,
} from "ods-ts";
import { hasSSADominance, mayBeIsolated, mayWriteMemory, onlyReadsMemory, OperationHasher } from "ods-ts/authoring";
import { CSE, type CSEOptions } from "../../generated/passes/cse.js";

interface Entry {
  readonly op: Operation;
  readonly hash: number;
  /** The entry with the same hash that this one hides. */
  readonly hidden: Entry | undefined;
}

/** The ops whose results are available at the current place. */
class AvailableOps {
  readonly #hasher = new OperationHasher();
  readonly #byHash = new Map<number, Entry | undefined>();
  readonly #entries: Entry[] = [];

  get size(): number {
    return this.#entries.length;
  }

  /** The latest equivalent op, if it is `usable`. Otherwise `op` becomes available itself. */
  findOrAdd(op: Operation, usable?: ReadonlySet<Operation>): Operation | undefined {
    const hash = this.#hasher.hash(op);
    const hidden = this.#byHash.get(hash);
    let found = hidden;
    while (found && !areEquivalent(found.op, op)) found = found.hidden;
    if (found && found.op.region !== op.region && op.hasTrait("ResultsDependOnParent")) found = undefined;
    if (found && (!usable || usable.has(found.op))) return found.op;
    const entry = { op, hash, hidden };
    this.#byHash.set(hash, entry);
    this.#entries.push(entry);
    return undefined;
  }

  /** Forgets all but the first `size`. */
  truncate(size: number): void {
    for (const { hash, hidden } of this.#entries.splice(size).reverse()) this.#byHash.set(hash, hidden);
  }
}

class Elimination {
  /** Erased only at the end, so that an op which only dead ones use stays, as it does in MLIR. */
  readonly redundant: Operation[] = [];
  hasReplaced: boolean = false;
  readonly #dominance: DominanceInfo;

  constructor(dominance: DominanceInfo) {
    this.#dominance = dominance;
  }

  visitRegions(op: Operation, outer?: AvailableOps): void {
    const available = outer && !mayBeIsolated(op) ? outer : new AvailableOps();
    for (const region of op.regions) this.#visitRegion(region, available);
  }

  #visitRegion(region: Region, available: AvailableOps): void {
    if (!region.first) return;
    const isGraph = !hasSSADominance(region);
    // Down the dominator tree. A number stands for leaving a block, and is how many ops were available before it.
    const pending: (Block | number)[] = [region.first];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      if (typeof next === "number") {
        available.truncate(next);
        continue;
      }
      pending.push(available.size);
      this.#visitBlock(next, available, isGraph);
      if (!region.hasOneBlock) for (const child of this.#dominance.children(next).toReversed()) pending.push(child);
    }
  }

  #visitBlock(block: Block, available: AvailableOps, isGraph: boolean): void {
    /** The reads of this block that no write has followed. */
    let freshReads: Set<Operation> | undefined;
    const visited = isGraph ? new Set<Operation>() : undefined;
    for (let op = block.first; op; op = op.next) {
      if (op.regions.length > 0) this.visitRegions(op, available);
      if (op.hasTrait("IsTerminator")) continue;
      if (isTriviallyDead(op)) {
        this.redundant.push(op);
        continue;
      }
      const isFree = isMemoryEffectFree(op);
      const isRead = !isFree && onlyReadsMemory(op);
      if (!isFree && !isRead && freshReads && mayWriteMemory(op)) freshReads = undefined;
      if ((!isFree && !isRead) || op.regions.some(({ first, last }) => first !== last)) continue;

      const earlier = available.findOrAdd(op, isRead ? (freshReads ??= new Set()) : undefined);
      if (earlier) this.#replace(op, earlier, visited);
      else visited?.add(op);
      if (isRead && !earlier) freshReads?.add(op);
    }
  }

  /** In a graph, an op that is already available keeps its operands, since it was filed under them. */
  #replace(op: Operation, earlier: Operation, visited: ReadonlySet<Operation> | undefined): void {
    this.hasReplaced = true;
    if (!visited) op.replaceAllUsesWith(earlier.results);
    else {
      for (const result of op.results)
        result.replaceUsesIf(earlier.results[result.index], ({ owner }) => !visited.has(owner));
    }
    if (!op.hasUses) this.redundant.push(op);
    if (earlier.location instanceof UnknownLoc) earlier.location = op.location;
  }
}

/** Replaces each op by an equivalent one that dominates it, and erases dead ops. */
export const cse: PassFactory<CSEOptions> = /* @__PURE__ */ CSE.implement((op, _options, run) => {
  const elimination = new Elimination(run.analyses.get(DominanceInfo));
  elimination.visitRegions(op);
  for (const redundant of elimination.redundant) redundant.erase();
  // No block or branch has changed in the regions that remain.
  run.preserve(DominanceInfo);
  if (!elimination.hasReplaced && elimination.redundant.length === 0) run.markUnchanged();
});
