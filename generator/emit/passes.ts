// passes.ts: for each pass, the type of its options and a definition that waits for its body.
import type { StatementStructures } from "ts-morph";
import type { PassModel, PassOption } from "../model/index.js";
import { emitDependentDialects } from "./dependent-dialects.js";
import { capitalize, type ExportNames, NameAllocator, pascalCase } from "./names.js";
import { OutputModule } from "./output-module.js";
import { exportedConstant, exportedInterface, PURE } from "./statements.js";
import { docs, listOrNothing, objectLiteral, propertyKey, stringLiteral, trueOrNothing } from "./text.js";

const PLAIN_TYPES = { bool: "boolean", integer: "number", float: "number", string: "string" } as const;

/** A bundled pass has a module to itself, so that it imports only the dialects that it depends on. */
export const passFilePath = ({ name }: PassModel): string => `passes/${name}`;

/** What a module that holds these passes exports for each. */
export function passNames(passes: readonly PassModel[]): { readonly definition: string; readonly options: string }[] {
  const allocator = new NameAllocator();
  return passes
    .map(({ record, name }) => allocator.allocate(record.anonymous ? pascalCase(name) : capitalize(record.name)))
    .map((definition) => ({ definition, options: allocator.allocate(`${definition}Options`) }));
}

export function passesModule(path: string, passes: readonly PassModel[], exportNames: ExportNames): OutputModule {
  const module = new OutputModule(path, exportNames);
  const names = passNames(passes);
  passes.forEach((pass, index) => {
    const { definition: name, options: optionsName } = names[index];
    const kind = pass.anchorKind && module.valueName(pass.anchorKind);
    const constructorArguments = [emitSpec(pass, name, module), ...(kind ? [`() => ${kind}`] : [])];
    module.statements.push(
      emitOptionsType(pass, optionsName),
      exportedConstant(
        name,
        `ods.PassDefinition<${kind ? `${optionsName}, ${kind}` : optionsName}>`,
        `${PURE} new ods.PassDefinition(${constructorArguments.join(", ")})`,
        pass.summary,
        pass.description,
      ),
    );
  });
  return module;
}

function emitOptionsType({ name: passName, options }: PassModel, name: string): StatementStructures {
  const properties = options.map((option) => ({
    name: propertyKey(option.key),
    isReadonly: true,
    type: typeOf(option),
    docs: docs(option.description, option.default === undefined ? "" : `By default, \`${literal(option.default)}\`.`),
  }));
  return exportedInterface(name, properties, "{ readonly [key: string]: never }", `The options of \`${passName}\`.`);
}

function typeOf(option: PassOption): string {
  const { kind, cases } = option;
  const item = kind === "enum" ? cases.map(({ name }) => stringLiteral(name)).join(" | ") : PLAIN_TYPES[kind];
  if (option.isList) return kind === "enum" ? `readonly (${item})[]` : `readonly ${item}[]`;
  return option.default === undefined ? `${item} | undefined` : item;
}

const literal = (value: boolean | number | string): string =>
  typeof value === "string" ? stringLiteral(value) : String(value);

function emitSpec(pass: PassModel, title: string, module: OutputModule): string {
  return objectLiteral({
    name: stringLiteral(pass.name),
    title: stringLiteral(title),
    summary: stringLiteral(pass.summary),
    anchor: pass.anchor && stringLiteral(pass.anchor),
    anchorInterface: pass.anchorInterface && stringLiteral(pass.anchorInterface),
    dependentDialects: emitDependentDialects(pass.dependentDialects, module),
    options: listOrNothing(pass.options.map(emitOptionSpec)),
  });
}

function emitOptionSpec(option: PassOption): string {
  const fallback = option.default === undefined ? undefined : literal(option.default);
  return objectLiteral({
    key: stringLiteral(option.key),
    flag: stringLiteral(option.flag),
    kind: stringLiteral(option.kind),
    isList: trueOrNothing(option.isList),
    default: option.isList ? "[]" : fallback,
    description: stringLiteral(option.description),
    cases: listOrNothing(
      option.cases.map(({ name, description }) =>
        objectLiteral({ name: stringLiteral(name), description: stringLiteral(description) }),
      ),
    ),
  });
}
