// What each name in a TableGen unit refers to, from its syntax tree.
import type { SourceLocation, Syntax, TdRecord } from "../../../generator/tablegen/index.js";
import { nameOfRecord } from "../positions.js";

export type SymbolKind = "class" | "multiclass" | "def" | "field" | "parameter" | "variable" | "type";

export interface TdSymbol {
  readonly kind: SymbolKind;
  readonly name: string;
  readonly at: SourceLocation;
  /** The classes that it derives from, or the class that is its type. */
  readonly classes: readonly TdSymbol[];
  /** Its own fields. */
  readonly fields: Map<string, TdSymbol>;
}

export interface Mention {
  readonly at: SourceLocation;
  readonly symbol: TdSymbol;
}

/** The operands of these operators that name a variable for the last operand. */
const BOUND_OPERANDS = new Map([
  ["foreach", [0]],
  ["filter", [0]],
  ["foldl", [2, 3]],
]);

/** With those that it inherits. A class that is declared ahead may derive from itself, so each is visited once. */
export function fieldsOf(symbol: TdSymbol): Map<string, TdSymbol> {
  const [owners, fields] = [new Set([symbol]), new Map<string, TdSymbol>()];
  for (const owner of owners) {
    for (const [name, field] of owner.fields) if (!fields.has(name)) fields.set(name, field);
    for (const parent of owner.classes) owners.add(parent);
  }
  return fields;
}

class Scope {
  readonly names = new Map<string, TdSymbol>();
  readonly #outer: Scope | undefined;

  constructor(outer?: Scope) {
    this.#outer = outer;
  }

  lookUp(name: string): TdSymbol | undefined {
    return this.names.get(name) ?? this.#outer?.lookUp(name);
  }
}

export class Symbols {
  /** The definitions too. */
  readonly mentions: Mention[] = [];
  /** Classes and multiclasses, which have names apart from those of values. */
  readonly classes: Map<string, TdSymbol> = new Map();
  readonly #globals = new Scope();
  readonly #records: ReadonlyMap<string, TdRecord>;
  /** The `let`s around the statement at hand that no record has been found for yet. */
  #openLets = new Set<Syntax.Word>();

  constructor(statements: readonly Syntax.Statement[], records: readonly TdRecord[]) {
    this.#records = new Map(records.filter(({ anonymous }) => !anonymous).map((record) => [record.name, record]));
    this.#statements(statements, this.#globals);
  }

  get globals(): ReadonlyMap<string, TdSymbol> {
    return this.#globals.names;
  }

  recordOf({ kind, name }: TdSymbol): TdRecord | undefined {
    return kind === "def" ? this.#records.get(name) : undefined;
  }

