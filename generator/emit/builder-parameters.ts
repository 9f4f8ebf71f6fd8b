// The parameters of a builder: in the signature of `build`, in the description for the runtime, and in the body.
import { type MethodDeclarationStructure, StructureKind } from "ts-morph";
import { type Expression, OPEN_CLASSES, usesBinding, variablesIn } from "../model/cpp/index.js";
import type { BuilderParameter, ValueType } from "../model/index.js";
import { emitExpression, emitValueType } from "./expressions/index.js";
import { arrow, parameterList } from "./functions.js";
import { memberName, NameAllocator, uncapitalize } from "./names.js";
import type { OutputModule } from "./output-module.js";
import {
  arrayLiteral,
  objectLiteral,
  optionalMember,
  propertyKey,
  stringLiteral,
  trueOrNothing,
  typeLiteral,
  withDeprecation,
} from "./text.js";

export interface Entry {
  readonly name: string;
  readonly optional: boolean;
  readonly type: string;
}

export const keyOf = ({ name }: { readonly name: string }): string => memberName("op", name);

function memberOf(entry: Entry): string {
  const key = propertyKey(keyOf(entry));
  return entry.optional ? optionalMember(key, entry.type) : `${key}: ${entry.type}`;
}

export const argumentsType = (entries: readonly Entry[]): string =>
  entries.length === 0 ? "{ readonly [key: string]: never }" : typeLiteral(entries.map(memberOf));

/** The runtime turns a number into a bigint, but takes all else only in the form that it is read in. */
function inputType(type: ValueType, module: OutputModule): string {
  let inner = type;
  while (inner.kind === "list" || inner.kind === "optional") inner = inner.element;
  return emitValueType(type, module, inner.kind === "int" || inner.kind === "apint" ? "input" : "output");
}

export const entriesOf = (parameters: readonly BuilderParameter[], module: OutputModule): Entry[] =>
  parameters.map(({ name, optional, type }) => ({ name, optional, type: inputType(type, module) }));

export interface StaticMethod {
  readonly name: string;
  /** The parameters before `args`. */
  readonly leading: readonly { readonly name: string; readonly type: string }[];
  readonly returnType: string;
  readonly statements: string;
}

/** The method with one signature for each builder, or nothing if there is none. */
export function overloaded(
  { leading, ...rest }: StaticMethod,
  signatures: readonly { readonly entries: readonly Entry[]; readonly deprecation: string | undefined }[],
): MethodDeclarationStructure[] {
  if (signatures.length === 0) return [];
  const method = { ...rest, kind: StructureKind.Method as const, isStatic: true };
  const forms = signatures.map(({ entries, deprecation }) => ({
    docs: withDeprecation([], deprecation),
    args: { name: "args", type: argumentsType(entries) },
    isOptional: entries.every(({ optional }) => optional),
  }));
  if (forms.length === 1) {
    const [{ docs, args, isOptional }] = forms;
    return [{ ...method, docs, parameters: [...leading, { ...args, initializer: isOptional ? "{}" : undefined }] }];
  }
  const overloads = forms.map(({ docs, args, isOptional }) => ({
    isStatic: true,
    docs,
    parameters: [...leading, { ...args, hasQuestionToken: isOptional }],
    returnType: method.returnType,
  }));
  return [{ ...method, overloads, parameters: [...leading, { name: "args", type: "object", initializer: "{}" }] }];
}

const RUNTIME_CLASSES = ["AffineMap", "Block", "IntegerSet", "Location", "Operation", "Region"];

/** What the runtime tests an argument for, to tell builders apart. */
function argumentKind(type: ValueType, module: OutputModule): string {
  switch (type.kind) {
    case "optional":
      return argumentKind(type.element, module);
    case "list":
      return `[${argumentKind(type.element, module)}]`;
    case "bool":
    case "string":
    case "int":
    case "apint":
    case "size":
    case "float":
      return stringLiteral(emitValueType(type, module, "output"));
    case "enum":
      return type.definition.bits ? '["string"]' : '"string"';
    case "function":
      return '"function"';
    case "value":
      if (type.shape.kind === "any") return "ods.Value";
      return `{ valueOfType: ${argumentKind({ kind: "type", shape: type.shape }, module)} }`;
    case "type":
    case "attribute": {
      const { shape } = type;
      if (shape.kind === "definition") return module.valueName(shape.definition);
      if (shape.kind === "builtin" && !OPEN_CLASSES.has(shape.name)) return `ods.${shape.name}`;
      return type.kind === "type" ? "ods.Type" : "ods.Attribute";
    }
    case "view":
      if (type.of.kind === "op") return module.valueName(type.of);
      return type.of.of === "op" ? "ods.OpView" : '"any"';
    case "runtime":
      return RUNTIME_CLASSES.includes(type.name) ? `ods.${type.name}` : '"any"';
    default:
      return '"any"';
  }
}

/** With `namesMembers`, each says which argument of `create` it stands for. */
export function emitParameters(
  parameters: readonly BuilderParameter[],
  namesMembers: boolean,
  module: OutputModule,
): string {
  return arrayLiteral(
    parameters.map(({ name, type, optional, default: fallback, passedTo }) =>
      objectLiteral({
        key: stringLiteral(keyOf({ name })),
        kind: argumentKind(type, module),
        optional: trueOrNothing(optional),
        default: fallback && arrow([{ name: "context" }], emitExpression(fallback, module, { context: "context" })),
        member: namesMembers && passedTo ? stringLiteral(keyOf(passedTo)) : undefined,
      }),
    ),
  );
}

/** A function of the parameters and the context. `write` gives its result, and is given the code for any of `values`. */
export function emitBodyFunction(
  parameters: readonly BuilderParameter[],
  values: readonly Expression[],
  module: OutputModule,
  write: (codeOf: (value: Expression) => string) => string,
): string {
  const used = new Set(values.flatMap(variablesIn));
  const names = new NameAllocator(["context", "args"]);
  const locals = parameters.map(({ name, type }) => ({
    name: names.allocate(used.has(name) ? uncapitalize(name) : `_${name}`),
    type: emitValueType(type, module, "output"),
  }));
  const variables = new Map(parameters.map(({ name }, index) => [name, locals[index].name]));
  const needed = values.some((value) => usesBinding(value, "context"))
    ? [...locals, { name: "context", type: "ods.Context" }]
    : locals.slice(0, parameters.findLastIndex(({ name }) => used.has(name)) + 1);
  const result = write((value) => emitExpression(value, module, { context: "context", variables }));
  return `(${parameterList(needed)}) => ${result}`;
}
