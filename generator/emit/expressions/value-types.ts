import { isWide } from "../../model/cpp/index.js";
import type { Shape, ShapeArgument, ValueType } from "../../model/core/value-type.js";
import type { OutputModule } from "../output-module.js";
import { stringLiteral } from "../text.js";

/** An "output" is read by the user, and an "input" is given by the user, so it may take more forms. */
export function emitValueType(type: ValueType, module: OutputModule, use: "output" | "input"): string {
  const inner = (part: ValueType): string => emitValueType(part, module, use);
  const grouped = (part: ValueType): string => (isCompound(inner(part)) ? `(${inner(part)})` : inner(part));
  // What the callee may change has one form, whoever gives it.
  const exact = (part: ValueType): string => emitValueType(part, module, "output");
  switch (type.kind) {
    case "void":
    case "string":
      return type.kind;
    case "bool":
      return "boolean";
    case "int":
    case "apint":
    case "size":
    case "float":
      return !isWide(type) ? "number" : use === "input" ? "number | bigint" : "bigint";
    case "enum": {
      const name = module.typeName(type.definition);
      return !type.definition.bits ? name : use === "input" ? `ods.Flags<${name}>` : `readonly ${name}[]`;
    }
    case "type":
    case "attribute":
      return emitShape(type.shape, type.kind, module);
    case "value":
      return type.shape.kind === "any" ? "ods.Value" : `ods.Value<${emitShape(type.shape, "type", module)}>`;
    case "view":
      return module.typeName(type.of);
    case "runtime":
      return `ods.${type.name}`;
    case "list":
      if (!type.mutable) return `readonly ${grouped(type.element)}[]`;
      return isCompound(exact(type.element)) ? `(${exact(type.element)})[]` : `${exact(type.element)}[]`;
    case "optional":
      return `${type.element.kind === "function" ? grouped(type.element) : inner(type.element)} | undefined`;
    case "tuple":
      return `readonly [${type.elements.map(inner).join(", ")}]`;
    case "union":
      return type.members.map((member) => (member.kind === "function" ? grouped(member) : inner(member))).join(" | ");
    case "map":
      return `${type.mutable ? "Map" : "ReadonlyMap"}<${exact(type.key)}, ${exact(type.value)}>`;
    case "set":
      return `${type.mutable ? "Set" : "ReadonlySet"}<${exact(type.element)}>`;
    case "function":
      return functionType(type.parameters, type.result, module);
    case "opaque":
      if (type.typescript === undefined) return "unknown";
      // Any operator in the author's text must not reach what is written around it.
      return /^([\w.]+|\{[^{}]*\})$/.test(type.typescript) ? type.typescript : `(${type.typescript})`;
  }
}

/** Whether a type needs parentheses before `[]`. */
function isCompound(text: string): boolean {
  let depth = 0;
  for (const character of text) {
    if (character === " " && depth === 0) return true;
    depth += "<([".includes(character) ? 1 : ">)]".includes(character) ? -1 : 0;
  }
  return false;
}

function parameterName(type: ValueType): string {
  if (type.kind === "runtime")
    return type.name === "Operation" ? "op" : type.name.charAt(0).toLowerCase() + type.name.slice(1);
  if (type.kind === "optional") return parameterName(type.element);
  if (type.kind === "list") return "items";
  return type.kind === "type" || type.kind === "attribute" ? type.kind : type.kind === "string" ? "text" : "value";
}

export function functionType(parameters: readonly ValueType[], result: ValueType, module: OutputModule): string {
  const names = parameters.map(parameterName);
  const written = parameters.map((type, index) => {
    const isUnique = names.indexOf(names[index]) === names.lastIndexOf(names[index]);
    return `${names[index]}${isUnique ? "" : index + 1}: ${emitValueType(type, module, "output")}`;
  });
  return `(${written.join(", ")}) => ${emitValueType(result, module, "output")}`;
}

export function emitShape(shape: Shape, kind: "type" | "attribute", module: OutputModule): string {
  switch (shape.kind) {
    case "any":
      return kind === "type" ? "ods.Type" : "ods.Attribute";
    case "definition":
      return module.typeName(shape.definition);
    case "union":
      return shape.members.map((member) => emitShape(member, kind, module)).join(" | ") || "never";
    case "builtin": {
      const isGiven = (argument: ShapeArgument): boolean =>
        argument !== undefined && (typeof argument !== "object" || argument.kind !== "any");
      const written = shape.arguments.slice(0, shape.arguments.findLastIndex(isGiven) + 1).map((argument) => {
        // Only the width of an integer can be open before an argument that is given.
        if (argument === undefined) return "number";
        if (typeof argument === "object")
          return emitShape(argument, shape.name === "ArrayAttr" ? "attribute" : "type", module);
        return typeof argument === "string" ? stringLiteral(argument) : String(argument);
      });
      return `ods.${shape.name}${written.length > 0 ? `<${written.join(", ")}>` : ""}`;
    }
  }
}
