import {
  type Diagnostic,
  DiagnosticError,
  type DiagnosticNote,
  isStackOverflow,
  type SourceLocation,
  type TdRecord,
} from "../../tablegen/index.js";

function trailOf(record: TdRecord | undefined, mistake: SourceLocation): DiagnosticNote[] {
  if (!record) return [];
  const trail = record.instantiatedFrom.map((location) => ({ message: "instantiated here", location }));
  const title = record.anonymous ? "this record" : `'${record.name}'`;
  return mistake === record.location ? trail : [{ message: `in ${title}`, location: record.location }, ...trail];
}

/** Collects the mistakes in the input, so that independent ones are reported together. */
export class Problems {
  readonly diagnostics: Diagnostic[] = [];
  readonly #seen = new Set<string>();
  /** The record that `attempt` is at work on. */
  #current: TdRecord | undefined;

  error(location: SourceLocation, message: string, notes: readonly DiagnosticNote[] = []): void {
    this.add({ severity: "error", location, message, notes });
  }

  warning(location: SourceLocation, message: string, notes: readonly DiagnosticNote[] = []): void {
    this.add({ severity: "warning", location, message, notes });
  }

  /** A mistake in a class or in a shared include is met many times, and reported once. */
  add(diagnostic: Diagnostic): void {
    const { location, message } = diagnostic;
    const key = `${location.file.path}:${location.offset}:${message}`;
    if (this.#seen.has(key)) return;
    this.#seen.add(key);
    this.diagnostics.push({ ...diagnostic, notes: [...diagnostic.notes, ...trailOf(this.#current, location)] });
  }

  /** Runs `build` for `record`. A DiagnosticError that it throws is kept, and gives undefined. */
  attempt<Result>(record: TdRecord, build: () => Result): Result | undefined {
    const outer = this.#current;
    this.#current = record;
    try {
      return build();
    } catch (error) {
      if (error instanceof DiagnosticError) this.add(error.diagnostic);
      else if (isStackOverflow(error)) this.error(record.location, "the records that this uses nest too deeply");
      else throw error;
      return undefined;
    } finally {
      this.#current = outer;
    }
  }
}
