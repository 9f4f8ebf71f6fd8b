import type { Context } from "../core/ir/context.js";
import type { OpClass } from "../core/ir/op-view.js";
import type { Operation } from "../core/ir/operation.js";
import type { PassFactory } from "../core/ir/pass.js";
import { type OpLike, operationOf } from "../core/ir/rewriter.js";
import { type Diagnostic, DiagnosticError } from "../core/syntax/index.js";
import { didYouMean } from "../../shared/suggest.js";
import { isStackOverflow } from "../core/types/errors.js";
import { PatternError } from "../rewrite/pattern-errors.js";
import { Execution, loadDependents, type RunOptions } from "./execution.js";
import { parsePipeline } from "./parse-pipeline.js";
import { ANY_OP, Pipeline } from "./pipeline.js";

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
    loadDependents(this.steps, op.context);
    checkAnchors(this, op);
    const execution = new Execution(op, options);
    try {
      execution.run(this.steps);
    } catch (error) {
      if (isStackOverflow(error)) throw op.error("nests too deeply for a pass, or the pass recurses without end");
      if (!(error instanceof DiagnosticError) || error instanceof PatternError) throw error;
      throw execution.diagnostics.length === 0
        ? error
        : new DiagnosticError([...execution.diagnostics, ...error.diagnostics]);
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
  return `no loaded dialect has that op${didYouMean(name, context.allOpNames())}`;
}
