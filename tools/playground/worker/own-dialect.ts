import type { Dialect, RewritePattern } from "ods-ts";

/** What the .td in the editor declares. */
export interface OwnDialect {
  readonly dialects: readonly Dialect[];
  readonly patterns: readonly RewritePattern[];
}

export const NO_DIALECT: OwnDialect = { dialects: [], patterns: [] };

let last: { readonly text: string; readonly own: OwnDialect } | undefined;

/** The generator is large, so it is imported only once there is a .td. */
export async function loadOwnDialect(text: string): Promise<OwnDialect> {
  if (text.trim() === "") return NO_DIALECT;
  if (last?.text !== text) last = { text, own: await (await import("./generate.js")).loadGenerated(text) };
  return last.own;
}
