import { isHiddenSymbol, type Operation, type Region, symbolsUsedBy, SymbolTableCache, Value } from "ods-ts";
import { CallableOpInterface, CallOpInterface } from "ods-ts/interfaces";
import { type Component, findComponents } from "ods-ts/authoring";

/** Undefined for a declaration, and for an op that cannot be called. */
export function bodyOf(op: Operation): Region | undefined {
  const region = op.regions.length > 0 ? op.tryAs(CallableOpInterface)?.getCallableRegion() : undefined;
  return region?.isEmpty ? undefined : region;
}

/** The outermost functions in an op, and which symbols each refers to. A count may be too high, but never too low. */
export class CallGraph {
  readonly symbols: SymbolTableCache = new SymbolTableCache();
  readonly #root: Operation;
  /** For each function, a symbol for each of its references. */
  readonly #references = new Map<Operation, Operation[]>();
  readonly #useCounts = new Map<Operation, number>();

  constructor(root: Operation) {
    this.#root = root;
    root.walk((op) => {
      if (op === root || !bodyOf(op)) return this.#count(symbolsUsedBy(op, this.symbols), 1);
      this.update(op);
      return "skip";
    }, "pre");
  }

  has(op: Operation): boolean {
    return this.#references.has(op);
  }

  /** Callees come before their callers. Taking a function's address counts, since that may turn into a call. */
  components(): Component<Operation>[] {
    const usedFunctions = (op: Operation): Operation[] => this.#references.get(op)?.filter((to) => this.has(to)) ?? [];
    return findComponents(this.#references.keys(), usedFunctions);
  }

  calleeOf(call: Operation): Operation | undefined {
    const callee = call.as(CallOpInterface).getCallableForCallee();
    return callee instanceof Value ? callee.definingOp : this.symbols.lookup(call, callee);
  }

  /** Whether one reference is all that keeps the function. */
  hasOneUse(op: Operation): boolean {
    return this.has(op) && this.#useCounts.get(op) === 1 && isHiddenSymbol(op, this.#root);
  }

  /** Reads the references of a function that has changed. */
  update(op: Operation): void {
    const references: Operation[] = [];
    op.walk((inner) => symbolsUsedBy(inner, this.symbols).forEach((used) => references.push(used)));
    this.#count(this.#references.get(op) ?? [], -1);
    this.#count(references, 1);
    this.#references.set(op, references);
  }

  /** Notes that `caller` holds a copy of the body of `callee`, until `update` reads it again. */
  noteCopy(caller: Operation, callee: Operation): void {
    const references = this.#references.get(caller);
    callee.walk((inner) => {
      const used = symbolsUsedBy(inner, this.symbols);
      this.#count(used, 1);
      for (const symbol of used) references?.push(symbol);
    });
  }

  erase(op: Operation): void {
    this.#count(this.#references.get(op) ?? [], -1);
    this.#references.delete(op);
    if (op.parentOp) this.symbols.table(op.parentOp).erase(op);
  }

  #count(symbols: readonly Operation[], change: number): void {
    for (const symbol of symbols) this.#useCounts.set(symbol, (this.#useCounts.get(symbol) ?? 0) + change);
  }
}
