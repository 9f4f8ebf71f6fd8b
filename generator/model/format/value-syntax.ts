// Finds how parameters, properties and attributes are written, from their types and records.
import type { SourceLocation, TdRecord } from "../../tablegen/index.js";
import { hooksIn, parseCppType, translateExpression, wrapperSyntax } from "../cpp/index.js";
import type { CppScope, Declaration, Definition, EnumModel, Parameter } from "../core/declarations.js";
import { bitField, codeField, dagField, madeUpCode, optionalString, recordField, stringField } from "../core/fields.js";
import type { Property } from "../ops/op-model.js";
import { enumMnemonic, holdsUnit, someKeywords } from "../core/property-contents.js";
import { ANY_ATTRIBUTE, ANY_TYPE, BOOL, type Shape, type ValueType } from "../core/value-type.js";
import type { AttributeSyntax, ClassCheck, ValueSyntax } from "./elements.js";

/** The definition, if it has syntax of its own to follow its mnemonic. */
function strippable(declaration: Declaration | undefined): Definition | undefined {
  if (declaration?.kind !== "type" && declaration?.kind !== "attribute") return undefined;
  const { record, mnemonic } = declaration;
  const hasSyntax =
    optionalString(record, "assemblyFormat") !== undefined || bitField(record, "hasCustomAssemblyFormat");
  return mnemonic !== undefined && hasSyntax ? declaration : undefined;
}

export const strippedClass = (type: ValueType): Definition | undefined =>
  (type.kind === "type" || type.kind === "attribute") && type.shape.kind === "definition"
    ? strippable(type.shape.definition)
    : undefined;

/** The runtime's name for the element type of a dense array class. */
function denseElement(shape: Shape): string | undefined {
  if (shape.kind !== "builtin" || shape.name !== "DenseArrayAttr") return undefined;
  const [element] = shape.arguments;
  if (typeof element !== "object" || element.kind !== "builtin") return undefined;
  const [width] = element.arguments;
  return typeof width === "number" ? `i${width}` : typeof width === "string" ? width : undefined;
}

const PRELUDE_FILE = /(^|[\\/])mlir[\\/]IR[\\/](Parts[\\/])?\w+\.td$/;

/** Whether these fields are unset or as the prelude sets them, so that their C++ need not be read. */
const isStandard = (record: TdRecord, fields: readonly string[]): boolean =>
  fields.every((field) => !codeField(record, field) || PRELUDE_FILE.test(record.fieldLocation(field)?.file.path ?? ""));

/** A list or an optional pastes its element's C++ into its own, where each character still tells its file. */
const pastesOwnSyntax = (record: TdRecord): boolean =>
  ["parser", "printer"].some((field) => {
    const code = codeField(record, field);
    const uses = [...(code?.text.matchAll(/\$_(parser|printer)\b/g) ?? [])];
    return code !== undefined && uses.some(({ index }) => !PRELUDE_FILE.test(code.locationAt(index).file.path));
  });

/** A record, then what it wraps, down to the innermost. */
function layersOf(record: TdRecord, field: "baseAttr" | "baseProperty"): TdRecord[] {
  const layers = [record];
  for (let base = recordField(record, field); base && !layers.includes(base); base = recordField(base, field)) {
    layers.push(base);
  }
  return layers;
}

/** Named after the record where that has a name, so that one hook serves all its uses. */
function hookFor(record: TdRecord | undefined, owner: Declaration, member: string): ValueSyntax {
  if (record && !record.anonymous) return { kind: "hook", name: record.name };
  return { kind: "hook", name: `${owner.className}_${member}` };
}

/** The class of the types or attributes that the C++ type `cpp` is, or holds. */
function classCheck(cpp: string, type: ValueType, scope: CppScope, location: SourceLocation): ClassCheck | undefined {
  if (type.kind === "list" || type.kind === "optional") return classCheck(cpp, type.element, scope, location);
  if (type.kind !== "type" && type.kind !== "attribute") return undefined;
  const qualifiedName = /([\w:]+)\s*(?:[,>][^<]*)?$/.exec(cpp.trim())?.[1];
  if (!qualifiedName || /^(::)?(mlir::)?(Type|Attribute)$/.test(qualifiedName)) return undefined;
  const className = qualifiedName.replace(/.*::/, "");
  const subject = { scope, hookName: className, self: type.kind === "type" ? ANY_TYPE : ANY_ATTRIBUTE };
  const test = translateExpression(madeUpCode(`::llvm::isa<${qualifiedName}>($_self)`, location), subject, BOOL);
  return hooksIn(test).length === 0 ? { className, test } : undefined;
}

function cppTypeOf({ name, record }: Parameter, owner: Definition): string {
  if (record) return stringField(record, "cppType") || stringField(record, "storageType");
  const value = dagField(owner.record, "parameters", "ins").find((argument) => argument.name === name)?.value;
  return value?.kind === "string" ? value.text : "";
}

export const parameterCheck = (parameter: Parameter, owner: Definition, scope: CppScope): ClassCheck | undefined =>
  classCheck(cppTypeOf(parameter, owner), parameter.type, scope, parameter.location);

