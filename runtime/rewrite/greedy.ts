import type { Operation } from "../core/ir/operation.js";
import type { RewritePattern } from "../core/ir/pattern.js";
import type { Region } from "../core/ir/region.js";
import { type OpLike, operationOf, type RewriteListener, Rewriter } from "../core/ir/rewriter.js";
import { type Diagnostic, hint } from "../core/syntax/index.js";
import { ConstantPool } from "./constant-pool.js";
import { CutLoopGuard } from "./cut-loops.js";
import { findLastingEffect, isErasableIfUnused } from "./effects.js";
import { tryFold } from "./fold.js";
import { BASE_MAX_CHANGES, DEFAULT_MAX_ITERATIONS, MAX_CHANGES_PER_OP } from "./limits.js";
import { factsOf } from "./op-facts.js";
import { blame, type Cause, describeCause } from "./pattern-errors.js";
import { PatternSet } from "./pattern-set.js";
import { eraseUnreachableBlocks, simplifyRegions } from "./simplify-regions.js";
import { traceChange } from "./trace.js";
import { tryPattern } from "./try-pattern.js";
import { Worklist } from "./worklist.js";

export interface GreedyOptions {
  /** Whether ops are first visited from the outside in and from first to last, as by default, or the other way. */
  readonly topDown?: boolean;
  /** "normal", the default, erases dead block arguments and dead cycles. "aggressive" also merges identical blocks. */
  readonly regionSimplification?: "disabled" | "normal" | "aggressive";
  /** How often to go over the IR, counting the last time, which finds nothing to do. 10, if absent. */
  readonly maxIterations?: number;
  /** How many patterns may apply before the next iteration starts. */
  readonly maxRewrites?: number;
  /** Whether ops are folded. True, if absent. */
  readonly fold?: boolean;
  /** Whether constants are made unique and moved to the start of the nearest isolated region. True, if absent. */
  readonly hoistConstants?: boolean;
  readonly listeners?: readonly RewriteListener[];
}

export interface GreedyResult {
  /** Whether the IR changed in any other way than by the merging and moving of constants. */
  readonly changed: boolean;
  /** False if a limit stopped the work. No rewrite is left half done. */
  readonly converged: boolean;
  /** A warning for each region in which a limit stopped the work. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Erases dead ops, folds and applies patterns to all that is inside `root`, until nothing changes any more. */
export function applyPatternsGreedily(
  root: OpLike,
  patterns: readonly RewritePattern[] | PatternSet,
  options: GreedyOptions = {},
): GreedyResult {
  const op = operationOf(root);
  const sorted = patterns instanceof PatternSet ? patterns : new PatternSet(patterns);
  const drivers = op.regions.map((region) => new GreedyDriver(op, region, sorted, options));
  const diagnostics = drivers.flatMap((driver) => driver.run());
  return { changed: drivers.some(({ changed }) => changed), converged: diagnostics.length === 0, diagnostics };
}

type Outcome = "unchanged" | "changed" | "simplified" | "endless";

/** Adds the regions of the outermost isolated ops in `region`, so that they are popped from first to last. */
function pushIsolatedRegions(region: Region, stack: Region[]): void {
  for (let block = region.last; block; block = block.previous) {
    for (let op = block.last; op; op = op.previous) {
      for (let index = op.regions.length - 1; index >= 0; index--) {
        if (op.info.isIsolated) stack.push(op.regions[index]);
        else pushIsolatedRegions(op.regions[index], stack);
      }
    }
  }
}

/**
 * An iteration takes one isolated region at a time, so that all the walks over a function find it in the processor's
 * cache. Nothing inside such a region can use a value from outside.
 */
class GreedyDriver {
  changed = false;
  readonly #root: Operation;
  readonly #region: Region;
  readonly #patterns: PatternSet;
  readonly #options: GreedyOptions;
  readonly #worklist = new Worklist();
  readonly #rewriter: Rewriter;
  /** For an op with regions, the op inside it that last kept it alive. It spares a search after each change. */
  readonly #keptAliveBy = new Map<Operation, Operation>();
  #lastChanged: Operation | undefined = undefined;
  #lastCause: Cause | undefined = undefined;
  #rewritesLeft: number = 0;
  /** Whether all regions have been simplified since their last change, which found no op to erase. */
  #areRegionsSimplified: boolean = false;

  constructor(root: Operation, region: Region, patterns: PatternSet, options: GreedyOptions) {
    this.#root = root;
    this.#region = region;
    this.#patterns = patterns;
    this.#options = options;
    this.#rewriter = new Rewriter(root.context, [this.#worklist, ...(options.listeners ?? [])]);
  }

