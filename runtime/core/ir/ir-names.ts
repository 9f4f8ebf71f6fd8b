// The name and the text that a type or an attribute has in the IR, whether or not its dialect is loaded.
import { type Attribute, OpaqueAttr } from "../attributes/index.js";
import { OpaqueType, Type } from "../types/index.js";
import { dialectOf, isUndeclared, keptTextOf } from "./kept-text.js";

const STRING_OR_COMMENT = /("(?:\\.|[^"\\])*")|\/\/.*/g;

const isOpaque = (value: Type | Attribute): value is OpaqueType | OpaqueAttr =>
  value instanceof OpaqueType || value instanceof OpaqueAttr;

export const irDialectOf = (value: Type | Attribute): string =>
  isOpaque(value) ? value.dialectName : dialectOf(value);

/** All that follows the dialect's name, less comments. Undefined for a value that has parameters in place of text. */
export function irTextOf(value: Type | Attribute): string | undefined {
  const text = isOpaque(value) ? value.data : keptTextOf(value)?.join("");
  return text?.replace(STRING_OR_COMMENT, (_, string?: string) => string ?? " ");
}

const namesInText = /* @__PURE__ */ new WeakMap<Type | Attribute, string>();

/** Such as "spirv.ptr". */
export function irNameOf(value: Type | Attribute): string {
  if (!isOpaque(value) && !isUndeclared(value)) return value instanceof Type ? value.typeName : value.attrName;
  const name = namesInText.get(value) ?? `${irDialectOf(value)}.${/[\w$.]+/.exec(irTextOf(value) ?? "")?.[0]}`;
  namesInText.set(value, name);
  return name;
}
