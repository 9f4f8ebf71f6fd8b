// The top-level statements that several kinds of declaration have in common.
import {
  type OptionalKind,
  type PropertySignatureStructure,
  type StatementStructures,
  StructureKind,
  VariableDeclarationKind,
} from "ts-morph";
import { docs } from "./text.js";

/** Bundlers may drop a value that is marked so and is not used. */
export const PURE = "/* @__PURE__ */";

export function exportedConstant(
  name: string,
  type: string,
  initializer: string,
  ...doc: string[]
): StatementStructures {
  return {
    kind: StructureKind.VariableStatement,
    isExported: true,
    docs: docs(...doc),
    declarationKind: VariableDeclarationKind.Const,
    declarations: [{ name, type, initializer }],
  };
}

/** An empty interface would admit anything, so with no properties this is an alias of `whenEmpty`. */
export function exportedInterface(
  name: string,
  properties: OptionalKind<PropertySignatureStructure>[],
  whenEmpty: string,
  doc: string,
): StatementStructures {
  const common = { name, isExported: true, docs: docs(doc) };
  return properties.length > 0
    ? { ...common, kind: StructureKind.Interface, properties }
    : { ...common, kind: StructureKind.TypeAlias, type: whenEmpty };
}
