import type { AffineExpr, AffineMap, Attribute, Location, NamedAttribute } from "../core/attributes/index.js";
import type { Block } from "../core/ir/block.js";
import type { Context } from "../core/ir/context.js";
import type { OpPrinter, RegionPrintOptions } from "../core/ir/op-syntax.js";
import type { Operation } from "../core/ir/operation.js";
import type { Region } from "../core/ir/region.js";
import type { Value } from "../core/ir/value.js";
import { Printer } from "../core/syntax/printer.js";
import { compareStrings } from "../core/syntax/strings.js";
import { InvalidIRError } from "../core/types/errors.js";
import { printAffineExpr } from "./affine-operands.js";
import { count, isRuleError } from "./errors.js";
import type { BlockName } from "./name-table.js";
import type { Names } from "./names.js";
import { styleOf } from "./op-style.js";

/** What the printer knows of the block that it is in. */
export interface Surroundings {
  /** The dialect whose prefix its ops leave out. */
  readonly defaultDialect: string;
  readonly hiddenTerminator: Operation | undefined;
}

export interface FormChooser {
  /** Whether the op has a custom form that would be read back as the same op. */
  canUseCustomForm(op: Operation, surroundings: Surroundings, job: PrintJob): boolean;
}

/** What every pass over one piece of IR shares. */
export interface PrintJob {
  readonly context: Context;
  readonly names: Names;
  /** Undefined where every op takes the generic form. */
  readonly forms: FormChooser | undefined;
  readonly debugInfo: boolean;
  readonly skipRegions?: boolean | undefined;
  readonly elideElementsIfLarger?: number | undefined;
  /** May give a short text to write in place of the hex digits of these bytes. */
  readonly standInFor?: ((bytes: Uint8Array) => string | undefined) | undefined;
}

const INDENT = "  ";
const NONE: readonly never[] = [];
const GENERIC_REGION: RegionPrintOptions = { emptyBlock: true };

const byName = (a: NamedAttribute, b: NamedAttribute): number => compareStrings(a[0], b[0]);

/** The op's attributes in the order of their names, less `elided` and its native properties. */
export function attributesOf(op: Operation, elided: readonly string[] = NONE): readonly NamedAttribute[] {
  const { slots, discardableAttributes } = op;
  let entries: NamedAttribute[] | undefined;
  for (let slot = 0; slot < op.info.properties.length; slot++) {
    const value = slots[slot];
    const { name, native } = op.info.properties[slot];
    if (value && !native && !elided.includes(name)) (entries ??= []).push([name, value]);
  }
  if (discardableAttributes.size > 0) {
    for (const entry of discardableAttributes) {
      // Eliding a native property says nothing about an attribute that happens to have its name.
      if (!elided.includes(entry[0]) || op.info.slotOf(entry[0]) !== undefined) (entries ??= []).push(entry);
    }
  }
  return entries?.sort(byName) ?? NONE;
}

function propertiesOf(op: Operation, elided: readonly string[] = NONE): NamedAttribute[] {
  const entries: NamedAttribute[] = [];
  for (const slot of styleOf(op.info).sortedSlots) {
    const value = op.slots[slot];
    const { name } = op.info.properties[slot];
    if (value && !elided.includes(name)) entries.push([name, value]);
  }
  return entries;
}

/** Writes ops, regions and blocks. Its subclasses decide what becomes of types, attributes and locations. */
export abstract class OperationPrinter extends Printer implements OpPrinter {
  declare readonly context: Context;
  protected readonly job: PrintJob;
  /** Set when the text is no longer wanted, which ends the pass early. */
  isAbandoned: boolean = false;
  /** A line break and the current indentation. */
  #newline: string = "\n";
  #surroundings: Surroundings = { defaultDialect: "builtin", hiddenTerminator: undefined };
  /** The default dialect in the regions of the op that is being printed. */
  #innerDialect: string = "";
  #inlineOp: Operation | undefined = undefined;

  constructor(job: PrintJob) {
    super(job.context);
    this.job = job;
  }

