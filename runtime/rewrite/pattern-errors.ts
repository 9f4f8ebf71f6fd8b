import { messageOf } from "../../shared/errors.js";
import { withNote } from "../core/ir/diagnosed-ops.js";
import type { Operation } from "../core/ir/operation.js";
import type { RewritePattern } from "../core/ir/pattern.js";
import { DiagnosticError, hint } from "../core/syntax/index.js";
import { isStackOverflow } from "../core/types/errors.js";

/** What changes an op. */
export type Cause = RewritePattern | "fold";

export function describeCause(cause: Cause): string {
  if (cause === "fold") return "folding";
  return cause.name === "" ? "an unnamed pattern" : `the pattern '${cause.name}'`;
}

/** A pattern or a fold threw something other than a DiagnosticError. That is its `cause`. */
export class PatternError extends DiagnosticError {
  override readonly name: string = "PatternError";

  /** @internal */
  constructor(op: Operation, culprit: Cause, thrown: unknown) {
    const reason = messageOf(thrown);
    super(op.error(`made ${describeCause(culprit)} throw: ${reason}`).diagnostics);
    this.cause = thrown;
  }
}

/** What to throw in place of an exception from a pattern or a fold that was tried on `op`. */
export function blame(thrown: unknown, op: Operation, culprit: Cause): unknown {
  if (thrown instanceof PatternError || isStackOverflow(thrown)) return thrown;
  if (!(thrown instanceof DiagnosticError)) return new PatternError(op, culprit, thrown);
  const [first, ...others] = thrown.diagnostics;
  if (!first || culprit === "fold") return thrown;
  const origin = hint(op.location, `in ${describeCause(culprit)}, applied to this '${op.name}'`);
  const error = new DiagnosticError([withNote(first, origin), ...others]);
  error.cause = thrown;
  return error;
}
