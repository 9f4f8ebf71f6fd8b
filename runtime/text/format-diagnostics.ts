import type { Diagnostic, Severity } from "../core/syntax/diagnostic.js";
import { contentStart, withLineFeeds } from "../core/syntax/source.js";
import { bytesToString, stringToBytes } from "../core/syntax/strings.js";
import { MAX_SHOWN_DIAGNOSTICS, MAX_SHOWN_LINE, MAX_SHOWN_MESSAGE, MAX_SHOWN_NOTES } from "./limits.js";

/** The text of the file that a location names, if it is at hand. */
export type SourceOf = (fileName: string) => string | undefined;

/** Neither control characters, which could steer a terminal, nor bytes that are not UTF-8. */
const UNSHOWABLE = /[^\P{Cc}\t\n]|\p{Surrogate}/gu;

function lineOf(text: string, line: number): string | undefined {
  let start = contentStart(text);
  for (let skipped = 1; skipped < line; skipped++) {
    start = text.indexOf("\n", start) + 1;
    if (start === 0) return undefined;
  }
  const end = text.indexOf("\n", start);
  return text.slice(start, end < 0 ? undefined : end).replace(/\r$/, "");
}

/** The line, clipped around the column, and a caret under it. Columns count bytes. */
function quote(line: string, column: number): string[] {
  const caret = bytesToString(stringToBytes(line.slice(0, column)).subarray(0, Math.max(column - 1, 0))).length;
  const from = Math.max(0, Math.min(caret - MAX_SHOWN_LINE / 2, line.length - MAX_SHOWN_LINE));
  const to = from + MAX_SHOWN_LINE;
  const lead = (from > 0 ? "..." : "") + line.slice(from, caret);
  return [lead + line.slice(caret, to) + (to < line.length ? "..." : ""), `${lead.replace(/[^\t]/gu, " ")}^`];
}

function linesOf({ severity, message, location }: Diagnostic, sourceOf: SourceOf): string[] {
  const heading = `${severity}: ${message.slice(0, MAX_SHOWN_MESSAGE)}${message.length > MAX_SHOWN_MESSAGE ? "..." : ""}`;
  const place = location.findFileLocation();
  if (!place) return [heading];
  const text = place.line > 0 ? sourceOf(place.file) : undefined;
  const line = text === undefined ? undefined : lineOf(withLineFeeds(text), place.line);
  return [`${place.file}:${place.line}:${place.column}: ${heading}`, ...(line ? quote(line, place.column) : [])];
}

/** Each diagnostic as `file:line:column: severity: message`, its source line, a caret and its notes. */
export function formatDiagnostics(diagnostics: readonly Diagnostic[], sourceOf: SourceOf = () => undefined): string {
  const counts = new Map<Severity, number>();
  const lines: string[] = [];
  const countHidden = (hidden: number, what: string): void => {
    if (hidden > 0) lines.push(`note: ${hidden} more ${what}${hidden > 1 ? "s" : ""} not shown`);
  };
  for (const diagnostic of diagnostics) {
    const { severity, notes } = diagnostic;
    const earlier = counts.get(severity) ?? 0;
    counts.set(severity, earlier + 1);
    if (earlier >= MAX_SHOWN_DIAGNOSTICS) continue;
    for (const entry of [diagnostic, ...notes.slice(0, MAX_SHOWN_NOTES)]) lines.push(...linesOf(entry, sourceOf));
    countHidden(notes.length - MAX_SHOWN_NOTES, "note");
  }
  for (const [severity, count] of counts) countHidden(count - MAX_SHOWN_DIAGNOSTICS, severity);
  return lines.map((line) => `${line.replace(UNSHOWABLE, "\uFFFD")}\n`).join("");
}
