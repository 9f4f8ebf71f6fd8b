import {
  SymbolOpInterface,
  SymbolUserAttrInterface,
  SymbolUserOpInterface,
} from "../../generated/interfaces/SymbolInterfaces.js";
import { StringAttr } from "../core/attributes/index.js";
import { hasInterface, tryInterface } from "../core/ir/value-interfaces.js";
import type { Operation } from "../core/ir/operation.js";
import {
  SYMBOL_NAME,
  SYMBOL_VISIBILITY,
  symbolName,
  type SymbolTableCache,
  symbolVisibility,
} from "../core/ir/symbol-table.js";
import { note, quoteString } from "../core/syntax/index.js";
import type { Findings, Rule } from "./findings.js";

export function checkSymbol(op: Operation): void {
  const { info, parentOp } = op;
  const slot = info.slotOf(SYMBOL_NAME);
  if (slot !== undefined && info.properties[slot].optional && !op.slots[slot]) return;
  if (symbolName(op) === undefined) throw op.error(`is a symbol, so it needs the string attribute '${SYMBOL_NAME}'`);
  const visibility = symbolVisibility(op);
  const stored = op.attribute(SYMBOL_VISIBILITY);
  if (stored && !(stored instanceof StringAttr && stored.value === visibility)) {
    throw op.error(`attribute '${SYMBOL_VISIBILITY}' must be "public", "private" or "nested", but is ${stored}`);
  }
  if (op.results.length > 0) throw op.error("is a symbol, so it cannot have results");
  if (parentOp?.isRegistered && !parentOp.hasTrait("SymbolTable")) {
    throw op.error(`is a symbol, so it must be directly inside a symbol table, which '${parentOp.name}' is not`);
  }
  if (visibility === "public" && op.as(SymbolOpInterface).isDeclaration()) {
    throw op.error("only declares its symbol, so it cannot be public");
  }
}

export function checkUniqueNames(table: Operation, symbols: SymbolTableCache, findings: Findings): void {
  for (let op = table.regions[0].entry.first; op && !findings.isFull; op = op.next) {
    const name = symbolName(op);
    const first = name === undefined ? undefined : symbols.lookupIn(table, name);
    if (name === undefined || !first || first === op) continue;
    findings.fail(
      op,
      op.error(`redefines the symbol ${quoteString(name)}`, [note(first.location, "the first definition")]),
    );
  }
}

/** Whether one of the op's discardable attributes has demands on symbols. */
export function hasSymbolUserAttribute(op: Operation): boolean {
  for (const value of op.discardableAttributes.values()) {
    if (hasInterface(value, SymbolUserAttrInterface, op.context)) return true;
  }
  return false;
}

export function symbolUseRules(symbols: SymbolTableCache): Rule[] {
  const checkOp = (op: Operation): void => {
    if (op.tryAs(SymbolUserOpInterface)?.verifySymbolUses(symbols) === false) {
      throw op.error("refers to a symbol that is missing or does not suit it");
    }
  };
  const checkAttributes = (op: Operation): void => {
    for (const [name, value] of op.discardableAttributes) {
      if (tryInterface(value, SymbolUserAttrInterface, op.context)?.verifySymbolUses(op, symbols) !== false) continue;
      throw op.error(`attribute '${name}' refers to a symbol that is missing or does not suit it`);
    }
  };
  return [checkOp, checkAttributes];
}
