// What the patterns of several dialects have in common.
import { type OpKind, type OpView, pattern, type RewritePattern, type Rewriter } from "../base.js";

/** Patterns of equal benefit, which are tried in the order given. */
export const patternsOn = <Op extends OpView>(
  root: OpKind<Op>,
  ...rewrites: readonly ((op: Op, rewriter: Rewriter) => boolean)[]
): RewritePattern[] => rewrites.map((rewrite) => pattern(root, rewrite));
