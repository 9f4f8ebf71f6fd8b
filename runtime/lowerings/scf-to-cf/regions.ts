import { type Block, type ConversionRewriter, InvalidIRError, type Operation, type Region, type Value } from "ods-ts";
import { BranchOp } from "ods-ts/dialects/cf";
import { YieldOp } from "ods-ts/dialects/scf";

/** Ends `block` with a branch. */
export function branch(
  rewriter: ConversionRewriter,
  block: Block,
  dest: Block,
  destOperands: readonly Value[] = [],
): BranchOp {
  rewriter.setInsertionPointToEnd(block);
  return BranchOp.create(rewriter, { dest, destOperands });
}

/** Takes the terminator off a region's last block. Its operands can be read until the pattern returns. */
export function takeTerminator(rewriter: ConversionRewriter, region: Region): Operation {
  const terminator = region.last?.last;
  if (!terminator) throw new InvalidIRError("a region of scf has no terminator");
  rewriter.eraseOp(terminator);
  return terminator;
}

/** Moves a region's blocks before `exit`, to which each `scf.yield` then branches. Gives the first block. */
export function inlineYielding(
  rewriter: ConversionRewriter,
  region: Region,
  exit: Block,
  locatedAt: "op" | "yield" = "op",
): Block {
  const { entry } = region;
  for (let block = region.first; block; block = block.next) {
    const terminator = block.last?.tryAs(YieldOp);
    if (!terminator) continue;
    rewriter.eraseOp(terminator);
    const { operation } = branch(rewriter, block, exit, terminator.results);
    if (locatedAt === "yield") operation.location = terminator.operation.location;
  }
  rewriter.inlineRegionBefore(region, exit);
  return entry;
}
