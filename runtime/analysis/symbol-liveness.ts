import { SymbolOpInterface } from "../../generated/interfaces/SymbolInterfaces.js";
import type { Operation } from "../core/ir/operation.js";
import { type OpLike, operationOf } from "../core/ir/rewriter.js";
import { symbolName, SymbolTableCache, symbolVisibility } from "../core/ir/symbol-table.js";
import { symbolsUsedBy } from "../core/ir/symbol-uses.js";

/** Whether `op` is a symbol. An op whose name is optional, such as a module, is one only if it has a name. */
export const isSymbol = (op: Operation): boolean => op.is(SymbolOpInterface) && symbolName(op) !== undefined;

/** Whether `op` is a symbol inside `root` to which nothing outside `root` may refer. */
export function isHiddenSymbol(op: Operation, root: Operation): boolean {
  if (op === root || !isSymbol(op) || !op.parentOp?.hasTrait("SymbolTable")) return false;
  if (symbolVisibility(op) === "public") return false;
  for (let outer: Operation | undefined = op; outer?.parentOp; outer = outer.parentOp) {
    if (!isSymbol(outer) || symbolVisibility(outer) === "private") return true;
    if (outer === root) return false;
  }
  return true;
}

/**
 * The outermost hidden symbols in `root` that no op which stays refers to. Those for which `mayErase` is false stay,
 * and so does all that they refer to.
 */
export function findDeadSymbols(root: OpLike, mayErase: (symbol: Operation) => boolean = () => true): Operation[] {
  const top = operationOf(root);
  const symbols = new SymbolTableCache();
  const candidates: Operation[] = [];
  const isCandidate = (op: Operation): boolean => isHiddenSymbol(op, top) && mayErase(op);
  // A set's iteration reaches what is added on the way.
  const live = new Set([top]);
  for (const owner of live) {
    owner.walk((op) => {
      if (op !== owner && isCandidate(op)) {
        candidates.push(op);
        return "skip";
      }
      for (const used of symbolsUsedBy(op, symbols)) if (isCandidate(used) && top.contains(used)) live.add(used);
      return undefined;
    }, "pre");
  }
  return candidates.filter((op) => !live.has(op));
}
