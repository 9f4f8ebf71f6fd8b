import type { Block } from "../core/ir/block.js";
import { newStamp, type Operation } from "../core/ir/operation.js";
import type { RewritePattern } from "../core/ir/pattern.js";
import type { Region } from "../core/ir/region.js";
import { type OpLike, operationOf } from "../core/ir/rewriter.js";
import { foldedValues } from "../rewrite/fold.js";
import { factsOf } from "../rewrite/op-facts.js";
import { blame } from "../rewrite/pattern-errors.js";
import { PatternSet } from "../rewrite/pattern-set.js";
import { traceChange } from "../rewrite/trace.js";
import { DiagnosticError } from "../core/syntax/index.js";
import { MAX_FOLDS_IN_PLACE, MAX_REPORTED_UNCONVERTED_OPS } from "./limits.js";
import { ConversionRewriter } from "./rewriter.js";
import type { ConversionTarget } from "./target.js";
import type { TypeConverter } from "./type-converter.js";

export interface Conversion {
  readonly target: ConversionTarget;
  /** Conversion patterns, and ordinary ones. What they make is converted in turn. */
  readonly patterns: readonly RewritePattern[];
  readonly typeConverter?: TypeConverter;
}

/** For each op that a conversion could not convert, the reasons that its patterns gave to `refuse`. */
class Refusals extends WeakMap<Operation, readonly string[]> {}

/** An error at each of the ops that conversions have left, with the reasons. */
export function unconvertedOpsError(ops: readonly Operation[]): DiagnosticError {
  return new DiagnosticError(
    ops.slice(0, MAX_REPORTED_UNCONVERTED_OPS).flatMap((op) => {
      const reasons = new Set(op.context.storage(Refusals).get(op));
      return op.error(`could not be converted: ${[...reasons].join("; ") || "no pattern converts it"}`).diagnostics;
    }),
  );
}

/**
 * Converts what it can inside `root`. False if nothing changed. Throws a DiagnosticError if an op that the target calls
 * illegal is left.
 */
export function applyPartialConversion(root: OpLike, conversion: Conversion): boolean {
  return new Driver(operationOf(root), conversion, "partial").run();
}

/**
 * Converts all that is inside `root`. False if nothing changed. Throws a DiagnosticError if an op that the target does not
 * call legal is left.
 */
export function applyFullConversion(root: OpLike, conversion: Conversion): boolean {
  return new Driver(operationOf(root), conversion, "full").run();
}

/** Converts what it can, and leaves it to the caller to look for what is left. */
export function applyBestEffortConversion(root: OpLike, conversion: Conversion): boolean {
  return new Driver(operationOf(root), conversion, "best effort").run();
}

const NO_OPS: readonly never[] = [];

type Mode = "best effort" | "partial" | "full";

class Driver {
  readonly #root: Operation;
  readonly #target: ConversionTarget;
  readonly #mode: Mode;
  readonly #patterns: PatternSet;
  readonly #rewriter: ConversionRewriter;
  /** The patterns whose products are being converted. None is tried on its own, so the work ends. */
  readonly #active: RewritePattern[] = [];
  readonly #failures = new Set<Operation>();
  /** The stamp of the ops that have been converted or tried, and of those that are always legal. */
  readonly #done: number = newStamp();
  #commitsEarly: boolean = true;
  #changed: boolean = false;

  constructor(root: Operation, { target, patterns, typeConverter }: Conversion, mode: Mode) {
    this.#root = root;
    this.#target = target;
    this.#mode = mode;
    this.#patterns = new PatternSet(patterns);
    this.#rewriter = new ConversionRewriter(root.context, typeConverter);
  }

