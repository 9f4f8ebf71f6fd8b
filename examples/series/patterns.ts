import { pattern, type RewritePattern } from "ods-ts";
import { AtOp, RotateOp, SeriesType } from "./generated/dialects/series.js";
import { Reordering } from "./generated/interfaces.js";
import { series as declaredPatterns } from "./generated/patterns/series.js";

const mergeRotations = pattern(RotateOp, (op, rewriter) => {
  const inner = op.input.definingOp?.tryAs(RotateOp);
  if (!inner) return false;
  const amount = (inner.amount + op.amount) % op.input.type.length;
  rewriter.replaceOp(op, RotateOp.create(rewriter, { input: inner.input, amount }));
  return true;
});

const readAtOrigin = pattern(AtOp, (op, rewriter) => {
  const reordering = op.input.definingOp?.tryAs(Reordering);
  const input = reordering?.getInput();
  if (!reordering || !input?.is(SeriesType)) return false;
  rewriter.replaceOp(op, AtOp.create(rewriter, { input, position: reordering.getOrigin(op.position) }));
  return true;
});

export const patterns: RewritePattern[] = [...Object.values(declaredPatterns({})), mergeRotations, readAtOrigin];
