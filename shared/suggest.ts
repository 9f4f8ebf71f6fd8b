// Finds the name that was probably meant.

const LONGEST_NAME = 200;

const sortedLetters = (name: string): string => [...name].sort().join("");

/** The fewest letters to add, drop or change. Every browser bundle holds this, so it is short rather than fast. */
function distance(from: string, to: string): number {
  const row = Array.from({ length: to.length + 1 }, (_, length) => length);
  for (let line = 0; line < from.length; line++) {
    let diagonal = row[0]++;
    for (let column = 1; column <= to.length; column++) {
      const changed = diagonal + (from[line] === to[column - 1] ? 0 : 1);
      diagonal = row[column];
      row[column] = Math.min(changed, diagonal + 1, row[column - 1] + 1);
    }
  }
  return row[to.length];
}

/** The candidate that takes the fewest edits, if it takes no more than `allowed`. Case does not count. */
function nearest(name: string, candidates: Iterable<string>, allowed: number): string | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  const lower = name.toLowerCase();
  let best: string | undefined;
  let bound = allowed + 1;
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) >= bound) continue;
    const other = candidate.toLowerCase();
    let edits = distance(lower, other);
    // Two swapped letters are one slip, though they take two edits.
    if (edits === 2 && sortedLetters(lower) === sortedLetters(other)) edits = 1;
    if (edits < bound) [best, bound] = [candidate, edits];
  }
  return best;
}

/** The end of a message about the unknown `name`: the nearest candidate, or nothing where none is near. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const meant = nearest(name, candidates, name.length > 1 ? Math.ceil(name.length / 4) : 0);
  return meant === undefined ? "" : `; did you mean '${meant}'?`;
}

/** Whether `name` is more likely a slip for a candidate than a name of its own. This is stricter than a suggestion. */
export function isNearMiss(name: string, candidates: Iterable<string>): boolean {
  const allowed = name.length >= 8 ? 2 : name.length >= 3 ? 1 : 0;
  return nearest(name, candidates, allowed) !== undefined;
}
