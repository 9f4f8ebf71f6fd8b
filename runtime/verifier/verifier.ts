import { NO_ATTRIBUTES, type Operation } from "../core/ir/operation.js";
import { SymbolTableCache } from "../core/ir/symbol-table.js";
import { symbolReferences } from "../core/ir/symbol-mentions.js";
import type { DiagnosticError } from "../core/syntax/index.js";
import { checkDiscardableAttributes } from "./dialect-attributes.js";
import { Findings, type Rule } from "./findings.js";
import { MAX_ERRORS } from "./limits.js";
import { planOf } from "./plan.js";
import { type Scope, Scopes } from "./scopes.js";
import { needsNoTerminator } from "./structure.js";
import { checkUniqueNames, hasSymbolUserAttribute, symbolUseRules } from "./symbols.js";

/** Few enough ops to be still in the processor's cache when their hooks run. */
const BATCH_SIZE = 256;
const DISCARDABLE_RULES: readonly Rule[] = [checkDiscardableAttributes];

type LeavesOut = (isolated: Operation) => boolean;

/**
 * One verification. Hooks look at the ops around theirs, so it goes in phases: all that is declared, then hooks and
 * interfaces, then symbols. Misused values come last, since another error is often their cause.
 *
 * Valid IR is quicker to verify in batches, each of which ends with an isolated op and has both the first two phases.
 * That finds an error wherever there is one, but not always the best, so such IR is gone over again as one batch.
 */
export class Verifier {
  readonly #findings: Findings;
  readonly #scopes = new Scopes();
  /** The second phase, as two parallel lists: nothing is allocated for an entry. */
  readonly #waitingOps: Operation[] = [];
  readonly #waitingRules: (readonly Rule[])[] = [];
  #waitingCount = 0;
  readonly #symbolTables: Operation[] = [];
  readonly #symbolUsers: Operation[] = [];
  readonly #misuses = new Map<Operation, DiagnosticError>();
  #openTables = 0;
  readonly #mayBatch: boolean;
  #hasBatched = false;
  readonly #leavesOut: LeavesOut | undefined;

  private constructor(mayBatch: boolean, errorLimit: number, leavesOut?: LeavesOut) {
    this.#leavesOut = leavesOut;
    this.#findings = new Findings(errorLimit);
    this.#mayBatch = mayBatch;
  }

  static run(root: Operation, errorLimit: number = MAX_ERRORS, leavesOut?: LeavesOut): Findings {
    const verifier = new Verifier(true, errorLimit, leavesOut);
    const findings = verifier.#run(root);
    return verifier.#hasBatched && findings.hasProblems ? new Verifier(false, errorLimit).#run(root) : findings;
  }

  #run(root: Operation): Findings {
    const findings = this.#findings;
    this.#walk(root);
    this.#applyWaitingRules();
    findings.rank = 2 * this.#waitingCount + 2;
    this.#checkSymbols();
    for (const [op, error] of this.#misuses) findings.fail(op, error);
    return findings;
  }

  /** Keeps its own stack, so that no depth of regions overflows JavaScript's. */
  #walk(root: Operation): void {
    const scopes = this.#scopes;
    const outside = scopes.openAround(root);
    if (!this.#enter(root)) return;
    let scope = this.#descend(outside, root, 0);
    while (scope && scope !== outside && !this.#findings.isFull) {
      const holder = this.#advance(scope);
      if (holder) {
        scope = this.#descend(scope, holder, 0);
      } else if (scope.block.nextInRegion) {
        scope.block = scope.block.nextInRegion;
        scope.op = undefined;
      } else {
        scopes.close(scope);
        scope = this.#descend(scope.outer, scope.owner, scope.regionIndex + 1);
      }
    }
  }

