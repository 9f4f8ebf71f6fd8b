import type { OpView } from "./op-view.js";
import type { Operation, OpKind } from "./operation.js";
import type { Rewriter } from "./rewriter.js";

/** One way to rewrite one kind of op. Make it with `pattern`. */
export interface RewritePattern {
  /** The op class or op interface whose ops it is tried on. */
  readonly root: OpKind<OpView>;
  readonly benefit: number;
  readonly name: string;
  /** Takes an op of the root's kind. True if it changed the IR. */
  readonly apply: (op: Operation, rewriter: Rewriter) => boolean;
}

export interface PatternOptions {
  /** Patterns are tried from the highest benefit down, and in the order given where it is equal. 1, if absent. */
  readonly benefit?: number;
  /** For messages. The name of the function, if absent. */
  readonly name?: string;
}

/**
 * `rewrite` makes every change through the rewriter and returns true, or changes nothing and returns false.
 * The rewriter comes with its insertion point before the op, and with the op's location.
 */
export function pattern<Op extends OpView>(
  root: OpKind<Op>,
  rewrite: (op: Op, rewriter: Rewriter) => boolean,
  { benefit = 1, name = rewrite.name }: PatternOptions = {},
): RewritePattern {
  return { root, benefit, name, apply: (op, rewriter) => rewrite(op.as(root), rewriter) };
}
