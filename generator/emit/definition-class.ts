import { type ClassDeclarationStructure, type MethodDeclarationStructure, Scope, StructureKind } from "ts-morph";
import { variablesIn } from "../model/cpp/index.js";
import { strippedInDefinition } from "../model/format/index.js";
import type { Definition, DefinitionModel, Parameter, ValueType } from "../model/index.js";
import { emitConstraint } from "./constraints.js";
import { emitBuild } from "./definition-builders.js";
import { emitExpression, emitValueType } from "./expressions/index.js";
import { emitDefinitionFormat } from "./format/index.js";
import { arrow } from "./functions.js";
import { emitMethodTable } from "./methods.js";
import { memberName } from "./names.js";
import type { OutputModule } from "./output-module.js";
import {
  access,
  arrayLiteral,
  bracketed,
  docs,
  listOrNothing,
  objectLiteral,
  optionalMember,
  propertyKey,
  stringLiteral,
  stringsOrNothing,
  typeLiteral,
  withDeprecation,
} from "./text.js";

const irNameOf = ({ dialect, mnemonic, className }: Definition): string => `${dialect}.${mnemonic ?? className}`;

/** As in `!pdl.value`. */
export const titleOf = (definition: Definition): string =>
  `${definition.kind === "type" ? "!" : "#"}${irNameOf(definition)}`;

export function emitDefinitionClass(model: DefinitionModel, module: OutputModule): ClassDeclarationStructure {
  const { kind, dialect, mnemonic, className, parameters, summary, description } = model.declaration;
  const name = module.valueName(model.declaration);
  const title = `\`${titleOf(model.declaration)}\``;
  const constant = (
    member: string,
    text: string,
    isStatic: boolean,
  ): { name: string; isStatic: boolean; isReadonly: true; initializer: string } => ({
    name: member,
    isStatic,
    isReadonly: true,
    initializer: stringLiteral(text),
  });
  const fields = parameters.map((parameter, index) => ({
    key: memberName(kind, parameter.name),
    local: `value${index}`,
    type: emitValueType(parameter.type, module, "output"),
    summary: parameter.summary,
  }));
  return {
    kind: StructureKind.Class,
    name,
    isExported: true,
    extends: kind === "type" ? "ods.DialectType" : "ods.DialectAttribute",
    docs: withDeprecation(docs(summary ? `${title}: ${summary}` : title, description), model.declaration.deprecation),
    properties: [
      constant("dialect", dialect, true),
      constant("mnemonic", mnemonic ?? className, true),
      constant(kind === "type" ? "typeName" : "attrName", irNameOf(model.declaration), false),
      ...fields.map(({ key, type, summary }) => ({
        name: propertyKey(key),
        isReadonly: true,
        type,
        docs: docs(summary),
      })),
    ],
    ctors: [
      {
        scope: Scope.Private,
        parameters: fields.map(({ local, type }) => ({ name: local, type })),
        statements: ["super();", ...fields.map(({ key, local }) => `${access("this", key)} = ${local};`)],
      },
    ],
    methods: [
      emitGet(model, module),
      ...emitBuild(model, module),
      {
        name: "define",
        isStatic: true,
        returnType: `gen.DefinitionSpec<${name}>`,
        statements: `return ${emitSpec(model, module)};`,
      },
    ],
  };
}

