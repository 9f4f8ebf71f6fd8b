import type { Operation } from "../core/ir/operation.js";
import { type OpLike, operationOf } from "../core/ir/rewriter.js";
import { isStackOverflow } from "../core/types/errors.js";
import { verify } from "../verifier/index.js";
import { isRuleError } from "./errors.js";
import { TrialFormChooser } from "./form-choice.js";
import { Names } from "./names.js";
import type { PrintJob } from "./operation-printer.js";
import { printFile, printFragment } from "./text-printer.js";

export interface PrintOptions {
  /** Prints every op in the generic form. */
  readonly generic?: boolean;
  /** Prints locations. */
  readonly debugInfo?: boolean;
  /** Prints no aliases or resources, and numbers values from the nearest isolated op rather than the outermost. */
  readonly localScope?: boolean;
  /** Prints `{...}` for each region. */
  readonly skipRegions?: boolean;
  /** Prints `dense_resource<__elided__>` for a dense or sparse attribute that spells out more elements than this. */
  readonly elideElementsIfLarger?: number;
  /** Uses custom syntax without verifying first. On invalid IR, that may throw or mislead. */
  readonly assumeVerified?: boolean;
  /** @internal */
  readonly standInFor?: PrintJob["standInFor"];
}

/** @internal */
export const verifies = (op: Operation): boolean =>
  !verify(op).diagnostics.some(({ severity }) => severity === "error");

/**
 * The op as MLIR prints it. An op outside any block gives a whole file; a nested one gives its own text, with the
 * names that its values have in the whole. IR that does not verify is printed in the generic form, and so is an op
 * whose `assemblyFormat` would not read it back.
 */
export function printOperation(op: OpLike, options: PrintOptions = {}): string {
  const operation = operationOf(op);
  // Custom syntax may rely on what the verifier checks, and the generic form shows the attributes that it renews.
  const isValid = options.assumeVerified || verifies(scopeOf(operation, options));
  return printVerified(operation, { ...options, generic: options.generic || !isValid });
}

/** @internal For IR that is known to verify. */
export function printVerified(op: Operation, options: PrintOptions): string {
  const { generic = false, debugInfo = false, localScope = false } = options;
  try {
    const forms = generic ? undefined : new TrialFormChooser();
    const names = new Names(op.context, scopeOf(op, options), generic);
    const job = { ...options, context: op.context, names, forms, debugInfo };
    return op.block || localScope ? printFragment(op, job) : printFile(op, job);
  } catch (error) {
    if (isStackOverflow(error)) throw op.error("cannot be printed: its regions, types or attributes nest too deeply");
    throw isRuleError(error) ? op.error(`cannot be printed: ${error.message}`) : error;
  }
}

function scopeOf(op: Operation, { localScope }: PrintOptions): Operation {
  let scope = op;
  while (scope.parentOp && !(localScope && scope.info.isIsolated)) scope = scope.parentOp;
  return scope;
}
