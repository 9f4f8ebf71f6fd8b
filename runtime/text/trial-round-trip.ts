// Prints one op, type or attribute with its declarative format, reads that text again, and compares the two.
import { type Attribute, DenseElementsAttr, isTypedAttr, unknownLocation } from "../core/attributes/index.js";
import { Block } from "../core/ir/block.js";
import type { Context } from "../core/ir/context.js";
import type { DefinitionFormat } from "../core/ir/definition-spec.js";
import type { DialectValue } from "../core/ir/dialect-values.js";
import type { OpFormat } from "../core/ir/op-spec.js";
import type { RegionArgument, RegionPrintOptions, UnresolvedOperand } from "../core/ir/op-syntax.js";
import { OperationState } from "../core/ir/operation-state.js";
import type { Operation } from "../core/ir/operation.js";
import { Region } from "../core/ir/region.js";
import type { Value } from "../core/ir/value.js";
import type { TypeElision } from "../core/syntax/printer.js";
import { isStackOverflow } from "../core/types/errors.js";
import { Type } from "../core/types/index.js";
import { aliasStem } from "./aliases.js";
import { OperationParser } from "./operation-parser.js";
import { OperationPrinter, type PrintJob } from "./operation-printer.js";

const MOST_SPELLED_ELEMENTS = 16;
/** Reading one of these makes a new object, or takes long. */
const ALWAYS_ALIASED: ReadonlySet<string> = new Set([
  "builtin.distinct",
  "builtin.dense_resource_elements",
  "builtin.sparse_elements",
]);

const needsAlias = (value: Type | Attribute): boolean =>
  value instanceof DenseElementsAttr
    ? value.type.elementCount > MOST_SPELLED_ELEMENTS
    : !(value instanceof Type) && ALWAYS_ALIASED.has(value.attrName);

function printsContent({ first: entry }: Region, options: RegionPrintOptions = {}): boolean {
  if (!entry) return false;
  if (entry.next || (entry.arguments.length > 0 && options.entryArguments !== false)) return true;
  if (!entry.first) return options.emptyBlock === true;
  return entry.first !== entry.last || options.terminators !== false || !entry.first.info.isTerminator;
}

/** Writes values, blocks and the contents of regions as names, which `TrialParser` looks up. */
class TrialPrinter extends OperationPrinter {
  readonly named = new Map<string, object>();
  /** Whether a hook has asked for the real name of a value. */
  hasGivenNames: boolean = false;
  readonly #names = new Map<object, string>();

  override nameOf(value: Value): string {
    this.hasGivenNames = true;
    return super.nameOf(value);
  }

  override printOperand(value: Value): void {
    this.#printName("%", value);
  }

  override printSuccessor(block: Block): void {
    this.#printName("^", block);
  }

  override printRegion(region: Region, options?: RegionPrintOptions): void {
    this.write("{");
    if (printsContent(region, options)) this.#printName("^", region);
    this.write("}");
  }

  override printAlias(value: Type | Attribute): boolean {
    const hasAlias = this.hasAlias(value);
    if (hasAlias) this.#printName(value instanceof Type ? "!" : "#", value);
    return hasAlias;
  }

  override printType(type: Type): void {
    if (!this.printAlias(type)) super.printType(type);
  }

  override printAttribute(attribute: Attribute, elision?: TypeElision): void {
    if (!this.printAlias(attribute)) super.printAttribute(attribute, elision);
  }

  protected hasAlias(value: Type | Attribute): boolean {
    return needsAlias(value) || aliasStem(value, this.context) !== undefined;
  }

  #printName(prefix: string, item: object): void {
    const name = this.#names.get(item) ?? `${prefix}n${this.#names.size}`;
    this.#names.set(item, name);
    this.named.set(name, item);
    this.write(name);
  }
}

/** Leaves the syntax of nested types and attributes out of the trial. */
class ParameterPrinter extends TrialPrinter {
  protected override hasAlias(): boolean {
    return true;
  }
}

class TrialParser extends OperationParser {
  /** For each region that was read with content, the one that it stands for. */
  readonly originals = new Map<Region, object | undefined>();
  /** Gives the names of the results of the op on trial. */
  namesOfResults: () => readonly string[] = () => [];
  readonly #named: ReadonlyMap<string, object>;

  constructor(context: Context, text: string, named: ReadonlyMap<string, object>) {
    super(context, { name: "<trial>", text });
    this.#named = named;
    for (const [name, item] of named) {
      if (item instanceof Type) this.typeAliases.set(name.slice(1), item);
      else if (name.startsWith("#")) this.attributeAliases.set(name.slice(1), item as Attribute);
    }
  }

  override get resultNames(): readonly string[] {
    return this.namesOfResults();
  }

  override resolveOperand({ name }: UnresolvedOperand, type: Type): Value {
    const value = this.#named.get(name) as Value | undefined;
    if (!value || !isSame(value.type, type)) throw this.error("this is not the operand that was printed");
    return value;
  }

