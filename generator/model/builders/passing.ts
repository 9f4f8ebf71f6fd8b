// Whether C++ would pass a value to a parameter, and how good a match that is. This chooses among overloads.
import { convert } from "../cpp/convert.js";
import { type Expression, giveUp, isNull } from "../cpp/expression.js";
import { shapeIncludes } from "../cpp/index.js";
import * as n from "../cpp/nodes.js";
import { ANY_ATTRIBUTE, ANY_TYPE, type ValueType } from "../core/value-type.js";
import type { OpMember, Property } from "../ops/op-model.js";

export const withoutNull = (type: ValueType): ValueType => (type.kind === "optional" ? type.element : type);

const isNumber = (type: ValueType): boolean => n.isInteger(type) || type.kind === "float";

/** A handle, which C++ lets be null whatever its type says. */
export const mayBeNull = ({ kind }: ValueType): boolean => ["value", "type", "attribute", "runtime"].includes(kind);

const isEmptyBraces = (value: Expression): boolean =>
  value.kind === "list" && value.operands.length === 0 && n.elementOf(value.type) === n.UNKNOWN;

/** How many conversions lead from one type to the other. Undefined where none do. */
export function conversionsBetween(source: ValueType, target: ValueType): number | undefined {
  const [from, to] = [withoutNull(source), withoutNull(target)];
  if (to.kind === "list") {
    const inner = conversionsBetween(from.kind === "list" ? from.element : from, to.element);
    return inner === undefined ? undefined : inner + Number(from.kind !== "list");
  }
  if (isNumber(to) || to.kind === "bool") {
    if (!isNumber(from) && from.kind !== "bool") return undefined;
    return Number(from.kind !== to.kind && !(n.isInteger(from) && n.isInteger(to)));
  }
  if ("shape" in from && "shape" in to && from.kind === to.kind) {
    const [widens, narrows] = [shapeIncludes(to.shape, from.shape), shapeIncludes(from.shape, to.shape)];
    // C++ never narrows, but it may know a value's class where we do not.
    return widens ? Number(!narrows) : narrows ? 3 : undefined;
  }
  if (from.kind === "enum") return to.kind === "enum" && from.definition === to.definition ? 0 : undefined;
  if (from.kind === "view") return to.kind === "view" && from.of === to.of ? 0 : undefined;
  if (from.kind === "runtime") return n.isRuntime(to, from.name) ? 0 : undefined;
  if (from.kind === "opaque") return to.kind === "opaque" && from.cpp === to.cpp ? 0 : undefined;
  return from.kind === to.kind ? 0 : undefined;
}

export interface Passed {
  readonly value: Expression;
  readonly conversions: number;
}

/** Gives up where C++ would not pass the value. */
export function pass(value: Expression, target: ValueType): Passed {
  const to = withoutNull(target);
  const takesNull = target.kind === "optional" || mayBeNull(to);
  if (isEmptyBraces(value))
    return { value: takesNull ? n.nothing(n.optionalOf(to)) : convert(value, to), conversions: 1 };
  if (isNull(value) && withoutNull(value.type) === n.UNKNOWN) {
    if (to.kind === "list") return { value: n.list([], to.element), conversions: 1 };
    return takesNull ? { value: n.nothing(n.optionalOf(to)), conversions: 1 } : giveUp();
  }
  const conversions = conversionsBetween(value.type, to) ?? giveUp();
  if (to.kind === "list" && withoutNull(value.type).kind !== "list")
    return { value: convert(n.list([n.present(value)]), to), conversions };
  // Named attributes have one form only.
  if (to.kind === "list" && to.element.kind === "tuple" && value.kind !== "list") return { value, conversions };
  return { value: convert(value, value.type.kind === "optional" && takesNull ? n.optionalOf(to) : to), conversions };
}

/** What a default builder takes for a member. For an attribute, this is its plain value. */
export function typeOfMember(member: OpMember): ValueType {
  if (member.kind === "property") return member.optional ? n.optionalOf(member.plainType) : member.plainType;
  const one = {
    operand: n.VALUE,
    result: ANY_TYPE,
    region: n.runtimeType("Region"),
    successor: n.runtimeType("Block"),
  };
  if (member.kind === "operand" && member.innerSizes) return n.listOf(n.listOf(n.VALUE));
  return member.arity === "variadic" ? n.listOf(one[member.kind]) : one[member.kind];
}

function attributeTypeOf({ storage, constraint, native }: Property): ValueType {
  if (storage.kind === "wrapper")
    return { kind: "attribute", shape: { kind: "definition", definition: storage.definition } };
  return native ? ANY_ATTRIBUTE : { kind: "attribute", shape: constraint.shape };
}

/** The form of a member that a value of this type would be passed as. */
export function formFor(member: OpMember, source: ValueType): ValueType {
  const isAttribute = member.kind === "property" && withoutNull(source).kind === "attribute";
  return isAttribute ? attributeTypeOf(member) : typeOfMember(member);
}

export function passToMember(value: Expression, member: OpMember): Passed {
  const isEmpty = isEmptyBraces(value) || (isNull(value) && withoutNull(value.type) === n.UNKNOWN);
  if (member.kind === "property" && !member.native && isEmpty && (member.optional || member.default))
    return { value: n.nothing(), conversions: 1 };
  const form = formFor(member, value.type);
  if (form.kind !== "attribute" || withoutNull(value.type).kind !== "attribute") return pass(value, form);
  // The verifier checks the attribute's class, and gives a better error than a cast would.
  return { value, conversions: Math.min(conversionsBetween(value.type, form) ?? giveUp(), 1) };
}
