import { RegionKindInterface } from "../../generated/interfaces/RegionKindInterface.js";
import type { Block } from "../core/ir/block.js";
import { Operation } from "../core/ir/operation.js";
import type { Region } from "../core/ir/region.js";
import type { Value } from "../core/ir/value.js";
import { DominatorTree } from "./dominator-tree.js";

/**
 * Whether a value in `region` must be defined before it is used. It need not be in a graph region, nor in the one
 * block of an unregistered op, which might be a graph. Nor is it assumed where the op lacks the hook that would tell.
 */
export function hasSSADominance(region: Region): boolean {
  const op = region.parentOp;
  if (!op || !region.hasOneBlock) return true;
  if (!op.is(RegionKindInterface)) return op.isRegistered;
  if (!op.info.method("getRegionKind")) return false;
  return op.as(RegionKindInterface).getRegionKind(region.index) !== "Graph";
}

/**
 * Tells what is sure to run before what. A region's dominator tree is built on first use and kept: call `invalidate`
 * after changing its blocks or branches. Ops may come and go freely.
 */
export class DominanceInfo {
  #trees = new WeakMap<Region, DominatorTree>();

  /** Whether `first` is `second`, or properly dominates it. A value dominates the op that defines it. */
  dominates(first: Value | Operation, second: Operation): boolean {
    return (first instanceof Operation ? first : first.definingOp) === second || this.properlyDominates(first, second);
  }

  /** An op properly dominates the ops inside it; its results do not. For a value, this says if `second` may use it. */
  properlyDominates(first: Value | Operation, second: Operation): boolean {
    const { block } = first;
    if (!block) return first instanceof Operation && first !== second && first.contains(second);
    let peer: Operation | undefined = second;
    while (peer && peer.block !== block && !(block.region && peer.region === block.region)) peer = peer.parentOp;
    if (!peer?.block) return false;
    if (peer.block !== block) return this.blockDominates(block, peer.block);
    const op = first instanceof Operation ? first : first.definingOp;
    if (!op || (first === peer && peer !== second) || block.precedes(op, peer)) return true;
    return block.region !== undefined && !hasSSADominance(block.region);
  }

  /** A block dominates itself and the blocks nested in it. Every block of a region dominates its unreachable ones. */
  blockDominates(first: Block, second: Block): boolean {
    const { region } = first;
    for (let peer: Block | undefined = second; peer; peer = peer.parentOp?.block) {
      if (peer === first) return true;
      if (region && peer.region === region) return this.#tree(region).dominates(first, peer);
    }
    return false;
  }

  /** Whether a path leads to `block` from the entry of its region. */
  isReachable(block: Block): boolean {
    return !block.region || block.isEntry || this.#tree(block.region).isReachable(block);
  }

  /** Within the block's region. Undefined for the entry block and for unreachable ones. */
  immediateDominator(block: Block): Block | undefined {
    return block.region && !block.isEntry ? this.#tree(block.region).immediateDominator(block) : undefined;
  }

  /** The blocks whose immediate dominator is `block`, in depth-first order of the control-flow graph. */
  children(block: Block): readonly Block[] {
    return block.region && !block.region.hasOneBlock ? this.#tree(block.region).children(block) : [];
  }

  /** Forgets what is known of `region`, or of all regions. */
  invalidate(region?: Region): void {
    if (region) this.#trees.delete(region);
    else this.#trees = new WeakMap();
  }

  #tree(region: Region): DominatorTree {
    let tree = this.#trees.get(region);
    if (!tree) this.#trees.set(region, (tree = new DominatorTree(region)));
    return tree;
  }
}
