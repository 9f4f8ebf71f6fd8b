import { DiagnosticError, didYouMean, type SourceLocation, type TdDag, type TdRecord } from "../../tablegen/index.js";
import type { Catalog } from "../core/catalog.js";
import type { CppScope } from "../core/declarations.js";
import { MAX_PATTERN_DAGS } from "../core/limits.js";
import type { OpModel, Property, ValueGroup } from "../ops/op-model.js";
import type { Problems } from "../core/problems.js";
import { listOf } from "../core/value-type.js";
import type { Step, Term } from "./pattern-model.js";
import * as t from "./terms.js";

/** What a name or a dag stands for: the results of an op or a call, or one entity. */
export interface Binding {
  readonly parts: readonly t.Entity[];
  /** The view of the op that has the results. */
  readonly view?: Term;
}

/** What mlir-tblgen passes on to the C++ compiler, and only a C++ builder could do. It costs one pattern, not the run. */
export class NeedsCpp extends DiagnosticError {}

export interface Environment {
  readonly catalog: Catalog;
  readonly problems: Problems;
  /** Undefined for a record that is no op. */
  opOf(record: TdRecord): OpModel | undefined;
}

/** One pattern while it is read. */
export class Draft {
  readonly steps: Step[] = [];
  readonly record: TdRecord;
  readonly environment: Environment;
  /** That of the root op. */
  readonly scope: CppScope;
  readonly #bindings = new Map<string, Binding>();
  #dags = 0;
  #matchLength = 0;
  #matchedNames: ReadonlySet<string> = new Set();

  constructor(record: TdRecord, root: OpModel, environment: Environment) {
    this.record = record;
    this.environment = environment;
    this.scope = environment.catalog.scopeOf(root.declaration);
  }

  /** Adds a step that keeps `term` in a local. */
  keep(kind: "name" | "find" | "make", hint: string, term: Term): Term {
    const local = { hint };
    this.steps.push({ kind, local, term });
    return t.local(local);
  }

  require(term: Term): void {
    this.steps.push({ kind: "require", term });
  }

  /** The number of steps that match. Those after them build. */
  get matchLength(): number {
    return this.#matchLength;
  }

  endMatch(): void {
    this.#matchLength = this.steps.length;
    this.#matchedNames = new Set(this.#bindings.keys());
  }

  /** A result cannot do without `entity`, so the pattern does not match where the source lacks it. */
  requirePresent(written: string | undefined, entity: t.Entity): void {
    const { term, type } = t.attributeForm(entity);
    if (written === undefined || !this.#matchedNames.has(splitName(written).name) || type.kind !== "optional") return;
    this.steps.splice(this.#matchLength++, 0, { kind: "require", term });
  }

  /** The operator of a dag that is about to be read. */
  enter(dag: TdDag): TdRecord {
    if (++this.#dags > MAX_PATTERN_DAGS)
      throw new DiagnosticError(this.record.location, `a pattern may have at most ${MAX_PATTERN_DAGS} dags`);
    return operatorOf(dag);
  }

  find(name: string): Binding | undefined {
    return this.#bindings.get(name);
  }

  bind(name: string, binding: Binding, location: SourceLocation): void {
    if (this.#bindings.has(name)) throw new DiagnosticError(location, `'$${name}' is already bound`);
    this.#bindings.set(name, binding);
  }

  /** What `$name` or `$name__0` refers to. */
  lookup(written: string, location: SourceLocation): Binding {
    const { name, index } = splitName(written);
    const binding = this.find(name);
    if (binding) return selectPart(binding, index, location);
    const known = Array.from(this.#bindings.keys(), (each) => `$${each}`);
    throw new DiagnosticError(location, `'$${name}' is not bound here${didYouMean(`$${name}`, known)}`);
  }
}

export function operatorOf({ operator, location }: TdDag): TdRecord {
  if (operator.kind === "def") return operator.record;
  throw new DiagnosticError(location, "a dag in a pattern must start with a record");
}

/** `$_` binds nothing. */
export const boundName = (name: string | undefined): string | undefined => (name === "_" ? undefined : name);

export function splitName(written: string): { name: string; index: number | undefined } {
  const [, name = written, digits] = /^(.+)__(\d+)$/.exec(written) ?? [];
  return { name, index: digits === undefined ? undefined : Number(digits) };
}

export function selectPart(binding: Binding, index: number | undefined, location: SourceLocation): Binding {
  if (index === undefined) return binding;
  if (index < binding.parts.length) return { ...binding, parts: [binding.parts[index]] };
  throw new DiagnosticError(location, `there is no result ${index} among ${counted(binding.parts.length, "result")}`);
}

/** Several results make a list, and an op without any stands for itself. */
export function asOneEntity({ parts, view }: Binding, location: SourceLocation): t.Entity {
  if (parts.length === 1) return parts[0];
  if (parts.length > 1) return { term: t.flatList(parts), type: listOf(t.VALUE) };
  if (view) return { term: t.field(view, "operation"), type: t.OPERATION };
  throw new DiagnosticError(location, "this call gives nothing");
}

export const resultsOf = (view: Term, op: OpModel): Binding => ({
  view,
  parts: op.results.map((result) => t.memberOf(view, result)),
});

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** `AddIOp` gives "addI". */
export const localNameFor = ({ declaration }: OpModel): string => declaration.className.replace(/(?<=.)Op$/, "");

/** The operands, attributes and properties in the order of `arguments`, of which a dag must give `count`. */
export function argumentsOf(op: OpModel, count: number, location: SourceLocation): (ValueGroup | Property)[] {
  const members = [...op.arguments];
  if (members.length === count) return members;
  const names = members.length > 0 ? ` (${members.map(({ name }) => name).join(", ")})` : "";
  throw new DiagnosticError(
    location,
    `'${op.declaration.name}' has ${counted(members.length, "argument")}${names}, but the pattern gives ${count}`,
  );
}
