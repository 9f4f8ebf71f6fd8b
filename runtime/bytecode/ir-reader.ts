// Reads the section that holds the ops.
import { unknownLocation } from "../core/attributes/index.js";
import { Block } from "../core/ir/block.js";
import { Operation } from "../core/ir/operation.js";
import { Region } from "../core/ir/region.js";
import type { Value } from "../core/ir/value.js";
import { none, type Type } from "../core/types/index.js";
import { MAX_REGION_NESTING } from "../text/limits.js";
import { type Range, withoutFlag } from "./byte-reader.js";
import { type EntryReader, located } from "./entry-reader.js";
import {
  HAS_ATTRIBUTES,
  HAS_OPERANDS,
  HAS_PROPERTIES,
  HAS_REGIONS,
  HAS_RESULTS,
  HAS_SUCCESSORS,
  HAS_USE_LIST_ORDERS,
  SINCE,
} from "./format.js";
import { StoredOpKind } from "./op-kinds.js";

const NONE: readonly never[] = [];
const OPS_BETWEEN_OBJECTIONS = 4096;

/** Values are numbered region by region, from the nearest isolated op on. A region's numbers are used again after it. */
export class IRReader {
  readonly #reader: EntryReader;
  readonly #objection: (() => string | undefined) | undefined;
  readonly #kinds: (StoredOpKind | undefined)[];
  readonly #properties: readonly Range[];
  /** A value that is used before it is defined has a placeholder. */
  readonly #values: (Value | undefined)[] = [];
  readonly #placeholders = new Block();
  /** Places in `#values`: of number 0, of the next value to be defined, and after the current region's last. */
  #base: number = 0;
  #next: number = 0;
  #top: number = 0;
  #blocks: readonly Block[] = NONE;
  #depth: number = 0;
  /** Each block and value takes a byte, so this many more may be announced. */
  #room: number;
  #opsUntilObjection: number = OPS_BETWEEN_OBJECTIONS;

  constructor(reader: EntryReader, objection: (() => string | undefined) | undefined) {
    const { file } = reader;
    this.#reader = reader;
    this.#objection = objection;
    this.#kinds = file.opNames.map(() => undefined);
    const section = file.section("property");
    this.#properties = section.atEnd ? NONE : section.readList(() => section.take(section.readVarInt()));
    section.requireEnd();
    const { start, end } = file.rangeOf("IR");
    this.#room = end - start;
  }

