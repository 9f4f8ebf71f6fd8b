import type { OpInfo } from "../core/ir/op-info.js";
import type { Operation } from "../core/ir/operation.js";
import type { RewritePattern } from "../core/ir/pattern.js";
import type { InstanceTest } from "../core/types/instance-test.js";

/** Patterns, sorted once for each kind of op. Make one to apply the same patterns to many ops. */
export class PatternSet<Pattern extends Pick<RewritePattern, "root" | "benefit"> = RewritePattern> {
  declare static [Symbol.hasInstance]: InstanceTest<PatternSet>;
  readonly #patterns: readonly Pattern[];
  readonly #byKind = new Map<OpInfo, readonly Pattern[]>();

  constructor(patterns: Iterable<Pattern>) {
    this.#patterns = [...new Set(patterns)].sort((a, b) => b.benefit - a.benefit);
  }

  /** The patterns for `op`, in the order in which to try them. */
  for(op: Operation): readonly Pattern[] {
    return this.#byKind.get(op.info) ?? this.#choose(op);
  }

  #choose(op: Operation): readonly Pattern[] {
    const patterns = this.#patterns.filter(({ root }) => op.is(root));
    this.#byKind.set(op.info, patterns);
    return patterns;
  }
}
