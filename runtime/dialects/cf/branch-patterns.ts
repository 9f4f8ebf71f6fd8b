// The canonical forms of `cf.br` and `cf.cond_br`.
import { type Block, BlockArgument, type RewritePattern, type Rewriter, type Use } from "ods-ts";
import { patternsOn } from "ods-ts/authoring";
import { SelectOp } from "ods-ts/dialects/arith";
import { UnreachableOp } from "ods-ts/dialects/ub";
import { type BranchOp, CondBranchOp } from "../../../generated/dialects/cf.js";
import { assumeTruth, truthOf } from "./conditions.js";
import { areSameTarget, replaceWithJump, skipForwarding, type Target, targetOf } from "./targets.js";

export function canonicalizeBranch(op: BranchOp, rewriter: Rewriter): boolean {
  const { block } = op.operation;
  const target = targetOf(op);
  const { dest, operands } = target;
  if (!block || dest === block) return false;
  // Only in a cycle that control never enters can a block be handed its own arguments by its one predecessor.
  if (dest.soleIncomingEdge && !operands.some((value) => value instanceof BlockArgument && value.block === dest)) {
    rewriter.eraseOp(op);
    rewriter.mergeBlocks(dest, block, operands);
    return true;
  }
  const reached = skipForwarding(rewriter, target);
  return reached !== target && replaceWithJump(rewriter, op, reached);
}

const sideOf = (op: CondBranchOp, truth: boolean): Target =>
  truth ? { dest: op.trueDest, operands: op.trueDestOperands } : { dest: op.falseDest, operands: op.falseDestOperands };

function takeConstantSide(op: CondBranchOp, rewriter: Rewriter): boolean {
  const truth = truthOf(op.condition);
  return truth !== undefined && replaceWithJump(rewriter, op, sideOf(op, truth));
}

function skipForwardingSides(op: CondBranchOp, rewriter: Rewriter): boolean {
  const sides = [sideOf(op, true), sideOf(op, false)];
  const [onTrue, onFalse] = sides.map((side) => skipForwarding(rewriter, side));
  if (onTrue === sides[0] && onFalse === sides[1]) return false;
  const direct = CondBranchOp.create(rewriter, {
    condition: op.condition,
    branch_weights: op.branch_weights,
    trueDest: onTrue.dest,
    trueDestOperands: onTrue.operands,
    falseDest: onFalse.dest,
    falseDestOperands: onFalse.operands,
  });
  rewriter.replaceOp(op, direct);
  return true;
}

/** Operands that differ become selects, but only where that lets the two blocks merge. */
function joinEqualSides(op: CondBranchOp, rewriter: Rewriter): boolean {
  const { condition, trueDest: dest } = op;
  if (dest !== op.falseDest) return false;
  const [onTrue, onFalse] = [sideOf(op, true), sideOf(op, false)];
  if (areSameTarget(onTrue, onFalse)) return replaceWithJump(rewriter, op, onTrue);
  if (dest.incomingEdges.some(({ owner }) => owner !== op.operation)) return false;
  const operands = onTrue.operands.map((true_value, position) => {
    const false_value = onFalse.operands[position];
    if (true_value === false_value) return true_value;
    return SelectOp.create(rewriter, { condition, true_value, false_value }).result;
  });
  return replaceWithJump(rewriter, op, { dest, operands });
}

function repeatEarlierDecision(op: CondBranchOp, rewriter: Rewriter): boolean {
  const { block } = op.operation;
  const earlier = block?.soleIncomingEdge?.owner.tryAs(CondBranchOp);
  return earlier?.condition === op.condition && replaceWithJump(rewriter, op, sideOf(op, earlier.trueDest === block));
}

function propagateTruthToSides({ condition, trueDest, falseDest }: CondBranchOp, rewriter: Rewriter): boolean {
  if (condition.hasOneUse) return false;
  const usesIn = (side: Block): Use[] =>
    side.soleIncomingEdge
      ? side.operations.flatMap((op) => op.operandUses.filter(({ value }) => value === condition))
      : [];
  const changed = assumeTruth(rewriter, usesIn(trueDest), true);
  return assumeTruth(rewriter, usesIn(falseDest), false) || changed;
}

function avoidUnreachableSide(op: CondBranchOp, rewriter: Rewriter): boolean {
  if (op.trueDest.first?.is(UnreachableOp)) return replaceWithJump(rewriter, op, sideOf(op, false));
  return op.falseDest.first?.is(UnreachableOp) === true && replaceWithJump(rewriter, op, sideOf(op, true));
}

export const condBranchPatterns: readonly RewritePattern[] = patternsOn(
  CondBranchOp,
  takeConstantSide,
  skipForwardingSides,
  joinEqualSides,
  repeatEarlierDecision,
  propagateTruthToSides,
  avoidUnreachableSide,
);
