import { MissingHookError } from "../core/ir/hooks.js";
import type { DiagnosticError, Parser } from "../core/syntax/index.js";
import { InvalidIRError } from "../core/types/index.js";

/** Whether the error is the input's fault but has no location yet. Any other is a diagnostic already, or a bug. */
export const isRuleError = (error: unknown): error is InvalidIRError | MissingHookError =>
  error instanceof InvalidIRError || error instanceof MissingHookError;

/** The error at a place in the input, with the original as its `cause`. */
export const locatedError = (parser: Parser, cause: Error, position?: number): DiagnosticError =>
  Object.assign(parser.error(cause.message, position), { cause });

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;
