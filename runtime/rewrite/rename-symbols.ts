import { intern } from "../codegen/definitions.js";
import { ArrayAttr, Attribute, DictionaryAttr, StringAttr, SymbolRefAttr } from "../core/attributes/index.js";
import { DialectAttribute } from "../core/ir/dialect-values.js";
import { keptTextOf } from "../core/ir/kept-text.js";
import type { Operation } from "../core/ir/operation.js";
import { type OpLike, operationOf } from "../core/ir/rewriter.js";
import { definedTypes, referencesIn } from "../core/ir/symbol-mentions.js";
import { SYMBOL_NAME, symbolName, SymbolTableCache } from "../core/ir/symbol-table.js";
import { findSymbolUses, symbolsAlong } from "../core/ir/symbol-uses.js";
import { quoteString } from "../core/syntax/index.js";
import { Type } from "../core/types/index.js";

/** The new name of each symbol, as a `Map` or a list of pairs. */
export type SymbolNames = Iterable<readonly [symbol: OpLike, name: string]>;

/**
 * Makes the references to some symbols, by `scope` and the ops inside it, give other names in the same tables. It
 * throws, and changes nothing, if one of them stands in a type or in an attribute that is kept as text.
 */
export function replaceSymbolUses(scope: OpLike, newNames: SymbolNames): void {
  const names = new Map(Array.from(newNames, ([symbol, name]) => [operationOf(symbol), name]));
  const symbols = new SymbolTableCache();
  const uses = findSymbolUses(scope, symbols);
  const users = new Set([...names.keys()].flatMap((symbol) => uses.get(symbol) ?? []).map(({ user }) => user));
  const changes = [...users].flatMap((user) => {
    const replace = replacer(user, (reference) => {
      const path = symbolsAlong({ user, reference }, symbols);
      const [root, ...nested] = [reference.root, ...reference.nested].map((old, n) => names.get(path[n]) ?? old);
      return SymbolRefAttr.get(root, nested);
    });
    definedTypes(user).forEach(replace);
    return Array.from(user.attributes, ([key, value]) => ({ user, key, value: replace(value) }));
  });
  for (const { user, key, value } of changes) user.setAttribute(key, value);
}

/** Renames symbols and all references to them, in one walk. It throws, and changes nothing, if two names would clash. */
export function renameSymbols(newNames: SymbolNames): void {
  const names = new Map(Array.from(newNames, ([symbol, name]) => [operationOf(symbol), name]));
  const symbols = new SymbolTableCache();
  const claimed = new Map<Operation, Set<string>>();
  const roots = new Set<Operation>();
  for (const [symbol, name] of names) {
    const table = symbol.parentOp;
    if (!table || symbolName(symbol) === undefined) throw symbol.error("is not a symbol in a symbol table");
    const holder = symbols.lookupIn(table, name);
    const taken = claimed.get(table) ?? new Set();
    if (taken.has(name) || (holder && !names.has(holder))) {
      throw symbol.error(`cannot be renamed to ${quoteString(name)}: another symbol has that name`);
    }
    claimed.set(table, taken.add(name));
    let root = table;
    while (root.parentOp) root = root.parentOp;
    roots.add(root);
  }
  for (const root of roots) replaceSymbolUses(root, names);
  for (const [symbol, name] of names) symbol.setAttribute(SYMBOL_NAME, StringAttr.get(name));
}

/** Gives a function that rebuilds an attribute of `user` around the renamed references. */
function replacer(
  user: Operation,
  rename: (old: SymbolRefAttr) => SymbolRefAttr,
): (old: Attribute | Type) => Attribute | undefined {
  const inField = (field: unknown): unknown => {
    if (Array.isArray(field)) return Object.freeze(field.map(inField));
    return field instanceof Attribute || field instanceof Type ? (changed(field) ?? field) : field;
  };
  const inAttribute = (old: Attribute): Attribute => changed(old) ?? old;
  const changed = (old: Attribute | Type): Attribute | undefined => {
    if (referencesIn(old).every((reference) => rename(reference) === reference)) return undefined;
    if (old instanceof SymbolRefAttr) return rename(old);
    if (old instanceof ArrayAttr) return ArrayAttr.get(old.elements.map(inAttribute));
    if (old instanceof DictionaryAttr)
      return DictionaryAttr.get(old.entries.map(([key, each]) => [key, inAttribute(each)]));
    if (!(old instanceof DialectAttribute) || keptTextOf(old)) {
      throw user.error(`refers to a symbol inside '${old}', where it cannot be renamed`);
    }
    // A generated class has nothing but its parameters as fields.
    const copy: DialectAttribute = Reflect.construct(DialectAttribute, [], old.constructor);
    for (const [key, field] of Object.entries(old)) if (key !== "uniqueId") Reflect.set(copy, key, inField(field));
    return intern(copy);
  };
  return (old) => changed(old) ?? (old instanceof Attribute ? old : undefined);
}
