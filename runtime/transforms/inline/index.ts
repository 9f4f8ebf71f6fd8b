import {
  applyPatternsGreedily,
  canonicalizationPatternsOf,
  type Diagnostic,
  type Operation,
  type Pass,
  type PassFactory,
  PassManager,
  PatternSet,
  type RewritePattern,
} from "ods-ts";
import { Inliner, type InlinerOptions } from "../../../generated/passes/inline.js";
import { ModuleInliner } from "./inliner.js";

const DEFAULT_PIPELINE = "canonicalize";

const patternSets = new WeakMap<readonly RewritePattern[], PatternSet>();

/** The default needs no pass to be named, so that `inline()` works by itself. */
function canonicalize(op: Operation): readonly Diagnostic[] {
  const patterns = canonicalizationPatternsOf(op.context);
  const sorted = patternSets.get(patterns) ?? new PatternSet(patterns);
  patternSets.set(patterns, sorted);
  return applyPatternsGreedily(op, sorted).diagnostics;
}

function createInliner(given: Partial<InlinerOptions> = {}, available: readonly PassFactory[] = []): Pass {
  const { defaultPipeline = DEFAULT_PIPELINE, opPipelines = [] } = given;
  const read = (text: string): PassManager => PassManager.parse(text, available);
  const general = defaultPipeline === DEFAULT_PIPELINE ? undefined : read(`any(${defaultPipeline})`);
  const byOpName = new Map(opPipelines.map(read).map((manager) => [manager.anchor, manager]));
  return Inliner.implement((root, options, run) => {
    if (!root.hasTrait("SymbolTable")) throw root.error("is not a symbol table, so 'inline' cannot run on it");
    const simplify = (op: Operation): void => {
      if (!op.hasTrait("IsIsolatedFromAbove")) return;
      const manager = byOpName.get(op.name) ?? general;
      for (const diagnostic of manager?.run(op, { verifyEach: false }) ?? canonicalize(op)) run.report(diagnostic);
    };
    new ModuleInliner(root, options, run, simplify).run();
  })(given);
}

/** Replaces calls by the bodies of their callees. Its pipelines may name the passes of the second argument. */
export const inline: PassFactory<InlinerOptions> = /* @__PURE__ */ Object.assign(createInliner, {
  definition: /* @__PURE__ */ Inliner.implement(() => undefined).definition,
});
