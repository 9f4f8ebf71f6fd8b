import type { Operation } from "../core/ir/operation.js";
import type { RewritePattern } from "../core/ir/pattern.js";
import { DeclinedReplacementError } from "../core/ir/refinement.js";
import type { Rewriter } from "../core/ir/rewriter.js";

/**
 * Applies a pattern. If the users of a value decline the type of its replacement, the pattern counts as not matching,
 * provided that it has only added ops so far. Those before `op` are erased again.
 */
export function tryPattern(pattern: RewritePattern, op: Operation, rewriter: Rewriter): boolean {
  const { previous } = op;
  const { alterationCount } = rewriter;
  try {
    return pattern.apply(op, rewriter);
  } catch (error) {
    if (!(error instanceof DeclinedReplacementError) || rewriter.alterationCount !== alterationCount) throw error;
    while (op.previous && op.previous !== previous) rewriter.eraseOp(op.previous);
    return false;
  }
}
