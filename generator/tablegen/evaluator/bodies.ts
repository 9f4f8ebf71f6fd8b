import { DiagnosticError } from "../diagnostics.js";
import { REPR } from "../operators/strings.js";
import type * as ast from "../syntax/ast.js";
import type { Check, Field, RecordDefinition, Template } from "../values/record.js";
import { apply } from "../values/resolve.js";
import { FollowOnError, type Store } from "../values/store.js";
import { bitsType, STRING } from "../values/types.js";
import { UNSET } from "../values/values.js";
import { Expressions } from "./expressions.js";
import { addField, applyOverride, assigned, bindings, fieldNamed, inherit, type Override } from "./records.js";
import { ownName, Scope } from "./scope.js";
import { bitPositions } from "./suffixes.js";

function unsetField(node: ast.Declaration, name: string, expressions: Expressions): Field {
  const { at, text } = node.name;
  if (text === "NAME") throw new DiagnosticError(at, "'NAME' is reserved for the name of the record");
  const type = expressions.type(node.type);
  return assigned({ name, type, value: UNSET, location: at, hasFieldKeyword: node.hasFieldKeyword }, UNSET, at, at);
}

export function declareParameters(
  template: Template,
  nodes: readonly ast.Declaration[],
  expressions: Expressions,
): void {
  for (const node of nodes) {
    const field = unsetField(node, template.qualifier + node.name.text, expressions);
    expressions.store.countSteps(template.parameters.length >> 2);
    if (template.parameters.some(({ name }) => name === field.name)) {
      throw new DiagnosticError(node.name.at, `'${template.name}' already has a parameter '${node.name.text}'`);
    }
    const { value } = node;
    template.parameters.push(
      value ? assigned(field, expressions.value(value, field.type), value.at, field.location) : field,
    );
  }
}

export function evaluateCheck(node: ast.Assert | ast.Dump, expressions: Expressions): Check {
  const condition = node.kind === "assert" ? expressions.value(node.condition) : undefined;
  const value = expressions.value(node.message);
  const message = !condition && value.kind === "def" ? apply(REPR, [value], STRING, node.at, expressions) : value;
  return { kind: "check", at: node.kind === "assert" ? node.condition.at : node.at, condition, message };
}

/** `field` is known in the body of a record, but not for a `let` around one. */
export function evaluateOverride(node: ast.Assignment, expressions: Expressions, field?: Field): Override {
  const bits = node.bits && bitPositions(node.bits, expressions);
  const expected = bits && field?.type.kind === "bits" ? bitsType(bits.length) : field?.type;
  return { name: node.name, bits, value: expressions.value(node.value, expected), valueAt: node.value.at };
}

export function defineVariable({ name, value }: ast.Defvar, expressions: Expressions): void {
  const { scope, store, record } = expressions;
  const taken = scope.outer ? scope.locals.has(name.text) : store.global(name.text);
  if (taken) throw new DiagnosticError(name.at, `'${name.text}' is already defined`);
  if (record?.field(name.text)) throw new DiagnosticError(name.at, `'${name.text}' is already a field`);
  (scope.outer ? scope.locals : store.globals).set(name.text, expressions.value(value));
}

function declareField(record: RecordDefinition, node: ast.Declaration, expressions: Expressions): void {
  const { name, value } = node;
  if (expressions.scope.locals.has(name.text))
    throw new DiagnosticError(name.at, `'${name.text}' is already a variable`);
  const field = unsetField(node, name.text, expressions);
  addField(record, field, name.at);
  if (value)
    applyOverride(record, { name, bits: undefined, value: expressions.value(value, field.type), valueAt: value.at });
}

function evaluateItem(record: RecordDefinition, item: ast.BodyItem, expressions: Expressions): void {
  if (item.kind === "declaration") declareField(record, item, expressions);
  else if (item.kind === "defvar") defineVariable(item, expressions);
  else if (item.kind !== "assignment") record.checks = [...record.checks, evaluateCheck(item, expressions)];
  else applyOverride(record, evaluateOverride(item, expressions, fieldNamed(record, item.name)));
}

/** An evaluator for what is written in `record`. */
export const inside = (record: RecordDefinition, store: Store, outer: Scope): Expressions =>
  new Expressions(store, new Scope(outer, record, record.role === "class" ? record : undefined), record);

/** Fills `record` from its parents, then the `let`s around it, then its own body. */
export function evaluateBody(
  record: RecordDefinition,
  body: ast.RecordBody,
  overrides: readonly Override[],
  expressions: Expressions,
): void {
  const { store } = expressions;
  const name = record.role === "class" ? ownName(record) : record.nameValue;
  for (const reference of body.parents) {
    const parent = expressions.classNamed(reference.name);
    const { values } = expressions.arguments(parent, reference);
    inherit(store, record, parent, bindings(parent, values, name), reference.name.at);
  }
  applyOverrides(store, record, overrides);
  let sound = true;
  const undeclared = new Set<string>();
  for (const item of body.items) {
    if (item.kind === "assignment" && undeclared.has(item.name.text)) continue;
    store.countSteps(1 + (record.checks.length >> 4));
    if (store.attempt(() => evaluateItem(record, item, expressions))) continue;
    sound = false;
    if (item.kind !== "declaration" && item.kind !== "defvar") continue;
    store.markAsFailed(item.name.text);
    if (!record.field(item.name.text)) undeclared.add(item.name.text);
  }
  if (!sound) throw new FollowOnError();
}

export function applyOverrides(store: Store, record: RecordDefinition, overrides: readonly Override[]): void {
  if (overrides.length === 0) return;
  store.countSteps(overrides.length);
  store.enter("defining", record, record.location);
  for (const override of overrides) applyOverride(record, override);
  store.leave();
}
