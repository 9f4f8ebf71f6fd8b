import {
  applyPatternsGreedily,
  canonicalizationPatternsOf,
  type Context,
  DiagnosticError,
  type PassFactory,
  PatternSet,
  type RewritePattern,
} from "ods-ts";
import { Canonicalizer, type CanonicalizerOptions } from "../../generated/passes/canonicalize.js";

/** Keeps the chosen patterns from one function to the next, by all that there are and then by the options. */
const chosenPatterns = new WeakMap<readonly RewritePattern[], WeakMap<CanonicalizerOptions, PatternSet>>();

function choosePatterns(context: Context, options: CanonicalizerOptions): PatternSet {
  const { enabledPatterns: enabled, disabledPatterns: disabled } = options;
  const isChosen = ({ name }: RewritePattern): boolean =>
    !disabled.includes(name) && (enabled.length === 0 || enabled.includes(name));
  const all = canonicalizationPatternsOf(context);
  const byOptions = chosenPatterns.get(all) ?? new WeakMap<CanonicalizerOptions, PatternSet>();
  const patterns = byOptions.get(options) ?? new PatternSet(all.filter(isChosen));
  chosenPatterns.set(all, byOptions.set(options, patterns));
  return patterns;
}

/** Simplifies IR with the folders and canonicalization patterns of all loaded dialects. */
export const canonicalize: PassFactory<CanonicalizerOptions> = /* @__PURE__ */ Canonicalizer.implement(
  (op, options, run) => {
    const { diagnostics } = applyPatternsGreedily(op, choosePatterns(op.context, options), {
      topDown: options.topDown,
      regionSimplification: options.regionSimplify,
      maxIterations: options.maxIterations < 0 ? Infinity : options.maxIterations,
      maxRewrites: options.maxNumRewrites < 0 ? undefined : options.maxNumRewrites,
    });
    for (const diagnostic of diagnostics) {
      if (options.testConvergence) throw new DiagnosticError([{ ...diagnostic, severity: "error" }]);
      run.report(diagnostic);
    }
  },
);
