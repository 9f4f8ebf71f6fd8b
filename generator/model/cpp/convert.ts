// C++'s implicit conversions, made explicit.
import type { Definition, EnumModel } from "../core/declarations.js";
import { ANY_ATTRIBUTE, BOOL, type Shape, STRING, type ValueType } from "../core/value-type.js";
import { castTo, classShape } from "./classes.js";
import { attempt, type Expression, giveUp, isNull, isWide } from "./expression.js";
import * as n from "./nodes.js";
import { includes } from "./shapes.js";

const isEmptyBraces = (value: Expression): boolean =>
  value.kind === "list" && value.operands.length === 0 && n.elementOf(value.type) === n.UNKNOWN;

const converted = (value: Expression, type: ValueType): Expression => ({ kind: "convert", type, operands: [value] });

/** Gives up where C++ has no such conversion, or where it is not known. */
export function convert(value: Expression, type: ValueType): Expression {
  if (value.kind === "hook" && value.type === n.UNKNOWN) return { ...value, type };
  if (value.kind === "conditional") {
    const [test, ifTrue, ifFalse] = value.operands;
    return conditional(test, convert(ifTrue, type), convert(ifFalse, type), type);
  }
  if (isEmptyBraces(value)) return emptyValue(type);
  if (type.kind === "bool") return toBool(value);
  if (type.kind === "optional") return toOptional(value, type.element);
  if (type.kind === "opaque") {
    // Nothing says how another C++ value would be written in the author's TypeScript type.
    const fits = !type.typescript || (value.type.kind === "opaque" && value.type.cpp === type.cpp);
    return fits ? value : giveUp();
  }
  if (isNull(value)) return type.kind === "void" ? n.nothing(type) : giveUp();
  if (value.type.kind === "optional") return convert(n.present(value), type);

  const from = value.type;
  switch (type.kind) {
    case "int":
    case "size":
    case "apint":
    case "float":
      return toNumber(value, type);
    case "enum":
      return toEnum(value, type.definition);
    case "string":
      if (from.kind === "attribute" && includes(n.builtin("StringAttr"), from.shape))
        return n.field(value, "value", STRING);
      return from.kind === "string" ? value : giveUp();
    case "type":
      return from.kind === "type" ? toShape(value, "type", type.shape) : giveUp();
    case "attribute":
      return toShape(from.kind === "attribute" ? value : toAttribute(value, type.shape), "attribute", type.shape);
    case "value":
      if (from.kind !== "value" && !n.isRuntime(from, "BlockArgument") && !n.isRuntime(from, "OpResult")) giveUp();
      return type.shape.kind === "any" ? { ...value, type } : { kind: "assume", type, operands: [value] };
    case "list":
      return toList(value, type.element, type.mutable === true);
    case "tuple":
      if (value.kind !== "list" || value.operands.length !== type.elements.length) giveUp();
      return { ...value, type, operands: value.operands.map((item, index) => convert(item, type.elements[index])) };
    case "union":
      return (
        type.members
          .map((member) => member.kind === from.kind && attempt(() => convert(value, member)))
          .find(Boolean) || giveUp()
      );
    case "view":
      if (from.kind === "view" && from.of === type.of) return value;
      return type.of.kind === "interface" ? viewOf(convert(value, n.OPERATION), type.of) : giveUp();
    case "runtime":
      if (from.kind === "view" && type.name === "Operation") return n.field(value, "operation", type);
      if (type.name === "FoldResult" && (from.kind === "value" || from.kind === "attribute")) return value;
      return n.isRuntime(from, type.name) && (value.kind !== "binding" || type.name !== "Builder") ? value : giveUp();
    default:
      return from === type || (from.kind === "void" && type.kind === "void") ? value : giveUp();
  }
}

export function conditional(test: Expression, ifTrue: Expression, ifFalse: Expression, type: ValueType): Expression {
  if (test.kind === "literal") return test.value ? ifTrue : ifFalse;
  if (type.kind === "bool" && ifFalse.kind === "literal") {
    return ifFalse.value ? n.logical("or", [n.not(test), ifTrue]) : n.logical("and", [test, ifTrue]);
  }
  if (type.kind === "bool" && ifTrue.kind === "literal") return conditional(n.not(test), ifFalse, ifTrue, type);
  return { kind: "conditional", type, operands: [test, ifTrue, ifFalse] };
}

/** An op, a type or an attribute seen through an interface. */
export function viewOf(
  value: Expression,
  of: Extract<ValueType, { kind: "view" }>["of"] & { kind: "interface" },
): Expression {
  const spec: Expression = { kind: "declaration", of, type: n.UNKNOWN };
  const type: ValueType = { kind: "view", of };
  return of.of === "op"
    ? n.fallibleSupport("opView", type, value, spec)
    : n.fallibleSupport("valueView", type, value, spec, n.CONTEXT);
}

