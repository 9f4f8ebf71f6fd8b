import { DiagnosticError, type TdRecord, type TdString } from "../../tablegen/index.js";
import { readDefinitionBuilders } from "../builders/definition-builders.js";
import type { Catalog } from "../core/catalog.js";
import {
  type Expression,
  isAlwaysTrue,
  parseCppType,
  translateConstraint,
  tryTranslateExpression,
  usesBinding,
  wrapperSyntax,
} from "../cpp/index.js";
import { factIn } from "../core/cpp-facts.js";
import type { CppScope, Definition, Parameter } from "../core/declarations.js";
import { constantBuiltFrom } from "../core/defaults.js";
import type { DefinitionModel } from "./definition-model.js";
import {
  bitField,
  codeField,
  dagField,
  formatField,
  locationOf,
  madeUpCode,
  proseField,
  qualify,
  stringField,
  stringsField,
  traitsOf,
} from "../core/fields.js";
import { readDefinitionFormat } from "../format/index.js";
import { implementationsOf } from "./implementations.js";
import type { Problems } from "../core/problems.js";
import { checkMethodNames, checkPredicateNames } from "../ops/trait-names.js";
import { optionalOf, type ValueType } from "../core/value-type.js";

/** A default that is C++'s empty value: `T()`, `{}`, `nullptr` or `std::nullopt`. */
function hasEmptyDefault(parameter: TdRecord | undefined): boolean {
  if (!parameter) return false;
  // For an attribute, `{}` is one with no elements.
  if (parameter.isA("Attr")) return bitField(parameter, "isOptional") && !codeField(parameter, "defaultValue");
  const text = stringField(parameter, "defaultValue");
  const constructions = ["cppType", "cppStorageType"].map((field) => `${stringField(parameter, field)}()`);
  return constructions.includes(text) || /^(\{\}|nullptr|(::)?std::nullopt)$/.test(text);
}

/** Whether C++'s empty value of this type is a null, for which it has no value of its own. */
function emptyIsNull(type: ValueType): boolean {
  if (type.kind === "enum") return !type.definition.bits && type.definition.cases.every(({ value }) => value !== 0n);
  return ["type", "attribute", "opaque", "runtime"].includes(type.kind);
}

export function readParameters(definition: TdRecord, scope: CppScope): Parameter[] {
  const names = new Set<string>();
  const cppName = qualify(scope.namespace, stringField(definition, "cppClassName"));
  const optional = factIn(scope.facts.classes, cppName)?.optionalParameters ?? [];
  const parameters = dagField(definition, "parameters", "ins").map(({ value, name, location }) => {
    if (name === undefined) throw new DiagnosticError(location, 'a parameter needs a name, as in "int":$width');
    if (names.has(name)) throw new DiagnosticError(location, `two parameters are named '${name}'`);
    names.add(name);
    const record = value.kind === "def" ? value.record : undefined;
    const cpp = record
      ? stringField(record, "cppType") || stringField(record, "storageType")
      : value.kind === "string"
        ? value.text
        : "";
    if (cpp === "")
      throw new DiagnosticError(
        location,
        "a parameter must be a C++ type in a string, a parameter class, a type or an attribute",
      );
    const type = parseCppType(cpp, scope);
    return {
      name,
      location,
      record,
      summary: record ? proseField(record, "summary") : "",
      type: optional.includes(name) || (hasEmptyDefault(record) && emptyIsNull(type)) ? optionalOf(type) : type,
      isSelfType: record?.isA("AttributeSelfTypeParameter") ?? false,
    };
  });
  const stray = optional.find((name) => !names.has(name));
  if (stray !== undefined) {
    const message = `'${cppName}' has no parameter '${stray}', which the config lists under "optionalParameters"`;
    throw new DiagnosticError(definition.location, message);
  }
  return parameters;
}

