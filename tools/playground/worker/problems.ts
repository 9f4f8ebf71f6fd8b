// Diagnostics and exceptions, as the page shows them.
import { type Diagnostic, DiagnosticError } from "../../../runtime/core/syntax/index.js";
import { RunError, type SourcePlace } from "../../../runtime/wasm/host/errors.js";
import { messageOf } from "../../../shared/errors.js";
import { offsetOfColumn } from "../../language-server/mlir/columns.js";
import { FILE_NAMES, type Place, type Problem } from "../protocol.js";

/** Ends a job for reasons that have been put into words already. */
export class ProblemError extends Error {
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    super(problems.at(0)?.message);
    this.problems = problems;
  }
}

function placeOf(place: SourcePlace | undefined, lines: readonly string[]): Place | undefined {
  if (!place || place.line === 0) return undefined;
  const { file, line, column } = place;
  const text = file === FILE_NAMES.ir ? lines.at(line - 1) : undefined;
  if (text === undefined) return { file, line, column };
  return { file, line, column: offsetOfColumn(text, column) + 1, source: "ir" };
}

/** `ir` is the text in the editor. */
export function problemsOf(diagnostics: readonly Diagnostic[], ir: string = ""): Problem[] {
  const lines = diagnostics.length > 0 ? ir.split("\n") : [];
  return diagnostics
    .flatMap((diagnostic) => [diagnostic, ...diagnostic.notes])
    .map(({ severity, message, location }) => ({
      severity,
      message,
      place: placeOf(location.findFileLocation(), lines),
    }));
}

export function problemsOfError(error: unknown, ir: string = ""): readonly Problem[] {
  if (error instanceof ProblemError) return error.problems;
  if (error instanceof DiagnosticError) return problemsOf(error.diagnostics, ir);
  if (error instanceof RunError)
    return [{ severity: "error", message: error.reason, place: placeOf(error.place, ir.split("\n")) }];
  return [{ severity: "error", message: messageOf(error) }];
}
