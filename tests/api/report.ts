// Writes down all that the package exports, from the declarations in dist/. `npm run api` updates the committed report.
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { entryPoints, root } from "./entry-points.js";

export const REPORT = join(root, "tests/api/public-api.txt");

const digest = (text) => createHash("sha256").update(text).digest("hex").slice(0, 8);

/** Dialects and interfaces are long, and can be read in generated/, so a digest stands for each declaration. */
const isAbridged = (file) => /\/dist\/generated\/(?!passes\.)/.test(file.fileName);

export function apiReport() {
  const entries = entryPoints();
  const program = ts.createProgram(
    entries.map(({ path }) => path),
    { module: ts.ModuleKind.NodeNext, types: [] },
  );
  const checker = program.getTypeChecker();
  const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
  const resolved = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const statementOf = (node) => (ts.isVariableDeclaration(node) ? node.parent.parent : node);
  const isOurs = ({ parent }) =>
    parent && ts.isSourceFile(parent) && /\/dist\/(runtime|generator|generated)\//.test(parent.fileName);

  const reached = new Set();
  const mentioned = [];
  const visit = (node) => {
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    if (symbol) mentioned.push(resolved(symbol));
    ts.forEachChild(node, visit);
  };
  const signatures = (symbol) => {
    if (reached.has(symbol)) return [];
    reached.add(symbol);
    const nodes = (symbol.declarations ?? []).map(statementOf).filter(isOurs);
    nodes.forEach(visit);
    const texts = nodes.map((node) =>
      printer.printNode(ts.EmitHint.Unspecified, node, node.parent).replace(/^(export )?(declare )?/, ""),
    );
    return nodes.some(({ parent }) => isAbridged(parent)) ? [`${symbol.name} #${digest(texts.join("\n"))}`] : texts;
  };
  const describe = (module, prefix) => {
    const values = new Set(checker.getPropertiesOfType(checker.getTypeOfSymbol(module)).map(({ name }) => name));
    return checker
      .getExportsOfModule(module)
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((exported) => {
        const symbol = resolved(exported);
        if (symbol.flags & ts.SymbolFlags.ValueModule) return describe(symbol, `${exported.name}. `);
        const isAlias = symbol.name !== exported.name || reached.has(symbol);
        const isTypeOnly = symbol.flags & ts.SymbolFlags.Value && !values.has(exported.name);
        return [...(isAlias ? [`${exported.name} = ${symbol.name}`] : []), ...signatures(symbol)].map(
          (line) => `${prefix}${isTypeOnly ? "(as a type only) " : ""}${line}`,
        );
      });
  };

  const sections = entries.map(({ name, path }) => [
    `# ${name}`,
    ...describe(checker.getSymbolAtLocation(program.getSourceFile(path)), ""),
  ]);
  const indirect = [];
  while (mentioned.length > 0) indirect.push(...signatures(mentioned.pop()));
  sections.push([
    "# Values that are not exported, but whose types are part of the signatures above",
    ...indirect.sort(),
  ]);
  return `${sections.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(REPORT, apiReport());
