import type { Block, Operation, Region } from "ods-ts";
import { DominanceFrontier, DominatorTree } from "ods-ts/authoring";
import { BranchOpInterface } from "ods-ts/interfaces";

/** The shape of a region of several blocks. */
export class RegionGraph {
  readonly tree: DominatorTree;
  readonly #blocks: readonly Block[];
  #frontier: DominanceFrontier | undefined = undefined;
  #exits: readonly Block[] | undefined = undefined;
  readonly #takesArguments = new Map<Block, boolean>();
  #cachedPositions: ReadonlyMap<Block, number> | undefined = undefined;

  constructor(region: Region) {
    this.tree = new DominatorTree(region);
    this.#blocks = region.blocks;
  }

  get frontier(): DominanceFrontier {
    return (this.#frontier ??= new DominanceFrontier(this.tree));
  }

  /** The blocks from which control may leave the region. */
  get exits(): readonly Block[] {
    return (this.#exits ??= this.#blocks.filter(
      ({ last }) => !last?.is(BranchOpInterface) || last.outgoingEdges.length === 0,
    ));
  }

  /** Whether every op that leads to the block can pass it a value. */
  takesArguments(block: Block): boolean {
    const takes =
      this.#takesArguments.get(block) ?? block.incomingEdges.every(({ owner }) => owner.is(BranchOpInterface));
    this.#takesArguments.set(block, takes);
    return takes;
  }

  /** The order of a walk down the dominator tree. Unreachable blocks come last. */
  compare(first: Block, second: Block): number {
    return this.#rank(first) - this.#rank(second);
  }

  #rank(block: Block): number {
    return this.tree.rank(block) ?? this.#blocks.length + (this.#positions().get(block) ?? 0);
  }

  #positions(): ReadonlyMap<Block, number> {
    return (this.#cachedPositions ??= new Map(this.#blocks.map((block, position) => [block, position])));
  }
}

/** What is known of control flow, for all slots: promotion changes no branch. */
export class ControlFlow {
  /** By entry block, since a hook may move the blocks to the region of a rebuilt op. */
  readonly #graphs = new Map<Block, RegionGraph>();

  graphOf(region: Region): RegionGraph {
    let graph = this.#graphs.get(region.entry);
    if (!graph) this.#graphs.set(region.entry, (graph = new RegionGraph(region)));
    return graph;
  }

  /** An order in which each op comes before those that it dominates or contains. */
  readonly compare = (first: Operation, second: Operation): number => {
    if (first.block === second.block) return first === second ? 0 : first.isBefore(second) ? -1 : 1;
    const deeperBy = first.region === second.region ? 0 : depthOf(first) - depthOf(second);
    let [left, right] = [ancestorOf(first, deeperBy), ancestorOf(second, -deeperBy)];
    if (left === right) return deeperBy;
    while (left.parentOp !== right.parentOp) [left, right] = [ancestorOf(left, 1), ancestorOf(right, 1)];
    if (left.block === right.block) return this.compare(left, right);
    if (!left.block || !right.block || !left.region || !right.region) return 0;
    if (left.region !== right.region) return left.region.index - right.region.index;
    return this.graphOf(left.region).compare(left.block, right.block);
  };
}

export function depthOf(op: Operation): number {
  let depth = 0;
  for (let parent = op.parentOp; parent; parent = parent.parentOp) depth++;
  return depth;
}

function ancestorOf(op: Operation, levels: number): Operation {
  let ancestor = op;
  for (let level = 0; level < levels; level++) ancestor = ancestor.parentOp ?? ancestor;
  return ancestor;
}
