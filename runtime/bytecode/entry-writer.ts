// Numbers the strings, types, attributes and resources of a file as they are met, and then writes them.
import type { BytecodeWriter } from "../authoring/bytecode-interface.js";
import {
  Attribute,
  DenseResourceElementsAttr,
  FileLineColLoc,
  Location,
  LocationAttr,
  OpaqueAttr,
  type Resource,
  StringAttr,
} from "../core/attributes/index.js";
import { DialectLoc } from "../core/attributes/location.js";
import type { Context } from "../core/ir/context.js";
import { dialectOf, keptTextOf } from "../core/ir/kept-text.js";
import { Printer, type TypeElision } from "../core/syntax/printer.js";
import { InvalidIRError, OpaqueType, Type } from "../core/types/index.js";
import { ByteWriter } from "./byte-writer.js";
import { encodingOf, type Entry, type EntryList, type KindTable, tablesOf } from "./encodings.js";
import { FILE_PLACE_CODE } from "./format.js";

const RECENT_PLACES = 2 ** 14;

/** Gives each item the number of those before it. */
export class Numbering<Item> {
  readonly items: Item[] = [];
  readonly #numbers = new Map<Item, number>();

  numberOf(item: Item): number {
    let number = this.#numbers.get(item);
    if (number === undefined) this.#numbers.set(item, (number = this.items.push(item) - 1));
    return number;
  }
}

/** All that one file refers to by number. */
export class FileTables {
  readonly context: Context;
  readonly strings = new Numbering<string>();
  readonly dialects = new Numbering<string>();
  readonly resources = new Numbering<Resource>();
  readonly types = new Numbering<Entry>();
  readonly attributes = new Numbering<Entry>();
  /** The numbers of places in files, by their hashes. */
  readonly #recentPlaces = new Uint32Array(RECENT_PLACES);

  constructor(context: Context) {
    this.context = context;
  }

  /** A location is stored once, whether an op has it or an attribute. */
  numberOfAttribute(attribute: Attribute): number {
    return attribute instanceof LocationAttr
      ? this.numberOfLocation(attribute.value)
      : this.attributes.numberOf(attribute);
  }

  numberOfLocation(location: Location): number {
    if (location instanceof FileLineColLoc) return this.#numberOfPlace(location);
    return this.attributes.numberOf(location instanceof DialectLoc ? location.attribute : location);
  }

  /** Most ops have a place of their own, and a map of all would take long. One that is forgotten is stored again. */
  #numberOfPlace(place: FileLineColLoc): number {
    const { items } = this.attributes;
    const hash = (place.line * 31 + place.column) & (RECENT_PLACES - 1);
    if (items[this.#recentPlaces[hash]] !== place) this.#recentPlaces[hash] = items.push(place) - 1;
    return this.#recentPlaces[hash];
  }
}

/** A writer for any part of a file that refers to strings, types and attributes. */
export class PartWriter extends ByteWriter implements BytecodeWriter {
  readonly context: Context;
  readonly #tables: FileTables;

  constructor(tables: FileTables) {
    super();
    this.context = tables.context;
    this.#tables = tables;
  }

