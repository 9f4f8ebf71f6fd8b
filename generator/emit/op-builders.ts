// What an op's `builders` become: the overloads of `build`, their description for the runtime, and a hook.
import { type MethodDeclarationStructure, StructureKind } from "ts-morph";
import { OPEN_CLASSES, usesBinding, variablesIn } from "../model/cpp/index.js";
import type { BuilderBody, BuilderParameter, OpBuilder, OpModel, ValueType } from "../model/index.js";
import { emitExpression, emitValueType } from "./expressions/index.js";
import { arrow, parameterList } from "./functions.js";
import { memberName, NameAllocator, uncapitalize } from "./names.js";
import { emitCreate } from "./op-create.js";
import type { OutputModule } from "./output-module.js";
import {
  arrayLiteral,
  bracketed,
  listOrNothing,
  objectLiteral,
  propertyKey,
  stringLiteral,
  trueOrNothing,
  typeLiteral,
  withDeprecation,
} from "./text.js";

interface Entry {
  readonly name: string;
  readonly optional: boolean;
  readonly type: string;
}

const keyOf = ({ name }: { readonly name: string }): string => memberName("op", name);

const argumentsType = (entries: readonly Entry[]): string =>
  entries.length === 0
    ? "{ readonly [key: string]: never }"
    : typeLiteral(entries.map((entry) => `${propertyKey(keyOf(entry))}${entry.optional ? "?" : ""}: ${entry.type}`));

/** The runtime turns a number into a bigint, but takes all else only in the form that it is read in. */
function inputType(type: ValueType, module: OutputModule): string {
  let inner = type;
  while (inner.kind === "list" || inner.kind === "optional") inner = inner.element;
  return emitValueType(type, module, inner.kind === "int" || inner.kind === "apint" ? "input" : "output");
}

const entriesOfBuild = ({ parameters }: OpBuilder, module: OutputModule): Entry[] =>
  parameters.map(({ name, optional, type }) => ({ name, optional, type: inputType(type, module) }));

/** The builder's parameters under the names of their members, and the regions. */
function entriesOfCreate({ parameters }: OpBuilder, op: OpModel, module: OutputModule): Entry[] {
  const passed = parameters.flatMap(({ passedTo: member, optional, type }) => {
    if (!member) return [];
    const plain = member.kind === "property" ? member.plainType : type;
    return { name: member.name, optional, type: emitValueType(plain, module, "input") };
  });
  const regions = op.regions.map(({ name }) => ({ name, optional: true, type: "ods.RegionInput" }));
  return [...passed, ...regions.filter((_, index) => op.regions[index].arity === "single")];
}

/** A static method with one signature for each builder. */
function overloaded(
  name: "build" | "create",
  signatures: readonly { readonly entries: readonly Entry[]; readonly deprecation: string | undefined }[],
  className: string,
): MethodDeclarationStructure[] {
  if (signatures.length === 0) return [];
  const builder = { name: "builder", type: "ods.Builder" };
  const method = {
    kind: StructureKind.Method as const,
    name,
    isStatic: true,
    returnType: className,
    statements: `return gen.${name === "build" ? "callBuilder" : "createThroughBuilder"}(builder, ${className}, args);`,
  };
  const overloads = signatures.map(({ entries, deprecation }) => ({
    isStatic: true,
    docs: withDeprecation([], deprecation),
    args: { name: "args", type: argumentsType(entries) },
    isOptional: entries.every(({ optional }) => optional),
  }));
  if (overloads.length === 1) {
    const [{ docs, args, isOptional }] = overloads;
    return [{ ...method, docs, parameters: [builder, { ...args, initializer: isOptional ? "{}" : undefined }] }];
  }
  return [
    {
      ...method,
      overloads: overloads.map(({ args, isOptional, ...rest }) => ({
        ...rest,
        parameters: [builder, { ...args, hasQuestionToken: isOptional }],
        returnType: className,
      })),
      parameters: [builder, { name: "args", type: "object", initializer: "{}" }],
    },
  ];
}

