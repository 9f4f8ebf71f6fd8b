// All of this reaches into nested regions, but not into those of ops that are isolated from above.
import type { Region } from "../core/ir/region.js";
import type { Rewriter } from "../core/ir/rewriter.js";
import { eraseDeadValues } from "./dead-values.js";
import { eraseRedundantArguments, mergeIdenticalBlocks } from "./merge-blocks.js";

/** Runs `simplify` on each region with several blocks, outer ones first. True if any run says so. */
function simplifyGraphs(region: Region, simplify: (region: Region) => boolean): boolean {
  let changed = region.first !== region.last && simplify(region);
  for (let block = region.first; block; block = block.next) {
    for (let op = block.first; op; op = op.next) {
      if (op.regions.length === 0 || op.info.isIsolated) continue;
      for (const inner of op.regions) if (simplifyGraphs(inner, simplify)) changed = true;
    }
  }
  return changed;
}

export function eraseUnreachableBlocks(rewriter: Rewriter, scope: Region): boolean {
  return simplifyGraphs(scope, (region) => {
    const reachable = new Set([region.entry]);
    for (const block of reachable) for (const successor of block.successors) reachable.add(successor);
    const unreachable = region.blocks.filter((block) => !reachable.has(block));
    if (unreachable.length > 0) rewriter.eraseBlocks(unreachable);
    return unreachable.length > 0;
  });
}

/**
 * Erases unreachable blocks, and the ops and block arguments that nothing needs. `mergeBlocks` also merges blocks that
 * do the same, and erases arguments that always receive one value. False if there is no need to look at the remaining
 * ops again.
 */
export function simplifyRegions(rewriter: Rewriter, scope: Region, mergeBlocks: boolean): boolean {
  const changes = [
    eraseUnreachableBlocks(rewriter, scope),
    eraseDeadValues(rewriter, scope),
    mergeBlocks && simplifyGraphs(scope, (region) => mergeIdenticalBlocks(rewriter, region)),
    mergeBlocks &&
      simplifyGraphs(scope, ({ blocks }) =>
        blocks.map((each) => eraseRedundantArguments(rewriter, each)).includes(true),
      ),
  ];
  return changes.includes(true);
}
