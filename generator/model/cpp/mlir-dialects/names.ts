// This folder knows classes and functions of MLIR's dialects that exist only in C++, and that other dialects use too.
import type { CppScope } from "../../core/declarations.js";
import { BOOL } from "../../core/value-type.js";
import type { Expression } from "../expression.js";
import * as n from "../nodes.js";
import { type Name, nameText } from "../syntax.js";

/** The key that `name` means in `scope`. A table's keys are qualified names without `mlir::`. */
export function keyIn(table: ReadonlyMap<string, unknown>, name: Name, scope: CppScope): string | undefined {
  const written = nameText(name).replace(/^::/, "");
  const around = name.global ? [] : scope.namespace.split("::");
  const namespaces = around.map((_, index) => `${around.slice(0, around.length - index).join("::")}::`);
  return [...namespaces, "", ...(name.global ? [] : ["mlir::"])]
    .map((namespace) => /^mlir::(.*)/.exec(namespace + written)?.[1])
    .find((key) => key !== undefined && table.has(key));
}

/** A call of one of the runtime's functions for MLIR's dialects. */
export const fallibleKnown: typeof n.support = (name, ...rest) => n.runtimeCall(`generatedCodeV1Mlir.${name}`, ...rest);

export const known: typeof n.support = (...call) => ({ ...fallibleKnown(...call), mayFail: false });

/** Whether a type or an attribute has one of these names in the IR. */
export const isNamed = (subject: Expression, ...names: string[]): Expression =>
  names.length > 0 ? known("isNamed", BOOL, subject, ...names.map(n.text)) : n.bool(false);
