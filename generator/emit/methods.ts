import type { Implementation } from "../model/index.js";
import { type Bindings, emitExpression } from "./expressions/index.js";
import { arrow, type FunctionParameter, methodParts } from "./functions.js";
import type { OutputModule } from "./output-module.js";
import { bracketed, propertyKey } from "./text.js";

/** The table of interface methods that follow from a declaration. Undefined if there are none. */
export function emitMethodTable(
  implementations: readonly Implementation[],
  receiver: FunctionParameter,
  bindings: Bindings,
  module: OutputModule,
): string | undefined {
  const entries = implementations.flatMap(({ method, source }) => {
    if (source.kind !== "expression") return [];
    const { parameters, variables, result } = methodParts(method, module);
    const body = emitExpression(source.body, module, { ...bindings, variables });
    return `${propertyKey(method.name)}: ${arrow(method.isStatic ? parameters : [receiver, ...parameters], body, result)}`;
  });
  return entries.length > 0 ? bracketed("{", entries, "}") : undefined;
}
