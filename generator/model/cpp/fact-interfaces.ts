// What the facts about a project's C++ tell of who implements an interface.
import { factIn, type InterfaceFact } from "../core/cpp-facts.js";
import type { CppScope, Declaration, Definition } from "../core/declarations.js";
import { BOOL } from "../core/value-type.js";
import type { Expression } from "./expression.js";
import * as n from "./nodes.js";

export const interfaceFactOf = ({ cppName }: Declaration, { facts }: CppScope): InterfaceFact | undefined =>
  factIn(facts.interfaces, cppName);

/** A dialect of another project may share its name with a complete one, so the namespace must agree too. */
function isOfCompleteDialect({ dialect, cppName }: Definition, { facts }: CppScope): boolean {
  const namespace = factIn(facts.completeDialects, dialect);
  return namespace !== undefined && cppName.startsWith(`${namespace}::`);
}

/** A test of `args[0]` by a hook. Without the hook it is false for the members of the complete dialects. */
export function askOtherProjects(
  hookName: string,
  kind: Definition["kind"],
  args: readonly Expression[],
  scope: CppScope,
): Expression {
  const definitions = scope.definitions();
  const others = definitions.filter((each) => !isOfCompleteDialect(each, scope));
  const candidates = new Set(["builtin", ...scope.bundledDialects, ...definitions.map(({ dialect }) => dialect)]);
  const dialects = [...candidates].filter(
    (name) => factIn(scope.facts.completeDialects, name) && !others.some(({ dialect }) => dialect === name),
  );
  const falseFor = { dialects: dialects.sort(), hasAllDeclared: others.every((each) => each.kind !== kind) };
  return { kind: "hook", name: hookName, type: BOOL, operands: n.withoutContext(args), falseFor };
}
