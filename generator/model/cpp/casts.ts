// `isa`, `cast` and their kin, and the calls that make a value of a named type.
import type { CppScope } from "../core/declarations.js";
import { BOOL, type ValueType } from "../core/value-type.js";
import { castTo, classNamed, declarationNamed, foreignClass, type IrClass, undeclaredClass } from "./classes.js";
import { conditional, construct, convert, defaultValue, viewOf } from "./convert.js";
import { attempt, type Expression, giveUp, isWide, withoutCasts } from "./expression.js";
import { GETTERS } from "./functions.js";
import * as n from "./nodes.js";
import { equal } from "./operators.js";
import { applyRule } from "./rules.js";
import { lastSegment, libraryName, type Name, nameText } from "./syntax.js";
import { typeNamed } from "./types.js";

/** The class, and the subject as a type or an attribute. */
function classFor(name: Name, subject: Expression, scope: CppScope): [IrClass, Expression] {
  const named = classNamed(name, scope);
  const { kind } = subject.type;
  if (kind === "type" || kind === "attribute")
    return [named?.kind === kind ? named : undeclaredClass(name, kind, scope), subject];
  const found = named ?? foreignClass(name, lastSegment(name).name.endsWith("Attr") ? "attribute" : "type");
  return [found, subject.kind === "hook" ? convert(subject, { kind: found.kind, shape: { kind: "any" } }) : giveUp()];
}

function opTest(name: Name, op: Expression, scope: CppScope): Expression {
  const declared = declarationNamed(name, scope);
  if (declared?.kind === "op") return equal(n.field(op, "name", { kind: "string" }), n.text(declared.name));
  if (declared?.kind === "interface" && declared.of === "op")
    return n.methodCall("is", BOOL, op, { kind: "declaration", of: declared, type: n.UNKNOWN });
  if (libraryName(name) === "ModuleOp") return equal(n.field(op, "name", { kind: "string" }), n.text("builtin.module"));
  return foreignClass(name, "type").test(op);
}

function isaOne(name: Name, subject: Expression, scope: CppScope): Expression {
  if (subject.seenAs === "Dialect") return equal(subject, n.text(scope.dialectNamed(nameText(name)) ?? giveUp()));
  if (subject.type.kind === "view" || n.isRuntime(subject.type, "Operation"))
    return opTest(name, convert(subject, n.OPERATION), scope);
  if (subject.type.kind === "value") {
    const isResult = n.isPresent(n.field(subject, "definingOp", n.optionalOf(n.OPERATION)));
    return libraryName(name) === "OpResult"
      ? isResult
      : libraryName(name) === "BlockArgument"
        ? n.not(isResult)
        : giveUp();
  }
  const [irClass, value] = classFor(name, withoutCasts(subject), scope);
  return irClass.test(value);
}

/** A null value is of no class. */
export function isa(names: readonly Name[], subject: Expression, scope: CppScope): Expression {
  const test = n.logical(
    "or",
    names.map((name) => isaOne(name, n.present(subject), scope)),
  );
  return subject.type.kind === "optional" ? n.logical("and", [n.isPresent(subject), test]) : test;
}

export function cast(name: Name, subject: Expression, scope: CppScope): Expression {
  const content = n.present(subject);
  const declared = declarationNamed(name, scope);
  if (declared?.kind === "interface" && declared.of === "op") return viewOf(convert(content, n.OPERATION), declared);
  // The op whose rule this is already has its accessors.
  if (declared?.kind === "op" && content.kind === "binding" && content.name === "op") return content;
  const [irClass, value] = classFor(name, content, scope);
  return castTo(value, irClass);
}

export function dynamicCast(name: Name, subject: Expression, scope: CppScope): Expression {
  const value = cast(name, subject, scope);
  const test = isa([name], subject, scope);
  return { ...conditional(test, value, n.nothing(), n.optionalOf(value.type)), seenAs: value.seenAs };
}

/** `static_cast<T>(value)` or `T(value)`. */
export function explicitConversion(value: Expression, type: ValueType): Expression {
  if (type.kind === "opaque") giveUp();
  if (type.kind !== "int" || value.kind === "literal" || !n.isInteger(value.type)) return convert(value, type);
  const from = value.type;
  if (type.width === 64 && type.signed && !isWide(from)) return value;
  const fits =
    from.kind === "int" &&
    (from.signed === type.signed ? from.width <= type.width : type.signed && from.width < type.width);
  return convert(
    fits
      ? value
      : n.support(type.signed ? "wrapSigned" : "wrapUnsigned", n.APINT, convert(value, n.APINT), n.integer(type.width)),
    type,
  );
}

/** `T(args)`. Undefined unless the name is that of a known type. */
export function constructorCall(name: Name, args: readonly Expression[], scope: CppScope): Expression | undefined {
  const type = typeNamed(name, scope);
  const [first, second] = args;
  if (type.kind === "opaque" || (type.kind === "attribute" && args.length > 0 && !classNamed(name, scope)))
    return undefined;
  const isEmpty = args.length === 0 || (args.length === 1 && first.kind === "list" && first.operands.length === 0);
  if (isEmpty) return defaultValue(type);
  if (type.kind === "list") {
    const item = (value: Expression): Expression => convert(value, type.element);
    if (args.length === 2) return n.fallibleSupport("repeat", type, item(second), convert(first, n.SIZE));
    // Sizes stay as they are, although C++ holds them as int64_t.
    if (args.length === 1 && first.type.kind === "list" && n.isInteger(first.type.element) && n.isInteger(type.element))
      return first;
    if (type.element === n.UNKNOWN) return first.type.kind === "list" ? first : n.list([first]);
  }
  if (type.kind === "tuple" && args.length > 1) return convert(n.list(args), type);
  if (args.length > 1) giveUp();
  const isBraced = first.kind === "list" && first.operands.length === 1 && !["list", "tuple"].includes(type.kind);
  return explicitConversion(isBraced ? first.operands[0] : first, type);
}

/** `Class::get(args)`, or a hook where that is not one of the builders that ODS generates. */
export function staticGet(name: Name, allArgs: readonly Expression[], scope: CppScope, method = "get"): Expression {
  const args = n.withoutContext(allArgs);
  const declared = declarationNamed(name, scope);
  const irClass = classNamed(name, scope);
  const translated = attempt(() => {
    if (method !== "get") giveUp();
    if (declared?.kind === "type" || declared?.kind === "attribute") return construct(declared, args);
    if (declared?.kind !== "enum") return applyRule(declared ? undefined : GETTERS.get(libraryName(name)), args);
    return irClass && args.length === 1 ? convert(args[0], { kind: "attribute", shape: irClass.shape }) : giveUp();
  });
  const result = irClass && method === "get" ? { kind: irClass.kind, shape: irClass.shape } : n.UNKNOWN;
  return translated ?? n.hook(`${lastSegment(name).name}_${method}`, args, result);
}
