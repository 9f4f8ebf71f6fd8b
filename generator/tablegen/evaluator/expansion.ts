import { DiagnosticError } from "../diagnostics.js";
import { IF } from "../operators/logic.js";
import type { SourceLocation } from "../source.js";
import { describe, quote } from "../values/convert.js";
import type { Check, RecordDefinition } from "../values/record.js";
import { apply, FieldResolver, resolve, Substitution } from "../values/resolve.js";
import type { Frame, Store } from "../values/store.js";
import { isSubtype, type Type } from "../values/types.js";
import { isVariable, type Value } from "../values/values.js";
import { resolveCheck, resolveRecord, runCheck, runChecks } from "./records.js";
import { checkResolved } from "./unresolved.js";

/** A `foreach`, or one branch of an `if`, which runs over a list of one item or none. */
export interface Loop {
  readonly kind: "loop";
  readonly at: SourceLocation;
  readonly variable: string | undefined;
  readonly list: Value;
  readonly entries: Entry[];
}

/** What a loop or a multiclass holds until its variables are known. */
export type Entry = RecordDefinition | Loop | Check;

export interface OpenDefset {
  readonly element: Type;
  readonly at: SourceLocation;
  readonly members: Value[];
}

export interface Expansion {
  readonly store: Store;
  /** No variable will get a value later, so every loop must run now. */
  readonly final: boolean;
  readonly defm?: Frame;
  emit(entry: Entry): void;
}

type Bindings = ReadonlyMap<string, Value>;

const COPY_COST = 10;

function loopList({ list }: Loop, values: Bindings, { store, final }: Expansion): Value {
  const resolved = resolve(list, new Substitution(store, undefined, new Map(values)));
  if (!final || resolved.kind !== "unresolved" || resolved.form !== "operation" || resolved.operator !== IF)
    return resolved;
  // Only the condition is resolved for good, because the branches may name records that are defined later.
  const last = new Substitution(store, undefined, new Map(values), true);
  const condition = resolve(resolved.args[0], last);
  const chosen = apply(IF, resolved.args.with(0, condition), resolved.type, resolved.at, last);
  if (chosen.kind === "list" || condition.concrete) return chosen;
  throw new DiagnosticError(resolved.at, `the condition ${quote(condition)} cannot be worked out here`);
}

function expandLoop(loop: Loop, values: Bindings, expansion: Expansion): void {
  const list = loopList(loop, values, expansion);
  if (list.kind === "list") {
    const inner = new Map(values);
    for (const item of list.items) {
      expansion.store.countSteps(2);
      expand(loop.entries, loop.variable === undefined ? inner : inner.set(loop.variable, item), expansion);
    }
  } else if (expansion.final) {
    const message =
      loop.variable === undefined && list.kind === "unresolved" && list.form === "operation"
        ? `a condition must be a bit, bits or an int, not ${describe(list.args[0])}`
        : `cannot loop over ${quote(list)}, which is not a known list`;
    throw new DiagnosticError(loop.at, message);
  } else {
    const entries: Entry[] = [];
    expand(loop.entries, values, { ...expansion, emit: (entry) => entries.push(entry) });
    expansion.emit({ ...loop, list, entries });
  }
}

function expandEntry(entry: Entry, values: Bindings, expansion: Expansion): void {
  const { store, defm } = expansion;
  store.countSteps(COPY_COST + values.size);
  if (entry.kind === "loop") return expandLoop(entry, values, expansion);
  if (entry.kind === "check")
    return expansion.emit(resolveCheck(entry, new Substitution(store, undefined, new Map(values))));
  store.countSteps(COPY_COST + entry.defms.length * 8);
  const record = entry.copy();
  if (defm) record.defms = [...record.defms, defm];
  store.enter("defining", record, record.location);
  resolveRecord(record, new Substitution(store, record, new Map(values)));
  store.leave();
  expansion.emit(record);
}

/** Emits copies of `entries` in which variables have their values, and runs the loops whose lists that makes known. */
export function expand(entries: readonly Entry[], values: Bindings, expansion: Expansion): void {
  for (const entry of entries) expansion.store.attempt(() => expandEntry(entry, values, expansion));
}

export function recordsIn(entries: readonly Entry[]): RecordDefinition[] {
  return entries.flatMap((entry) =>
    entry.kind === "loop" ? recordsIn(entry.entries) : entry.kind === "record" ? entry : [],
  );
}

function defineRecord(store: Store, record: RecordDefinition, defsets: readonly OpenDefset[]): void {
  const { nameValue, location } = record;
  const resolver = new FieldResolver(store, record);
  const earlier = store.defs.get(record.name);
  if (earlier && record.anonymous && isVariable(nameValue)) {
    resolver.rename(nameValue, store.unusedAnonymousName(location));
  } else if (earlier) {
    const notes = [{ message: "the earlier definition is here", location: earlier.location }];
    throw new DiagnosticError(location, `'${record.name}' is already defined`, notes);
  }
  resolveRecord(record, resolver);
  if (record.nameValue.kind !== "string") {
    throw new DiagnosticError(location, `the name of this record cannot be resolved beyond ${quote(record.nameValue)}`);
  }
  checkResolved(store, record);
  runChecks(store, record);
  if (store.defs.has(record.name)) {
    // Every turn of a loop gives an anonymous `defm` the same name, and LLVM keeps the first record.
    const message = `'${record.name}' is already defined, so this record is dropped; give the 'defm' a name`;
    return store.report({ severity: "warning", message, location, notes: [] });
  }
  store.add(record);
  for (const { element, members, at } of defsets) {
    if (!isSubtype(record.type, element)) {
      const notes = [{ message: "the defset is here", location: at }];
      throw new DiagnosticError(location, `a defset of '${element.name}' cannot hold '${record.name}'`, notes);
    }
    members.push(record.asValue);
  }
}

/** Executes an entry that no loop or multiclass surrounds. */
export function complete(store: Store, entry: Entry, defsets: readonly OpenDefset[]): void {
  if (entry.kind === "check") return runCheck(store, entry);
  if (entry.kind === "loop") {
    return expand([entry], new Map(), { store, final: true, emit: (inner) => complete(store, inner, defsets) });
  }
  const frames: Frame[] = [...entry.defms.toReversed(), { activity: "defining", subject: entry, at: entry.location }];
  for (const { activity, subject, at } of frames) store.enter(activity, subject, at);
  defineRecord(store, entry, defsets);
  frames.forEach(() => store.leave());
}
