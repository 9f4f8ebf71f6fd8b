import type { Operation } from "../core/ir/operation.js";
import { type OpLike, operationOf } from "../core/ir/rewriter.js";
import { DiagnosticError } from "../core/syntax/index.js";
import type { Verification } from "./findings.js";
import { MAX_ERRORS } from "./limits.js";
import { Verifier } from "./verifier.js";

export type { UncheckedRule, Verification } from "./findings.js";

/** Checks an op and all inside it. Bad IR gives diagnostics, never an exception. */
export function verify(op: OpLike): Verification {
  return verifyUpTo(MAX_ERRORS, op);
}

/** @internal Throws all the diagnostics if one of them is an error. */
export function verifyOrThrow(op: OpLike): void {
  const { diagnostics } = verify(op);
  if (diagnostics.some(({ severity }) => severity === "error")) throw new DiagnosticError(diagnostics);
}

/** @internal MLIR reports only the first error, which `--verify-diagnostics` counts on. */
export const verifyUpTo = (errorLimit: number, op: OpLike): Verification =>
  Verifier.run(operationOf(op), Math.max(errorLimit, MAX_ERRORS)).conclude(errorLimit);

/** @internal Leaves out some isolated ops, with all inside them. */
export const verifyAllBut = (leavesOut: (op: Operation) => boolean, op: OpLike): Verification =>
  Verifier.run(operationOf(op), MAX_ERRORS, leavesOut).conclude(MAX_ERRORS);
