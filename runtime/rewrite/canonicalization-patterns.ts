import type { Context } from "../core/ir/context.js";
import { hookIn, hookMember, invoke } from "../core/ir/hooks.js";
import { pattern, type RewritePattern } from "../core/ir/pattern.js";

function patternsIn(hooks: unknown): readonly RewritePattern[] {
  const patterns = hookMember(hooks, "canonicalizationPatterns");
  return Array.isArray(patterns) ? patterns : [];
}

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

/** By the number of dialects, which grows as they are loaded on demand. */
class GatheredPatterns extends Map<number, readonly RewritePattern[]> {}

/**
 * The patterns that `canonicalize` applies: those of the loaded dialects themselves, then those of each op, by name.
 * The list is the same object until the context gains a dialect or an attachment.
 */
export function canonicalizationPatternsOf(context: Context): readonly RewritePattern[] {
  const gathered = context.storageUntilAttach(GatheredPatterns);
  const { length } = context.dialectNames;
  const patterns = gathered.get(length) ?? gatherPatterns(context);
  gathered.set(length, patterns);
  return patterns;
}
