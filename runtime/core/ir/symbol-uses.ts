import { type Attribute, SymbolRefAttr } from "../attributes/index.js";
import type { Type } from "../types/index.js";
import type { Operation } from "./operation.js";
import { subElements } from "./sub-elements.js";
import { nearestSymbolTable, SymbolTableCache } from "./symbol-table.js";

export interface SymbolUse {
  readonly user: Operation;
  readonly reference: SymbolRefAttr;
}

/** The distinct symbol references in the attributes of `op`, at any depth. */
export function symbolReferences(op: Operation): SymbolRefAttr[] {
  const reached = new Set<Type | Attribute>(op.attributes.values());
  for (const element of reached) for (const inner of subElements(element)) reached.add(inner);
  return [...reached].filter((element) => element instanceof SymbolRefAttr);
}

/**
 * The uses of every symbol by the ops inside `scope`, in the order of the text. `@outer::@inner` is a use of both.
 * The attributes of a symbol table itself name symbols of the table around it.
 */
export function findSymbolUses(scope: Operation, symbols = new SymbolTableCache()): Map<Operation, SymbolUse[]> {
  const uses = new Map<Operation, SymbolUse[]>();
  scope.walk((user) => {
    const { parentOp } = user;
    if (user === scope || !parentOp) return;
    for (const reference of symbolReferences(user)) {
      let found = nearestSymbolTable(parentOp);
      for (const name of [reference.root, ...reference.nested]) {
        found = found?.hasTrait("SymbolTable") ? symbols.lookupIn(found, name) : undefined;
        if (!found) break;
        const known = uses.get(found);
        if (known) known.push({ user, reference });
        else uses.set(found, [{ user, reference }]);
      }
    }
  }, "pre");
  return uses;
}
