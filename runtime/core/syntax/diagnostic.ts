import type { Location } from "../attributes/location.js";

export type Severity = "error" | "warning" | "remark" | "note";

export interface Diagnostic {
  readonly severity: Severity;
  readonly message: string;
  readonly location: Location;
  readonly notes: readonly Diagnostic[];
  /** Set by `hint`. */
  readonly isHint?: true;
}

export function note(location: Location, message: string): Diagnostic {
  return { severity: "note", message, location, notes: [] };
}

/** A note that `--verify-diagnostics` lets a file expect or not, so that adding one breaks no test. */
export function hint(location: Location, message: string): Diagnostic {
  return { ...note(location, message), isHint: true };
}

function summarize({ severity, message, location }: Diagnostic): string {
  const place = location.findFileLocation();
  return `${place ? `${place.file}:${place.line}:${place.column}: ` : ""}${severity}: ${message}`;
}

/** Thrown for input that cannot be read or is not valid. */
export class DiagnosticError extends Error {
  override readonly name: string = "DiagnosticError";
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics.flatMap((diagnostic) => [diagnostic, ...diagnostic.notes].map(summarize)).join("\n"));
    this.diagnostics = diagnostics;
  }

  static at(location: Location, message: string, notes: readonly Diagnostic[] = []): DiagnosticError {
    return new DiagnosticError([{ severity: "error", message, location, notes }]);
  }
}
