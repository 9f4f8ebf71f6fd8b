import type { Block } from "../core/ir/block.js";
import type { Region } from "../core/ir/region.js";

const NONE = -1;

/** Most regions have few blocks, and a small typed array is slow to make. */
function filled(count: number, value: number): number[] {
  const numbers = new Array<number>(count);
  for (let index = 0; index < count; index++) numbers[index] = value;
  return numbers;
}

/** The blocks that a region's entry reaches, numbered in depth-first order. */
interface SpanningTree {
  readonly blocks: readonly Block[];
  readonly parents: readonly number[];
}

/** Which of a region's blocks lie on every path to which others. */
export class DominatorTree {
  readonly #blocks: readonly Block[];
  #numbers: ReadonlyMap<Block, number> | undefined = undefined;
  readonly #dominators: number[];
  /** Laid out so that each subtree is the interval of `size` places from its root's `start`. */
  readonly #starts: number[];
  readonly #sizes: number[];
  #children: Block[][] | undefined = undefined;

  constructor(region: Region) {
    const spanning = spanningTree(region);
    const count = spanning.blocks.length;
    const dominators = immediateDominators(spanning);
    const sizes = filled(count, 1);
    for (let node = count - 1; node > 0; node--) sizes[dominators[node]] += sizes[node];
    const starts = filled(count, 0);
    const taken = filled(count, 1);
    for (let node = 1; node < count; node++) {
      const parent = dominators[node];
      starts[node] = starts[parent] + taken[parent];
      taken[parent] += sizes[node];
    }
    this.#blocks = spanning.blocks;
    this.#dominators = dominators;
    this.#starts = starts;
    this.#sizes = sizes;
  }

  isReachable(block: Block): boolean {
    return this.#numberOf(block) !== undefined;
  }

  /** No path leads to an unreachable block, so every block dominates it. */
  dominates(first: Block, second: Block): boolean {
    const lower = this.#numberOf(second);
    if (lower === undefined) return true;
    const upper = this.#numberOf(first);
    if (upper === undefined) return false;
    const offset = this.#starts[lower] - this.#starts[upper];
    return offset >= 0 && offset < this.#sizes[upper];
  }

  immediateDominator(block: Block): Block | undefined {
    const node = this.#numberOf(block);
    return node ? this.#blocks[this.#dominators[node]] : undefined;
  }

  /** The block's place in `preorder`; undefined if it is unreachable. */
  rank(block: Block): number | undefined {
    const node = this.#numberOf(block);
    return node === undefined ? undefined : this.#starts[node];
  }

  /** How many reachable blocks it dominates, itself included. They follow one another in `preorder`. */
  dominatedCount(block: Block): number {
    const node = this.#numberOf(block);
    return node === undefined ? 0 : this.#sizes[node];
  }

  /** The reachable blocks, each followed at once by all that it dominates. */
  preorder(): Block[] {
    const blocks = [...this.#blocks];
    this.#blocks.forEach((block, node) => (blocks[this.#starts[node]] = block));
    return blocks;
  }

  children(block: Block): readonly Block[] {
    const blocks = this.#blocks;
    if (!this.#children) {
      this.#children = blocks.map(() => []);
      for (let node = 1; node < blocks.length; node++) this.#children[this.#dominators[node]].push(blocks[node]);
    }
    const node = this.#numberOf(block);
    return node === undefined ? [] : this.#children[node];
  }

  /** Hashing is left for the blocks that are unreachable, or that have joined another list since. */
  #numberOf(block: Block): number | undefined {
    if (block.isListedIn(this.#blocks)) return block.listIndex;
    return (this.#numbers ??= new Map(this.#blocks.map((each, node) => [each, node]))).get(block);
  }
}

function spanningTree(region: Region): SpanningTree {
  const blocks: Block[] = [];
  const parents: number[] = [];
  const waiting = region.first ? [region.first] : [];
  const waitingParents = [NONE];
  for (let block = waiting.pop(); block; block = waiting.pop()) {
    const parent = waitingParents.pop() ?? NONE;
    // The verifier asks before it knows that all branches stay in the region.
    if (block.isListedIn(blocks) || block.owner !== region) continue;
    block.joinList(blocks);
    parents.push(parent);
    const edges = block.last?.outgoingEdges;
    for (let index = (edges?.length ?? 0) - 1; edges && index >= 0; index--) {
      waiting.push(edges[index].target);
      waitingParents.push(block.listIndex);
    }
  }
  return { blocks, parents };
}

/** Lengauer and Tarjan's algorithm with path compression: O(edges × log blocks). */
function immediateDominators({ blocks, parents }: SpanningTree): number[] {
  const count = blocks.length;
  const dominators = filled(count, 0);
  const semi = filled(count, 0);
  const best = filled(count, 0);
  for (let node = 0; node < count; node++) semi[node] = best[node] = node;
  const ancestors = filled(count, NONE);
  const bucketHeads = filled(count, NONE);
  const bucketLinks = filled(count, 0);
  const path: number[] = [];

  /** The node with the least semidominator between `node` and the root of its tree in the forest so far. */
  const leastAbove = (node: number): number => {
    if (ancestors[node] === NONE) return node;
    for (let step = node; ancestors[ancestors[step]] !== NONE; step = ancestors[step]) path.push(step);
    for (let step = path.pop(); step !== undefined; step = path.pop()) {
      const above = ancestors[step];
      if (semi[best[above]] < semi[best[step]]) best[step] = best[above];
      ancestors[step] = ancestors[above];
    }
    return best[node];
  };

  for (let node = count - 1; node > 0; node--) {
    for (let edge = blocks[node].firstEdge; edge; edge = edge.next) {
      const source = edge.owner.owner;
      if (source?.last !== edge.owner || !source.isListedIn(blocks)) continue;
      semi[node] = Math.min(semi[node], semi[leastAbove(source.listIndex)]);
    }
    bucketLinks[node] = bucketHeads[semi[node]];
    bucketHeads[semi[node]] = node;
    const parent = (ancestors[node] = parents[node]);
    for (let held = bucketHeads[parent]; held !== NONE; held = bucketLinks[held]) {
      const least = leastAbove(held);
      dominators[held] = semi[least] < semi[held] ? least : parent;
    }
    bucketHeads[parent] = NONE;
  }
  for (let node = 1; node < count; node++) {
    if (dominators[node] !== semi[node]) dominators[node] = dominators[dominators[node]];
  }
  return dominators;
}
