import type { Block } from "../core/ir/block.js";
import type { DominatorTree } from "./dominator-tree.js";

const NO_EDGE = 0x3fffffff;

/** A reachable block in the dominator tree. The branches out of it and all below it are `firstEdge` to `endEdge`. */
interface Node {
  readonly block: Block;
  readonly depth: number;
  readonly firstEdge: number;
  endEdge: number;
}

/**
 * Finds where values that are defined in different blocks of a region meet. It describes the blocks and branches as
 * they were when it was made. A query's time depends on the size of its answer, and hardly on that of the region.
 */
export class DominanceFrontier {
  readonly #nodes = new Map<Block, Node>();
  readonly #targets: Node[] = [];
  /**
   * For each branch, the depth from which the dominators of its source find their frontier through it. They must be at
   * least as deep as its target, and hold no earlier branch to that target, so that each finds a target only once.
   */
  readonly #edgeDepths: number[] = [];
  /** A tournament over the branches: entry `n` is the least edge depth below it, and its children are 2n and 2n + 1. */
  readonly #leastDepths: number[];
  readonly #firstLeaf: number;

  constructor(tree: DominatorTree) {
    const targets: Block[] = [];
    const path: Node[] = [];
    const latestEdgeTo = new Map<Block, number>();
    for (const block of tree.preorder()) {
      const parent = tree.immediateDominator(block);
      while (path.length > 0 && path[path.length - 1].block !== parent) closeLast(path, targets.length);
      const node = { block, depth: path.length, firstEdge: targets.length, endEdge: 0 };
      this.#nodes.set(block, node);
      path.push(node);
      for (const target of block.successors) {
        if (tree.immediateDominator(target) === block) continue;
        this.#edgeDepths.push(countHolding(path, latestEdgeTo.get(target) ?? -1));
        latestEdgeTo.set(target, targets.length);
        targets.push(target);
      }
    }
    while (path.length > 0) closeLast(path, targets.length);

    this.#targets = this.#nodesOf(targets);
    this.#firstLeaf = 1 << (32 - Math.clz32(targets.length));
    this.#leastDepths = new Array<number>(2 * this.#firstLeaf).fill(NO_EDGE);
    this.#targets.forEach(({ depth }, edge) => {
      this.#edgeDepths[edge] = Math.max(this.#edgeDepths[edge], depth);
      this.#setDepth(edge, this.#edgeDepths[edge]);
    });
  }

  /**
   * The iterated dominance frontier of `blocks`: those that need an argument for a variable that is assigned in
   * `blocks`. Unreachable blocks are ignored.
   */
  iterated(blocks: Iterable<Block>): Set<Block> {
    const frontier = new Set<Block>();
    const pending = this.#nodesOf(blocks);
    const taken: number[] = [];
    for (let node = pending.pop(); node; node = pending.pop()) {
      for (const edge of this.#edgesLeaving(node)) {
        // Hidden for the rest of the query, so that no branch is found twice.
        this.#setDepth(edge, NO_EDGE);
        taken.push(edge);
        const target = this.#targets[edge];
        if (!frontier.has(target.block)) pending.push(target);
        frontier.add(target.block);
      }
    }
    for (const edge of taken) this.#setDepth(edge, this.#edgeDepths[edge]);
    return frontier;
  }

  #nodesOf(blocks: Iterable<Block>): Node[] {
    const nodes: Node[] = [];
    for (const block of blocks) {
      const node = this.#nodes.get(block);
      if (node) nodes.push(node);
    }
    return nodes;
  }

  /** One branch to each block of the node's frontier, less those that are hidden. */
  #edgesLeaving({ depth, firstEdge, endEdge }: Node): number[] {
    const edges: number[] = [];
    const search = (entry: number, start: number, width: number): void => {
      if (this.#leastDepths[entry] > depth || start >= endEdge || start + width <= firstEdge) return;
      if (width === 1) return void edges.push(start);
      search(2 * entry, start, width >> 1);
      search(2 * entry + 1, start + (width >> 1), width >> 1);
    };
    search(1, 0, this.#firstLeaf);
    return edges;
  }

  #setDepth(edge: number, depth: number): void {
    const least = this.#leastDepths;
    least[this.#firstLeaf + edge] = depth;
    for (let entry = (this.#firstLeaf + edge) >> 1; entry > 0; entry >>= 1) {
      least[entry] = Math.min(least[2 * entry], least[2 * entry + 1]);
    }
  }
}

/** How many of the nodes on a path from the root hold an earlier branch. Those come first. */
function countHolding(path: readonly Node[], edge: number): number {
  let [low, high] = [0, path.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (path[middle].firstEdge <= edge) low = middle + 1;
    else high = middle;
  }
  return low;
}

function closeLast(path: Node[], endEdge: number): void {
  const node = path.pop();
  if (node) node.endEdge = endEdge;
}
