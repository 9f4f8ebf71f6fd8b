// The canonical forms of `scf.execute_region` and `scf.index_switch`.
import { type Block, integerConstantOf, pattern, type RewritePattern, type Rewriter } from "ods-ts";
import { patternsOn } from "ods-ts/authoring";
import { BranchOp, replaceWithJump } from "ods-ts/dialects/cf";
import { FunctionOpInterface } from "ods-ts/interfaces";
import { ExecuteRegionOp, IndexSwitchOp, YieldOp } from "../../../generated/dialects/scf.js";
import { channelPatterns, yieldsToResults } from "./channels.js";
import { replaceWithRegion } from "./rewriting.js";

function inlineOneBlock(op: ExecuteRegionOp, rewriter: Rewriter): boolean {
  const { no_inline, region } = op;
  return (
    !no_inline &&
    region.hasOneBlock &&
    region.entry.last?.is(YieldOp) === true &&
    replaceWithRegion(rewriter, op, region)
  );
}

function spliceInto(rewriter: Rewriter, block: Block, op: ExecuteRegionOp): void {
  const { region } = op;
  const dest = rewriter.splitBlock(block, op);
  rewriter.location = op.operation.location;
  rewriter.within(block, () => BranchOp.create(rewriter, { dest: region.entry }));
  for (const { last } of region.blocks) {
    const exit = last?.tryAs(YieldOp);
    if (!exit) continue;
    rewriter.setInsertionPoint(exit.operation);
    rewriter.location = exit.operation.location;
    replaceWithJump(rewriter, exit, { dest, operands: exit.results });
  }
  rewriter.inlineRegionBefore(region, dest);
  const received = op.results.map(({ type, location }) => dest.addArgument(type, location));
  rewriter.replaceOp(op, received);
}

/** Each split moves the rest of the block. With more ops to inline than this, they are all done from the last. */
const FEW_SPLITS = 16;

/** Applies where the region around is known to allow many blocks. */
function inlineManyBlocks(op: ExecuteRegionOp, rewriter: Rewriter): boolean {
  const { block, parentOp, next } = op.operation;
  const allowsBranches = parentOp?.is(FunctionOpInterface) || parentOp?.is(ExecuteRegionOp);
  if (op.no_inline || !block || !allowsBranches) return false;
  const followers: ExecuteRegionOp[] = [];
  for (let later = next; later; later = later.next) {
    const follower = later.tryAs(ExecuteRegionOp);
    if (follower && !follower.no_inline && !follower.region.hasOneBlock) followers.push(follower);
  }
  if (followers.length > FEW_SPLITS) for (const follower of followers.reverse()) spliceInto(rewriter, block, follower);
  spliceInto(rewriter, block, op);
  return true;
}

export const executeRegionPatterns: readonly RewritePattern[] = [
  ...patternsOn(ExecuteRegionOp, inlineOneBlock, inlineManyBlocks),
  ...channelPatterns(ExecuteRegionOp, yieldsToResults),
];

function inlineConstantCase(op: IndexSwitchOp, rewriter: Rewriter): boolean {
  const constant = integerConstantOf(op.arg);
  if (!constant) return false;
  const position = op.cases.indexOf(constant.value);
  return replaceWithRegion(rewriter, op, position < 0 ? op.defaultRegion : op.caseRegions[position]);
}

export const indexSwitchPatterns: readonly RewritePattern[] = [
  pattern(IndexSwitchOp, inlineConstantCase),
  ...channelPatterns(IndexSwitchOp, yieldsToResults),
];
