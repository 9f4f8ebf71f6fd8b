// A diff by lines. One by characters would match the fragments of unrelated ops.
import { Change, diff } from "@codemirror/merge";

const LIMITS = { scanLimit: 4000, timeout: 400 };
/** Below the surrogates, so each is one unit of a string. */
const MAX_LINE_CODES = 0xd800;

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

function offsetsOf(lines: readonly string[]): number[] {
  let offset = 0;
  return [0, ...lines.map(({ length }) => (offset += length))];
}

/** Diffs two strings that have one character for each line. */
export function lineDiff(before: string, after: string): readonly Change[] {
  const [a, b] = [linesOf(before), linesOf(after)];
  const codes = new Map([...new Set([...a, ...b])].map((line, code) => [line, String.fromCharCode(code)]));
  if (codes.size > MAX_LINE_CODES) return diff(before, after, LIMITS);
  const encode = (lines: readonly string[]): string => lines.map((line) => codes.get(line)).join("");
  const [inA, inB] = [offsetsOf(a), offsetsOf(b)];
  return diff(encode(a), encode(b), LIMITS).map(
    ({ fromA, toA, fromB, toB }) => new Change(inA[fromA], inA[toA], inB[fromB], inB[toB]),
  );
}
