import { type Diagnostic, DiagnosticError, type DiagnosticNote } from "../diagnostics.js";
import { MAX_FAILURES, MAX_NOTES, MAX_RECORDS, MAX_RECURSION, MAX_STEPS } from "../limits.js";
import type { SourceLocation } from "../source.js";
import { didYouMean } from "../suggest.js";
import type { RecordDefinition } from "./record.js";
import { STRING, type Type } from "./types.js";
import { sizeOf, type Value, variable, type Variable } from "./values.js";

/** One link in the chain of instantiations that led to the work in hand. */
export interface Frame {
  readonly activity: "instantiating class" | "instantiating multiclass" | "defining";
  readonly subject: { readonly name: string };
  readonly at: SourceLocation;
  readonly outer?: Frame;
}

/** Follows from an error that was already reported, and is not reported itself. */
export class FollowOnError extends Error {}

/** Ends the evaluation. */
export class FatalError extends DiagnosticError {}

const RECORD_COST = 20;

const sameSpot = (a: SourceLocation, b: SourceLocation): boolean => a.file === b.file && a.offset === b.offset;

/** What one evaluation has defined, reported and spent. */
export class Store {
  readonly classes: Map<string, RecordDefinition> = new Map();
  readonly defs: Map<string, RecordDefinition> = new Map();
  /** Top-level `defvar`s and `defset`s. */
  readonly globals: Map<string, Value> = new Map();
  readonly typeAliases: Map<string, Type> = new Map();
  /** The anonymous records that class references made, by class and arguments. */
  readonly instances: Map<string, RecordDefinition> = new Map();
  readonly diagnostics: Diagnostic[] = [];
  /** Counts errors, and also those that were not reported. */
  failures: number = 0;
  /** An error leaves this as it was at the throw, for `attempt` to read. */
  trail: Frame | undefined;
  /** The statement in hand, for errors that have no better place. */
  statement: SourceLocation;
  #depth: number = 0;
  #steps: number = 0;
  #anonymousCount: number = 0;
  readonly #reported: Set<string> = new Set();
  readonly #excusedNames: Set<string> = new Set();
  readonly #excusedPrefixes: Set<string> = new Set();

  constructor(start: SourceLocation) {
    this.statement = start;
  }

  global(name: string): Value | undefined {
    return this.defs.get(name)?.asValue ?? this.globals.get(name);
  }

  anonymousName(at: SourceLocation): Variable {
    return variable(`anonymous_${this.#anonymousCount++}`, STRING, at);
  }

  /** Skips names that defs of the user's own have taken. */
  unusedAnonymousName(at: SourceLocation): Variable {
    while (this.defs.has(`anonymous_${this.#anonymousCount}`)) this.#anonymousCount++;
    return this.anonymousName(at);
  }

  add(record: RecordDefinition): void {
    if (this.defs.size >= MAX_RECORDS) {
      throw new FatalError(record.location, `there are more records than the limit of ${MAX_RECORDS}`);
    }
    let size = record.superclassCount;
    for (const { value } of record.fields) size += sizeOf(value);
    this.spend(RECORD_COST + (size >> 1));
    this.defs.set(record.name, record);
  }

  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > MAX_STEPS) {
      throw new FatalError(this.statement, `evaluation takes more than the limit of ${MAX_STEPS} steps`);
    }
  }

  enter(activity: Frame["activity"], subject: Frame["subject"], at: SourceLocation): void {
    if (++this.#depth > MAX_RECURSION) {
      throw new FatalError(at, `'${subject.name}' is instantiated deeper than the limit of ${MAX_RECURSION}`);
    }
    this.trail = { activity, subject, at, outer: this.trail };
  }

  leave(): void {
    this.#depth--;
    this.trail = this.trail?.outer;
  }

  /** Runs `work`, and reports the error that stops it. Gives whether it came to its end. */
  attempt(work: () => void): boolean {
    const { trail } = this;
    const depth = this.#depth;
    try {
      work();
      return true;
    } catch (error) {
      if (error instanceof FatalError) throw error;
      if (error instanceof DiagnosticError) this.report(error.diagnostic);
      else if (error instanceof FollowOnError) this.failures++;
      else throw error;
      this.trail = trail;
      this.#depth = depth;
      return false;
    }
  }

  /** Adds the chain of instantiations as notes. An error that a loop repeats is kept once. */
  report(diagnostic: Diagnostic): void {
    const { severity, message, location } = diagnostic;
    const notes = [...diagnostic.notes, ...this.#trailNotes(location)];
    if (severity !== "note") {
      const key = [message, location.file.path, location.offset, notes.at(-1)?.location?.offset].join("\n");
      if (severity === "error") this.failures++;
      if (this.#reported.has(key)) return this.spend(MAX_STEPS / MAX_FAILURES / 100);
      this.#reported.add(key);
    }
    this.diagnostics.push({ ...diagnostic, notes: severity === "note" ? [] : notes });
    if (severity === "error" && this.#reported.size === MAX_FAILURES) {
      throw new FatalError(location, `stopped after ${MAX_FAILURES} errors`);
    }
  }

  #trailNotes(error: SourceLocation): DiagnosticNote[] {
    const notes: DiagnosticNote[] = [];
    let previous = error;
    for (let frame = this.trail; frame; frame = frame.outer) {
      if (sameSpot(frame.at, previous)) continue;
      // The outermost link is the user's own statement, so a long chain loses its middle.
      if (notes.length === MAX_NOTES - 1) notes.pop();
      notes.push({ message: `while ${frame.activity} '${frame.subject.name}'`, location: frame.at });
      previous = frame.at;
    }
    return notes;
  }

  /** Notes that a statement which failed would have defined `name`, or names that start with it. */
  excuse(name: string, asPrefix: boolean = false): void {
    (asPrefix ? this.#excusedPrefixes : this.#excusedNames).add(name);
  }

  /** The error for a name that nothing defines. */
  unknown(what: string, name: string, at: SourceLocation, candidates: Iterable<string>): Error {
    if (this.#excusedNames.has(name)) return new FollowOnError();
    for (const prefix of this.#excusedPrefixes) if (name.startsWith(prefix)) return new FollowOnError();
    const names = [...candidates];
    this.spend(names.length >> 2);
    return new DiagnosticError(at, `unknown ${what} '${name}'${didYouMean(name, names)}`);
  }
}