  override resolveOperands(operands: readonly UnresolvedOperand[], types: Type | readonly Type[]): Value[] {
    if (types instanceof Type) return operands.map((operand) => this.resolveOperand(operand, types));
    if (types.length !== operands.length) throw this.error("these are not the operands that were printed");
    return operands.map((operand, index) => this.resolveOperand(operand, types[index]));
  }

  override parseSuccessor(): Block {
    const block = this.#named.get(this.lexer.take());
    if (block instanceof Block) return block;
    throw this.error("this is not the successor that was printed");
  }

  override parseRegion(entryArguments: readonly RegionArgument[] = []): Region {
    this.expect("{");
    const region = new Region();
    const hasContent = !this.at("}");
    if (hasContent) this.originals.set(region, this.#named.get(this.lexer.take()));
    if (hasContent || entryArguments.length > 0) region.insert(new Block());
    for (const { type } of entryArguments) region.entry.addArgument(type, unknownLocation);
    this.expect("}");
    return region;
  }
}

/** Values that print alike count as the same, since the generic form could not tell them apart either. */
const isSame = (a: Type | Attribute | undefined, b: Type | Attribute | undefined): boolean =>
  a === b || (a !== undefined && b !== undefined && a.toString() === b.toString());

const areAlike = <Item>(a: readonly Item[], b: readonly Item[], isAlike: (a: Item, b: Item) => boolean): boolean =>
  a.length === b.length && a.every((item, index) => isAlike(item, b[index]));

/** A region that showed no content may still be given a block, its arguments and an implicit terminator. */
function hasSameOutline({ first: a }: Region, { first: b }: Region): boolean {
  if (!a || !b) return a === b;
  return !b.next && a.arguments.length === b.arguments.length && a.first?.info === b.first?.info && b.first === b.last;
}

function hasSameData(copy: Operation, op: Operation): boolean {
  const { info, slots, discardableAttributes } = op;
  return (
    areAlike(copy.operands, op.operands, Object.is) &&
    areAlike(copy.resultTypes, op.resultTypes, isSame) &&
    slots.every((value, slot) => isSame(copy.slots[slot] ?? info.defaultOf(slot), value ?? info.defaultOf(slot))) &&
    copy.discardableAttributes.size === discardableAttributes.size &&
    [...discardableAttributes.keys()].every((name) => copy.discardableAttributes.has(name))
  );
}

function readsAs(op: Operation, format: OpFormat, parser: TrialParser, end: number): boolean {
  const state = new OperationState(op.context, op.info, op.location);
  format.parse(parser, state);
  const isSameRegion = (read: Region, region: Region): boolean =>
    parser.originals.has(read) ? parser.originals.get(read) === region : hasSameOutline(read, region);
  if (parser.position !== end || !areAlike(state.regions, op.regions, isSameRegion)) return false;
  if (!areAlike(state.successors, op.successors, Object.is)) return false;
  state.successors = [];
  // Inference may look into the regions, whose ops are not here.
  if (state.resultTypes === "infer" && op.regions.length > 0) state.resultTypes = op.resultTypes;
  const copy = state.create();
  try {
    return hasSameData(copy, op);
  } finally {
    copy.dropReferences();
  }
}

export interface Trial {
  /** Whether the format reads its own text as the same op, and stops where the follower starts. */
  readonly survives: boolean;
  /** Whether a hook looked at the names of values, so that the answer holds for this op alone. */
  readonly dependsOnNames: boolean;
}

export function tryRoundTrip(op: Operation, format: OpFormat, follower: string, job: PrintJob): Trial {
  const printer = new TrialPrinter({ ...job, debugInfo: false });
  printer.write(op.name);
  format.print(printer, op);
  const text = `${printer.toString()}\n`;
  const survives = holdsWithoutError(() => {
    const parser = new TrialParser(op.context, text + follower, printer.named);
    parser.namesOfResults = () => op.results.map((result) => printer.nameOf(result));
    return parser.accept(op.name) && readsAs(op, format, parser, text.length);
  });
  return { survives, dependsOnNames: printer.hasGivenNames };
}

/** Whether `format` reads its own text for a type or an attribute as the same value. */
export function valueSurvivesRoundTrip(
  value: DialectValue,
  format: DefinitionFormat<DialectValue>,
  job: PrintJob,
): boolean {
  const printer = new ParameterPrinter(job);
  format.print(printer, value, job.context);
  const selfType = !(value instanceof Type) && isTypedAttr(value) ? value.type : undefined;
  return holdsWithoutError(() => {
    const parser = new TrialParser(job.context, printer.toString(), printer.named);
    return format.parse(parser, selfType) === value && parser.atEnd;
  });
}

/** A hook may fail in any way on text that it does not expect. */
function holdsWithoutError(test: () => boolean): boolean {
  try {
    return test();
  } catch (error) {
    if (isStackOverflow(error)) throw error;
    return false;
  }
}
