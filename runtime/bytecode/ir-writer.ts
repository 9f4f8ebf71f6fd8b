// Writes the section that holds the ops, and their properties.
import type { PropertiesEncoding, StandInWriter } from "../authoring/bytecode-interface.js";
import { type Attribute, DictionaryAttr, UnknownLoc } from "../core/attributes/index.js";
import type { Block } from "../core/ir/block.js";
import type { Slots } from "../core/ir/groups.js";
import type { OpInfo } from "../core/ir/op-info.js";
import type { Operation } from "../core/ir/operation.js";
import type { Region } from "../core/ir/region.js";
import type { Value } from "../core/ir/value.js";
import type { Type } from "../core/types/index.js";
import { isRuleError } from "../text/errors.js";
import { ByteWriter } from "./byte-writer.js";
import { encodingOf } from "./encodings.js";
import { type FileTables, Numbering, PartWriter } from "./entry-writer.js";
import {
  CURRENT_VERSION,
  HAS_ATTRIBUTES,
  HAS_OPERANDS,
  HAS_PROPERTIES,
  HAS_REGIONS,
  HAS_RESULTS,
  HAS_SUCCESSORS,
} from "./format.js";
import { type PropertyPlan, propertyPlanOf } from "./properties.js";

const ABSENT = -1;

/** What is worked out once for each name of an op. */
interface OpKind {
  readonly number: number;
  readonly plan: PropertyPlan;
  readonly custom: PropertiesEncoding | undefined;
  /** The number of the properties that were written for each list of slots. Ops share those lists. */
  readonly written: Map<Slots, number>;
  /** The latest op of this kind that needed a head of its own. */
  last: { readonly op: Operation; readonly head: OpHead } | undefined;
}

/** The numbers under which an op's name, attributes and properties are stored. */
interface OpHead {
  readonly name: number;
  readonly dictionary: number;
  readonly properties: number;
}

export class IRWriter {
  readonly ir: PartWriter;
  readonly names = new Numbering<string>();
  /** The names whose properties, if any, are one attribute. */
  readonly unregistered = new Set<string>();
  readonly #kinds = new Map<OpInfo, OpKind>();
  readonly #standIn: StandInWriter | undefined;
  readonly #tables: FileTables;
  readonly #properties = new ByteWriter();
  /** By their bytes. */
  readonly #propertyNumbers = new Map<string, number>();
  readonly #dictionaries = new Map<ReadonlyMap<string, Attribute>, number>();
  /** The values of the regions that are open. The `nameIndex` of each is its place here. */
  readonly #values: Value[] = [];
  /** The places of the value that has the number 0, and after the last. */
  #base: number = 0;
  #top: number = 0;

  constructor(tables: FileTables, standIn: StandInWriter | undefined) {
    this.#standIn = standIn;
    this.ir = new PartWriter(tables);
    this.#tables = tables;
  }

  writeRoot(root: Operation): void {
    this.ir.writeFlagged(1, false);
    this.#writeOp(root, true);
  }

