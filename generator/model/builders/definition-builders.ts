// The `builders` of a type or an attribute, where they only work out the parameters for `get`.
import type { Expression } from "../cpp/index.js";
import { isNull, tryTranslateBody, usesBinding } from "../cpp/index.js";
import { optionalOf, type ValueType } from "../core/value-type.js";
import type { CppScope, Definition } from "../core/declarations.js";
import { deprecationOf } from "../core/deprecations.js";
import { codeField, recordsField } from "../core/fields.js";
import { defaultOf } from "./body.js";
import type { DefinitionBuilder } from "./builder-model.js";
import { readDeclared } from "./index.js";

/** The ways in which a body names the `get` that takes the parameters themselves. */
const BASE_GET = /(?<![\w:$.>])(?:\$_get|Base::get)(?=\s*\()/g;

/** A type or an attribute is made without a context, so no hook can stand for a builder that is not translated. */
export function readDefinitionBuilders(definition: Definition, scope: CppScope): DefinitionBuilder[] {
  const result: ValueType = { kind: definition.kind, shape: { kind: "definition", definition } };
  const needsContext = (value: Expression | undefined): boolean => value !== undefined && usesBinding(value, "context");
  return recordsField(definition.record, "builders").flatMap((record) => {
    const declared = readDeclared(record, scope).parameters;
    const defaults = declared.map((parameter) => defaultOf(parameter, scope));
    if (declared.some((it, index) => it.default && !defaults[index]) || defaults.some(needsContext)) return [];
    const parameters = declared.map(({ name, type }, index) => {
      const fallback = defaults[index];
      const takesNull = fallback !== undefined && isNull(fallback);
      return {
        name,
        type: takesNull ? optionalOf(type) : type,
        optional: fallback !== undefined || type.kind === "optional",
        default: takesNull ? undefined : fallback,
        passedTo: undefined,
      };
    });
    const text = codeField(record, "body")?.text.replace(BASE_GET, `::${definition.cppName}::get`);
    const subject = { scope, hookName: "get", variables: parameters };
    const value = text === undefined ? undefined : tryTranslateBody({ text }, subject, result);
    return value && !needsContext(value) ? { parameters, value, deprecation: deprecationOf(record) } : [];
  });
}