  #define(
    kind: SymbolKind,
    { text: name, at }: Syntax.Word,
    table: Map<string, TdSymbol>,
    classes: TdSymbol[] = [],
  ): TdSymbol {
    const symbol = { kind, name, at, classes, fields: new Map() };
    table.set(name, symbol);
    this.mentions.push({ at, symbol });
    return symbol;
  }

  #mention({ at }: Syntax.Word, symbol: TdSymbol | undefined): TdSymbol[] {
    if (symbol) this.mentions.push({ at, symbol });
    return symbol ? [symbol] : [];
  }

  #statements(statements: readonly Syntax.Statement[], scope: Scope): void {
    for (const statement of statements) this.#statement(statement, scope);
  }

  #statement(node: Syntax.Statement, scope: Scope): void {
    switch (node.kind) {
      case "class":
      case "multiclass":
      case "def":
      case "defm":
        return this.#record(node, scope);
      case "defset":
        this.#type(node.type);
        this.#define("variable", node.name, this.#globals.names);
        return this.#statements(node.body.statements, scope);
      case "deftype":
        return void this.#define("type", node.name, this.classes, this.#type(node.type));
      case "let":
        for (const { name, value } of node.assignments) {
          this.#expression(value, scope);
          this.#openLets.add(name);
        }
        this.#statements(node.body.statements, scope);
        return node.assignments.forEach(({ name }) => this.#openLets.delete(name));
      case "if":
        this.#expression(node.condition, scope);
        return [node.body, node.otherwise].forEach((block) =>
          this.#statements(block?.statements ?? [], new Scope(scope)),
        );
      case "foreach": {
        for (const { from, to } of node.pieces) [from, to].forEach((each) => this.#expression(each, scope));
        const inner = new Scope(scope);
        this.#define("variable", node.name, inner.names);
        return this.#statements(node.body.statements, inner);
      }
      case "broken":
        return;
      default:
        return this.#item(node, scope, undefined);
    }
  }

  #record(node: Syntax.Class | Syntax.Multiclass | Syntax.Def | Syntax.Defm, outer: Scope): void {
    const [inherited, parents]: [Scope, TdSymbol[]] = [new Scope(outer), []];
    const scope = new Scope(inherited);
    let symbol: TdSymbol = { kind: "def", name: "", at: node.at, classes: parents, fields: new Map() };
    if (node.kind === "class" || node.kind === "multiclass") {
      symbol = this.#define(node.kind, node.name, this.classes, parents);
      for (const { type, name, value } of node.parameters) {
        this.#expression(value, scope);
        this.#define("parameter", name, scope.names, this.#type(type));
      }
    } else if (node.name?.kind === "name" && this.#records.has(node.name.text) && !outer.lookUp(node.name.text)) {
      symbol = this.#define("def", node.name, this.#globals.names, parents);
    } else this.#expression(node.name, outer);
    for (const parent of node.parents) parents.push(...this.#instance(parent, scope));
    for (const [name, field] of fieldsOf(symbol)) inherited.names.set(name, field);
    for (const word of this.#openLets) {
      if (this.#mention(word, inherited.names.get(word.text)).length > 0) this.#openLets.delete(word);
    }
    if (node.kind === "multiclass") this.#statements(node.body?.statements ?? [], scope);
    else if (node.kind !== "defm") for (const item of node.items) this.#item(item, scope, symbol);
  }

  #item(node: Syntax.BodyItem, scope: Scope, owner: TdSymbol | undefined): void {
    if (node.kind === "assert") this.#expression(node.condition, scope);
    if (node.kind === "assert" || node.kind === "dump") return void this.#expression(node.message, scope);
    const value = this.#expression(node.value, scope);
    if (node.kind === "defvar") this.#define("variable", node.name, scope.names, value ? [value] : []);
    else if (node.kind === "assignment") this.#mention(node.name, owner && fieldsOf(owner).get(node.name.text));
    else if (owner) {
      const field = this.#define("field", node.name, owner.fields, this.#type(node.type));
      if (scope.names.get(field.name)?.kind !== "parameter") scope.names.set(field.name, field);
    }
  }

  #type(node: Syntax.TypeNode | undefined): TdSymbol[] {
    if (node?.kind === "list") return this.#type(node.element);
    return node?.kind === "named" ? this.#mention(node, this.classes.get(node.text)) : [];
  }

  #instance({ name, args }: Syntax.ClassReference, scope: Scope): TdSymbol[] {
    for (const { value } of args) this.#expression(value, scope);
    return this.#mention(name, this.classes.get(name.text));
  }

  /** A record whose name is put together, as by a `defm`, is not in the syntax. */
  #computedRecord(name: string): TdSymbol | undefined {
    const record = this.#records.get(name);
    if (!record) return undefined;
    const classes = record.superclasses.flatMap((each) => this.classes.get(each) ?? []).reverse();
    const symbol = { kind: "def", name, at: nameOfRecord(record), classes, fields: new Map() } as const;
    this.#globals.names.set(name, symbol);
    return symbol;
  }

  /** Gives a symbol that has the fields of the value, if one is known. */
  #expression(node: Syntax.Expression | undefined, scope: Scope): TdSymbol | undefined {
    const each = (nodes: readonly (Syntax.Expression | undefined)[], within: Scope = scope): undefined =>
      void nodes.forEach((inner) => this.#expression(inner, within));
    switch (node?.kind) {
      case "name":
        return this.#mention(node, scope.lookUp(node.text) ?? this.#computedRecord(node.text)).at(0);
      case "instance":
        return this.#instance(node, scope).at(0);
      case "list":
        this.#type(node.elementType);
        return each(node.items);
      case "bits":
        return each(node.items);
      case "paste":
        return each(node.operands);
      case "dag":
        return each([node.operator, ...node.args].map(({ value }) => value));
      case "suffixed":
        return node.suffixes.reduce(
          (base, suffix) => {
            if (suffix.kind === "field") return this.#mention(suffix, base && fieldsOf(base).get(suffix.text)).at(0);
            return each(suffix.pieces.flatMap(({ from, to }) => [from, to])) ?? base;
          },
          this.#expression(node.base, scope),
        );
      case "operator": {
        const [inner, bound] = [new Scope(scope), BOUND_OPERANDS.get(node.name.replace("!", "")) ?? []];
        const operands = node.operands
          .slice(0, -1)
          .map((operand, n) => (bound.includes(n) ? undefined : this.#expression(operand, scope)));
        node.operands.forEach((operand, n) => {
          if (bound.includes(n) && operand.kind === "name")
            this.#define("variable", operand, inner.names, operands[1] ? [operands[1]] : []);
        });
        each(node.operands.slice(-1), inner);
        return this.#type(node.typeArgument).at(0);
      }
      default:
        return undefined;
    }
  }
}
