// The classes of types and attributes that are known from the facts about a project's C++, and not from a .td.
import { type ClassFact, factIn, type WrapperFact } from "../core/cpp-facts.js";
import type { CppScope, Definition } from "../core/declarations.js";
import { resolveName } from "../core/namespaces.js";
import { ANY_SHAPE, BOOL, type ValueType } from "../core/value-type.js";
import type { IrClass } from "./classes.js";
import type { Expression } from "./expression.js";
import * as n from "./nodes.js";
import { type Name, nameText } from "./syntax.js";

/** The entry that `name` means in `scope`, after its qualified name. */
export function lookUpFact<Fact>(
  table: Readonly<Record<string, Fact>> | undefined,
  name: Name,
  scope: CppScope,
): readonly [cppName: string, fact: Fact] | undefined {
  const find = (cppName: string): readonly [string, Fact] | undefined => {
    const fact = factIn(table, cppName);
    return fact === undefined ? undefined : [cppName, fact];
  };
  // A project may have a namespace of its own that is named like one of MLIR's, so `::gpu` is not taken for `mlir::gpu`.
  return name.global ? find(nameText(name).slice(2)) : resolveName(nameText(name), scope.namespace, find);
}

/** A call of a member of `generatedCodeV1Mlir`, which is the runtime's half of the facts. */
export const factSupport = (name: string, mayFail: boolean, type: ValueType, ...args: Expression[]): Expression => ({
  ...n.runtimeCall(`generatedCodeV1Mlir.${name}`, type, ...args),
  mayFail,
});

/** Whether a type or an attribute has one of these names in the IR. */
export const isNamed = (subject: Expression, ...names: Expression[]): Expression =>
  factSupport("isNamed", false, BOOL, subject, ...names);

/** The facts about the class that a value was cast to. */
export const classFactOf = ({ seenAs }: Expression, { facts }: CppScope): ClassFact | undefined =>
  typeof seenAs === "string" ? factIn(facts.classes, seenAs) : undefined;

export const hasTypeTest = (name: Name, scope: CppScope): boolean =>
  lookUpFact(scope.facts.classes, name, scope)?.[1].typeTest !== undefined;

/** Undefined for a class that the facts give no way to recognise. */
export function classFromFacts(name: Name, scope: CppScope): IrClass | undefined {
  const found = lookUpFact(scope.facts.classes, name, scope);
  if (!found) return undefined;
  const [cppName, { type, attribute, typeTest, methodsOf }] = found;
  const common = { shape: ANY_SHAPE, seenAs: methodsOf?.replace(/^::/, "") ?? cppName };
  if (typeTest) {
    const [test, ...rest] = typeTest;
    return { ...common, kind: "type", test: (subject) => factSupport(test, false, BOOL, subject, ...rest.map(n.text)) };
  }
  const irName = type ?? attribute;
  if (irName === undefined) return undefined;
  const kind = type === undefined ? "attribute" : "type";
  return { ...common, kind, test: (subject) => isNamed(subject, n.text(irName)) };
}

/** The syntax of a definition whose C++ parser is known to read just its one parameter. */
export function wrapperSyntax({ cppName, parameters }: Definition, { facts }: CppScope): WrapperFact | undefined {
  const wrapper = factIn(facts.wrappers, cppName);
  return parameters.length === 1 && parameters[0].name === wrapper?.parameter ? wrapper : undefined;
}