  propertySection(): ByteWriter {
    const section = new ByteWriter();
    section.writeCount(this.#propertyNumbers.size);
    section.append(this.#properties);
    return section;
  }

  #writeOp(op: Operation, isRoot: boolean): void {
    const { ir } = this;
    const { info, resultCount, operandCount, outgoingEdges, regions } = op;
    const { name, dictionary, properties } = (this.#standIn && this.#standInHead(op)) ?? this.#headOf(op);
    ir.writeCount(name);
    ir.writeByte(
      (dictionary === ABSENT ? 0 : HAS_ATTRIBUTES) |
        (properties === ABSENT ? 0 : HAS_PROPERTIES) |
        (resultCount > 0 ? HAS_RESULTS : 0) |
        (operandCount > 0 ? HAS_OPERANDS : 0) |
        (outgoingEdges.length > 0 ? HAS_SUCCESSORS : 0) |
        (regions.length > 0 ? HAS_REGIONS : 0),
    );
    ir.writeLocation(op.location);
    if (dictionary !== ABSENT) ir.writeCount(dictionary);
    if (properties !== ABSENT) ir.writeCount(properties);
    if (resultCount > 0) ir.writeCount(resultCount);
    for (let index = 0; index < resultCount; index++) ir.writeCount(this.#numberOf(op.resultAt(index).type));
    if (operandCount > 0) ir.writeCount(operandCount);
    for (let use = op.firstOperand; use; use = use.nextOperand) {
      const place = use.current.nameIndex;
      if (place < this.#base || place >= this.#top || this.#values[place] !== use.current)
        throw op.error(`cannot be written as bytecode: its operand #${use.position} is defined out of its reach`);
      ir.writeCount(place - this.#base);
    }
    if (outgoingEdges.length > 0) this.#writeSuccessors(op, isRoot);
    if (regions.length > 0) this.#writeRegions(regions, isRoot || info.isIsolated);
  }

  #writeSuccessors(op: Operation, isRoot: boolean): void {
    this.ir.writeList(op.outgoingEdges, ({ target }) => {
      if (isRoot || target.owner !== op.region)
        throw op.error("cannot be written as bytecode: it branches to a block of another region");
      this.ir.writeCount(target.nameIndex);
    });
  }

  #writeRegions(regions: readonly Region[], isIsolated: boolean): void {
    const { ir } = this;
    const base = this.#base;
    ir.writeFlagged(regions.length, isIsolated);
    const section = isIsolated ? ir.startSection("IR") : ABSENT;
    if (isIsolated) this.#base = this.#top;
    for (let index = 0; index < regions.length; index++) this.#writeRegion(regions[index]);
    if (isIsolated) ir.endSection(section);
    this.#base = base;
  }

  #writeRegion(region: Region): void {
    const first = this.#top;
    const opCounts: number[] = [];
    for (let block = region.first; block; block = block.nextInRegion)
      block.nameIndex = opCounts.push(this.#numberValues(block)) - 1;
    this.ir.writeCount(opCounts.length);
    if (opCounts.length > 0) this.ir.writeCount(this.#top - first);
    for (let block = region.first; block; block = block.nextInRegion) {
      this.ir.writeFlagged(opCounts[block.nameIndex], block.arguments.length > 0);
      if (block.arguments.length > 0) this.#writeArguments(block);
      for (let op = block.first; op; op = op.nextInBlock) this.#writeOp(op, false);
    }
    this.#top = first;
  }

  /** Gives the number of its ops. */
  #numberValues(block: Block): number {
    const values = this.#values;
    let count = 0;
    const { arguments: own } = block;
    for (let index = 0; index < own.length; index++) values[(own[index].nameIndex = this.#top++)] = own[index];
    for (let op = block.first; op; op = op.nextInBlock, count++) {
      for (let index = 0; index < op.resultCount; index++) {
        const result = op.resultAt(index);
        values[(result.nameIndex = this.#top++)] = result;
      }
    }
    return count;
  }

  #writeArguments(block: Block): void {
    const { ir } = this;
    ir.writeCount(block.arguments.length);
    for (const { type, location } of block.arguments) {
      const hasLocation = !(location instanceof UnknownLoc);
      ir.writeFlagged(this.#numberOf(type), hasLocation);
      if (hasLocation) ir.writeLocation(location);
    }
    // There are no orders of uses.
    ir.writeBool(false);
  }

  #numberOf(type: Type): number {
    return this.#tables.types.numberOf(this.#standIn ? this.#standIn.typeFor(type) : type);
  }

  #headOf(op: Operation): OpHead {
    const kind = this.#kinds.get(op.info) ?? this.#addKind(op);
    // The next op of a kind mostly has the very same lists.
    const { last } = kind;
    if (last?.op.slots === op.slots && last.op.discardableAttributes === op.discardableAttributes) return last.head;
    const properties = this.#propertiesOf(op, kind);
    const head = { name: kind.number, dictionary: this.#dictionaryOf(op), properties };
    if (!kind.custom) kind.last = { op, head };
    return head;
  }

  #standInHead(op: Operation): OpHead | undefined {
    const stored = blaming(op, () => this.#standIn?.opFor(op));
    if (!stored) return undefined;
    const { name, attributes, properties } = stored;
    const writer = new PartWriter(this.#tables);
    for (const attribute of properties) writer.writeAttribute(attribute);
    return {
      name: this.names.numberOf(name),
      dictionary: attributes.size > 0 ? this.#tables.numberOfAttribute(DictionaryAttr.get(attributes)) : ABSENT,
      properties: properties.length > 0 ? this.#addProperties(writer) : ABSENT,
    };
  }

  #addKind(op: Operation): OpKind {
    const { info } = op;
    const { properties = {} } = encodingOf(info.context, info.dialectName) ?? {};
    const custom = info.isRegistered && Object.hasOwn(properties, info.name) ? properties[info.name] : undefined;
    const plan = custom ? [] : blaming(op, () => propertyPlanOf(info, CURRENT_VERSION));
    const kind = {
      number: this.names.numberOf(info.name),
      plan,
      custom,
      written: new Map<Slots, number>(),
      last: undefined,
    };
    if (!info.isRegistered) this.unregistered.add(info.name);
    this.#kinds.set(info, kind);
    return kind;
  }

  #dictionaryOf(op: Operation): number {
    const isShared = !op.info.spec.attributesInDictionary;
    const attributes = isShared ? op.discardableAttributes : op.attributes;
    if (attributes.size === 0) return ABSENT;
    const number = this.#dictionaries.get(attributes) ?? this.#tables.numberOfAttribute(DictionaryAttr.get(attributes));
    if (isShared) this.#dictionaries.set(attributes, number);
    return number;
  }

  #propertiesOf(op: Operation, kind: OpKind): number {
    if (kind.custom) return this.#writeProperties(op, kind);
    let number = kind.written.get(op.slots);
    if (number === undefined) kind.written.set(op.slots, (number = this.#writeProperties(op, kind)));
    return number;
  }

  #writeProperties(op: Operation, { plan, custom }: OpKind): number {
    const opaque = op.isRegistered ? undefined : op.slots[0];
    if (!custom && !opaque && plan.length === 0) return ABSENT;
    const writer = new PartWriter(this.#tables);
    if (opaque) writer.writeAttribute(opaque);
    blaming(op, () => {
      custom?.write(writer, op);
      for (const { slot, field } of plan) field.write(writer, op.slots[slot]);
    });
    return this.#addProperties(writer);
  }

  #addProperties(writer: PartWriter): number {
    const key = writer.asKey();
    const numbers = this.#propertyNumbers;
    if (!numbers.has(key)) {
      numbers.set(key, numbers.size);
      this.#properties.writeCount(writer.length);
      this.#properties.append(writer);
    }
    return numbers.get(key) ?? ABSENT;
  }
}

/** Makes a broken rule an error at `op`. */
export function blaming<Result>(op: Operation, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw isRuleError(error) ? op.error(`cannot be written as bytecode: ${error.message}`) : error;
  }
}
