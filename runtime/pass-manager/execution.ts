import { ChangeLog } from "../core/ir/changes.js";
import type { Context } from "../core/ir/context.js";
import { withNote } from "../core/ir/diagnosed-ops.js";
import { whileWatchingGrowth } from "../core/ir/growth.js";
import type { Operation } from "../core/ir/operation.js";
import type { Analysis, Pass, PassRun, PassSpec } from "../core/ir/pass.js";
import { type Diagnostic, DiagnosticError, hint } from "../core/syntax/index.js";
import { withPatternTrace } from "../rewrite/trace.js";
import { verify, verifyAllBut } from "../verifier/index.js";
import { AnalysisCache } from "./analysis-cache.js";
import { type DumpOptions, withDumps } from "./dumps.js";
import { ANY_OP, Pipeline } from "./pipeline.js";
import { Timer } from "./timer.js";

export interface RunOptions extends DumpOptions {
  /** Whether the IR is verified after each pass. True, if absent. */
  readonly verifyEach?: boolean;
  /** Logs a line for each pattern or fold that changes an op. */
  readonly tracePatterns?: boolean;
  /** Receives the time that each pass takes. */
  readonly timer?: Timer;
  /** Is asked now and then while a pass makes ops. To stop the pass with an error, it says what is wrong. */
  readonly memoryProblem?: () => string | undefined;
}

function accepts({ anchor, anchorInterface }: PassSpec, { name, info }: Operation): boolean {
  return (anchor ?? name) === name && (anchorInterface === undefined || info.implements({ name: anchorInterface }));
}

/** Done before the first pass runs, so that a pass does the same for each op that it is run on. */
export function loadDependents(steps: readonly (Pass | Pipeline)[], context: Context): void {
  for (const step of steps) {
    if (step instanceof Pipeline) loadDependents(step.steps, context);
    else context.loadDialects(step.definition.dependentDialects?.() ?? []);
  }
}

/** One run of a pipeline, with the printing, verifying and timing around each pass. */
export class Execution {
  readonly diagnostics: Diagnostic[] = [];
  readonly #options: RunOptions;
  readonly #root: Operation;
  readonly #changes: ChangeLog;
  /** Whether the last verification of the root left out a function. */
  #hasLeftOut: boolean = false;

  constructor(root: Operation, options: RunOptions) {
    this.#options = options;
    this.#root = root;
    this.#changes = new ChangeLog(root);
  }

  run(steps: readonly (Pass | Pipeline)[]): void {
    const timer = this.#options.timer ?? new Timer();
    this.#changes.watch(() => this.#runSteps(steps, this.#root, timer, new AnalysisCache(this.#root)));
    // A verifier may look into a function other than its own.
    if (this.#hasLeftOut) this.#verify(this.#root, "the pipeline", timer, false);
  }

  #runSteps(steps: readonly (Pass | Pipeline)[], op: Operation, timer: Timer, analyses: AnalysisCache): void {
    for (const step of steps) {
      if (step instanceof Pipeline) this.#runNested(step, op, timer, analyses);
      else if (accepts(step.definition, op))
        withDumps(step.definition, op, this.#options, () => this.#runPass(step, op, timer, analyses));
      else this.#runNested(new Pipeline(step.definition.anchor ?? ANY_OP).add(step), op, timer, analyses);
    }
  }

  #runNested({ anchor, steps }: Pipeline, parent: Operation, timer: Timer, analyses: AnalysisCache): void {
    const suits = (op: Operation): boolean =>
      anchor === ANY_OP
        ? op.info.isIsolated && steps.every((step) => step instanceof Pipeline || accepts(step.definition, op))
        : op.name === anchor;
    const ops = parent.regions.flatMap(({ blocks }) => blocks.flatMap(({ operations }) => operations.filter(suits)));
    if (ops.length === 0) return;
    timer.measure(`'${anchor}' Pipeline`, (part) => {
      for (const op of ops) this.#runSteps(steps, op, part, analyses.nested(op));
    });
    // Only the op around them can tell whether their references to symbols still hold.
    this.#verify(parent, `the pipeline on '${anchor}'`, timer);
  }

  #runPass(pass: Pass, op: Operation, timer: Timer, analyses: AnalysisCache): void {
    const { definition } = pass;
    const { log = console.error, tracePatterns } = this.#options;
    let mayHaveChanged = true;
    const preserved = new Set<Analysis>();
    const checkMemory = (): void => {
      const problem = this.#options.memoryProblem?.();
      if (problem) throw op.error(`ran out of memory in the pass '${definition.name}': ${problem}`);
    };
    timer.measure(definition.title, (part) => {
      const run: PassRun = {
        analyses,
        log,
        report: (diagnostic) => void this.diagnostics.push(diagnostic),
        preserve: (...kept) => kept.forEach((analysis) => preserved.add(analysis)),
        markUnchanged: () => void (mayHaveChanged = false),
        runPasses: (passes) => {
          // The pass may have changed the IR already.
          analyses.invalidate();
          this.#runSteps(passes, op, part, analyses);
        },
      };
      const work = (): void => whileWatchingGrowth(checkMemory, () => pass.run(op, run));
      if (tracePatterns) withPatternTrace((line) => log(`${line} (${definition.name})`), work);
      else work();
    });
    if (mayHaveChanged) analyses.keepOnly((analysis) => preserved.has(analysis));
    if (mayHaveChanged) this.#verify(op, `the pass '${definition.name}'`, timer);
  }

  #verify(op: Operation, culprit: string, timer: Timer, mayLeaveOut: boolean = true): void {
    if (this.#options.verifyEach === false) return;
    const isRoot = op === this.#root;
    if (isRoot) this.#hasLeftOut = false;
    const leavesOut = (inner: Operation): boolean => this.#changes.isUntouched(inner) && (this.#hasLeftOut = true);
    const { diagnostics } = timer.measure("Verifier", () =>
      isRoot && mayLeaveOut ? verifyAllBut(leavesOut, op) : verify(op),
    );
    const [first, ...others] = diagnostics.filter(({ severity }) => severity === "error");
    if (first)
      throw new DiagnosticError([withNote(first, hint(op.location, `${culprit} left the IR invalid`)), ...others]);
    if (isRoot) this.#changes.restart();
  }
}
