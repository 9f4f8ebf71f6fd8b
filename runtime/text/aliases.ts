import {
  type Attribute,
  DistinctAttr,
  isTypedAttr,
  type Location,
  LocationAttr,
  UnitAttr,
} from "../core/attributes/index.js";
import type { Context } from "../core/ir/context.js";
import { DialectAttribute, syntaxInfoOf, isDialectValue } from "../core/ir/dialect-values.js";
import { isUndeclared } from "../core/ir/kept-text.js";
import type { Operation } from "../core/ir/operation.js";
import type { Value } from "../core/ir/value.js";
import type { TypeElision } from "../core/syntax/printer.js";
import { compareStrings } from "../core/syntax/strings.js";
import { TupleType, Type } from "../core/types/index.js";
import { sanitizeAlias } from "./identifiers.js";
import { attributesOf, OperationPrinter, type PrintJob } from "./operation-printer.js";

export interface Alias {
  /** With its `#` or `!`. */
  readonly text: string;
  /** Only ops' locations need it, so its definition may follow the IR. */
  readonly isDeferred: boolean;
}

/** In the order of their definitions. */
export type Aliases = ReadonlyMap<Type | Attribute, Alias>;

const LONGEST_PLAIN_TUPLE = 16;
const BUILTIN_STEMS: ReadonlyMap<string, string> = new Map([
  ["builtin.affine_map", "map"],
  ["builtin.integer_set", "set"],
  ["builtin.location", "loc"],
]);
const BUILTIN_CONTAINERS: ReadonlySet<string> = new Set(
  ["array", "dictionary", "type", "distinct", "location"].map((kind) => `builtin.${kind}`),
);

/** The name, before any number, under which a type or attribute wants to be abbreviated. */
export function aliasStem(value: Type | Attribute, context: Context): string | undefined {
  if (value instanceof TupleType) return value.types.length > LONGEST_PLAIN_TUPLE ? "tuple" : undefined;
  if (value instanceof DistinctAttr) return value.referenced instanceof UnitAttr ? undefined : "distinct";
  const builtin = value instanceof Type ? undefined : BUILTIN_STEMS.get(value.attrName);
  return builtin ?? ((isDialectValue(value) && syntaxInfoOf(value, context).alias(value)) || undefined);
}

interface Visit {
  readonly value: Type | Attribute;
  readonly stem: string | undefined;
  readonly parts: Visit[];
  /** The levels from here down to the deepest alias; 0 if there is none. */
  depth: number;
  isDeferred: boolean;
}

/** Goes through the motions of printing, to meet the types and attributes that the text will show. */
class AliasCollector extends OperationPrinter {
  readonly visits = new Map<Type | Attribute, Visit>();
  #current: Visit | undefined = undefined;

  override write(): void {}

  override printOperation(op: Operation): void {
    if (this.job.debugInfo) this.#visit(LocationAttr.get(op.location), "never", true);
    super.printOperation(op);
  }

  protected override printOpLocation(): void {}

  // MLIR numbers the aliases of a generic op in this order, not in that of the text.
  protected override printGeneric(op: Operation): void {
    this.printGenericRegions(op);
    for (const { value } of op.operandUses) this.printType(value.type);
    for (const { type } of op.results) this.printType(type);
    for (const [, attribute] of attributesOf(op)) this.printAttribute(attribute);
  }

  // In MLIR an argument's attributes give rise to no alias, though they use those that exist.
  override printRegionArgument(argument: Value): void {
    this.printType(argument.type);
    if (this.job.debugInfo) this.printLocation(argument.location);
  }

  override printType(type: Type): void {
    this.#visit(type);
  }

  override printAttribute(attribute: Attribute, elision?: TypeElision): void {
    this.#visit(attribute, elision);
  }

  override printLocation(location: Location): void {
    this.#visit(LocationAttr.get(location));
  }

  override printAlias(value: Type | Attribute): boolean {
    this.#visit(value);
    return true;
  }

  #visit(value: Type | Attribute, elision?: TypeElision, isDeferred = this.#current?.isDeferred ?? false): void {
    const parent = this.#current;
    let visit = this.visits.get(value);
    if (!visit) {
      const stem = aliasStem(value, this.context);
      visit = { value, stem: stem && sanitizeAlias(stem), parts: [], depth: stem ? 1 : 0, isDeferred };
      this.visits.set(value, visit);
      this.#current = visit;
      this.#visitParts(value, elision);
      this.#current = parent;
      const deepest = visit.parts.reduce((depth, part) => Math.max(depth, part.depth), 0);
      if (deepest > 0) visit.depth = deepest + 1;
    } else if (!isDeferred) {
      defineEarly(visit);
    }
    parent?.parts.push(visit);
  }

  #visitParts(value: Type | Attribute, elision: TypeElision | undefined): void {
    if (value instanceof Type) value.print(this);
    else if (value instanceof DialectAttribute || isUndeclared(value) || BUILTIN_CONTAINERS.has(value.attrName)) {
      super.printAttribute(value, elision);
    } else if (elision !== "always" && isTypedAttr(value)) this.printType(value.type);
  }
}

function defineEarly(visit: Visit): void {
  if (!visit.isDeferred) return;
  visit.isDeferred = false;
  visit.parts.forEach(defineEarly);
}

const isType = ({ value }: Visit): number => Number(value instanceof Type);

/** Chooses the aliases for the text of `root`. Each is defined after those that it uses. */
export function collectAliases(root: Operation, job: PrintJob): Aliases {
  const collector = new AliasCollector(job);
  collector.printOperation(root);
  const named = [...collector.visits.values()].filter((visit): visit is Visit & { stem: string } => !!visit.stem);
  named.sort((a, b) => a.depth - b.depth || isType(b) - isType(a) || compareStrings(a.stem, b.stem));

  const aliases = new Map<Type | Attribute, Alias>();
  const counts = new Map<string, number>();
  const taken = new Set<string>();
  for (const { value, stem, isDeferred } of named) {
    const numbered = (count: number): string => (count === 0 ? stem : `${stem}${/\d$/.test(stem) ? "_" : ""}${count}`);
    let count = counts.get(stem) ?? 0;
    while (taken.has(numbered(count))) count++;
    counts.set(stem, count + 1);
    taken.add(numbered(count));
    aliases.set(value, { text: (value instanceof Type ? "!" : "#") + numbered(count), isDeferred });
  }
  return aliases;
}
