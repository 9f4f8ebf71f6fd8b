import { type Diagnostic, DiagnosticError, type DiagnosticNote } from "../diagnostics.js";
import { MAX_FAILURES, MAX_NOTES, MAX_RECORDS, MAX_RECURSION, MAX_STEPS } from "../limits.js";
import type { SourceLocation } from "../source.js";
import { didYouMean } from "../../../shared/suggest.js";
import type { RecordDefinition } from "./record.js";
import { STRING, type Type } from "./types.js";
import { sizeOf, type Value, variable, type Variable } from "./values.js";

/** One link in the chain of instantiations that led to the current evaluation. */
export interface Frame {
  readonly activity: "instantiating class" | "instantiating multiclass" | "defining";
  readonly subject: { readonly name: string };
  readonly at: SourceLocation;
  readonly outer?: Frame;
}

/** An error that is only a consequence of one that was already reported, and so is not shown. */
export class FollowOnError extends Error {}

/** Ends the evaluation. */
export class FatalError extends DiagnosticError {}

const RECORD_COST = 20;

const sameLocation = (a: SourceLocation, b: SourceLocation): boolean => a.file === b.file && a.offset === b.offset;

/** What one evaluation has defined and reported, and how much of its limits it has used. */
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
  /** The instantiations in progress, innermost first. A throw leaves them in place, so that `attempt` can list them. */
  instantiations: Frame | undefined;
  /** The statement that is being evaluated, for errors that have no better place. */
  statement: SourceLocation;
  #depth: number = 0;
  #steps: number = 0;
  #anonymousCount: number = 0;
  readonly #reported: Set<string> = new Set();
  readonly #failedNames: Set<string> = new Set();
  readonly #failedPrefixes: Set<string> = new Set();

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
    this.countSteps(RECORD_COST + (size >> 1));
    this.defs.set(record.name, record);
  }

  countSteps(steps: number): void {
    this.#steps += steps;
    if (this.#steps > MAX_STEPS) {
      throw new FatalError(this.statement, `evaluation takes more than the limit of ${MAX_STEPS} steps`);
    }
  }

  enter(activity: Frame["activity"], subject: Frame["subject"], at: SourceLocation): void {
    if (++this.#depth > MAX_RECURSION) {
      throw new FatalError(at, `'${subject.name}' is instantiated deeper than the limit of ${MAX_RECURSION}`);
    }
    this.instantiations = { activity, subject, at, outer: this.instantiations };
  }

  leave(): void {
    this.#depth--;
    this.instantiations = this.instantiations?.outer;
  }

  /** Runs `work`, and reports the error that stops it. Gives whether it finished. */
  attempt(work: () => void): boolean {
    const { instantiations } = this;
    const depth = this.#depth;
    try {
      work();
      return true;
    } catch (error) {
      if (error instanceof FatalError) throw error;
      if (error instanceof DiagnosticError) this.report(error.diagnostic);
      else if (error instanceof FollowOnError) this.failures++;
      else throw error;
      this.instantiations = instantiations;
      this.#depth = depth;
      return false;
    }
  }

  /** Adds the chain of instantiations as notes. An error that a loop repeats is kept once. */
  report(diagnostic: Diagnostic): void {
    const { severity, message, location } = diagnostic;
    const notes = [...diagnostic.notes, ...this.#instantiationNotes(location)];
    if (severity !== "note") {
      const key = [message, location.file.path, location.offset, notes.at(-1)?.location?.offset].join("\n");
      if (severity === "error") this.failures++;
      if (this.#reported.has(key)) return this.countSteps(MAX_STEPS / MAX_FAILURES / 100);
      this.#reported.add(key);
    }
    this.diagnostics.push({ ...diagnostic, notes: severity === "note" ? [] : notes });
    if (severity === "error" && this.#reported.size === MAX_FAILURES) {
      throw new FatalError(location, `stopped after ${MAX_FAILURES} errors`);
    }
  }

  #instantiationNotes(error: SourceLocation): DiagnosticNote[] {
    const notes: DiagnosticNote[] = [];
    let previous = error;
    for (let frame = this.instantiations; frame; frame = frame.outer) {
      if (sameLocation(frame.at, previous)) continue;
      // The outermost link is the user's own statement, so a long chain loses its middle.
      if (notes.length === MAX_NOTES - 1) notes.pop();
      notes.push({ message: `while ${frame.activity} '${frame.subject.name}'`, location: frame.at });
      previous = frame.at;
    }
    return notes;
  }

  /** Notes that a statement which failed would have defined `name`, or names that start with it. */
  markAsFailed(name: string, asPrefix: boolean = false): void {
    (asPrefix ? this.#failedPrefixes : this.#failedNames).add(name);
  }

  /** The error for a name that nothing defines. */
  unknownNameError(what: string, name: string, at: SourceLocation, candidates: Iterable<string>): Error {
    if (this.#failedNames.has(name)) return new FollowOnError();
    for (const prefix of this.#failedPrefixes) if (name.startsWith(prefix)) return new FollowOnError();
    const names = [...candidates];
    this.countSteps(names.length >> 2);
    return new DiagnosticError(at, `unknown ${what} '${name}'${didYouMean(name, names)}`);
  }
}
