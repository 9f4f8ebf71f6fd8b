import { findDeadSymbols, type PassFactory } from "ods-ts";
import { SymbolDCE, type SymbolDCEOptions } from "../../generated/passes/symbol-dce.js";

/** Erases the symbols that are hidden from outside and that nothing which stays refers to. */
export const symbolDCE: PassFactory<SymbolDCEOptions> = /* @__PURE__ */ SymbolDCE.implement((op, _options, run) => {
  if (!op.hasTrait("SymbolTable")) throw op.error("is not a symbol table, so 'symbol-dce' cannot run on it");
  const dead = findDeadSymbols(op);
  for (const symbol of dead) symbol.erase();
  if (dead.length === 0) run.markUnchanged();
});
