import type { Context } from "../ir/context.js";
import type { OpClass } from "../ir/op-view.js";
import type { Operation } from "../ir/operation.js";
import type { Pass, PassFactory, PassSpec } from "../ir/pass.js";
import { type OpLike, operationOf } from "../ir/rewriter.js";
import { type Diagnostic, DiagnosticError, note } from "../syntax/index.js";
import { printOperation, type PrintOptions } from "../text/print.js";
import { didYouMean } from "../text/suggest.js";
import { isStackOverflow } from "../types/errors.js";
import { verify } from "../verifier/index.js";
import { parsePipeline } from "./parse-pipeline.js";
import { ANY_OP, Pipeline } from "./pipeline.js";
import { Timer } from "./timer.js";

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
}

/** A pipeline that can be run. */
export class PassManager extends Pipeline {
  /** `anchor` is the op that it is for; any op, if absent. */
  constructor(anchor: OpClass | string = ANY_OP) {
    super(anchor);
  }

  /** Reads a pipeline as `--pass-pipeline` takes it. Throws PipelineError. */
  static parse(text: string, available: readonly PassFactory[]): PassManager {
    const { anchor, steps } = parsePipeline(text, available);
    const manager = new PassManager(anchor);
    for (const step of steps) manager.steps.push(step);
    return manager;
  }

  /**
   * Takes an op that verifies, and gives the passes' warnings and remarks. Throws DiagnosticError, with those and the
   * error, if a pass fails or leaves IR that does not verify.
   */
  run(root: OpLike, options: RunOptions = {}): readonly Diagnostic[] {
    const op = operationOf(root);
    if (this.anchor !== ANY_OP && this.anchor !== op.name) throw op.error(`cannot run a pipeline for '${this.anchor}'`);
    checkAnchors(this, op);
    const execution = new Execution(options);
    try {
      execution.runSteps(this.steps, op, options.timer ?? new Timer());
    } catch (error) {
      if (isStackOverflow(error)) throw op.error("nests too deeply for a pass, or the pass recurses without end");
      if (!(error instanceof DiagnosticError) || execution.diagnostics.length === 0) throw error;
      throw new DiagnosticError([...execution.diagnostics, ...error.diagnostics]);
    }
    return execution.diagnostics;
  }
}

/** A misspelt anchor would otherwise match no op, and nothing would say so. */
function checkAnchors({ steps }: Pipeline, root: Operation): void {
  for (const step of steps) {
    if (!(step instanceof Pipeline)) continue;
    const problem = step.anchor === ANY_OP ? undefined : anchorProblem(step.anchor, root.context);
    if (problem) throw DiagnosticError.at(root.location, `cannot run a pipeline on '${step.anchor}': ${problem}`);
    checkAnchors(step, root);
  }
}

function anchorProblem(name: string, context: Context): string | undefined {
  const info = context.registeredOp(name);
  if (info) return info.isIsolated ? undefined : "the op is not isolated from above";
  const known = context.dialectNames.flatMap((dialect) => context.dialect(dialect)?.opNames ?? []);
  return `no loaded dialect has that op${didYouMean(name, known)}`;
}

function accepts({ anchor, anchorInterface }: PassSpec, { name, info }: Operation): boolean {
  return (anchor ?? name) === name && (anchorInterface === undefined || info.implements({ name: anchorInterface }));
}

class Execution {
  readonly diagnostics: Diagnostic[] = [];
  readonly #options: RunOptions;

  constructor(options: RunOptions) {
    this.#options = options;
  }

  runSteps(steps: readonly (Pass | Pipeline)[], op: Operation, timer: Timer): void {
    for (const step of steps) {
      if (step instanceof Pipeline) this.#runNested(step, op, timer);
      else if (accepts(step.definition, op)) this.#runPass(step, op, timer);
      else this.#runNested(new Pipeline(step.definition.anchor ?? ANY_OP).add(step), op, timer);
    }
  }

  #runNested({ anchor, steps }: Pipeline, parent: Operation, timer: Timer): void {
    const suits = (op: Operation): boolean =>
      anchor === ANY_OP
        ? op.info.isIsolated && steps.every((step) => step instanceof Pipeline || accepts(step.definition, op))
        : op.name === anchor;
    const ops = parent.regions.flatMap(({ blocks }) => blocks.flatMap(({ operations }) => operations.filter(suits)));
    if (ops.length === 0) return;
    timer.measure(`'${anchor}' Pipeline`, (part) => {
      for (const op of ops) this.runSteps(steps, op, part);
    });
    // Only the op around them can tell whether their references to symbols still hold.
    this.#verify(parent, `the pipeline on '${anchor}'`, timer);
  }

  #runPass(pass: Pass, op: Operation, timer: Timer): void {
    const { definition } = pass;
    this.#print("Before", this.#options.printBefore, definition, op);
    timer.measure(definition.title, (part) =>
      pass.run(op, {
        report: (diagnostic) => void this.diagnostics.push(diagnostic),
        runPasses: (passes) => this.runSteps(passes, op, part),
      }),
    );
    this.#verify(op, `the pass '${definition.name}'`, timer);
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
