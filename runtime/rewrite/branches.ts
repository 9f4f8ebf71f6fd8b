import { BranchOpInterface } from "../../generated/interfaces/ControlFlowInterfaces.js";
import type { Block, Edge } from "../core/ir/block.js";
import type { SuccessorOperands } from "../core/ir/interface-values.js";
import type { Rewriter } from "../core/ir/rewriter.js";

/** What a branch passes along an edge. Undefined if its op cannot tell. */
export function operandsAlong({ owner, index }: Edge): SuccessorOperands | undefined {
  if (!owner.info.method("getSuccessorOperands")) return undefined;
  return owner.tryAs(BranchOpInterface)?.getSuccessorOperands(index);
}

/** Stops every branch to `block` from passing the arguments at some positions. */
export function dropBranchOperands(rewriter: Rewriter, block: Block, isDropped: (index: number) => boolean): void {
  for (const edge of block.incomingEdges) {
    const passed = operandsAlong(edge);
    if (!passed) continue;
    const { forwarded, producedCount = 0 } = passed;
    const kept = forwarded.values.filter((_, index) => !isDropped(producedCount + index));
    rewriter.modifyOpInPlace(edge.owner, () => forwarded.assign(kept));
  }
}
