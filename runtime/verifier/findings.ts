import { MissingHookError } from "../core/ir/hooks.js";
import type { Operation } from "../core/ir/operation.js";
import { type Diagnostic, DiagnosticError } from "../core/syntax/index.js";
import { InvalidIRError } from "../core/types/index.js";
import { MAX_ERRORS } from "./limits.js";

/** A check that could not be made. `op` is the first op of its name that needed it. */
export interface UncheckedRule {
  readonly op: Operation;
  readonly reason: string;
  /** Where a type or an attribute was kept as text, its name, such as `!q.ticket`. Each is listed once. */
  readonly keptName?: string;
}

export interface Verification {
  /** The errors, one for each bad op. The IR is valid if there are none. */
  readonly diagnostics: readonly Diagnostic[];
  readonly unchecked: readonly UncheckedRule[];
}

/** Throws where `op` breaks the rule, and MissingHookError where it cannot tell. */
export type Rule = (op: Operation, findings: Findings) => void;

interface Failure {
  readonly diagnostics: readonly Diagnostic[];
  readonly rank: number;
}

/** What one verification has found so far. */
export class Findings {
  /** Errors are listed by the rank at which they were found, whichever phase finds them. */
  rank = 0;
  /** How often a rule could not tell. */
  undecidedCount = 0;
  readonly #failures = new Map<Operation, Failure>();
  /** The ops that failed, and all the ops around them. */
  readonly #affected = new Set<Operation>();
  readonly #unchecked: UncheckedRule[] = [];
  readonly #reasons = new Map<string, Set<string>>();
  readonly #keptNames = new Set<string>();
  #crash: DiagnosticError | undefined = undefined;
  readonly errorLimit: number;

  constructor(errorLimit: number = MAX_ERRORS) {
    this.errorLimit = errorLimit;
  }

  get hasFailures(): boolean {
    return this.#failures.size > 0;
  }

  /** Whether an op has failed, or a check has crashed. */
  get hasProblems(): boolean {
    return this.hasFailures || this.#crash !== undefined;
  }

  get isFull(): boolean {
    return this.#failures.size >= this.errorLimit;
  }

  /** Applies rules until one is broken, and tells whether none was. */
  apply(rules: readonly Rule[], op: Operation): boolean {
    for (let index = 0; index < rules.length; index++) {
      try {
        rules[index](op, this);
      } catch (error) {
        if (!this.#absorb(op, error)) return false;
      }
    }
    return true;
  }

  fail(op: Operation, error: DiagnosticError): void {
    if (this.#failures.has(op) || this.isFull) return;
    this.#failures.set(op, { diagnostics: error.diagnostics, rank: this.rank });
    for (let outer: Operation | undefined = op; outer && !this.#affected.has(outer); outer = outer.parentOp) {
      this.#affected.add(outer);
    }
  }

  /** Whether `op` or an op around it has failed. */
  isInFailed(op: Operation | undefined): boolean {
    for (let outer = op; outer; outer = outer.parentOp) if (this.#failures.has(outer)) return true;
    return false;
  }

  /** Whether `op` or an op inside it has failed. */
  holdsFailed(op: Operation): boolean {
    return this.#affected.has(op);
  }

  leaveUnchecked(op: Operation, reason: string): void {
    this.undecidedCount++;
    let reasons = this.#reasons.get(op.name);
    if (!reasons) this.#reasons.set(op.name, (reasons = new Set()));
    if (reasons.has(reason)) return;
    reasons.add(reason);
    this.#unchecked.push({ op, reason });
  }

  leaveKeptTextUnchecked(op: Operation, keptName: string, reason: string): void {
    this.undecidedCount++;
    if (this.#keptNames.has(keptName)) return;
    this.#keptNames.add(keptName);
    this.#unchecked.push({ op, reason, keptName });
  }

  conclude(errorLimit: number): Verification {
    const failures = [...this.#failures.values()].sort((first, second) => first.rank - second.rank);
    const diagnostics = failures.slice(0, errorLimit).flatMap((failure) => failure.diagnostics);
    return {
      diagnostics: this.#crash && !this.hasFailures ? this.#crash.diagnostics : diagnostics,
      unchecked: this.#unchecked,
    };
  }

  /** Records what a rule threw, and tells whether the op's other rules still apply. */
  #absorb(op: Operation, error: unknown): boolean {
    if (error instanceof MissingHookError) {
      this.leaveUnchecked(op, error.message);
      return true;
    }
    if (error instanceof DiagnosticError) this.fail(op, error);
    else if (error instanceof InvalidIRError) this.fail(op, op.error(`is invalid: ${error.message}`));
    // A hook may trip over another op that is bad. That op's own error then says more.
    else this.#crash ??= op.error(`could not be verified, because one of its checks threw ${String(error)}`);
    return false;
  }
}