  /** Gives a block with the top-level ops. */
  read(): Block {
    const body = new Block();
    this.#reader.within(this.#reader.file.rangeOf("IR"), "IR section", () => {
      try {
        this.#readBlock(body);
      } catch (error) {
        throw located(error, this.#reader.offset);
      }
    });
    return body;
  }

  #readBlock(block: Block): void {
    const reader = this.#reader;
    const flagged = reader.readVarInt();
    if (flagged & 1) this.#readArguments(block);
    for (let left = reader.checkCount(withoutFlag(flagged), "ops"); left > 0; left--) this.#readOp(block);
  }

  #readArguments(block: Block): void {
    const reader = this.#reader;
    const version = reader.bytecodeVersion;
    if (this.#depth === 0) throw reader.error("the top-level block cannot have arguments");
    for (let left = reader.readCount("arguments"); left > 0; left--) {
      const flagged = version < SINCE.optionalArgumentLocations ? reader.readVarInt() * 2 + 1 : reader.readVarInt();
      const type = reader.typeAt(withoutFlag(flagged));
      this.#define(block.addArgument(type, flagged & 1 ? reader.readLocation() : unknownLocation));
    }
    if (version >= SINCE.useListOrders && reader.readBool()) this.#skipUseListOrders(block.arguments.length);
  }

  #readOp(block: Block): void {
    const reader = this.#reader;
    if (--this.#opsUntilObjection === 0) this.#askForObjection();
    const number = reader.checkIndex(reader.readVarInt(), this.#kinds.length, "name of an op");
    const kind = (this.#kinds[number] ??= new StoredOpKind(reader, reader.file.opNames[number]));
    const parts = reader.readByte();
    const location = reader.readLocation();
    const { info, slots, discardable } = kind.contentsOf(
      parts & HAS_ATTRIBUTES ? reader.readAttribute() : undefined,
      parts & HAS_PROPERTIES ? reader.readItemOf(this.#properties, "set of properties") : undefined,
    );
    const types = parts & HAS_RESULTS ? this.#readResultTypes() : NONE;
    const operands = parts & HAS_OPERANDS ? this.#readOperands() : NONE;
    const successors = parts & HAS_SUCCESSORS ? this.#readSuccessors() : NONE;
    if (successors.length > 0 && !info.mayBeTerminator)
      throw reader.error(`'${info.name}' op is no terminator, so it cannot have successors`);
    if (parts & HAS_USE_LIST_ORDERS) this.#skipUseListOrders(types.length);
    const flagged = parts & HAS_REGIONS ? reader.readVarInt() : 0;
    const op = new Operation(info, location, slots, flagged > 1 ? this.#newRegions(withoutFlag(flagged)) : NONE);
    op.setDiscardableAttributes(discardable);
    if (operands.length > 0) op.setOperands(operands);
    if (successors.length > 0) op.setSuccessors(successors);
    op.createResults(types);
    block.insert(op);
    // The results of a top-level op have no numbers.
    if (this.#depth > 0) for (let index = 0; index < types.length; index++) this.#define(op.resultAt(index));
    if (flagged > 1) this.#readRegions(op, (flagged & 1) === 1);
  }

  #readResultTypes(): Type[] {
    const types = new Array<Type>(this.#reader.readCount("results"));
    for (let index = 0; index < types.length; index++) types[index] = this.#reader.readType();
    return types;
  }

  #readOperands(): Value[] {
    const reader = this.#reader;
    const operands = new Array<Value>(reader.readCount("operands"));
    for (let index = 0; index < operands.length; index++) {
      const place = this.#base + reader.checkIndex(reader.readVarInt(), this.#top - this.#base, "value");
      operands[index] = this.#values[place] ??= this.#placeholders.addArgument(none);
    }
    return operands;
  }

  #readSuccessors(): Block[] {
    return this.#reader.readList(() => this.#reader.readItemOf(this.#blocks, "block"));
  }

  #skipUseListOrders(valueCount: number): void {
    const reader = this.#reader;
    for (let left = valueCount > 1 ? reader.readCount("orders of uses") : 1; left > 0; left--) {
      if (valueCount > 1) reader.readVarInt();
      for (let uses = reader.checkCount(withoutFlag(reader.readVarInt()), "uses"); uses > 0; uses--)
        reader.readVarInt();
    }
  }

  #define(value: Value): void {
    if (this.#next === this.#top) throw this.#reader.error("the region has more values than it announced");
    this.#values[this.#next]?.replaceAllUsesWith(value);
    this.#values[this.#next++] = value;
  }

  #newRegions(count: number): Region[] {
    const regions = new Array<Region>(this.#claim(count, "regions"));
    for (let index = 0; index < count; index++) regions[index] = new Region();
    return regions;
  }

  #readRegions({ regions }: Operation, isIsolated: boolean): void {
    const reader = this.#reader;
    if (++this.#depth > MAX_REGION_NESTING)
      throw reader.error(`regions are nested deeper than the limit of ${MAX_REGION_NESTING}`);
    const base = this.#base;
    const { end } = reader;
    const hasSection = isIsolated && reader.bytecodeVersion >= SINCE.regionSections;
    if (isIsolated) this.#base = this.#top;
    if (hasSection) ({ start: reader.offset, end: reader.end } = reader.readSection("IR"));
    for (let index = 0; index < regions.length; index++) this.#readRegion(regions[index]);
    if (hasSection) reader.requireEnd();
    reader.end = end;
    this.#base = base;
    this.#depth--;
  }

  #readRegion(region: Region): void {
    const reader = this.#reader;
    const blockCount = this.#claim(reader.readVarInt(), "blocks");
    if (blockCount === 0) return;
    const outerBlocks = this.#blocks;
    const next = this.#next;
    const first = this.#top;
    this.#next = first;
    this.#top += this.#claim(reader.readVarInt(), "values");
    for (let place = first; place < this.#top; place++) this.#values[place] = undefined;
    const blocks = (this.#blocks = new Array<Block>(blockCount));
    for (let index = 0; index < blockCount; index++) region.insert((blocks[index] = new Block()));
    for (let index = 0; index < blockCount; index++) this.#readBlock(blocks[index]);
    for (let place = this.#next; place < this.#top; place++)
      if (this.#values[place])
        throw reader.error(`the region ends, and its value #${place - this.#base} is not defined`);
    this.#blocks = outerBlocks;
    this.#next = next;
    this.#top = first;
  }

  /** Regions inside one another could each announce as much as is left, so all that is announced is added up. */
  #claim(count: number, what: string): number {
    if ((this.#room -= this.#reader.checkCount(count, what)) < 0)
      throw this.#reader.error(`${count} more ${what} cannot fit in the IR section`);
    if (count > OPS_BETWEEN_OBJECTIONS) this.#askForObjection();
    return count;
  }

  #askForObjection(): void {
    this.#opsUntilObjection = OPS_BETWEEN_OBJECTIONS;
    const reason = this.#objection?.();
    if (reason !== undefined) throw this.#reader.error(reason);
  }
}
