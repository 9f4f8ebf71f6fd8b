import { MissingHookError } from "../core/ir/hooks.js";
import { InvalidIRError } from "../core/types/index.js";

/** Whether the error is the input's fault but has no location yet. Any other is a diagnostic already, or a bug. */
export const isRuleError = (error: unknown): error is InvalidIRError | MissingHookError =>
  error instanceof InvalidIRError || error instanceof MissingHookError;

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;
