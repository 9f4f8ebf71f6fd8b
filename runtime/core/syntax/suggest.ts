// Finds the name that was probably meant.
import { MAX_SUGGESTED_NAME } from "./limits.js";

/** The insertions, deletions, replacements and swaps of two neighbours that turn one text into the other. */
function editDistance(from: string, to: string): number {
  let twoBack: number[] = [];
  let row = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let line = 0; line < from.length; line++) {
    const next = [line + 1];
    for (let column = 0; column < to.length; column++) {
      const edits = Math.min(next[column] + 1, row[column + 1] + 1, row[column] + Number(from[line] !== to[column]));
      const isSwap = line > 0 && column > 0 && from[line] === to[column - 1] && from[line - 1] === to[column];
      next.push(isSwap ? Math.min(edits, twoBack[column - 1] + 1) : edits);
    }
    [twoBack, row] = [row, next];
  }
  return row[to.length];
}

/** The candidate that takes the fewest edits, if it takes no more than `allowed`. Case does not count. */
function nearest(name: string, candidates: readonly string[], allowed: number): string | undefined {
  if (name.length > MAX_SUGGESTED_NAME) return undefined;
  return candidates
    .filter((candidate) => Math.abs(candidate.length - name.length) <= allowed)
    .map((candidate) => ({ candidate, edits: editDistance(name.toLowerCase(), candidate.toLowerCase()) }))
    .filter(({ edits }) => edits <= allowed)
    .sort((a, b) => a.edits - b.edits)
    .at(0)?.candidate;
}

/** The end of a message about the unknown `name`: the nearest candidate, or nothing where none is near. */
export function didYouMean(name: string, candidates: readonly string[]): string {
  const meant = nearest(name, candidates, Math.ceil(name.length / 4));
  return meant === undefined ? "" : `; did you mean '${meant}'?`;
}

/** Whether `name` is more likely a slip for a candidate than a name of its own. This is stricter than a suggestion. */
export function isNearMiss(name: string, candidates: readonly string[]): boolean {
  const allowed = name.length >= 8 ? 2 : name.length >= 3 ? 1 : 0;
  return nearest(name, candidates, allowed) !== undefined;
}