/** What `T()` gives. */
export function defaultValue(type: ValueType): Expression {
  switch (type.kind) {
    case "bool":
    case "int":
    case "size":
    case "apint":
    case "float":
      return convert(n.integer(0), type);
    case "enum":
      return attempt(() => convert(n.integer(0), type)) ?? n.nothing(n.optionalOf(type));
    case "string":
      return n.text("");
    case "list":
      return n.list([], type.element);
    case "optional":
    case "type":
    case "attribute":
    case "value":
    case "view":
    case "runtime":
      return n.nothing(n.optionalOf(type));
    default:
      return giveUp();
  }
}

/** What `{}` gives. For an attribute that must be present, that is one with no elements. */
function emptyValue(type: ValueType): Expression {
  if (type.kind === "list") return defaultValue(type);
  if (type.kind !== "attribute") return convert(defaultValue(type), type);
  return toShape(toAttribute(n.list([]), type.shape), "attribute", type.shape);
}

function toBool(value: Expression): Expression {
  const { type } = value;
  if (type.kind === "bool") return value;
  if (type.kind === "optional") return n.isPresent(value);
  if (value.kind === "literal" && type.kind !== "string") return n.bool(Boolean(value.value));
  if (type.kind === "enum") return toBool(toNumber(value, n.APINT));
  if (n.isInteger(type) || type.kind === "float") return converted(value, BOOL);
  if (!["type", "attribute", "value", "view", "runtime"].includes(type.kind)) giveUp();
  // A hook may give null, and a call that fails has given nothing.
  if (value.kind === "hook" || value.kind === "interfaceCall")
    return n.isPresent({ ...value, type: n.optionalOf(type) });
  return n.bool(true);
}

function toOptional(value: Expression, element: ValueType): Expression {
  if (isNull(value)) return n.nothing(n.optionalOf(element));
  if (value.type.kind !== "optional") return convert(value, element);
  const content = n.present(value);
  const changed = convert(content, element);
  if (changed.kind === "call" && changed.operands === (content.kind === "call" && content.operands)) return value;
  return conditional(n.isPresent(value), changed, n.nothing(), n.optionalOf(element));
}

function toNumber(value: Expression, type: ValueType): Expression {
  const from = value.type;
  if (!n.isInteger(from) && !["bool", "enum", "float"].includes(from.kind)) giveUp();
  if (value.kind === "literal") {
    if (type.kind === "float")
      return { ...value, type, value: type.width === 32 ? Math.fround(Number(value.value)) : Number(value.value) };
    if (typeof value.value === "number" && !Number.isFinite(value.value)) giveUp();
    const exact = typeof value.value === "number" ? BigInt(Math.trunc(value.value)) : BigInt(value.value ?? 0);
    if (type.kind !== "int") return { ...value, type, value: exact };
    return {
      ...value,
      type,
      value: type.signed ? BigInt.asIntN(type.width, exact) : BigInt.asUintN(type.width, exact),
    };
  }
  if (from.kind === "enum") return toNumber(converted(value, n.APINT), type);
  if (from.kind === "float" && type.kind !== "float") giveUp();
  if (from.kind !== "bool" && isWide(from) === isWide(type)) return { ...value, type };
  const inner = value.kind === "convert" ? value.operands[0] : value;
  const isRoundTrip = n.isInteger(inner.type) && n.isInteger(type) && isWide(inner.type) === isWide(type);
  return isRoundTrip ? { ...inner, type } : converted(value, type);
}

function toEnum(value: Expression, definition: EnumModel): Expression {
  const type: ValueType = { kind: "enum", definition };
  if (value.type.kind === "enum") return value.type.definition === definition ? value : giveUp();
  if (!n.isInteger(value.type)) giveUp();
  const literal = n.integerIn(value);
  if (literal === undefined) return converted(toNumber(value, n.APINT), type);
  const bits = BigInt.asUintN(definition.width, literal);
  const within = definition.cases.filter((item) =>
    definition.bits ? (item.value & bits) === item.value : item.value === bits,
  );
  const valid = definition.bits ? within.reduce((all, item) => all | item.value, 0n) === bits : within.length > 0;
  return valid ? { kind: "literal", type, value: bits } : giveUp();
}

function toShape(value: Expression, kind: "type" | "attribute", shape: Shape): Expression {
  if (value.type.kind === kind && includes(shape, value.type.shape)) return value;
  const cast = castTo(value, { kind, shape: classShape(shape) });
  const isOpen = shape.kind !== "builtin" || shape.arguments.length === 0;
  return isOpen ? cast : { kind: "assume", type: { kind, shape }, operands: [cast] };
}