  /** Goes on in the scope's block, as far as the next op that has regions. Undefined at the end of the block. */
  #advance(scope: Scope): Operation | undefined {
    for (let op = scope.op ? scope.op.nextInBlock : scope.block.first; op; op = op.nextInBlock) {
      scope.op = op;
      if (op.info.isIsolated && op.operandCount === 0 && this.#leavesOut?.(op)) continue;
      if (this.#enter(op)) {
        this.#checkPlace(op, scope);
        if (op.regions.length > 0) return op;
      } else if (this.#findings.isFull) break;
    }
    return undefined;
  }

  /** Checks what is declared of `op`. The inside of a bad op is left alone. */
  #enter(op: Operation): boolean {
    const plan = planOf(op.info);
    const hasDiscardable = op.discardableAttributes !== NO_ATTRIBUTES && op.discardableAttributes.size > 0;
    const isFamiliar =
      !hasDiscardable && (plan.trustsOps ? (op.hasValidSignature ||= plan.valid.has(op)) : plan.valid.has(op));
    if (isFamiliar && plan.isSignatureAll) return true;

    const findings = this.#findings;
    const { undecidedCount } = findings;
    findings.rank = 2 * this.#waitingCount;
    if (!findings.apply(isFamiliar ? plan.situational : plan.declared, op)) return false;
    if (!isFamiliar && !hasDiscardable && findings.undecidedCount === undecidedCount) {
      op.hasValidSignature = true;
      plan.valid.add(op);
    }
    if (hasDiscardable) this.#postpone(op, DISCARDABLE_RULES);
    this.#postpone(op, plan.beforeRegions);
    if (op.regions.length === 0) this.#postpone(op, plan.afterRegions);
    // As in MLIR, references are checked with their symbol table: outside it, the symbols are not verified.
    if (this.#openTables > 0 && (plan.usesSymbols || (hasDiscardable && hasSymbolUserAttribute(op)))) {
      this.#symbolUsers.push(op);
    }
    if (plan.isSymbolTable) {
      this.#symbolTables.push(op);
      this.#openTables++;
    }
    return true;
  }

  #checkPlace(op: Operation, scope: Scope): void {
    if (!op.nextInBlock && !op.info.mayBeTerminator && !needsNoTerminator(scope.owner, scope.regionIndex)) {
      this.#findings.rank = 2 * this.#waitingCount;
      this.#findings.fail(op, op.error("ends its block, but is not a terminator"));
    }
    const use = this.#scopes.firstMisuse(op, scope);
    if (use && this.#misuses.size < this.#findings.errorLimit)
      this.#misuses.set(op, this.#scopes.misuseError(use, scope));
  }

  /** Opens the next region of `op` that has a block. With none left, the op is done and `scope` goes on. */
  #descend(scope: Scope | undefined, op: Operation, firstRegion: number): Scope | undefined {
    const { regions } = op;
    if (regions.length === 0) return scope;
    for (let index = firstRegion; index < regions.length; index++) {
      if (!regions[index].isEmpty) return this.#scopes.open(scope, op, index);
    }
    const plan = planOf(op.info);
    this.#postpone(op, plan.afterRegions);
    if (plan.isSymbolTable) this.#openTables--;
    if (this.#mayBatch && op.info.isIsolated && this.#waitingCount >= BATCH_SIZE) this.#endBatch();
    return scope;
  }

  #endBatch(): void {
    if (this.#findings.hasProblems || this.#misuses.size > 0) return;
    this.#applyWaitingRules();
    this.#waitingCount = 0;
    this.#hasBatched = true;
  }

  #postpone(op: Operation, rules: readonly Rule[]): void {
    if (rules.length === 0) return;
    this.#waitingOps[this.#waitingCount] = op;
    this.#waitingRules[this.#waitingCount++] = rules;
  }

  #applyWaitingRules(): void {
    const findings = this.#findings;
    for (let index = 0; index < this.#waitingCount && !findings.isFull; index++) {
      const op = this.#waitingOps[index];
      if (findings.hasFailures && this.#touchesFailed(op)) continue;
      findings.rank = 2 * index + 1;
      findings.apply(this.#waitingRules[index], op);
    }
  }

  #checkSymbols(): void {
    const findings = this.#findings;
    const symbols = new SymbolTableCache();
    for (const table of this.#symbolTables) checkUniqueNames(table, symbols, findings);
    const rules = symbolUseRules(symbols);
    const namesFailed = (op: Operation): boolean =>
      symbolReferences(op).some((reference) => findings.isInFailed(symbols.lookup(op, reference)));
    for (const op of this.#symbolUsers) {
      if (findings.isFull) return;
      if (!findings.hasFailures || !(this.#touchesFailed(op) || namesFailed(op))) findings.apply(rules, op);
    }
  }

  /** Whether a hook of `op` could meet a bad op: around it, inside it, or defining one of its operands. */
  #touchesFailed(op: Operation): boolean {
    const findings = this.#findings;
    return (
      findings.holdsFailed(op) ||
      findings.isInFailed(op) ||
      op.operandUses.some(({ current }) => findings.isInFailed(current.definingOp))
    );
  }
}
