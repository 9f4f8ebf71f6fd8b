// Loading code takes longer than a small input does, so a run loads only what it may need of what is bundled.
import type { Dialect } from "../core/ir/dialect.js";
import type { PassFactory } from "../core/ir/pass.js";

/** The names of the dialects that are not common ones, and the start of an escape that could spell them. */
const UNCOMMON_WORDS = ["llvm", "ptr", "test", "\\"];

export const allDialects = async (): Promise<readonly Dialect[]> =>
  (await import("../dialects/bundled.js")).bundledDialects;

export const commonDialects = async (): Promise<readonly Dialect[]> =>
  (await import("../dialects/common.js")).commonDialects;

export const suitsCommonDialects = (text: string): boolean => !UNCOMMON_WORDS.some((word) => text.includes(word));

export const allPasses = async (): Promise<readonly PassFactory[]> =>
  (await import("../passes/bundled.js")).bundledPasses;

/** Passes that need no dialect, among which are all the `names`. Undefined if there are no such passes. */
export async function genericPassesFor(names: readonly string[]): Promise<readonly PassFactory[] | undefined> {
  if (names.length === 0) return [];
  const { genericPasses } = await import("../passes/generic.js");
  const isGeneric = (name: string): boolean => genericPasses.some(({ definition }) => definition.name === name);
  return names.every(isGeneric) ? genericPasses : undefined;
}
