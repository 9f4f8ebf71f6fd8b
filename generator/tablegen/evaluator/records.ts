import { DiagnosticError } from "../diagnostics.js";
import type { SourceLocation } from "../source.js";
import { didYouMean } from "../../../shared/suggest.js";
import type { Word } from "../syntax/ast.js";
import { coerce, coerceForField, describe, quote } from "../values/convert.js";
import { type Check, type Field, type RecordDefinition, type Template, withValue } from "../values/record.js";
import { resolve, type Resolver, Substitution } from "../values/resolve.js";
import type { Store } from "../values/store.js";
import { bitsType } from "../values/types.js";
import { bitOf, bitsValue, integerOf, isVariable, type Value } from "../values/values.js";
import { ownName } from "./scope.js";

/** A `let`, with its value and its bits worked out. */
export interface Override {
  readonly name: Word;
  /** Least significant first, as the bits of the value are. */
  readonly bits: readonly number[] | undefined;
  readonly value: Value;
  readonly valueAt: SourceLocation;
}

/** The arguments of a class or multiclass, by the qualified names of their parameters. */
export type Arguments = ReadonlyMap<string, Value>;

/** `field` with another value, which is checked against its type. */
export function assigned(field: Field, value: Value, at: SourceLocation, location: SourceLocation): Field {
  const coerced = coerceForField(value, field.type, at);
  if (coerced) return withValue(field, coerced, location);
  throw new DiagnosticError(at, `'${field.name}' has type '${field.type.name}', and cannot hold ${describe(value)}`);
}

export function fieldNamed(record: RecordDefinition, { text, at }: Word): Field {
  const field = record.field(text);
  if (field) return field;
  const suggestion = didYouMean(
    text,
    record.fields.map(({ name }) => name),
  );
  const owner = record.anonymous ? "the record" : `'${record.name}'`;
  throw new DiagnosticError(at, `${owner} has no field '${text}'${suggestion}`);
}

function withBits(field: Field, positions: readonly number[], { name, value, valueAt }: Override): Value {
  if (field.value.kind !== "bits") {
    throw new DiagnosticError(name.at, `'${field.name}' has type '${field.type.name}', so its bits cannot be set`);
  }
  const source = coerce(value, bitsType(positions.length), valueAt);
  if (!source)
    throw new DiagnosticError(valueAt, `${describe(value)} does not fit a range of ${positions.length} bits`);
  const bits = field.value.bits.slice();
  const set = new Set<number>();
  positions.forEach((position, index) => {
    if (position >= bits.length) throw new DiagnosticError(name.at, `'${field.name}' has no bit ${position}`);
    if (set.has(position)) throw new DiagnosticError(name.at, `bit ${position} of '${field.name}' is set twice`);
    set.add(position);
    bits[position] = bitOf(source, index);
  });
  return bitsValue(bits);
}

export function applyOverride(record: RecordDefinition, override: Override): void {
  const { name, bits, value, valueAt } = override;
  const field = fieldNamed(record, name);
  if (!bits && isVariable(value) && value.name === name.text) {
    throw new DiagnosticError(valueAt, `'${name.text}' cannot be set to itself`);
  }
  record.setField(assigned(field, bits ? withBits(field, bits, override) : value, valueAt, name.at));
}

/** A second field of one name keeps the type of the first, and gives it its value. */
export function addField(record: RecordDefinition, field: Field, at: SourceLocation): void {
  const earlier = record.field(field.name);
  if (earlier === field) return;
  const value = earlier ? coerceForField(field.value, earlier.type, at) : field.value;
  if (!value) {
    const message = `field '${field.name}' of type '${field.type.name}' clashes with one of type '${earlier?.type.name}'`;
    throw new DiagnosticError(at, message, [{ message: "the earlier field is here", location: earlier?.location }]);
  }
  record.setField(earlier ? withValue(earlier, value, field.location) : field);
}

export const resolveCheck = (check: Check, resolver: Resolver): Check => ({
  ...check,
  condition: check.condition && resolve(check.condition, resolver),
  message: resolve(check.message, resolver),
});

export function resolveRecord(record: RecordDefinition, resolver: Resolver): void {
  record.nameValue = resolve(record.nameValue, resolver);
  const { fields } = record;
  resolver.store.countSteps(1 + (fields.length >> 2));
  for (let index = 0; index < fields.length; index++) {
    const field = fields[index];
    if (field.value.concrete) continue;
    const value = resolve(field.value, resolver);
    if (value !== field.value) fields[index] = assigned(field, value, field.location, field.location);
  }
  if (record.checks.length > 0) record.checks = record.checks.map((check) => resolveCheck(check, resolver));
}

/** The values of all parameters of `template`, and of its `NAME`. */
export function bindings(template: Template, args: Arguments, name: Value | undefined): Map<string, Value> {
  const values = new Map<string, Value>();
  for (const parameter of template.parameters) values.set(parameter.name, args.get(parameter.name) ?? parameter.value);
  return name ? values.set(ownName(template).name, name) : values;
}

/** Gives `record` the fields and checks of `parent`, in which `values` replace the parameters. */
export function inherit(
  store: Store,
  record: RecordDefinition,
  parent: RecordDefinition,
  values: Map<string, Value>,
  at: SourceLocation,
): void {
  if (record.parents.length > 0 && record.derivesFrom(parent)) {
    throw new DiagnosticError(at, `'${record.name}' already derives from '${parent.name}'`);
  }
  if (record.role === "class" && (record === parent || parent.derivesFrom(record))) {
    throw new DiagnosticError(at, `class '${record.name}' cannot derive from itself`);
  }
  store.countSteps(record.role === "class" ? parent.superclassCount * 4 : record.parents.length);
  if (record.fields.length === 0) record.takeFields(parent);
  else for (const field of parent.fields) addField(record, field, at);
  if (parent.checks.length > 0) record.checks = [...record.checks, ...parent.checks];
  store.enter("instantiating class", parent, at);
  resolveRecord(record, new Substitution(store, record, values));
  store.leave();
  record.addParent(parent);
}

export function runCheck(store: Store, { at, condition, message }: Check): void {
  const fail = (text: string): void => store.report(new DiagnosticError(at, text).diagnostic);
  if (!condition) {
    if (message.kind !== "string") return fail(`'dump' needs a string or a record, not ${describe(message)}`);
    store.countSteps(100 + (message.text.length >> 2));
    return store.report({ severity: "note", message: message.text, location: at, notes: [] });
  }
  const holds = integerOf(condition);
  if (holds === undefined)
    fail(`the condition of 'assert' must be a known bit, bits or int, not ${describe(condition)}`);
  else if (holds === 0n) fail(`assertion failed: ${message.kind === "string" ? message.text : quote(message)}`);
}

/** Runs a finished record's assertions, and then its dumps. */
export function runChecks(store: Store, { checks }: RecordDefinition): void {
  for (const check of checks) if (check.condition) runCheck(store, check);
  for (const check of checks) if (!check.condition) runCheck(store, check);
}
