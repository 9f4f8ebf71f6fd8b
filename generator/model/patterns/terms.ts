// Short ways to make terms, and the conversions between the forms of what a pattern handles.
import { DiagnosticError, type SourceLocation } from "../../tablegen/index.js";
import type { OpModel, Property, Storage, ValueGroup } from "../ops/op-model.js";
import {
  ANY_ATTRIBUTE,
  ANY_SHAPE,
  ANY_TYPE,
  listOf,
  optionalOf,
  type Shape,
  type ValueType,
} from "../core/value-type.js";
import type { Local, Term } from "./pattern-model.js";

export const ROOT: Term = { kind: "root", operands: [] };
export const REWRITER: Term = { kind: "rewriter", operands: [] };
export const local = (of: Local): Term => ({ kind: "local", local: of, operands: [] });
export const plain = (value: string | number): Term => ({ kind: "plain", value, operands: [] });
export const field = (of: Term, name: string): Term => ({ kind: "field", name, operands: [of] });
export const item = (of: Term, index: number): Term => ({ kind: "item", index, operands: [of] });
export const list = (operands: readonly Term[]): Term => ({ kind: "list", operands });
export const support = (name: string, ...operands: Term[]): Term => ({ kind: "support", name, operands });
export const lambda = (parameters: Local[], body: Term): Term => ({ kind: "lambda", parameters, operands: [body] });
export const classOf = (op: OpModel): Term => ({ kind: "class", op: op.declaration, operands: [] });
const codec = (storage: Storage): Term => ({ kind: "codec", storage, operands: [] });

export const VALUE: ValueType = { kind: "value", shape: ANY_SHAPE };
export const OPERATION: ValueType = { kind: "runtime", name: "Operation" };

export interface Typed {
  readonly term: Term;
  readonly type: ValueType;
}

/** Something that a pattern handles, in the form that generated classes and hooks use. */
export interface Entity extends Typed {
  /** Of an attribute or a property. */
  readonly storage?: Storage;
  /** The attribute that holds it, where that is at hand. */
  readonly stored?: Typed;
  /** C++ sees a property's plain value, but an attribute itself. */
  readonly native?: boolean;
}

export const attributeEntity = (term: Term, shape: Shape): Entity => ({
  term,
  type: { kind: "attribute", shape },
  storage: { kind: "attribute", shape },
});

/** What stands for a group: `one` itself, or an optional one, or a list. */
export function groupType({ arity, innerSizes }: ValueGroup, one: ValueType): ValueType {
  if (innerSizes) return listOf(listOf(one));
  return arity === "single" ? one : arity === "optional" ? optionalOf(one) : listOf(one);
}

export const propertyType = ({ optional, default: fallback, plainType }: Property): ValueType =>
  optional && !fallback ? optionalOf(plainType) : plainType;

export function memberOf(view: Term, member: ValueGroup | Property): Entity {
  const term: Term = { kind: "member", member, operands: [view] };
  if (member.kind !== "property") return { term, type: groupType(member, VALUE) };
  const { storage, native, constraint, optional } = member;
  const shape: Shape =
    storage.kind === "wrapper" ? { kind: "definition", definition: storage.definition } : constraint.shape;
  const attribute: ValueType = native ? ANY_ATTRIBUTE : { kind: "attribute", shape };
  const mayBeAbsent = storage.kind === "unit" || (optional && !member.default);
  const stored = {
    term: support("attributeOf", view, plain(member.name)),
    type: mayBeAbsent ? optionalOf(attribute) : attribute,
  };
  return { term, type: propertyType(member), storage, stored, native };
}

export function attributeForm(entity: Entity): Typed {
  const { term, type, storage, stored } = entity;
  if (!storage || storage.kind === "attribute") return entity;
  const mayBeAbsent = type.kind === "optional" || storage.kind === "unit";
  return (
    stored ?? {
      term: support("encode", codec(storage), term),
      type: mayBeAbsent ? optionalOf(ANY_ATTRIBUTE) : ANY_ATTRIBUTE,
    }
  );
}

export const cppForm = (entity: Entity): Typed => (entity.native ? entity : attributeForm(entity));

export function sameStorage(a: Storage, b: Storage): boolean {
  const key = (storage: Storage): string =>
    JSON.stringify(storage, (name, part) => (name === "definition" || name === "alsoReads" ? part?.cppName : part));
  return a.kind === b.kind && (a.kind === "attribute" || key(a) === key(b));
}

const innermost = (type: ValueType): ValueType =>
  type.kind === "list" || type.kind === "optional" ? innermost(type.element) : type;

export const holds = ({ type, storage }: Entity, kind: "value" | "type"): boolean =>
  !storage && innermost(type).kind === kind;

export function describe(entity: Entity): string {
  if (entity.storage) return entity.native ? "a property" : "an attribute";
  if (holds(entity, "value")) return entity.type.kind === "list" ? "a list of values" : "a value";
  if (holds(entity, "type")) return entity.type.kind === "list" ? "a list of types" : "a type";
  return entity.type === OPERATION ? "an op without results" : "something else";
}

export function mismatch(location: SourceLocation, wanted: string, found: Entity): DiagnosticError {
  return new DiagnosticError(location, `expected ${wanted}, but this is ${describe(found)}`);
}

/** Values, or types, as one flat list. */
export function flatList(parts: readonly Typed[]): Term {
  const lists = parts.map(({ term, type }) => {
    if (type.kind === "list" && type.element.kind !== "list") return term;
    return type.kind === "list" || type.kind === "optional" ? support("flatten", term) : undefined;
  });
  if (parts.length === 1 && lists[0]) return lists[0];
  return list(lists.map((many, index) => (many ? { kind: "spread", operands: [many] } : parts[index].term)));
}

export const typesOf = (values: Entity): Entity =>
  values.type.kind === "value"
    ? { term: field(values.term, "type"), type: ANY_TYPE }
    : { term: support("typesOf", flatList([values])), type: listOf(ANY_TYPE) };

/** The argument of `create` that gives `entity` to an operand, an attribute or a property. */
export function argumentFor(member: ValueGroup | Property, entity: Entity, location: SourceLocation): Term {
  if (member.kind === "property") {
    if (!entity.storage) throw mismatch(location, `an attribute for '${member.name}'`, entity);
    if (sameStorage(entity.storage, member.storage)) return entity.term;
    const { term } = attributeForm(entity);
    return member.storage.kind === "attribute" ? term : support("decode", codec(member.storage), term);
  }
  const { type, term } = entity;
  const isList = type.kind === "list";
  if (!holds(entity, "value") || (isList && member.arity === "single"))
    throw mismatch(location, `${member.arity === "variadic" ? "values" : "a value"} for '${member.name}'`, entity);
  if (member.innerSizes) return isList && type.element.kind === "list" ? term : list([flatList([entity])]);
  if (member.arity === "variadic") return flatList([entity]);
  return isList ? support("atMostOne", flatList([entity])) : term;
}