/** The syntax that follows from a C++ type alone. Undefined if it has none. */
function syntaxOfType(type: ValueType, qualified: boolean, check?: ClassCheck): ValueSyntax | undefined {
  switch (type.kind) {
    case "bool":
    case "string":
    case "float":
      return { kind: type.kind };
    case "int":
    case "apint":
    case "size":
      return { kind: "integer", type };
    case "enum":
      return { kind: "enum", definition: type.definition, keywords: false };
    case "type":
    case "attribute": {
      const { kind, shape } = type;
      const element = qualified ? undefined : denseElement(shape);
      if (element) return { kind: "denseArray", element };
      const definition = qualified ? undefined : strippedClass(type);
      return definition ? { kind: "stripped", definition } : { kind, shape, check };
    }
    case "runtime":
      return type.name === "AffineMap" ? { kind: "affineMap" } : undefined;
    case "list": {
      const element = syntaxOfType(type.element, qualified, check);
      return element && { kind: "list", element, bracketed: false };
    }
    case "optional": {
      const element = syntaxOfType(type.element, qualified, check);
      return element && { kind: "optional", element, style: "nothing" };
    }
    default:
      return undefined;
  }
}

export function parameterSyntax(
  parameter: Parameter,
  owner: Definition,
  qualified: boolean,
  scope: CppScope,
): ValueSyntax {
  const { record, type, name } = parameter;
  if (wrapperSyntax(owner, scope)?.omitsDialect) return { kind: "localType", dialect: owner.dialect };
  const syntax = syntaxOfType(type, qualified, parameterCheck(parameter, owner, scope));
  if (!syntax || (record && !isStandard(record, ["parser", "printer"]))) return hookFor(record, owner, name);
  if (!record) return syntax;
  if (syntax.kind === "enum" && codeField(record, "parser")) {
    const isKeywords = isStandard(syntax.definition.record, ["parameterParser", "parameterPrinter"]);
    return isKeywords ? { ...syntax, keywords: true } : hookFor(syntax.definition.record, owner, name);
  }
  // A type or an attribute that may be null is read as one that may not.
  const isNullable = syntax.kind === "optional" && !/\boptional\s*</.test(stringField(record, "cppType"));
  return isNullable ? syntax.element : syntax;
}

/** `type` is inside `depth` of the optionals of the property `record`. */
function storedSyntax(type: ValueType, record: TdRecord, depth = 0): ValueSyntax | undefined {
  if (type.kind === "bool" && holdsUnit(record)) return { kind: "unit" };
  if (type.kind === "enum") {
    const element: ValueSyntax = { kind: "enum", definition: type.definition, keywords: false };
    const mnemonic = enumMnemonic(record);
    return mnemonic === undefined ? element : { kind: "named", mnemonic, element };
  }
  if (type.kind !== "list" && type.kind !== "optional") return syntaxOfType(type, true);
  const element = storedSyntax(type.element, record, depth + Number(type.kind === "optional"));
  if (!element) return undefined;
  if (type.kind === "list") return { kind: "list", element, bracketed: true };
  const needsKeyword = someKeywords(record).at(depth) ?? element.kind === "optional";
  return { kind: "optional", element, style: needsKeyword ? "some" : "none" };
}

export function propertySyntax(property: Property, owner: Declaration, scope: CppScope): ValueSyntax {
  const layers = layersOf(property.record, "baseProperty");
  const base = layers[layers.length - 1];
  const hook = hookFor(base, owner, property.name);
  if (!layers.every((layer) => isStandard(layer, ["parser", "printer"])) || pastesOwnSyntax(base)) return hook;
  if (!syntaxOfType(parseCppType(stringField(base, "storageType"), scope), true)) return hook;
  const syntax = storedSyntax(property.plainType, base) ?? hook;
  // A bare `Property` whose C++ type is a container has no brackets.
  return syntax.kind === "list" && !base.isA("ArrayProp") ? { ...syntax, bracketed: false } : syntax;
}

const FIRST_TOKENS = new Map<string, "[" | "string literal" | "@id">([
  ["ArrayAttr", "["],
  ["StringAttr", "string literal"],
  ["SymbolRefAttr", "@id"],
  ["FlatSymbolRefAttr", "@id"],
]);

function bareEnumOf({ record, parameters }: Definition): EnumModel | undefined {
  const type = parameters.at(0)?.type;
  return type?.kind === "enum" && /^\$\w+$/.test(stringField(record, "assemblyFormat")) ? type.definition : undefined;
}

export function attributeSyntax({ record, storage }: Property, qualified: boolean, scope: CppScope): AttributeSyntax {
  if (storage.kind === "enum") return { kind: "enum", definition: storage.definition };
  if (layersOf(record, "baseAttr").at(-1)?.name === "SymbolNameAttr") return { kind: "symbolName" };
  const cppClass = stringField(record, "storageType") || "Attribute";
  const builtinClass = cppClass.replace(/^(::)?mlir::/, "");
  if (!qualified) {
    const element = /^Dense(Bool|[IF]\d+)ArrayAttr$/.exec(builtinClass)?.[1].toLowerCase();
    if (element) return { kind: "denseArray", element: element === "bool" ? "i1" : element };
    const definition = strippable(scope.lookup(cppClass));
    if (definition) return { kind: "stripped", definition, bareEnum: bareEnumOf(definition) };
  }
  const start =
    FIRST_TOKENS.get(builtinClass) ?? (/^(Attribute|DictionaryAttr)$/.test(builtinClass) ? undefined : "no brace");
  return { kind: "full", start, takesType: qualified || builtinClass === "Attribute" };
}
