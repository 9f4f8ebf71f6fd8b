import { type Context, DiagnosticError, type PassFactory, pattern, type RewritePattern } from "ods-ts";
import { applyPatternSet, hookIn, hookMember, invoke, PatternSet } from "ods-ts/authoring";
import { Canonicalizer, type CanonicalizerOptions } from "../../generated/passes/canonicalize.js";

function patternsIn(hooks: unknown): readonly RewritePattern[] {
  const patterns = hookMember(hooks, "canonicalizationPatterns");
  return Array.isArray(patterns) ? patterns : [];
}

/** Those of the dialects themselves, then those of each op, by name. */
function gatherPatterns(context: Context): RewritePattern[] {
  const parts = context.dialectNames.flatMap((name) => context.dialect(name)?.parts ?? []);
  const ops = parts.flatMap((part) => [...part.ops]).sort(([a], [b]) => (a < b ? -1 : 1));
  const ofOps = ops.flatMap(([, { value: opClass, className, hooks }]) => {
    const hook = hookIn(hooks, "canonicalize");
    const name = `${className}.canonicalize`;
    const own = hook ? [pattern(opClass, (op, rewriter) => invoke<boolean>(hook, op, rewriter), { name })] : [];
    return [...own, ...patternsIn(hooks)];
  });
  return [...parts.flatMap(({ hooks }) => patternsIn(hooks)), ...ofOps];
}

/** Keeps a context's patterns from one function to the next, by the options that chose them. */
class PatternCache extends WeakMap<CanonicalizerOptions, PatternSet> {}

function choosePatterns(context: Context, options: CanonicalizerOptions): PatternSet {
  const { enabledPatterns: enabled, disabledPatterns: disabled } = options;
  const isChosen = ({ name }: RewritePattern): boolean =>
    !disabled.includes(name) && (enabled.length === 0 || enabled.includes(name));
  const cache = context.storageUntilAttach(PatternCache);
  const patterns = cache.get(options) ?? new PatternSet(gatherPatterns(context).filter(isChosen));
  cache.set(options, patterns);
  return patterns;
}

/** Simplifies IR with the folders and canonicalization patterns of all loaded dialects. */
export const canonicalize: PassFactory<CanonicalizerOptions> = /* @__PURE__ */ Canonicalizer.implement(
  (op, options, run) => {
    const { diagnostics } = applyPatternSet(op, choosePatterns(op.context, options), {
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
