// What the names in a piece of C++ refer to.
import type { CppScope, Definition, EnumModel, InterfaceDeclaration, Method } from "../core/declarations.js";
import { membersOf } from "../ops/op-members.js";
import type { OpMember, OpSignature } from "../ops/op-model.js";
import { ANY_ATTRIBUTE, ANY_SHAPE, type ValueType } from "../core/value-type.js";
import { declarationNamed } from "./classes.js";
import { type Expression, giveUp } from "./expression.js";
import * as n from "./nodes.js";
import { lastSegment, type Name, qualifierOf } from "./syntax.js";

export interface Subject {
  readonly scope: CppScope;
  /** The stem for a hook that replaces a whole piece that cannot be translated. */
  readonly hookName: string;
  /** Of `$_self`. */
  readonly self?: ValueType;
  /** Gives `$_op`, `this`, `$name` and `getName()`. */
  readonly op?: OpSignature;
  /** Gives `$_type` or `$_attr`, `$parameter` and `getParameter()`. */
  readonly definition?: Definition;
  /** Its methods can be called. With no `op` and no `definition`, the instance is its view. */
  readonly interface?: InterfaceDeclaration;
  /** Each is written `name` or `$name`. */
  readonly variables?: readonly { readonly name: string; readonly type: ValueType }[];
}

const capitalized = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
export const getterOf = (name: string): string =>
  `get${capitalized(name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase()))}`;

/** What the subject's code is a method of. */
export function thisOf({ op, definition, interface: owner }: Subject): Expression | undefined {
  if (op) return n.binding("op", n.OPERATION);
  if (definition) return n.binding("instance", { kind: definition.kind, shape: { kind: "definition", definition } });
  if (!owner) return undefined;
  const view = n.binding("instance", { kind: "view", of: owner });
  return owner.of === "op" ? view : { ...n.field(view, owner.of, { kind: owner.of, shape: ANY_SHAPE }), seenAs: owner };
}

export function variableNamed({ variables }: Subject, name: string): Expression | undefined {
  const variable = variables?.find((candidate) => candidate.name === name);
  return variable && { kind: "variable", ...variable };
}

/** All that a hook for a whole piece is given. */
export function inputsOf(subject: Subject): Expression[] {
  const { self, variables = [] } = subject;
  const all = [
    self && n.binding("self", self),
    thisOf(subject),
    ...variables.map(({ name }) => variableNamed(subject, name)),
  ];
  return all.filter((input) => input !== undefined);
}

export function placeholder(subject: Subject, name: string): Expression {
  const variable = variableNamed(subject, name);
  if (variable) return variable;
  if (name === "_self" && subject.self) return n.binding("self", subject.self);
  if (name === "_ctxt" || name === "_ctx") return n.CONTEXT;
  if (name === "_builder") return n.binding("context", n.runtimeType("Builder"));
  const owner = thisOf(subject) ?? giveUp();
  if (["_self", "_op", "_type", "_attr"].includes(name)) return owner;
  const member = subject.op && membersOf(subject.op).find((candidate) => candidate.name === name);
  return member ? opMember(member, false) : (parameterOf(owner, (parameter) => parameter === name) ?? giveUp());
}

function opMember(member: OpMember, stored: boolean): Expression {
  const read = (type: ValueType): Expression => ({
    kind: "opMember",
    member,
    stored,
    type,
    operands: [n.binding("op", n.OPERATION)],
  });
  if (member.kind !== "property") {
    const one =
      member.kind === "region"
        ? n.runtimeType("Region")
        : member.kind === "successor"
          ? n.runtimeType("Block")
          : n.VALUE;
    if (member.arity === "single") return read(one);
    return read(member.arity === "optional" ? n.optionalOf(one) : n.listOf(one));
  }
  if (stored) {
    const { storage, constraint, native, optional } = member;
    const shape =
      storage.kind === "wrapper" ? { kind: "definition" as const, definition: storage.definition } : constraint.shape;
    const type: ValueType = native && storage.kind !== "wrapper" ? ANY_ATTRIBUTE : { kind: "attribute", shape };
    return read(optional ? n.optionalOf(type) : type);
  }
  if (member.storage.kind === "unit" && !member.native)
    return n.isPresent(opMember({ ...member, optional: true }, true));
  return read(member.optional && !member.default ? n.optionalOf(member.plainType) : member.plainType);
}

