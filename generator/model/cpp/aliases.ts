// CIRCT's `type_isa`, `type_cast` and `type_dyn_cast`, which look through an alias type.
import type { CppScope } from "../core/declarations.js";
import { ANY_SHAPE, ANY_TYPE, type Shape } from "../core/value-type.js";
import { cast, isa } from "./casts.js";
import { classNamed } from "./classes.js";
import { conditional, convert } from "./convert.js";
import type { Expression } from "./expression.js";
import * as n from "./nodes.js";
import { union } from "./shapes.js";
import { lastSegment, type Name, nameText } from "./syntax.js";

const ALIAS = /Alias/;

const withoutAlias = (type: Expression): Expression => n.support("withoutAlias", ANY_TYPE, type);

function aliasShape(scope: CppScope): Shape {
  const aliases = (scope.definitions?.() ?? [])
    .filter(({ kind, className }) => kind === "type" && ALIAS.test(className))
    .map((definition): Shape => ({ kind: "definition", definition }));
  return aliases.length > 0 ? union(aliases) : ANY_SHAPE;
}

function aliasedIsa(classes: readonly Name[], type: Expression, scope: CppScope): Expression {
  const throughAlias = [n.shapeTest("isAlias", aliasShape(scope), type), isa(classes, withoutAlias(type), scope)];
  return n.logical("or", [isa(classes, type, scope), n.logical("and", throughAlias)]);
}

function aliasedCast(name: Name, type: Expression, scope: CppScope): Expression {
  // An alias may itself be of a base class, or implement an interface.
  const isConcrete = (classNamed(name, scope)?.shape.kind ?? "any") !== "any" && !ALIAS.test(lastSegment(name).name);
  const inner = withoutAlias(type);
  return cast(name, isConcrete ? inner : conditional(isa([name], type, scope), type, inner, ANY_TYPE), scope);
}

/** Undefined for any other function. One of the same name in another project may do anything. */
export function aliasedCall(name: Name, subject: Expression, scope: CppScope): Expression | undefined {
  const { name: callee, templateArguments } = lastSegment(name);
  const action = /^type_(isa|cast|dyn_cast)(?:_and_nonnull|_or_null)?$/.exec(callee)?.[1];
  const isOfCirct = [nameText(name), scope.namespace].some((text) => /^(::)?circt(::|$)/.test(text));
  if (action === undefined || !isOfCirct || templateArguments.length === 0) return undefined;

  const classes = templateArguments.map((argument) => argument.name);
  const type = convert(subject, ANY_TYPE);
  if (action === "cast") return aliasedCast(classes[0], type, scope);
  const isPresent = subject.type.kind === "optional" ? [n.isPresent(subject)] : [];
  const test = n.logical("and", [...isPresent, aliasedIsa(classes, type, scope)]);
  if (action === "isa") return test;
  const value = aliasedCast(classes[0], type, scope);
  return { ...conditional(test, value, n.nothing(), n.optionalOf(value.type)), seenAs: value.seenAs };
}
