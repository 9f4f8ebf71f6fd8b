// A dialect's hooks interface: all that its .td leaves to hand-written code.
import type { StatementStructures } from "ts-morph";
import {
  type DefinitionModel,
  type DialectHook,
  type DialectModel,
  hasVerifier,
  type Implementation,
  type InterfaceDeclaration,
  type OpHook,
  type OpModel,
} from "../model/index.js";
import { emitValueType } from "./expressions/index.js";
import { methodParts, parameterList } from "./functions.js";
import { hooksTypeName, memberName } from "./names.js";
import { builderHooks } from "./op-builders.js";
import type { GroupHook, OutputModule } from "./output-module.js";
import { exportedInterface } from "./statements.js";
import { intersection, propertyKey, stringLiteral, typeLiteral } from "./text.js";

const DIALECT_HOOKS: Readonly<Record<DialectHook, string>> = {
  materializeConstant: "(builder: ods.Builder, value: ods.Attribute, type: ods.Type) => ods.Value | undefined",
  canonicalizationPatterns: "readonly ods.RewritePattern[]",
  verifyOperationAttribute: "(op: ods.Operation, name: string, attribute: ods.Attribute) => void",
  verifyRegionArgAttribute:
    "(op: ods.Operation, region: number, argument: number, name: string, attribute: ods.Attribute) => void",
  verifyRegionResultAttribute:
    "(op: ods.Operation, region: number, result: number, name: string, attribute: ods.Attribute) => void",
};

/** Must come after the dialect's classes, which tell the module what functions and directives they call. */
export function emitHooksType(dialect: DialectModel, module: OutputModule): StatementStructures {
  const ofClasses = [
    ...dialect.definitions.map((definition) => ({
      owner: definition.declaration,
      members: definitionHooks(definition, module),
      isOptional: false,
    })),
    ...dialect.ops.map((op) => {
      const required = opHooks(op, module);
      return {
        owner: op.declaration,
        members: [...required, ...builderHooks(op, module)],
        isOptional: required.length === 0,
      };
    }),
  ];
  const groups: { name: string; members: string[]; isOptional?: boolean }[] = [
    ...ofClasses.map(({ owner, ...rest }) => ({ name: module.typeName(owner), ...rest })),
    { name: "interfaces", members: interfaceHooks(dialect, module) },
    { name: "directives", members: groupHooks("directives", module) },
    { name: "functions", members: groupHooks("functions", module) },
  ].filter(({ members }) => members.length > 0);
  const properties = [
    ...dialect.hooks.map((name) => ({ name, type: DIALECT_HOOKS[name] })),
    ...groups.map(({ name, members, isOptional }) => ({
      name,
      type: typeLiteral(members),
      hasQuestionToken: isOptional,
    })),
  ];
  const doc = `What the \`${dialect.name}\` dialect needs written by hand.`;
  return exportedInterface(hooksTypeName(dialect.name), properties, "gen.NoHooks", doc);
}

function opHooks(op: OpModel, module: OutputModule): string[] {
  const view = module.typeName(op.declaration);
  const results = op.results.map(({ name }) => stringLiteral(memberName("op", name))).join(" | ");
  const hasOneResult = op.results.length === 1 && op.results[0].arity === "single";
  const signatures: Readonly<Record<OpHook, string>> = {
    verify: `(op: ${view}): void`,
    verifyRegions: `(op: ${view}): void`,
    parse: "(parser: ods.OpParser, state: ods.OperationState): void",
    print: `(op: ${view}, printer: ods.OpPrinter): void`,
    inferReturnTypes: `(op: ${results ? `Omit<${view}, ${results}>` : view}): readonly ods.Type[]`,
    isCompatibleReturnTypes: "(inferred: readonly ods.Type[], actual: readonly ods.Type[]): boolean",
    fold: `(op: ${view}, constantOf: ods.ConstantLookup): ${hasOneResult ? "ods.FoldResult" : "readonly ods.FoldResult[]"} | undefined`,
    canonicalize: `(op: ${view}, rewriter: ods.Rewriter): boolean`,
    canonicalizationPatterns: ": readonly ods.RewritePattern[]",
  };
  return [
    ...op.hooks.map((hook) => hook + signatures[hook]),
    ...(op.hooks.includes("print") ? [`needsGenericForm?(op: ${view}): boolean`] : []),
    ...op.derived
      .filter(({ body }) => !body)
      .map(
        (derived) => `${propertyKey(derived.hookName)}(op: ${view}): ${emitValueType(derived.type, module, "output")}`,
      ),
    ...methodHooks(op.implementations, "hook", () => `op: ${view}`, module),
  ];
}

function definitionHooks({ declaration, hooks, implementations }: DefinitionModel, module: OutputModule): string[] {
  const className = module.typeName(declaration);
  const receiver = `instance: ${className}`;
  const signatures = {
    verify: `(${receiver}, context: ods.Context): void`,
    // A parser may simplify what it reads to a value of another class.
    parse:
      declaration.kind === "attribute"
        ? "(parser: ods.Parser, type: ods.Type | undefined): ods.Attribute"
        : "(parser: ods.Parser): ods.Type",
    print: `(${receiver}, printer: ods.Printer): void`,
  };
  return [
    ...hooks.map((hook) => hook + signatures[hook]),
    ...methodHooks(implementations, "hook", () => receiver, module),
  ];
}

function methodHooks(
  implementations: readonly Implementation[],
  kind: "hook" | "sharedHook",
  receiverOf: (owner: InterfaceDeclaration) => string,
  module: OutputModule,
): string[] {
  return implementations
    .filter(({ source }) => source.kind === kind)
    .map(({ method, owner }) => {
      const { parameters, result } = methodParts(method, module);
      const list = [method.isStatic ? "" : receiverOf(owner), parameterList(parameters)].filter(Boolean).join(", ");
      return `${propertyKey(method.name)}(${list}): ${result}`;
    });
}

/** Default methods and checks of interfaces that exist only in C++, by the interface's C++ name. */
function interfaceHooks({ ops, definitions }: DialectModel, module: OutputModule): string[] {
  const implementations = [...ops, ...definitions].flatMap((each) => each.implementations);
  const interfaces = new Set([
    ...ops.flatMap(({ traits }) => traits.interfaces),
    ...implementations.map(({ owner }) => owner),
  ]);
  return [...interfaces].flatMap((owner) => {
    const receiver = (): string => `view: ${module.typeName(owner)}`;
    const shared = implementations.filter((each) => each.owner === owner && each.source.kind === "sharedHook");
    const members = [...new Set(methodHooks(shared, "sharedHook", receiver, module))];
    if (hasVerifier(owner)) members.push(`verify(${receiver()}): void`);
    return members.length > 0 ? `${stringLiteral(owner.cppName)}: ${typeLiteral(members)}` : [];
  });
}

function groupHooks(group: GroupHook["group"], module: OutputModule): string[] {
  const types = new Map<string, Set<string>>();
  for (const hook of module.groupHooks)
    if (hook.group === group) types.set(hook.name, (types.get(hook.name) ?? new Set<string>()).add(hook.type));
  return [...types].map(([name, uses]) => `${propertyKey(name)}: ${intersection(uses)}`);
}