function readDefaults(definition: Definition, scope: CppScope, problems: Problems): DefinitionModel["defaults"] {
  const defaults = new Map<Parameter, Expression | undefined>();
  for (const [index, parameter] of definition.parameters.entries()) {
    const { record, type, name, location } = parameter;
    const isEmpty = hasEmptyDefault(record);
    if (isEmpty && type.kind === "optional") {
      defaults.set(parameter, undefined);
      continue;
    }
    const code = record && codeField(record, "defaultValue");
    if (!code) continue;
    // A type or attribute is made without a context, so no hook can give its default.
    const variables = definition.parameters.slice(0, index).map(({ name, type }) => ({ name, type }));
    const subject = { scope, hookName: name, definition, variables };
    const translate = (text: TdString): Expression | undefined => tryTranslateExpression(text, subject, type);
    const value = translate(isEmpty ? madeUpCode("{}", location) : constantBuiltFrom(code, record)) ?? translate(code);
    if (value && !usesBinding(value, "instance")) defaults.set(parameter, value);
    else
      problems.warning(code.locationAt(0), `the default of '${name}' cannot be translated, so it must always be given`);
  }
  return defaults;
}

function readChecks(declaration: Definition, traits: readonly TdRecord[], scope: CppScope): DefinitionModel["checks"] {
  const { className, parameters } = declaration;
  const ofParameters = parameters.flatMap((parameter) => {
    const { record, type, name } = parameter;
    // A definition as a parameter says no more than the parameter's static type does.
    if (!record?.isA("Constraint") || record.isA("AttrOrTypeDef")) return [];
    const self = type.kind === "optional" ? type.element : type;
    return { parameter, constraint: translateConstraint(record, { scope, hookName: `${className}_${name}`, self }) };
  });
  const ofTraits = traits
    .filter((trait) => trait.isA("PredTrait"))
    .map((trait) => ({
      parameter: undefined,
      constraint: translateConstraint(trait, { scope, hookName: className, definition: declaration }),
    }));
  return [...ofParameters, ...ofTraits].filter(({ constraint }) => !isAlwaysTrue(constraint.test));
}

export function readDefinition(declaration: Definition, catalog: Catalog, problems: Problems): DefinitionModel {
  const { record, mnemonic, parameters, interfaces } = declaration;
  const scope = catalog.scopeOf(declaration);
  const traits = traitsOf(record);
  const code = formatField(record);
  const isHandWritten = bitField(record, "hasCustomAssemblyFormat");
  if (code && isHandWritten) {
    throw new DiagnosticError(
      locationOf(record, "assemblyFormat"),
      "'assemblyFormat' and 'hasCustomAssemblyFormat' exclude each other",
    );
  }
  if (mnemonic !== undefined && parameters.length > 0 && !code && !isHandWritten) {
    throw new DiagnosticError(
      record.location,
      `'${record.name}' has parameters, so it needs 'assemblyFormat' or 'hasCustomAssemblyFormat'`,
    );
  }
  if (mnemonic === undefined && code) {
    throw new DiagnosticError(locationOf(record, "assemblyFormat"), "'assemblyFormat' needs a 'mnemonic'");
  }
  checkPredicateNames(
    record,
    traits,
    parameters.map(({ name }) => name),
  );
  checkMethodNames(record, traits, problems);
  const defaults = readDefaults(declaration, scope, problems);
  const wrapper = isHandWritten ? wrapperSyntax(declaration, scope) : undefined;
  const formatCode = wrapper ? madeUpCode(`\`<\` $${wrapper.parameter} \`>\``, record.location) : code;
  const isGenerated = mnemonic !== undefined && (!isHandWritten || wrapper !== undefined);
  const implementer = {
    interfaces,
    subject: { scope, definition: declaration },
    memberNames: parameters.map(({ name }) => name),
    overridden: traits.flatMap((trait) => stringsField(trait, "alwaysOverriddenMethods")),
    supplied: [],
  };
  return {
    declaration,
    defaults,
    checks: readChecks(declaration, traits, scope),
    traits: traits
      .filter((trait) => trait.isA("NativeTrait") && !trait.isA("InterfaceTrait"))
      .map((trait) => qualify(stringField(trait, "cppNamespace"), stringField(trait, "trait"))),
    format: isGenerated ? readDefinitionFormat(formatCode, declaration, defaults, scope, problems) : undefined,
    builders: readDefinitionBuilders(declaration, scope),
    sharedMnemonic: stringField(record, "sharedMnemonic") || undefined,
    alias: bitField(record, "genMnemonicAlias") ? mnemonic : undefined,
    implementations: implementationsOf(implementer, catalog),
    hooks: [
      ...(bitField(record, "genVerifyDecl") ? (["verify"] as const) : []),
      ...(isGenerated ? [] : (["parse", "print"] as const)),
    ],
  };
}