  /** From the results to the location, with no line break at either end. */
  printOperation(op: Operation): void {
    const { info } = op;
    const isInline = op === this.#inlineOp;
    if (op.resultCount > 0 && !isInline) this.write(`${this.job.names.ofResults(op)} = `);
    this.spelledParts = 0;
    try {
      if (info.format && this.job.forms?.canUseCustomForm(op, this.#surroundings, this.job)) {
        const { shortName, defaultDialect } = styleOf(info);
        this.#innerDialect = defaultDialect;
        this.write(info.dialectName === this.#surroundings.defaultDialect ? shortName : info.name);
        info.format.print(this, op);
      } else {
        // MLIR's parser takes an op's default dialect only from its custom form.
        this.#innerDialect = "";
        this.printGeneric(op);
      }
      if (this.job.debugInfo && !isInline) this.printOpLocation(op.location);
    } catch (error) {
      throw isRuleError(error) ? op.error(`cannot be printed: ${error.message}`) : error;
    }
  }

  printInlineOperation(op: Operation): void {
    const outerSurroundings = this.#surroundings;
    const defaultDialect = this.#innerDialect;
    this.#surroundings = { defaultDialect, hiddenTerminator: op.next };
    this.#inlineOp = op;
    this.printOperation(op);
    this.#inlineOp = undefined;
    this.#surroundings = outerSurroundings;
    this.#innerDialect = defaultDialect;
  }

  protected printOpLocation(location: Location): void {
    this.write(" loc(");
    this.printLocation(location);
    this.write(")");
  }

  /** An argument's location is spelled out, though its parts may be aliases. */
  protected printArgumentLocation(location: Location): void {
    this.write(" loc(");
    location.print(this);
    this.write(")");
  }

  protected printGeneric(op: Operation): void {
    const { operands } = op;
    this.write(`${styleOf(op.info).quotedName}(`);
    this.printOperands(operands);
    this.write(")");
    if (op.outgoingEdges.length > 0) {
      this.write("[");
      this.printList(op.successors, (block) => this.printSuccessor(block));
      this.write("]");
    }
    const { attributesInDictionary } = op.info.spec;
    if (!attributesInDictionary && op.slots.some(Boolean)) this.printPropDict(op);
    if (op.regions.length > 0) {
      this.write(" (");
      this.printGenericRegions(op);
      this.write(")");
    }
    if (attributesInDictionary) this.printAttrDict(op);
    else if (op.discardableAttributes.size > 0) this.#printDictionary(" ", [...op.discardableAttributes].sort(byName));
    this.write(" : ");
    this.printFunctionType(
      operands.map((operand) => operand.type),
      op.resultTypes,
    );
  }

  protected printGenericRegions(op: Operation): void {
    this.printList(op.regions, (region) => this.printRegion(region, GENERIC_REGION));
  }

  printOperand(value: Value): void {
    this.write(this.job.names.ofValue(value));
  }

  printOperands(values: readonly Value[]): void {
    for (let n = 0; n < values.length; n++) {
      if (n > 0) this.write(", ");
      this.printOperand(values[n]);
    }
  }

  nameOf(value: Value): string {
    return this.job.names.ofValue(value).replace(/^%|#\d+$/g, "");
  }

  printAffineMapOfOperands(map: AffineMap, operands: readonly Value[], open: string = "[", close: string = "]"): void {
    const wanted = map.dimCount + map.symbolCount;
    if (operands.length !== wanted) {
      throw new InvalidIRError(`the map '${map}' takes ${count(wanted, "operand")}, but was given ${operands.length}`);
    }
    const [dims, symbols] = [operands.slice(0, map.dimCount), operands.slice(map.dimCount)];
    this.write(open);
    this.printList(map.results, (expr) => printAffineExpr(this, expr, dims, symbols));
    this.write(close);
  }

  printAffineExprOfOperands(expr: AffineExpr, dims: readonly Value[], symbols: readonly Value[]): void {
    printAffineExpr(this, expr, dims, symbols);
  }

  printSuccessor(block: Block): void {
    this.write(this.job.names.ofBlock(block).text);
  }

  printSuccessorAndOperands(block: Block, operands: readonly Value[]): void {
    this.printSuccessor(block);
    if (operands.length === 0) return;
    this.write("(");
    this.printOperands(operands);
    this.write(" : ");
    this.printTypeList(operands.map((operand) => operand.type));
    this.write(")");
  }

  printRegion(region: Region, options?: RegionPrintOptions): void {
    if (this.job.skipRegions) return this.write("{...}");
    this.write("{");
    const entry = region.first;
    if (entry) {
      const showsArguments = options?.entryArguments !== false && entry.arguments.length > 0;
      if (showsArguments || (options?.emptyBlock && !entry.first)) this.#printLabel(entry);
      const hidesTerminator = options?.terminators === false && entry.last?.info.isTerminator;
      this.#printBody(entry, hidesTerminator ? entry.last : undefined);
    }
    for (let block = entry?.next; block; block = block.next) this.printBlock(block);
    this.printNewline();
    this.write("}");
  }

  /** The label and the ops, after a line break. */
  printBlock(block: Block): void {
    this.#printLabel(block);
    this.#printBody(block, undefined);
  }

  printRegionArgument(argument: Value, options?: { attributes?: Iterable<NamedAttribute>; omitType?: boolean }): void {
    this.printOperand(argument);
    if (!options?.omitType) {
      this.write(": ");
      this.printType(argument.type);
    }
    if (options?.attributes) this.#printDictionary(" ", [...options.attributes]);
    if (this.job.debugInfo) this.printArgumentLocation(argument.location);
  }

  printNewline(): void {
    this.write(this.#newline);
  }

  indented(print: () => void): void {
    const outer = this.#newline;
    this.#newline += INDENT;
    print();
    this.#newline = outer;
  }

  printAttrDict(op: Operation, elided?: readonly string[]): void {
    this.#printDictionary(" ", attributesOf(op, elided));
  }

  printAttrDictWithKeyword(op: Operation, elided?: readonly string[]): void {
    this.#printDictionary(" attributes ", attributesOf(op, elided));
  }

  printPropDict(op: Operation, elided?: readonly string[]): void {
    this.write(" ");
    const opaque: Attribute | undefined = op.isRegistered ? undefined : op.slots[0];
    const entries = propertiesOf(op, elided);
    if (!opaque && entries.length === 0) return;
    this.write("<");
    if (opaque) this.printAttribute(opaque);
    else this.printAttributeDictionary(entries);
    this.write(">");
  }

  #printDictionary(lead: string, entries: readonly NamedAttribute[]): void {
    if (entries.length === 0) return;
    this.write(lead);
    this.printAttributeDictionary(entries);
  }

  #printBody(block: Block, end: Operation | undefined): void {
    const outer = this.#newline;
    const outerSurroundings = this.#surroundings;
    const defaultDialect = this.#innerDialect;
    this.#surroundings = { defaultDialect, hiddenTerminator: end };
    this.#newline += INDENT;
    for (let op = block.first; op && op !== end && !this.isAbandoned; op = op.next) {
      this.printNewline();
      this.printOperation(op);
    }
    this.#surroundings = outerSurroundings;
    this.#innerDialect = defaultDialect;
    this.#newline = outer;
  }

  #printLabel(block: Block): void {
    this.printNewline();
    this.printSuccessor(block);
    if (block.arguments.length > 0) {
      this.write("(");
      this.printList(block.arguments, (argument) => this.printRegionArgument(argument));
      this.write(")");
    }
    this.write(":");
    this.write(this.#predecessorComment(block));
  }

  #predecessorComment(block: Block): string {
    const sources: BlockName[] = [];
    for (let edge = block.firstEdge; edge; edge = edge.next) {
      if (edge.owner.block) sources.push(this.job.names.ofBlock(edge.owner.block));
    }
    if (sources.length === 0) return block.previous ? "  // no predecessors" : "";
    if (sources.length === 1) return `  // pred: ${sources[0].text}`;
    const list = sources.sort((a, b) => a.index - b.index).map(({ text }) => text);
    return `  // ${list.length} preds: ${list.join(", ")}`;
  }
}
