// Looks through the signatures of all that some modules export.
import { relative } from "node:path";
import ts from "typescript";
import { exportsOf, root } from "./entry-points.js";

const NAMED_TYPE = ts.SymbolFlags.Class | ts.SymbolFlags.Interface | ts.SymbolFlags.TypeAlias | ts.SymbolFlags.Enum;

/** The types that signatures name though no module exports them, and the places where signatures say `any`. */
export function faultsInSignatures(program, paths) {
  const checker = program.getTypeChecker();
  const exported = exportsOf(program, paths);
  const isExported = new Set(exported.map(({ symbol }) => symbol));
  const isOurs = (node) => !node.getSourceFile().fileName.includes("/node_modules/");
  const placeOf = (node) => relative(root, node.getSourceFile().fileName);
  const hidden = [];
  const any = [];

  // A set that grows while it is read, so what a hidden type mentions is seen too.
  const reached = new Set(isExported);
  for (const symbol of reached) {
    const declarations = (symbol.declarations ?? []).filter(isOurs);
    if (!isExported.has(symbol) && symbol.flags & NAMED_TYPE)
      hidden.push(`${placeOf(declarations[0])}: ${symbol.name}`);
    const visit = (node) => {
      if (ts.isBlock(node) || (ts.isExpression(node) && node.parent.initializer === node)) return;
      if (node.kind === ts.SyntaxKind.AnyKeyword) any.push(`${placeOf(node)}: ${symbol.name}`);
      const found = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
      const named = found && found.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(found) : found;
      const isDeclared =
        named && named.flags & (NAMED_TYPE | ts.SymbolFlags.Function | ts.SymbolFlags.BlockScopedVariable);
      if (isDeclared && named.declarations.some(isOurs)) reached.add(named);
      ts.forEachChild(node, visit);
    };
    declarations.forEach(visit);
  }
  return { hidden: hidden.sort(), any };
}