  /** Gives a warning for each time that a limit was reached. */
  run(): Diagnostic[] {
    const warnings: Diagnostic[] = [];
    // A region whose patterns never finish is left alone from then on, and the others still get their turn.
    const abandoned = new Set<Region>();
    const { maxIterations = DEFAULT_MAX_ITERATIONS, maxRewrites, regionSimplification = "normal" } = this.#options;
    for (let iteration = 0; iteration < maxIterations; iteration++) {
      this.#rewritesLeft = maxRewrites ?? Number.MAX_SAFE_INTEGER;
      const outcomes = new Set<Outcome>();
      const scopes = [this.#region];
      for (let scope = scopes.pop(); scope; scope = scopes.pop()) {
        // A pattern may have erased it from within another.
        if (!this.#region.contains(scope)) continue;
        if (!abandoned.has(scope)) {
          this.#fillWorklist(scope);
          const allowed = BASE_MAX_CHANGES + MAX_CHANGES_PER_OP * this.#worklist.size + (maxRewrites ?? 0);
          const outcome = this.#rewrite(scope, allowed);
          this.changed ||= outcome !== "unchanged";
          outcomes.add(outcome);
          if (outcome === "endless") {
            abandoned.add(scope);
            warnings.push(this.#warning(scope.parentOp ?? this.#root, `${allowed} changes in one iteration`));
          }
        }
        pushIsolatedRegions(scope, scopes);
      }
      if (!outcomes.has("changed") && !outcomes.has("simplified")) return warnings;
      this.#areRegionsSimplified =
        regionSimplification === "normal" && !outcomes.has("simplified") && !this.#worklist.sawChangeOutsideScope;
    }
    return [
      ...warnings,
      this.#warning(this.#root, maxIterations === 1 ? "1 iteration" : `${maxIterations} iterations`),
    ];
  }

  #fillWorklist(scope: Region): void {
    const { topDown = true, hoistConstants = true } = this.#options;
    const worklist = this.#worklist;
    worklist.restart(scope);
    this.#keptAliveBy.clear();
    this.#addOps(scope, topDown, hoistConstants ? new ConstantPool(this.#rewriter, scope) : undefined);
    if (topDown) worklist.reverse();
  }

  #addOps(region: Region, topDown: boolean, pool: ConstantPool | undefined): void {
    for (let block = region.first; block; block = block.next) {
      for (let op = block.first, next = op?.next; op; op = next, next = op?.next) {
        if (topDown && op.info.isConstant && pool?.absorb(op)) continue;
        if (topDown) this.#worklist.push(op);
        if (op.regions.length > 0 && !op.info.isIsolated)
          for (const inner of op.regions) this.#addOps(inner, topDown, pool);
        if (!topDown && !pool?.absorb(op)) this.#worklist.pushWithAncestors(op);
      }
    }
  }

  #rewrite(scope: Region, allowedChanges: number): Outcome {
    const { regionSimplification = "normal" } = this.#options;
    // Where control never comes, an op may use its own result, which folds and patterns do not expect.
    const pruned = !this.#areRegionsSimplified && eraseUnreachableBlocks(this.#rewriter, scope);
    const outcome = this.#emptyWorklist(scope, allowedChanges);
    if (outcome === "endless" || (this.#areRegionsSimplified && outcome === "unchanged")) return outcome;
    const merges = regionSimplification === "aggressive";
    if (regionSimplification !== "disabled" && simplifyRegions(this.#rewriter, scope, merges)) return "simplified";
    return pruned ? "changed" : outcome;
  }

  #emptyWorklist(scope: Region, allowedChanges: number): Outcome {
    const { fold = true } = this.#options;
    let outcome: Outcome = "unchanged";
    let changes = 0;
    const cutLoops = new CutLoopGuard();
    const next = (): Operation | undefined => {
      const op = this.#worklist.pop();
      if (op || !cutLoops.isHoldingOps) return op;
      if (eraseUnreachableBlocks(this.#rewriter, scope)) outcome = "changed";
      for (const held of cutLoops.release()) this.#worklist.pushWithAncestors(held);
      return this.#worklist.pop();
    };
    for (let op = next(); op && this.#rewritesLeft > 0; op = next()) {
      if (cutLoops.holdsBack(op)) continue;
      if (this.#isDead(op)) {
        this.#rewriter.eraseOp(op);
        outcome = "changed";
        continue;
      }
      const cause = fold && this.#fold(op) ? "fold" : this.#applyOnePattern(op);
      if (!cause) continue;
      traceChange(op, cause);
      outcome = "changed";
      this.#lastChanged = op;
      this.#lastCause = cause;
      if (cause !== "fold") this.#rewritesLeft--;
      if (++changes >= allowedChanges) return "endless";
    }
    return outcome;
  }

  #isDead(op: Operation): boolean {
    if (op.hasUses) return false;
    if (op.regions.length === 0) return isErasableIfUnused(op);
    if (factsOf(op).isStructural) return false;
    const earlier = this.#keptAliveBy.get(op);
    if (earlier && op.contains(earlier) && findLastingEffect(earlier)) return false;
    const opWithEffect = findLastingEffect(op);
    if (opWithEffect) this.#keptAliveBy.set(op, opWithEffect);
    return !opWithEffect;
  }

  #fold(op: Operation): boolean {
    try {
      return tryFold(this.#rewriter, op);
    } catch (error) {
      throw blame(error, op, "fold");
    }
  }

  #applyOnePattern(op: Operation): RewritePattern | undefined {
    const rewriter = this.#rewriter;
    const patterns = this.#patterns.for(op);
    for (let index = 0; index < patterns.length; index++) {
      const pattern = patterns[index];
      rewriter.setInsertionPoint(op);
      rewriter.location = op.location;
      try {
        if (tryPattern(pattern, op, rewriter)) return pattern;
      } catch (error) {
        throw blame(error, op, pattern);
      }
      if (!op.block) throw op.error(`was erased by ${describeCause(pattern)}, which then reported no change`);
    }
    return undefined;
  }

  #warning(owner: Operation, limit: string): Diagnostic {
    const [op, cause] = [this.#lastChanged, this.#lastCause];
    return {
      severity: "warning",
      location: owner.location,
      message: `rewriting inside '${owner.name}' did not converge within ${limit}`,
      notes:
        op && cause ? [hint(op.location, `the last change was to this '${op.name}', by ${describeCause(cause)}`)] : [],
    };
  }
}