/** `getName()` or `getNameAttr()`. */
export function opAccessor(op: OpSignature, getter: string): Expression | undefined {
  const member = membersOf(op).find(({ name }) => getterOf(name) === getter);
  // The getter of a variadic of variadics gives a range of ranges.
  if (member) return member.kind === "operand" && member.innerSizes ? undefined : opMember(member, false);
  const property = op.properties.find(({ name }) => `${getterOf(name)}Attr` === getter);
  if (property) return opMember(property, true);
  const named = op.properties.find(({ name }) => `${getterOf(name)}AttrName` === getter);
  if (named) return n.text(named.name);
  // An op with one result has a `getType()`.
  const [result, ...others] = op.results;
  if (getter !== "getType" || result?.arity !== "single" || others.length > 0) return undefined;
  const type = n.field(opMember(result, false), "type", { kind: "type", shape: ANY_SHAPE });
  const declared = result.declaredType;
  return declared.kind === "type" && declared.shape.kind !== "any"
    ? { kind: "cast", type: declared, operands: [type] }
    : type;
}

/** `getProperties().name`. */
export function storedProperty(op: OpSignature, name: string): Expression {
  const property = op.properties.find((candidate) => candidate.name === name) ?? giveUp();
  return opMember(property, !property.native);
}

function parameterOf(owner: Expression, matches: (name: string) => boolean): Expression | undefined {
  const parameter = definitionOf(owner)?.parameters.find(({ name }) => matches(name));
  return parameter && { kind: "parameter", parameter, type: parameter.type, operands: [owner] };
}

export const parameterAccessor = (owner: Expression, getter: string): Expression | undefined =>
  parameterOf(owner, (name) => getterOf(name) === getter || `get${capitalized(name)}` === getter);

export function definitionOf({ type }: Expression): Definition | undefined {
  const isIr = type.kind === "type" || type.kind === "attribute";
  return isIr && type.shape.kind === "definition" ? type.shape.definition : undefined;
}

export function methodOf(owner: InterfaceDeclaration, name: string): Method | undefined {
  const owners = new Set([owner]);
  for (const { methods, bases } of owners) {
    const found = methods.find((method) => method.name === name);
    if (found) return found;
    for (const base of bases) owners.add(base);
  }
  return undefined;
}

export function enumsIn(type: ValueType | undefined): EnumModel[] {
  if (type?.kind === "enum") return [type.definition];
  if (type?.kind === "list" || type?.kind === "optional") return enumsIn(type.element);
  if (type?.kind !== "attribute" || type.shape.kind !== "definition") return [];
  return type.shape.definition.parameters.flatMap((parameter) =>
    parameter.type.kind === "enum" ? parameter.type.definition : [],
  );
}

/** A case, also where its name is relative to the namespace of one of the `nearby` enums. */
export function enumCase(name: Name, scope: CppScope, nearby: readonly EnumModel[]): Expression | undefined {
  const qualifier = qualifierOf(name);
  const declared = declarationNamed(qualifier, scope);
  const owner = qualifier.segments.at(-1)?.name;
  const candidates =
    declared?.kind === "enum"
      ? [declared]
      : nearby.filter(({ cppName }) => owner === undefined || cppName.split("::").includes(owner));
  for (const definition of candidates) {
    const found = definition.cases.find(({ symbol }) => symbol === lastSegment(name).name);
    if (found) return { kind: "literal", type: { kind: "enum", definition }, value: found.value };
  }
  return undefined;
}
