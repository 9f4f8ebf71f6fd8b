import type { Context } from "../core/ir/context.js";
import { whileWatchingGrowth } from "../core/ir/growth.js";
import type { Operation } from "../core/ir/operation.js";
import type { Analysis, Pass, PassRun, PassSpec } from "../core/ir/pass.js";
import { type Diagnostic, DiagnosticError, note } from "../core/syntax/index.js";
import { printOperation, type PrintOptions } from "../text/print.js";
import { verify } from "../verifier/index.js";
import type { AnalysisCache } from "./analysis-cache.js";
import { ANY_OP, Pipeline } from "./pipeline.js";
import type { Timer } from "./timer.js";

export interface RunOptions {
  /** Whether the IR is verified after each pass. True, if absent. */
  readonly verifyEach?: boolean;
  /** The names of the passes before which the IR is printed, or "all". */
  readonly printBefore?: readonly string[] | "all";
  readonly printAfter?: readonly string[] | "all";
  readonly printOptions?: PrintOptions;
  /** Receives what is printed. `console.error`, if absent. */
  readonly log?: (text: string) => void;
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

  constructor(options: RunOptions) {
    this.#options = options;
  }

  runSteps(steps: readonly (Pass | Pipeline)[], op: Operation, timer: Timer, analyses: AnalysisCache): void {
    for (const step of steps) {
      if (step instanceof Pipeline) this.#runNested(step, op, timer, analyses);
      else if (accepts(step.definition, op)) this.#runPass(step, op, timer, analyses);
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
      for (const op of ops) this.runSteps(steps, op, part, analyses.nested(op));
    });
    // Only the op around them can tell whether their references to symbols still hold.
    this.#verify(parent, `the pipeline on '${anchor}'`, timer);
  }

  #runPass(pass: Pass, op: Operation, timer: Timer, analyses: AnalysisCache): void {
    const { definition } = pass;
    this.#print("Before", this.#options.printBefore, definition, op);
    let mayHaveChanged = true;
    const preserved = new Set<Analysis>();
    const checkMemory = (): void => {
      const problem = this.#options.memoryProblem?.();
      if (problem) throw op.error(`ran out of memory in the pass '${definition.name}': ${problem}`);
    };
    timer.measure(definition.title, (part) => {
      const run: PassRun = {
        analyses,
        report: (diagnostic) => void this.diagnostics.push(diagnostic),
        preserve: (...kept) => kept.forEach((analysis) => preserved.add(analysis)),
        markUnchanged: () => void (mayHaveChanged = false),
        runPasses: (passes) => {
          // The pass may have changed the IR already.
          analyses.invalidate();
          this.runSteps(passes, op, part, analyses);
        },
      };
      whileWatchingGrowth(checkMemory, () => pass.run(op, run));
    });
    if (mayHaveChanged) analyses.keepOnly((analysis) => preserved.has(analysis));
    if (mayHaveChanged) this.#verify(op, `the pass '${definition.name}'`, timer);
    this.#print("After", this.#options.printAfter, definition, op);
  }

  #verify(op: Operation, culprit: string, timer: Timer): void {
    if (this.#options.verifyEach === false) return;
    const { diagnostics } = timer.measure("Verifier", () => verify(op));
    const [first, ...others] = diagnostics.filter(({ severity }) => severity === "error");
    if (!first) return;
    const blame = note(op.location, `${culprit} left the IR invalid`);
    throw new DiagnosticError([{ ...first, notes: [...first.notes, blame] }, ...others]);
  }

  #print(when: string, chosen: RunOptions["printAfter"], { name, title }: PassSpec, op: Operation): void {
    if (chosen !== "all" && !chosen?.includes(name)) return;
    const { log = console.error, printOptions } = this.#options;
    const text = printOperation(op, {
      ...printOptions,
      localScope: printOptions?.localScope || op.block !== undefined,
    });
    log(`// -----// IR Dump ${when} ${title} (${name}) //----- //\n${text}\n`);
  }
}
