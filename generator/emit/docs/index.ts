// The Markdown reference: a page for each dialect, and one for the passes.
import type { DialectModel, EnumModel, Model, ValueType } from "../../model/index.js";
import type { GeneratedFile } from "../files.js";
import type { ExportNames } from "../names.js";
import { OutputModule } from "../output-module.js";
import { compileTemplate, type TemplateReader } from "../templates.js";
import { codeBlock, codeSpan } from "./markdown.js";
import {
  definitionSection,
  enumSection,
  introduction,
  opSection,
  passSection,
  type Section,
  unqualified,
} from "./sections.js";

interface Page {
  readonly title: string;
  readonly paragraphs: readonly string[];
  readonly chapters: readonly { readonly title: string; readonly sections: readonly Section[] }[];
  /** The type aliases that the calls use. */
  readonly aliases?: string;
}

function enumsIn(type: ValueType): EnumModel[] {
  if (type.kind === "enum") return [type.definition];
  return type.kind === "list" || type.kind === "optional" ? enumsIn(type.element) : [];
}

/** Its own, and those that it uses and that belong to no dialect. */
function enumsOf({ enums, ops, definitions }: DialectModel): EnumModel[] {
  const used = [
    ...ops.flatMap(({ properties }) => properties.flatMap(({ plainType }) => enumsIn(plainType))),
    ...definitions.flatMap(({ declaration }) => declaration.parameters.flatMap(({ type }) => enumsIn(type))),
  ];
  return [...enums, ...new Set(used.filter(({ dialect }) => dialect === undefined))];
}

function dialectPage(dialect: DialectModel, names: ExportNames): Page {
  const module = new OutputModule(`dialects/${dialect.name}`, names);
  const definitions = (kind: "type" | "attribute"): Section[] =>
    dialect.definitions.flatMap((each) => (each.declaration.kind === kind ? definitionSection(each, module) : []));
  const chapters = Object.entries({
    Operations: dialect.ops.map((op) => opSection(op, module)),
    Types: definitions("type"),
    Attributes: definitions("attribute"),
    Enums: enumsOf(dialect).map((each) => enumSection(each, each.bundledAs ?? names.of(each))),
  });
  const aliases = unqualified(module.sharedStatements.join("\n").replace(/^export /gm, ""));
  return {
    title: `The ${codeSpan(dialect.name)} dialect`,
    paragraphs: introduction(dialect),
    chapters: chapters.flatMap(([title, sections]) =>
      sections.length > 0 ? { title, sections: sections.sort((a, b) => (a.title < b.title ? -1 : 1)) } : [],
    ),
    aliases: aliases && codeBlock(aliases, "ts"),
  };
}

export function emitDocs(model: Model, names: ExportNames, readTemplate: TemplateReader): GeneratedFile[] {
  const render = compileTemplate<Page>(readTemplate("docs/page.md.hbs"));
  const files = model.dialects.map((dialect) => ({
    path: dialect.name === "passes" ? "passes-dialect.md" : `${dialect.name}.md`,
    text: render(dialectPage(dialect, names)),
  }));
  if (model.passes.length === 0) return files;
  const chapters = [{ title: "By flag", sections: model.passes.map(passSection) }];
  const paragraphs = ['Options follow the flag, as in `--pass="first=1 second=a,b"`.'];
  return [...files, { path: "passes.md", text: render({ title: "Passes", paragraphs, chapters }) }];
}
