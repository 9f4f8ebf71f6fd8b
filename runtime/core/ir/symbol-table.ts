import { StringAttr, type SymbolRefAttr } from "../attributes/index.js";
import type { Block } from "./block.js";
import type { Operation } from "./operation.js";

export const SYMBOL_NAME = "sym_name";
export const SYMBOL_VISIBILITY = "sym_visibility";

export type SymbolVisibility = "public" | "private" | "nested";

/** The name under which a symbol table holds `op`, if it has one. */
export function symbolName(op: Operation): string | undefined {
  const name = op.attribute(SYMBOL_NAME);
  return name instanceof StringAttr ? name.value : undefined;
}

export function symbolVisibility(op: Operation): SymbolVisibility {
  const stored = op.attribute(SYMBOL_VISIBILITY);
  const text = stored instanceof StringAttr ? stored.value : undefined;
  return text === "private" || text === "nested" ? text : "public";
}

export function setSymbolVisibility(op: Operation, visibility: SymbolVisibility): void {
  op.setAttribute(SYMBOL_VISIBILITY, visibility === "public" ? undefined : StringAttr.get(visibility));
}

/** Whether `op`, of a dialect that is not loaded, has the shape of a symbol table. */
function mayBeUnknownSymbolTable(op: Operation): boolean {
  return !op.isRegistered && op.regions.length === 1 && !op.context.dialect(op.info.dialectName);
}

/** `from` or the closest op around it that is a symbol table. Undefined if an unknown op on the way might be one. */
export function nearestSymbolTable(from: Operation): Operation | undefined {
  for (let op: Operation | undefined = from; op && !mayBeUnknownSymbolTable(op); op = op.parentOp) {
    if (op.hasTrait("SymbolTable")) return op;
  }
  return undefined;
}

/** An index of the symbols directly inside one op. It stays right while they are added and removed through it. */
export class SymbolTable {
  readonly operation: Operation;
  readonly #symbols = new Map<string, Operation>();
  #nextSuffix = 0;

  constructor(operation: Operation) {
    if (!operation.hasTrait("SymbolTable")) throw operation.error("is not a symbol table");
    this.operation = operation;
    for (let op = this.#body?.first; op; op = op.next) {
      const name = symbolName(op);
      if (name !== undefined && !this.#symbols.has(name)) this.#symbols.set(name, op);
    }
  }

  lookup(name: string): Operation | undefined {
    return this.#symbols.get(name);
  }

  /**
   * Adds `symbol`, and gives its name, which gets a suffix if it is taken. The op goes before `before`; without
   * that it stays where it is in the table's block, or else goes last, ahead of any terminator.
   */
  insert(symbol: Operation, before?: Operation): string {
    const wanted = symbolName(symbol);
    const body = this.#body;
    if (wanted === undefined) throw symbol.error(`cannot join a symbol table without a '${SYMBOL_NAME}'`);
    if (!body) throw this.operation.error("has no block to hold a symbol");
    if (before || symbol.block !== body) {
      body.insert(symbol, before ?? (body.last?.info.isTerminator ? body.last : undefined));
    }
    let name = wanted;
    while ((this.#symbols.get(name) ?? symbol) !== symbol) name = `${wanted}_${this.#nextSuffix++}`;
    if (name !== wanted) symbol.setAttribute(SYMBOL_NAME, StringAttr.get(name));
    this.#symbols.set(name, symbol);
    return name;
  }

  /** Erases the op. References to it are left as they are. */
  erase(symbol: Operation): void {
    if (symbol.parentOp !== this.operation) throw symbol.error("is not in this symbol table");
    symbol.erase();
    const name = symbolName(symbol);
    if (name !== undefined && this.#symbols.get(name) === symbol) this.#symbols.delete(name);
  }

  get #body(): Block | undefined {
    return this.operation.regions.at(0)?.first;
  }
}

/** Resolves symbol references, indexing each table once. */
export class SymbolTableCache {
  readonly #tables = new Map<Operation, SymbolTable>();

  table(op: Operation): SymbolTable {
    let table = this.#tables.get(op);
    if (!table) this.#tables.set(op, (table = new SymbolTable(op)));
    return table;
  }

  /** The op that `reference` names, as seen from `from`. */
  lookup(from: Operation, reference: SymbolRefAttr | string): Operation | undefined {
    const table = nearestSymbolTable(from);
    return table && this.lookupIn(table, reference);
  }

  /** The op that `reference` names in the symbol table `table`. */
  lookupIn(table: Operation, reference: SymbolRefAttr | string): Operation | undefined {
    if (typeof reference === "string") return this.table(table).lookup(reference);
    let found = this.table(table).lookup(reference.root);
    for (const name of reference.nested) {
      found = found?.hasTrait("SymbolTable") ? this.table(found).lookup(name) : undefined;
    }
    return found;
  }

  /** Forgets the index of `table`, after its symbols have changed other than through it. */
  invalidate(table: Operation): void {
    this.#tables.delete(table);
  }
}
