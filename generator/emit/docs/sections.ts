// What a page says of one op, type, attribute, enum or pass. Every string here is finished Markdown.
import type { MethodDeclarationStructure } from "ts-morph";
import { optionalString, recordField, recordsField, stringField } from "../../model/core/fields.js";
import type {
  DefinitionModel,
  Documented,
  EnumModel,
  OpMember,
  OpModel,
  PassModel,
  PassOption,
  TdRecord,
} from "../../model/index.js";
import { emitBuild } from "../definition-builders.js";
import { emitGet, titleOf } from "../definition-class.js";
import { emitValueType } from "../expressions/index.js";
import { emitLiteral } from "../expressions/literals.js";
import { emitFactories } from "../op-builders.js";
import type { OutputModule } from "../output-module.js";
import { codeBlock, codeSpan, inlineText, prose, tableCell } from "./markdown.js";

interface Table {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

export interface Section {
  readonly title: string;
  readonly paragraphs: readonly string[];
  readonly tables: readonly Table[];
  readonly facts: readonly { readonly label: string; readonly text: string }[];
  readonly call?: string;
}

/** Leaves out the columns that are empty, and the table if it has no rows. */
function table(columns: readonly string[], rows: readonly (readonly string[])[]): Table[] {
  const isUsed = columns.map((_, index) => rows.some((row) => row[index] !== ""));
  const used = (cells: readonly string[]): string[] => cells.filter((_, index) => isUsed[index]).map(tableCell);
  return rows.length > 0 ? [{ columns: used(columns), rows: rows.map(used) }] : [];
}

const facts = (lists: Readonly<Record<string, readonly string[]>>): Section["facts"] =>
  Object.entries(lists).flatMap(([label, items]) =>
    items.length > 0 ? { label, text: [...new Set(items)].join(", ") } : [],
  );

export const introduction = ({ summary, description }: Documented): string[] =>
  [inlineText(summary), prose(description)].filter(Boolean);

/** As a user would write it, with the runtime's names imported. */
export const unqualified = (code: string): string => code.replace(/(?<![\w$."])(ods|gen)\.(?=[A-Z])/g, "");

function callsOf(className: string, methods: readonly MethodDeclarationStructure[]): string {
  const lines = methods.flatMap((method) =>
    (method.overloads ?? [method]).map((signature) => {
      const generics = (signature.typeParameters ?? []).map((each) =>
        typeof each === "string" ? each : `${each.name} extends ${each.constraint}`,
      );
      const parameters = (signature.parameters ?? []).map(
        ({ name, type, initializer, hasQuestionToken }) =>
          `${name}${initializer || hasQuestionToken ? "?" : ""}: ${type}`,
      );
      const callee = `${className}.${method.name}${generics.length > 0 ? `<${generics.join(", ")}>` : ""}`;
      return `${callee}(${parameters.join(", ")}): ${method.returnType}`;
    }),
  );
  return codeBlock(unqualified(lines.join("\n")), "ts");
}

function syntaxOf(name: string, record: TdRecord, hooks: readonly string[], otherwise: string): string {
  if (hooks.includes("parse")) return "Syntax: custom, given by the `parse` and `print` hooks.";
  const format = optionalString(record, "assemblyFormat");
  if (format === undefined) return `Syntax: ${otherwise}.`;
  return `Syntax:\n\n${codeBlock(`${name} ${format.replace(/\s+/g, " ").trim()}`.trimEnd())}`;
}

/** The traits as the declaration names them, less the unnamed ones that are listed as something else. */
function traitNames(record: TdRecord): string[] {
  return recordsField(record, "traits").flatMap((trait) => {
    if (trait.isA("InterfaceTrait")) return [];
    if (!trait.anonymous) return trait.name;
    if (trait.isA("TraitList")) return traitNames(trait);
    return trait.isA("PredTrait") ? [] : stringField(trait, "trait").replace(/::Impl$/, "") || [];
  });
}

function defaultOf(member: OpMember): string {
  if (member.kind !== "property" || !member.default) return "";
  const { default: value, record } = member;
  return codeSpan(value.kind === "literal" ? emitLiteral(value) : stringField(record, "defaultValue"));
}

function countOf(member: OpMember): string {
  if (member.kind === "property") return member.optional ? "optional" : "";
  if (member.kind === "operand" && member.innerSizes) return "variadic of variadics";
  return member.arity === "single" ? "" : member.arity;
}

const memberTable = (noun: string, members: readonly OpMember[]): Table[] =>
  table(
    [noun, "Must be", "Count", "Default", "Meaning"],
    members.map((member) => [
      codeSpan(member.name),
      inlineText(member.constraint.summary),
      countOf(member),
      defaultOf(member),
      inlineText(member.summary),
    ]),
  );

export function opSection(op: OpModel, module: OutputModule): Section {
  const { declaration, traits, hooks, effects } = op;
  const { name, record } = declaration;
  const group = recordField(record, "opDocGroup");
  return {
    title: codeSpan(name),
    paragraphs: [...introduction(declaration), syntaxOf(name, record, hooks, "the generic form")],
    tables: [
      ...memberTable("Operand", op.operands),
      ...memberTable("Attribute", op.properties),
      ...memberTable("Result", op.results),
      ...memberTable("Region", op.regions),
      ...memberTable("Successor", op.successors),
    ],
    facts: facts({
      Group: group
        ? [
            ["summary", "description"]
              .map((field) => inlineText(stringField(group, field)))
              .filter(Boolean)
              .join(": "),
          ]
        : [],
      Traits: traitNames(record).map(codeSpan),
      Interfaces: traits.interfaces.map(({ className }) => codeSpan(className)),
      Rules: traits.checks.length > 0 ? [traits.checks.map(({ summary }) => inlineText(summary)).join("; ")] : [],
      Effects: (effects ?? []).map(({ kind, on }) => (on ? `${kind} ${codeSpan(on.name)}` : kind)),
      "Derived attributes": op.derived.map((derived) => codeSpan(derived.name)),
      Hooks: hooks.map(codeSpan),
    }),
    call: callsOf(module.valueName(declaration), emitFactories(op, module)),
  };
}

export function definitionSection(model: DefinitionModel, module: OutputModule): Section {
  const { declaration, defaults, hooks } = model;
  const { mnemonic, parameters, interfaces, record } = declaration;
  const name = titleOf(declaration);
  const bare = mnemonic === undefined ? "none" : codeSpan(name);
  return {
    title: codeSpan(name),
    paragraphs: [...introduction(declaration), syntaxOf(name, record, hooks, bare)],
    tables: table(
      ["Parameter", "Type", "Count", "Meaning"],
      parameters.map((parameter) => [
        codeSpan(parameter.name),
        codeSpan(unqualified(emitValueType(parameter.type, module, "output"))),
        defaults.has(parameter) ? "optional" : "",
        inlineText(parameter.summary),
      ]),
    ),
    facts: facts({
      Traits: traitNames(record).map(codeSpan),
      Interfaces: interfaces.map((each) => codeSpan(each.className)),
      Hooks: hooks.map(codeSpan),
    }),
    call: callsOf(module.valueName(declaration), [emitGet(model, module), ...emitBuild(model, module)]),
  };
}

export function enumSection(model: EnumModel, exportName: string): Section {
  const { cases, bits } = model;
  const combining = bits ? [`The cases are flags, and combine with ${codeSpan(bits.separator)}.`] : [];
  return {
    title: codeSpan(exportName),
    paragraphs: [...introduction(model), ...combining],
    tables: table(
      ["Case", "Value"],
      cases.map(({ spelling, value }) => [codeSpan(spelling), String(value)]),
    ),
    facts: [],
  };
}

function valuesOf({ kind, cases, isList }: PassOption): string {
  const described = cases.map(
    ({ name, description }) => codeSpan(name) + (description && ` (${inlineText(description)})`),
  );
  return `${isList ? "list of " : ""}${kind === "enum" ? described.join(", ") : kind}`;
}

export function passSection(pass: PassModel): Section {
  const anchor = pass.anchor ?? pass.anchorInterface;
  return {
    title: codeSpan(`--${pass.name}`),
    paragraphs: introduction(pass),
    tables: table(
      ["Option", "In TypeScript", "Takes", "Default", "Meaning"],
      pass.options.map((option) => [
        codeSpan(option.flag),
        codeSpan(option.key),
        valuesOf(option),
        option.default === undefined ? "" : codeSpan(JSON.stringify(option.default)),
        inlineText(option.description),
      ]),
    ),
    facts: facts({ "Runs on": [anchor === undefined ? "any op" : codeSpan(anchor)] }),
  };
}
