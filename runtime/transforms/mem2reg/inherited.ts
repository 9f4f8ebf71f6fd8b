import type { Block } from "ods-ts";
import type { DominatorTree } from "ods-ts/authoring";

/**
 * Values that a few blocks hand down the dominator tree. Any other block has that of its nearest dominator among those.
 * The cost depends on how many blocks have a value of their own, and not on the size of the region.
 */
export class InheritedValues<Item> {
  readonly #tree: DominatorTree;
  /** The tree's preorder falls into runs of blocks with one value. These are the ranks at which the runs start. */
  readonly #runStarts: number[] = [0];
  readonly #runValues: Item[];
  /** The blocks with a value that dominate the latest one, outermost first, each with the rank after its subtree. */
  readonly #open: { readonly end: number; readonly value: Item }[] = [];

  constructor(tree: DominatorTree, atEntry: Item) {
    this.#tree = tree;
    this.#runValues = [atEntry];
  }

  /** Gives a reachable block a value of its own. Blocks must be given in preorder. */
  set(block: Block, value: Item): void {
    const rank = this.#tree.rank(block) ?? Infinity;
    this.#closeUpTo(rank);
    this.#open.push({ end: rank + this.#tree.dominatedCount(block), value });
    this.#startRun(rank, value);
  }

  /** Undefined for an unreachable block. No block before this one in preorder can be set afterwards. */
  get(block: Block): Item | undefined {
    const rank = this.#tree.rank(block);
    if (rank === undefined) return undefined;
    this.#closeUpTo(rank);
    let [low, high] = [0, this.#runStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.#runStarts[middle] <= rank) low = middle;
      else high = middle;
    }
    return this.#runValues[low];
  }

  #closeUpTo(rank: number): void {
    const open = this.#open;
    for (let last = open.at(-1); last && last.end <= rank; last = open.at(-1)) {
      open.pop();
      this.#startRun(last.end, open.length > 0 ? open[open.length - 1].value : this.#runValues[0]);
    }
  }

  #startRun(rank: number, value: Item): void {
    this.#runStarts.push(rank);
    this.#runValues.push(value);
  }
}