/** The attribute that holds a plain value, as its constant builder would make it. */
function toAttribute(value: Expression, shape: Shape): Expression {
  if (shape.kind === "definition") return construct(shape.definition, [value]);
  if (shape.kind !== "builtin") giveUp();
  // A number, or an array of them, is made with the very type that the shape names.
  const type = /^(Integer|Float|DenseArray)Attr$/.test(shape.name)
    ? n.irAttribute(shape.name, ...shape.arguments)
    : n.irAttribute(shape.name);
  const make = (...args: Expression[]): Expression => n.runtimeCall(`${shape.name}.get`, type, ...args);
  switch (shape.name) {
    case "StringAttr":
    case "SymbolRefAttr":
      return make(convert(value, STRING));
    case "TypeAttr":
      return value.type.kind === "type" ? make(value) : giveUp();
    case "ArrayAttr":
      return make(toList(value, ANY_ATTRIBUTE, false));
    case "DictionaryAttr":
      return isEmptyBraces(value) ? make() : giveUp();
    case "IntegerAttr":
    case "FloatAttr":
      return make(onlyType(shape.arguments[0]), toNumber(value, shape.name === "FloatAttr" ? n.DOUBLE : n.APINT));
    case "DenseArrayAttr": {
      const element = onlyType(shape.arguments[0]);
      const isFloat = element.type.kind === "type" && includes(n.builtin("FloatType"), element.type.shape);
      return make(element, toList(value, isFloat ? n.DOUBLE : n.APINT, false));
    }
    default:
      return giveUp();
  }
}

const COMMON_TYPES = /^(i(1|8|16|32|64)|f(16|32|64)|bf16)$/;

/** The one type that has the shape. */
export function onlyType(shape: Shape | number | string | undefined): Expression {
  if (typeof shape !== "object" || shape.kind !== "builtin") giveUp();
  const type: ValueType = { kind: "type", shape };
  const [first, second] = shape.arguments;
  if (shape.name === "IndexType" || shape.name === "NoneType")
    return n.constant(shape.name === "IndexType" ? "index" : "none", type);
  if (shape.name === "FloatType" && typeof first === "string") {
    return COMMON_TYPES.test(first) ? n.constant(first, type) : n.runtimeCall("FloatType.get", type, n.text(first));
  }
  if (shape.name !== "IntegerType" || typeof first !== "number" || typeof second !== "string") giveUp();
  if (second === "signless" && COMMON_TYPES.test(`i${first}`)) return n.constant(`i${first}`, type);
  return n.runtimeCall("IntegerType.get", type, n.integer(first), n.text(second));
}

/** The value as a list, where C++ can iterate over it. */
export function asList(value: Expression): Expression {
  const { type } = value;
  if (type.kind === "optional") return asList(n.present(value));
  if (type.kind === "list") return value;
  if (n.isRuntime(type, "Region")) return n.field(value, "blocks", n.listOf(n.runtimeType("Block")));
  if (n.isRuntime(type, "Block")) return n.field(value, "operations", n.listOf(n.OPERATION));
  if (!("shape" in type) || type.shape.kind !== "builtin" || type.kind === "value") giveUp();
  if (type.shape.name === "ArrayAttr") return n.field(value, "elements", n.listOf(ANY_ATTRIBUTE));
  if (type.shape.name === "TupleType") return n.field(value, "types", n.TYPES);
  if (type.shape.name !== "DenseArrayAttr") giveUp();
  const [element] = type.shape.arguments;
  const holds = (shape: Shape): boolean => typeof element === "object" && includes(shape, element);
  if (holds(n.builtin("FloatType"))) return n.field(value, "numbers", n.listOf(n.DOUBLE));
  if (holds(n.builtin("IntegerType", 1))) return n.field(value, "booleans", n.listOf(BOOL));
  return n.field(value, "bigints", n.listOf(n.APINT));
}

function toList(value: Expression, element: ValueType, mutable: boolean): Expression {
  if (mutable) return value.type.kind === "list" && value.type.mutable ? value : giveUp();
  // An ArrayRef or a range can be made of one element.
  const items = attempt(() => asList(value)) ?? n.list([value]);
  if (items.kind === "list")
    return n.list(
      items.operands.map((item) => convertElement(item, element)),
      element,
    );
  return n.mapped(items, (item) => convertElement(item, element));
}

/** A range of values converts to the range of their types. */
const convertElement = (item: Expression, element: ValueType): Expression =>
  convert(element.kind === "type" && item.type.kind === "value" ? typeOfValue(item) : item, element);

export const typeOfValue = (value: Expression): Expression =>
  n.field(value, "type", { kind: "type", shape: { kind: "any" } });

/** The default builder of a TypeDef or an AttrDef. */
export function construct(definition: Definition, args: readonly Expression[]): Expression {
  const { parameters } = definition;
  const mayBeLeftOut = parameters.slice(args.length).every(({ record }) => {
    const fallback = record?.value("defaultValue");
    return fallback?.kind === "string" && fallback.text.trim() !== "";
  });
  if (args.length > parameters.length || !mayBeLeftOut) giveUp();
  const operands = args.map((arg, index) => convert(arg, parameters[index].type));
  return {
    kind: "construct",
    definition,
    type: { kind: definition.kind, shape: { kind: "definition", definition } },
    operands,
  };
}
