import { DominanceInfo } from "../analysis/dominance.js";
import type { Operation } from "../core/ir/operation.js";

/**
 * Once a rewrite has removed the way into a loop, the branch back is the only way into its header. Merging those two
 * blocks would make ops use their own results, which folds and patterns do not expect. So such a branch waits until
 * unreachable blocks have been erased.
 */
export class CutLoopGuard {
  /**
   * It may be out of date, since it is not built again after each change to a branch. A loop is still a loop in an
   * older tree, and a block that the tree lacks counts as unreachable.
   */
  readonly #dominance = new DominanceInfo();
  #held: Operation[] = [];

  get isHoldingOps(): boolean {
    return this.#held.length > 0;
  }

  /** Keeps `op` for later if it may be the branch back of a loop that control no longer enters. */
  holdsBack(op: Operation): boolean {
    const { block, outgoingEdges } = op;
    if (outgoingEdges.length !== 1 || !block) return false;
    const { target } = outgoingEdges[0];
    if (target.arguments.length === 0 || target.firstEdge?.next) return false;
    const mayBeCut = !this.#dominance.isReachable(target) || this.#dominance.blockDominates(target, block);
    if (mayBeCut) this.#held.push(op);
    return mayBeCut;
  }

  /** Gives the held ops that are left. Call it after erasing unreachable blocks, or they will be held again. */
  release(): Operation[] {
    const survivors = this.#held.filter(({ block }) => block !== undefined).reverse();
    this.#held = [];
    this.#dominance.invalidate();
    return survivors;
  }
}
