import type { SymbolRefAttr } from "../attributes/index.js";
import type { Operation } from "./operation.js";
import { type OpLike, operationOf } from "./rewriter.js";
import { symbolReferences } from "./symbol-mentions.js";
import { SymbolTableCache } from "./symbol-table.js";

export interface SymbolUse {
  readonly user: Operation;
  readonly reference: SymbolRefAttr;
}

/**
 * The symbols that the parts of a reference name, as far as they exist. An unknown op is taken for no symbol table.
 * The attributes of a table name symbols of the table around it, or else its own.
 */
export function symbolsAlong({ user, reference }: SymbolUse, symbols: SymbolTableCache): Operation[] {
  let table = user.parentOp;
  while (table && !table.hasTrait("SymbolTable")) table = table.parentOp;
  if (user.hasTrait("SymbolTable") && !(table && symbols.lookupIn(table, reference.root))) table = user;
  const path: Operation[] = [];
  for (const name of [reference.root, ...reference.nested]) {
    table = table?.hasTrait("SymbolTable") ? symbols.lookupIn(table, name) : undefined;
    if (table) path.push(table);
  }
  return path;
}

/** The symbols that `user` itself refers to, each as often as it has distinct references that pass through it. */
export const symbolsUsedBy = (user: Operation, symbols: SymbolTableCache): Operation[] =>
  symbolReferences(user).flatMap((reference) => symbolsAlong({ user, reference }, symbols));

/** The uses of every symbol by `scope` and the ops inside it, in the order of the text. `@a::@b` is a use of both. */
export function findSymbolUses(
  scope: OpLike,
  symbols: SymbolTableCache = new SymbolTableCache(),
): Map<Operation, SymbolUse[]> {
  const uses = new Map<Operation, SymbolUse[]>();
  operationOf(scope).walk((user) => {
    for (const reference of symbolReferences(user)) {
      for (const symbol of symbolsAlong({ user, reference }, symbols)) {
        const known = uses.get(symbol);
        if (known) known.push({ user, reference });
        else uses.set(symbol, [{ user, reference }]);
      }
    }
  }, "pre");
  return uses;
}
