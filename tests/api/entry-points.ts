// The package's entry points, as a user's compiler sees them in dist/.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

export const root = fileURLToPath(new URL("../..", import.meta.url));

export function entryPoints() {
  const dialects = readdirSync(join(root, "runtime/dialects"), { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  return Object.entries(exports).flatMap(([name, target]) => {
    const types = target.types ?? target.replace(/\.js$/, ".d.ts");
    if (!types.endsWith(".d.ts")) return [];
    const fillings = name.includes("*") ? dialects.map((entry) => entry.name).sort() : [""];
    return fillings.map((each) => ({
      name: `ods-ts${name.slice(1).replace("*", each)}`,
      path: join(root, types.replace("*", each)),
    }));
  });
}

/** All that some modules export, with the members of exported namespaces. `name` is as in `generatedCodeV1.create`. */
export function exportsOf(program, paths) {
  const checker = program.getTypeChecker();
  const membersOf = (module, path, prefix) =>
    checker.getExportsOfModule(module).flatMap((exported) => {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const name = prefix + exported.name;
      const isValue = checker.getTypeOfSymbol(module).getProperty(exported.name) !== undefined;
      return symbol.flags & ts.SymbolFlags.ValueModule
        ? membersOf(symbol, path, `${name}.`)
        : { path, name, symbol, isValue };
    });
  return paths.flatMap((path) => membersOf(checker.getSymbolAtLocation(program.getSourceFile(path)), path, ""));
}

export const programOf = (paths) =>
  ts.createProgram(paths, { strict: true, module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2023, types: [] });
