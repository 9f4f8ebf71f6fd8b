import { FileLineColLoc, type Location } from "../core/attributes/index.js";
import type { Diagnostic } from "../core/syntax/diagnostic.js";
import type { Source } from "../core/syntax/source.js";
import { stringToBytes } from "../core/syntax/strings.js";
import { formatDiagnostics } from "../text/format-diagnostics.js";

/** A test has failed. The message quotes the lines concerned. */
export class TestFailure extends Error {
  override readonly name: string = "TestFailure";
}

/** A test is malformed or asks for what is not supported, so it says nothing of the code under test. */
export class InvalidTestError extends Error {
  override readonly name: string = "InvalidTestError";
}

/** A mistake in a pattern or a command. Whoever knows its place turns it into an `InvalidTestError`. */
export class Mistake extends Error {}

/** A position in a file. `line` counts from 1, and `before` is the part of that line that comes first. */
export interface Place {
  readonly source: Source;
  readonly line: number;
  readonly before: string;
}

export const linesOf = (text: string): string[] => text.replace(/^\ufeff/, "").split(/\r\n?|\n/);

const locationOf = ({ source, line, before }: Place): Location =>
  new FileLineColLoc(source.name, line, stringToBytes(before).length + 1);

export function describeAt(place: Place, message: string, notes: readonly (readonly [Place, string])[] = []): string {
  const show = (severity: Diagnostic["severity"], at: Place, text: string): string =>
    formatDiagnostics([{ severity, message: text, location: locationOf(at), notes: [] }], () => at.source.text);
  return [show("error", place, message), ...notes.map(([at, text]) => show("note", at, text))].join("").trimEnd();
}

export function reportingAt<Result>(place: Place, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof Mistake ? new InvalidTestError(describeAt(place, error.message)) : error;
  }
}