  run(): boolean {
    this.#convertAll(this.#collect(this.#root, []));
    this.#rewriter.commit();
    if (this.#mode === "best effort") return this.#changed;
    const unconverted = [...this.#failures].filter(
      (op) => this.#root.contains(op) && this.#target.isLegal(op) !== true,
    );
    if (unconverted.length > 0) throw unconvertedOpsError(unconverted);
    return this.#changed;
  }

  /** Finishes one isolated op before the next, so that it stays in the processor's cache and its garbage is freed early. */
  #convertAll(ops: readonly Operation[]): void {
    for (const op of ops) {
      // The ops inside are listed first, since the pattern may move them to another op.
      const inside = op.info.isIsolated ? this.#collect(op, []) : undefined;
      this.#legalize(op);
      if (!inside) continue;
      this.#convertAll(inside);
      this.#commitsEarly &&= this.#rewriter.isOnlyUsedBy(this.#done);
      if (this.#commitsEarly) this.#rewriter.commit();
    }
  }

  /**
   * Adds the ops inside `parent` that may be illegal, each before what it holds and, outside loops, after what it uses.
   * An isolated op stands for all inside it.
   */
  #collect(parent: Operation, ops: Operation[]): Operation[] {
    for (const region of parent.regions) {
      for (const block of depthFirst(region)) {
        for (let op = block.first; op; op = op.nextInBlock) {
          const { isIsolated } = op.info;
          if (isIsolated || !this.#target.isAlwaysLegal(op)) ops.push(op);
          else op.stamp = this.#done;
          if (op.regions.length > 0 && !isIsolated) this.#collect(op, ops);
        }
      }
    }
    return ops;
  }

  /** False if the op is still there, and not legal. */
  #legalize(op: Operation): boolean {
    op.stamp = this.#done;
    if (this.#target.isLegal(op) === true || !this.#root.contains(op)) return true;
    return this.#fold(op) || this.#applyPattern(op);
  }

  /**
   * True if folding replaced the op or made it legal. A fold counts only if the constants that it makes can be
   * converted; if they cannot, the folds in place that led to it are undone too.
   */
  #fold(op: Operation): boolean {
    if (!mayFold(op)) return false;
    const rewriter = this.#rewriter;
    const { operands, slots } = op;
    let values = this.#foldOnce(op);
    let folds = 0;
    for (; values === "in place"; values = this.#foldOnce(op)) {
      if (++folds === MAX_FOLDS_IN_PLACE) throw op.error("keeps being folded in place");
    }
    this.#changed ||= folds > 0 || values !== undefined;
    if (!values && folds > 0) traceChange(op, "fold");
    if (!values) return folds > 0 && this.#target.isLegal(op) === true;
    const constants = this.#takeTouched();
    // In a graph region, two ops can fold to each other.
    const isCircular = values.some((value) => rewriter.replacements.latest(value).some((end) => end.definingOp === op));
    if (!isCircular && constants.every((constant) => this.#legalize(constant))) {
      rewriter.replaceOp(op, values);
      traceChange(op, "fold");
      return true;
    }
    for (const constant of constants) if (constant.block) rewriter.eraseOp(constant);
    if (folds > 0) {
      op.slots = slots;
      op.setOperands(operands);
    }
    return false;
  }

  #foldOnce(op: Operation): ReturnType<typeof foldedValues> {
    try {
      return foldedValues(this.#rewriter, op);
    } catch (error) {
      throw blame(error, op, "fold");
    }
  }

  #applyPattern(op: Operation): boolean {
    const rewriter = this.#rewriter;
    let reasons: string[] | undefined;
    for (const pattern of this.#patterns.for(op)) {
      if (this.#active.includes(pattern)) continue;
      rewriter.setInsertionPoint(op);
      rewriter.location = op.location;
      rewriter.refusal = undefined;
      const casts = rewriter.replacements.castCount;
      let applied: boolean;
      try {
        applied = pattern.apply(op, rewriter);
      } catch (error) {
        throw blame(error, op, pattern);
      }
      const touched = this.#takeTouched();
      if (!applied) {
        if (touched.length > 0 || !op.block)
          throw op.error(`was changed by a pattern that then gave up${pattern.name && `: ${pattern.name}`}`);
        rewriter.replacements.dropCastsFrom(casts);
        (reasons ??= []).push(rewriter.refusal ?? "a pattern did not match");
        continue;
      }
      this.#changed = true;
      traceChange(op, pattern);
      this.#active.push(pattern);
      for (const made of touched) if (made !== op) this.#legalize(made);
      const isDone = this.#legalize(op);
      this.#active.pop();
      return isDone;
    }
    if (reasons) op.context.storage(Refusals).set(op, reasons);
    if (this.#mode === "full" || this.#target.isLegal(op) === false) this.#failures.add(op);
    return false;
  }

  #takeTouched(): readonly Operation[] {
    const { touched } = this.#rewriter;
    if (touched.length === 0) return NO_OPS;
    this.#rewriter.touched = [];
    return touched;
  }
}

function mayFold(op: Operation): boolean {
  const { isConstant, fold, foldsByTraits } = factsOf(op);
  return !isConstant && (fold !== undefined || foldsByTraits);
}

/** The blocks that control reaches, then the others. */
function depthFirst(region: Region): readonly Block[] {
  if (region.first === region.last) return region.blocks;
  const order: Block[] = [];
  const stack = region.blocks.reverse();
  for (let block = stack.pop(); block; block = stack.pop()) {
    if (block.isListedIn(order)) continue;
    block.joinList(order);
    const edges = block.last?.outgoingEdges;
    if (edges) for (let index = edges.length - 1; index >= 0; index--) stack.push(edges[index].target);
  }
  return order;
}
