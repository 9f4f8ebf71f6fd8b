// The calls that no table lists: those with template arguments, those of interfaces, and those left to hooks.
import type { CppScope, InterfaceDeclaration } from "../core/declarations.js";
import { BOOL } from "../core/value-type.js";
import { cast, dynamicCast, explicitConversion, isa } from "./casts.js";
import { declarationNamed, implementsTest } from "./classes.js";
import { asList, conditional, convert, viewOf } from "./convert.js";
import { type Expression, giveUp, operandsOf } from "./expression.js";
import { interfaceFactOf } from "./fact-interfaces.js";
import { traitTest } from "./functions.js";
import * as n from "./nodes.js";
import { definitionOf, methodOf, type Subject } from "./subject.js";
import { lastSegment, type Name, nameText, qualifierOf, type Segment } from "./syntax.js";
import { resolveType } from "./types.js";

/** `name<Classes>(subject)`, which older code writes as `subject.name<Classes>()`. */
export function templatedCall(
  name: string,
  { templateArguments }: Segment,
  subject: Expression,
  scope: CppScope,
): Expression | undefined {
  const classes = templateArguments.map((argument) => argument.name);
  if (classes.length === 0) return undefined;
  if (/^(isa|isa_and_nonnull|isa_and_present|IsaPred)$/.test(name)) return isa(classes, subject, scope);
  if (name === "hasPromiseOrImplementsInterface") {
    const declared = declarationNamed(classes[0], scope);
    if (declared && interfaceFactOf(declared, scope)?.open) return isa(classes, subject, scope);
    // Promises are made in C++.
    const promised = n.hook(`promises${lastSegment(classes[0]).name}`, [subject], BOOL);
    return n.logical("or", [isa(classes, subject, scope), promised]);
  }
  if (name === "cast") return cast(classes[0], subject, scope);
  if (/^(dyn_cast|(dyn_)?cast_(or_null|if_present))$/.test(name)) return dynamicCast(classes[0], subject, scope);
  if (name === "static_cast") return explicitConversion(subject, resolveType(templateArguments[0], scope));
  if (name === "getAsRange") return n.mapped(asList(subject), (item) => cast(classes[0], item, scope));
  if (name === "getDefiningOp" && subject.type.kind === "value") {
    const op = n.field(subject, "definingOp", n.optionalOf(n.OPERATION));
    const found = conditional(isa(classes, op, scope), op, n.nothing(), op.type);
    return { ...found, seenAs: lastSegment(classes[0]).name };
  }
  if (name !== "hasTrait") return undefined;
  const written = nameText(classes[0]).replace(/^::/, "");
  const trait = classes[0].global || written.startsWith("mlir::") ? written : `mlir::${written}`;
  const content = n.present(subject);
  if (content.type.kind === "attribute") return implementsTest(content, trait);
  return traitTest(content.type.kind === "type" ? content : convert(content, n.OPERATION), trait);
}

/** `numeric_limits<T>::min()` or `max()`, for an integer type, or `infinity()` for a float. */
export function numericLimit(name: Name, scope: CppScope): Expression {
  const written = lastSegment(qualifierOf(name)).templateArguments.at(0) ?? giveUp();
  const type = resolveType(written, scope);
  const isInfinity = lastSegment(name).name === "infinity";
  if (isInfinity && type.kind === "float") return { kind: "literal", type: n.DOUBLE, value: Infinity };
  if (isInfinity || type.kind !== "int") giveUp();
  const count = 1n << BigInt(type.signed ? type.width - 1 : type.width);
  return n.integer(lastSegment(name).name === "max" ? count - 1n : type.signed ? -count : 0n);
}

export const hookNameOf = ({ name, templateArguments }: Segment): string =>
  [name, ...templateArguments.map((argument) => lastSegment(argument.name).name)].join("_");

export function interfaceCall(
  receiver: Expression,
  of: InterfaceDeclaration,
  name: string,
  args: readonly Expression[],
): Expression {
  const method = methodOf(of, name);
  if (method?.parameters.length !== args.length) giveUp();
  const [holder] = operandsOf(receiver);
  const viewed = receiver.kind === "field" && holder.type.kind === "view" && of.of !== "op" ? holder : receiver;
  const view = viewed.type.kind === "view" ? viewed : viewOf(viewed, of);
  const operands = [view, ...args.map((arg, index) => convert(arg, method.parameters[index].type))];
  return { kind: "interfaceCall", of, name, type: method.result, operands };
}

export function methodHook(
  receiver: Expression,
  method: Segment,
  args: readonly Expression[],
  subject: Subject,
): Expression {
  const name = hookNameOf(method);
  // One hook stands for a chain of unknown calls, so that it has no argument of an unknown type.
  if (receiver.kind === "hook" && receiver.type === n.UNKNOWN)
    return n.hook(`${receiver.name}_${name}`, [...receiver.operands, ...args]);
  const { seenAs } = receiver;
  const isOp = receiver.kind === "binding" && receiver.name === "op";
  const owner = isOp ? subject.op?.declaration : (definitionOf(receiver) ?? seenAs);
  const prefix = typeof owner === "object" ? owner.className : owner?.replace(/.*::/, "");
  return n.hook(prefix === undefined ? name : `${prefix}_${name}`, [receiver, ...args]);
}