/** The static methods that make the op. */
export function emitFactories(op: OpModel, module: OutputModule): MethodDeclarationStructure[] {
  const className = module.valueName(op.declaration);
  const create = emitCreate(op, module);
  const builds = op.builders.map((each) => ({ ...each, entries: entriesOfBuild(each, module) }));
  if (op.hasDefaultBuilders) return [create, ...overloaded("build", builds, className)];
  const creates = op.builders
    .filter(({ servesCreate }) => servesCreate)
    .map((each) => ({ ...each, entries: entriesOfCreate(each, op, module) }));
  return [
    ...overloaded("create", creates, className),
    ...overloaded("build", builds, className),
    {
      ...create,
      name: "assemble",
      docs: ["For the op's own `build` hook: makes it with no builder, which its .td forbids to others."],
    },
  ];
}

/** An interface's method may have the name already. */
const hookNameOf = ({ implementations }: OpModel): string =>
  implementations.some(({ method }) => method.name === "build") ? "build$" : "build";

/** The one optional hook for all the builders that are not translated. It is given their defaults too. */
export function builderHooks(op: OpModel, module: OutputModule): string[] {
  const forms = op.builders
    .filter(({ body }) => !body)
    .map(({ parameters }) =>
      argumentsType(
        parameters.map(({ name, type }) => ({ name, optional: false, type: emitValueType(type, module, "output") })),
      ),
    );
  if (forms.length === 0) return [];
  const args = [...new Set(forms)].join(" | ");
  return [`${hookNameOf(op)}?(builder: ods.Builder, args: ${args}): ${module.typeName(op.declaration)}`];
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

function emitParameter(parameter: BuilderParameter, builder: OpBuilder, module: OutputModule): string {
  const { type, optional, default: fallback, passedTo } = parameter;
  return objectLiteral({
    key: stringLiteral(keyOf(parameter)),
    kind: argumentKind(type, module),
    optional: trueOrNothing(optional),
    default: fallback && arrow([{ name: "context" }], emitExpression(fallback, module, { context: "context" })),
    member: builder.servesCreate && passedTo ? stringLiteral(keyOf(passedTo)) : undefined,
  });
}

function emitBody({ members, attributes }: BuilderBody, { parameters }: OpBuilder, module: OutputModule): string {
  const values = [...members.values(), ...attributes];
  const used = new Set(values.flatMap(variablesIn));
  const names = new NameAllocator(["context"]);
  const variables = new Map(
    parameters.map(({ name }) => [name, names.allocate(used.has(name) ? uncapitalize(name) : `_${name}`)]),
  );
  const code = (value: (typeof values)[number]): string =>
    emitExpression(value, module, { context: "context", variables });
  const entries = Array.from(members, ([member, value]) => {
    const [key, text] = [propertyKey(keyOf(member)), code(value)];
    return key === text ? key : `${key}: ${text}`;
  });
  if (attributes.length > 0) entries.push(`$attributes: ${arrayLiteral(attributes.map(code))}`);
  const typed = parameters.map(({ name, type }) => ({
    name: variables.get(name) ?? name,
    type: emitValueType(type, module, "output"),
  }));
  const all = values.some((value) => usesBinding(value, "context"))
    ? [...typed, { name: "context", type: "ods.Context" }]
    : typed.slice(0, parameters.findLastIndex(({ name }) => used.has(name)) + 1);
  return `(${parameterList(all)}) => (${bracketed("{", entries, "}")})`;
}

/** The `builders` of the op's description. */
export function emitBuilderSpecs(op: OpModel, module: OutputModule): string | undefined {
  return listOrNothing(
    op.builders.map((builder) =>
      objectLiteral({
        parameters: arrayLiteral(builder.parameters.map((parameter) => emitParameter(parameter, builder, module))),
        body: builder.body ? emitBody(builder.body, builder, module) : stringLiteral(hookNameOf(op)),
        servesCreate: trueOrNothing(builder.servesCreate),
      }),
    ),
  );
}