export function emitGet({ declaration, defaults }: DefinitionModel, module: OutputModule): MethodDeclarationStructure {
  const { kind, parameters } = declaration;
  const name = module.valueName(declaration);
  const isOptional = (parameter: Parameter): boolean => defaults.has(parameter) || parameter.type.kind === "optional";
  const entries = parameters.map((parameter) => {
    const key = propertyKey(memberName(kind, parameter.name));
    const type = emitValueType(parameter.type, module, "input");
    return isOptional(parameter) ? optionalMember(key, type) : `${key}: ${type}`;
  });
  const variables = new Map(parameters.map((parameter, index) => [parameter.name, `value${index}`]));
  const values = parameters.map((parameter) => {
    const given = access("parameters", memberName(kind, parameter.name));
    const fallback = defaults.get(parameter);
    return canonical(
      fallback ? `${given} ?? (${emitExpression(fallback, module, { variables })})` : given,
      parameter.type,
      module,
    );
  });
  // A default may be computed from the parameters before it.
  const needsLocals = [...defaults.values()].some((value) => value && variablesIn(value).length > 0);
  const locals = needsLocals ? values.map((value, index) => `const value${index} = ${value};`) : [];
  const input = {
    name: "parameters",
    type: typeLiteral(entries),
    initializer: parameters.every(isOptional) ? "{}" : undefined,
  };
  return {
    kind: StructureKind.Method,
    name: "get",
    isStatic: true,
    parameters: parameters.length > 0 ? [input] : [],
    returnType: name,
    statements: [
      ...locals,
      `return gen.intern(${bracketed(`new ${name}(`, needsLocals ? [...variables.values()] : values, ")")});`,
    ],
  };
}

function holdsTypedData(type: ValueType): boolean {
  if (type.kind === "list" || type.kind === "optional") return holdsTypedData(type.element);
  if (type.kind === "tuple") return type.elements.some(holdsTypedData);
  if (type.kind === "union") return type.members.some(holdsTypedData);
  return type.kind === "opaque" && type.typescript !== undefined;
}

/** Brings a parameter to the one form in which it is stored and compared. */
function canonical(value: string, type: ValueType, module: OutputModule): string {
  const each = (element: ValueType): string => canonical("each", element, module);
  switch (type.kind) {
    case "int":
      return `gen.${type.width > 32 ? "checkedBigint" : "checkedNumber"}(${value}, ${type.width}, ${type.signed})`;
    case "apint":
      return `BigInt(${value})`;
    case "float":
      return type.width === 32 ? `Math.fround(${value})` : value;
    case "enum":
      return `gen.canonicalCase(${module.valueName(type.definition)}, ${value})`;
    case "list":
      return `gen.frozenList(${value}${each(type.element) === "each" ? "" : `, (each) => ${each(type.element)}`})`;
    case "optional":
      return each(type.element) === "each" ? value : `gen.ifGiven(${value}, (each) => ${each(type.element)})`;
    case "opaque":
    case "tuple":
    case "union":
      return holdsTypedData(type) ? `gen.plainData(${value})` : value;
    default:
      return value;
  }
}

function emitSpec(model: DefinitionModel, module: OutputModule): string {
  const { kind, interfaces, parameters } = model.declaration;
  const instance = { name: "instance", type: module.typeName(model.declaration) };
  const checks = model.checks.flatMap(({ constraint, parameter }) => {
    if (!parameter) {
      const test = emitExpression(constraint.test, module, { instance: "instance", context: "context" });
      return objectLiteral({
        summary: stringLiteral(constraint.summary),
        test: arrow([instance, { name: "context" }], test),
      });
    }
    const type = parameter.type.kind === "optional" ? parameter.type.element : parameter.type;
    const shared = emitConstraint(constraint, emitValueType(type, module, "output"), module);
    return shared ? `gen.parameterCheck(${stringLiteral(memberName(kind, parameter.name))}, ${shared})` : [];
  });
  const inner = model.format ? strippedInDefinition(model.format) : [];
  const hasSelfType = parameters.some(({ isSelfType }) => isSelfType);
  // MLIR prints `: type` after any attribute with a self type.
  const implemented = new Set([
    ...interfaces.map(({ cppName }) => cppName),
    ...model.traits,
    ...(hasSelfType ? ["mlir::TypedAttr"] : []),
  ]);
  return objectLiteral({
    checks: listOrNothing(checks),
    interfaces: stringsOrNothing([...implemented]),
    methods: emitMethodTable(model.implementations, instance, { instance: "instance" }, module),
    hooks: stringsOrNothing(model.hooks),
    format: model.format && emitDefinitionFormat(model, module),
    formatOpens: listOrNothing(inner.map((each) => module.valueName(each))),
    parameters:
      model.declaration.mnemonic !== undefined && (!model.format || model.format.hooks.length + inner.length > 0)
        ? arrayLiteral(parameters.map(({ name }) => stringLiteral(memberName(kind, name))))
        : undefined,
    sharedMnemonic: model.sharedMnemonic && stringLiteral(model.sharedMnemonic),
    alias: model.alias && stringLiteral(model.alias),
  });
}
