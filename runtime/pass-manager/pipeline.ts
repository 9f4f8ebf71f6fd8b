import type { OpClass } from "../core/ir/op-view.js";
import { type Pass, PipelineError } from "../core/ir/pass.js";

/** The anchor of a pipeline that runs on whichever ops its passes accept. */
export const ANY_OP = "any";

/** Passes to run in order on one kind of op, and pipelines to run on the ops directly inside it. */
export class Pipeline {
  /** The name of the ops that it runs on, or "any". */
  readonly anchor: string;
  /** @internal */
  readonly steps: (Pass | Pipeline)[] = [];

  /** @internal */
  constructor(anchor: OpClass | string) {
    this.anchor = typeof anchor === "string" ? anchor : anchor.operationName;
  }

  /** A pass that is declared for another kind of op runs on each such op directly inside. */
  add(...passes: readonly Pass[]): this {
    for (const pass of passes) {
      if (typeof pass === "function") throw new PipelineError("a pass is made by calling its factory, as in cse()");
      this.steps.push(pass);
    }
    return this;
  }

  /** Adds and gives a pipeline for the ops of a kind that are directly inside. They must be isolated from above. */
  nest(anchor: OpClass | string = ANY_OP): Pipeline {
    const nested = new Pipeline(anchor);
    this.steps.push(nested);
    return nested;
  }
}
