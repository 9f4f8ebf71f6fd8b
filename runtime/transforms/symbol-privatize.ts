import { isSymbol, type PassFactory, setSymbolVisibility, symbolName } from "ods-ts";
import { SymbolPrivatize, type SymbolPrivatizeOptions } from "../../generated/passes/symbol-privatize.js";

/** Makes the symbols directly inside an op private, except those that `exclude` names. */
export const symbolPrivatize: PassFactory<SymbolPrivatizeOptions> = /* @__PURE__ */ SymbolPrivatize.implement(
  (op, { exclude }) => {
    const kept = new Set<string | undefined>(exclude);
    for (const inner of op.regions.flatMap(({ blocks }) => blocks.flatMap(({ operations }) => operations))) {
      if (isSymbol(inner) && !kept.has(symbolName(inner))) setSymbolVisibility(inner, "private");
    }
  },
);
