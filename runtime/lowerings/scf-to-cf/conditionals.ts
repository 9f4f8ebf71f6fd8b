import { type Block, type ConversionRewriter, i64, type OpView } from "ods-ts";
import { IndexCastOp } from "ods-ts/dialects/arith";
import { buildSwitch, CondBranchOp } from "ods-ts/dialects/cf";
import type { ExecuteRegionOp, IfOp, IndexSwitchOp } from "ods-ts/dialects/scf";
import { branch, inlineYielding } from "./regions.js";

/** Replaces the op's results by the arguments of `block`, which has none yet. */
function replaceByArguments({ operation }: OpView, block: Block, rewriter: ConversionRewriter): true {
  const values = operation.results.map(({ type }) => block.addArgument(type, operation.location));
  rewriter.replaceOp(operation, values);
  return true;
}

export function lowerIf(op: IfOp, rewriter: ConversionRewriter): boolean {
  const { head, tail } = rewriter.splitAt(op);
  const { region, results } = op.operation;
  const join = region && results.length > 0 ? rewriter.createBlock(region, [], tail) : tail;
  if (join !== tail) branch(rewriter, join, tail);
  const trueDest = inlineYielding(rewriter, op.thenRegion, join);
  const falseDest = op.elseRegion.isEmpty ? join : inlineYielding(rewriter, op.elseRegion, join);
  rewriter.setInsertionPointToEnd(head);
  CondBranchOp.create(rewriter, { condition: op.condition, trueDest, falseDest });
  return replaceByArguments(op, join, rewriter);
}

export function lowerExecuteRegion(op: ExecuteRegionOp, rewriter: ConversionRewriter): boolean {
  const { head, tail } = rewriter.splitAt(op);
  branch(rewriter, head, inlineYielding(rewriter, op.region, tail));
  return replaceByArguments(op, tail, rewriter);
}

export function lowerIndexSwitch(op: IndexSwitchOp, rewriter: ConversionRewriter): boolean {
  const { head, tail } = rewriter.splitAt(op);
  const { caseRegions } = op;
  const cases = op.cases.map((value, at) => ({
    value,
    dest: inlineYielding(rewriter, caseRegions[at], tail, "yield"),
  }));
  const fallback = { dest: inlineYielding(rewriter, op.defaultRegion, tail, "yield") };
  rewriter.setInsertionPointToEnd(head);
  buildSwitch(rewriter, { flag: IndexCastOp.create(rewriter, { in: op.arg, out: i64 }).out, cases, default: fallback });
  return replaceByArguments(op, tail, rewriter);
}
