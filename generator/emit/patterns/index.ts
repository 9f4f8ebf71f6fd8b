// patterns/<stem>.ts: the hooks that a file's patterns need, and a function from those to the patterns.
import { StructureKind } from "ts-morph";
import type { PatternFile } from "../../model/index.js";
import { parameterList } from "../functions.js";
import { type ExportNames, hooksTypeName, NameAllocator, pascalCase, uncapitalize } from "../names.js";
import { OutputModule } from "../output-module.js";
import { exportedInterface } from "../statements.js";
import { bracketed, docs, indent, objectLiteral, propertyKey, stringLiteral, typeLiteral } from "../text.js";
import { Callees } from "./callees.js";
import { RewriteFunction } from "./rewrite-function.js";

export function patternsModule({ stem, patterns }: PatternFile, exportNames: ExportNames): OutputModule {
  const module = new OutputModule(`patterns/${stem}`, exportNames);
  const title = pascalCase(stem) || "Patterns";
  const exported = module.reserve(uncapitalize(title));
  const hooksType = module.reserve(hooksTypeName(title));
  const callees = new Callees(module);
  const anonymousNames = new NameAllocator(patterns.flatMap(({ name }) => name ?? []));

  const entries = patterns.map((pattern) => {
    const name = pattern.name ?? anonymousNames.allocate(`${pattern.root.className}Pattern`);
    const root = module.valueName(pattern.root);
    const { statements, usesHooks } = new RewriteFunction(pattern, module, callees);
    const parameters = parameterList([
      { name: "op", type: root },
      { name: "rewriter", type: "ods.Rewriter" },
      ...(usesHooks ? [{ name: "hooks", type: hooksType }] : []),
    ]);
    const rewrite = module.share(`rewrite${pascalCase(name) || "It"}`, (shared) =>
      [`function ${shared}(${parameters}): boolean {`, ...indent(statements), "}"].join("\n"),
    );
    const args = [
      root,
      usesHooks ? `(op, rewriter) => ${rewrite}(op, rewriter, hooks)` : rewrite,
      objectLiteral({ name: stringLiteral(name), benefit: String(pattern.benefit) }),
    ];
    return { key: propertyKey(name), value: bracketed("ods.pattern(", args, ")") };
  });

  const properties = callees.hookMembers;
  const members = entries.map(({ key }) => `readonly ${key}: ods.RewritePattern`);
  const values = entries.map(({ key, value }) => `${key}: ${value}`);
  module.statements.push(
    exportedInterface(hooksType, properties, "gen.NoHooks", "What these patterns need written by hand."),
    {
      kind: StructureKind.Function,
      name: exported,
      isExported: true,
      docs: docs("The patterns, by the names of their records."),
      parameters: [
        properties.length > 0
          ? {
              name: "hooks",
              type: hooksType,
              initializer: properties.every((it) => it.hasQuestionToken) ? "{}" : undefined,
            }
          : { name: "_hooks", type: hooksType, initializer: "{}" },
      ],
      returnType: typeLiteral(members),
      statements: `return ${bracketed("{", values, "}")};`,
    },
  );
  return module;
}