  writeString(value: string): void {
    this.writeCount(this.#tables.strings.numberOf(value));
  }

  writeType(type: Type): void {
    this.writeCount(this.#tables.types.numberOf(type));
  }

  writeAttribute(attribute: Attribute): void {
    this.writeCount(this.#tables.numberOfAttribute(attribute));
  }

  writeOptionalAttribute(attribute: Attribute | undefined): void {
    this.writeFlagged(attribute ? this.#tables.numberOfAttribute(attribute) : 0, attribute !== undefined);
  }

  writeLocation(location: Location): void {
    this.writeCount(this.#tables.numberOfLocation(location));
  }

  writeResource(resource: Resource): void {
    this.writeCount(this.#tables.resources.numberOf(resource));
  }
}

/** Prints the entries that have no encoding. One serves the whole file, so that distinct attributes keep their numbers. */
class EntryPrinter extends Printer {
  readonly #resources: Numbering<Resource>;

  constructor({ context, resources }: FileTables) {
    super(context);
    this.#resources = resources;
  }

  textOf(entry: Type | Attribute): string {
    this.spelledParts = 0;
    const text = this.capture(() => (entry instanceof Type ? this.printType(entry) : this.printAttribute(entry)));
    if (text.includes("\0")) throw new InvalidIRError("the text of a type or attribute has a null character");
    return text;
  }

  override printAttribute(attribute: Attribute, elision?: TypeElision): void {
    if (attribute instanceof DenseResourceElementsAttr) this.#resources.numberOf(attribute.resource);
    super.printAttribute(attribute, elision);
  }
}

function ownerOf(entry: Entry): string {
  if (entry instanceof Location) return "builtin";
  return entry instanceof OpaqueType || entry instanceof OpaqueAttr ? entry.dialectName : dialectOf(entry);
}

/** One of the two lists as it is being written. Entries of one dialect in a row form a group. */
class ListWriter {
  readonly data: PartWriter;
  readonly groups: { readonly dialect: number; readonly flaggedSizes: number[] }[] = [];
  #written: number = 0;
  #owner: string | undefined = undefined;
  #kinds: KindTable | undefined = undefined;
  /** The name of the last place's file, and the number of that attribute. */
  #file: { readonly name: string; readonly number: number } | undefined = undefined;
  readonly #tables: FileTables;
  readonly #list: EntryList;
  readonly #printer: EntryPrinter;

  constructor(tables: FileTables, list: EntryList, printer: EntryPrinter) {
    this.data = new PartWriter(tables);
    this.#tables = tables;
    this.#list = list;
    this.#printer = printer;
  }

  /** An entry refers to others by number alone, so nothing recurses. Gives whether there was anything to write. */
  writePending(): boolean {
    const { items } = this.#tables[this.#list];
    const hasWork = this.#written < items.length;
    while (this.#written < items.length) this.#write(items[this.#written++]);
    return hasWork;
  }

  #write(entry: Entry): void {
    const { data, groups } = this;
    const owner = ownerOf(entry);
    if (owner !== this.#owner) {
      const encoding = encodingOf(this.#tables.context, owner);
      this.#owner = owner;
      this.#kinds = encoding && tablesOf(encoding)[this.#list];
      groups.push({ dialect: this.#tables.dialects.numberOf(owner), flaggedSizes: [] });
    }
    const start = data.length;
    const isEncoded = (entry instanceof FileLineColLoc && this.#tryPlace(entry)) || this.#tryEncoding(entry, owner);
    if (!isEncoded)
      data.writeTerminated(this.#printer.textOf(entry instanceof Location ? LocationAttr.get(entry) : entry));
    groups[groups.length - 1].flaggedSizes.push((data.length - start) * 2 + (isEncoded ? 1 : 0));
  }

  /** Nearly every op has a place of its own, so these do not go through the table. A range does. */
  #tryPlace({ file, line, column, endLine, endColumn }: FileLineColLoc): boolean {
    if (endLine !== line || endColumn !== column) return false;
    if (this.#file?.name !== file)
      this.#file = { name: file, number: this.#tables.numberOfAttribute(StringAttr.get(file)) };
    const { data } = this;
    data.writeCount(FILE_PLACE_CODE);
    data.writeCount(this.#file.number);
    data.writeVarInt(line);
    data.writeVarInt(column);
    return true;
  }

  #tryEncoding(entry: Entry, owner: string): boolean {
    const kind = owner === "builtin" || !keptTextOf(entry as Type) ? this.#kinds?.kindOf(entry) : undefined;
    if (!kind) return false;
    this.data.writeCount(kind.code);
    kind.write?.(this.data, entry);
    return true;
  }
}

/** Writes every type and attribute that has a number, and all that those refer to. */
export function writeEntries(tables: FileTables): { readonly sizes: ByteWriter; readonly data: ByteWriter } {
  const printer = new EntryPrinter(tables);
  const lists = [new ListWriter(tables, "attributes", printer), new ListWriter(tables, "types", printer)];
  while (lists.some((list) => list.writePending()));
  const [sizes, data] = [new ByteWriter(), new ByteWriter()];
  sizes.writeCount(tables.attributes.items.length);
  sizes.writeCount(tables.types.items.length);
  for (const list of lists) {
    data.append(list.data);
    for (const { dialect, flaggedSizes } of list.groups) {
      sizes.writeCount(dialect);
      sizes.writeList(flaggedSizes, (size) => sizes.writeCount(size));
    }
  }
  return { sizes, data };
}
