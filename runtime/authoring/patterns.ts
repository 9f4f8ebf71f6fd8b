// What the patterns of several dialects have in common.
import {
  type Block,
  type OpKind,
  type OpView,
  pattern,
  type RewritePattern,
  type Rewriter,
  type Value,
} from "../base.js";

/** Patterns of equal benefit, which are tried in the order given. */
export const patternsOn = <Op extends OpView>(
  root: OpKind<Op>,
  ...rewrites: readonly ((op: Op, rewriter: Rewriter) => boolean)[]
): RewritePattern[] => rewrites.map((rewrite) => pattern(root, rewrite));

/** Moves all of a block but its terminator before `anchor`, and gives the terminator's operands. */
export function inlineBody(rewriter: Rewriter, body: Block, anchor: OpView, args: readonly Value[] = []): Value[] {
  const { last } = body;
  rewriter.inlineBlockBefore(body, anchor, args);
  const passed = last?.operands ?? [];
  if (last) rewriter.eraseOp(last);
  return passed;
}
