// Reads types and attributes, each when it is first referred to.
import type { BytecodeEncoding, BytecodeReader } from "../authoring/bytecode-interface.js";
import { Attribute, FileLineColLoc, Location, type Resource, StringAttr } from "../core/attributes/index.js";
import { attributeOfLocation, locationIn } from "../core/attributes/location.js";
import type { Context } from "../core/ir/context.js";
import { DiagnosticError, excerpt, Parser } from "../core/syntax/index.js";
import { MAX_ALIAS_EXPANSION, MAX_NESTING } from "../core/syntax/limits.js";
import { isAlwaysSpelledOut } from "../core/syntax/nesting.js";
import { ParseScope } from "../core/syntax/parse-scope.js";
import { isStackOverflow } from "../core/types/errors.js";
import type { Type } from "../core/types/index.js";
import { isRuleError } from "../text/errors.js";
import { BytecodeError, ByteReader, type Range, withoutFlag } from "./byte-reader.js";
import { encodingOf, type Entry, type EntryList, type KindTable, tablesOf } from "./encodings.js";
import { carrierOf, FILE_PLACE_CODE, OWN_PRODUCER } from "./format.js";
import { MAX_SHARED_WORK, SHARED_WORK_PER_BYTE } from "./limits.js";
import { readResources } from "./resources.js";
import type { StoredFile } from "./stored-file.js";

/** Marks the depth of an entry that is being read. */
const IN_PROGRESS = -1;
/** Work below this is no more than any entry costs. */
const FREE_WORK = 256;

/** A reader for any part of a file that refers to strings, types and attributes. */
export class EntryReader extends ByteReader implements BytecodeReader {
  readonly context: Context;
  readonly file: StoredFile;
  readonly #attributeCount: number;
  /** The attributes, and then the types. So are the lists below. */
  readonly #values: (Entry | undefined)[];
  /** Where each starts, and then where the last ends. */
  readonly #starts: Uint32Array;
  /** The number of its dialect, with a flag for whether it has the dialect's encoding, and not text. */
  readonly #owners: Uint32Array;
  readonly #depths: Int16Array;
  /** The types and attributes that its text spells out. Entries that share others can stand for exponentially many. */
  readonly #sizes: Uint32Array;
  readonly #tables: (Record<EntryList, KindTable> | undefined)[] = [];
  readonly #versions = new Map<string, unknown>();
  readonly #resources: readonly Resource[];
  readonly #textScope: ParseScope;
  readonly #placeReader: ByteReader;
  /** What `#owners` has for an entry in the encoding of `builtin`. */
  readonly #builtinOwner: number;
  #workLeft: number;
  /** Of the entry that is being read: how many are open around it, and what it holds so far. */
  #level: number = 0;
  #deepest: number = 0;
  #size: number = 0;

  constructor(context: Context, file: StoredFile) {
    super(file.bytes, file.rangeOf("entry size"), "entry size section");
    this.context = context;
    this.file = file;
    this.#attributeCount = this.readCount("attributes");
    const count = this.checkCount(this.#attributeCount + this.readVarInt(), "types and attributes");
    this.#values = new Array<Entry | undefined>(count).fill(undefined);
    this.#starts = new Uint32Array(count + 1);
    this.#owners = new Uint32Array(count);
    this.#depths = new Int16Array(count);
    this.#sizes = new Uint32Array(count);
    this.#findEntries(count);
    this.#placeReader = new ByteReader(file.bytes, file.rangeOf("entry"), "attribute");
    this.#builtinOwner = file.dialects.findIndex(({ name }) => name === "builtin") * 2 + 1;
    const [ir, strings] = [file.rangeOf("IR"), file.rangeOf("string")];
    this.#workLeft = MAX_SHARED_WORK + SHARED_WORK_PER_BYTE * (count + ir.end - ir.start + strings.end - strings.start);
    this.#textScope = new ParseScope(context);
    this.#resources = readResources(context, file, this.#textScope);
  }

  get bytecodeVersion(): number {
    return this.file.version;
  }

  /** Gives the encodings of the file's dialects, once each has read its version. */
  openDialects(): Map<string, BytecodeEncoding> {
    const encodings = new Map<string, BytecodeEncoding>();
    for (const { name, version } of this.file.dialects) {
      const encoding = encodingOf(this.context, name);
      if (encoding) encodings.set(name, encoding);
      else if (carrierOf(name) !== name)
        throw this.error(`this is written in '${name}', which needs the dialect '${carrierOf(name)}' to be loaded`, 0);
      encoding?.standIn?.checkProducer(this.file.producer);
      if (!version || version.start === version.end) continue;
      if (!encoding?.readVersion)
        throw this.error(
          `this is a version of the dialect '${excerpt(name)}', ${this.#whyUnread(name)}`,
          version.start,
        );
      this.#versions.set(
        name,
        this.within(version, "dialect's version", () => encoding.readVersion?.(this)),
      );
    }
    return encodings;
  }

  dialectVersion(dialect: string): unknown {
    return this.#versions.get(dialect);
  }

  /** Reads all of another part of the file, and comes back. */
  within<Result>({ start, end }: Range, part: string, read: () => Result): Result {
    const { offset: outerOffset, end: outerEnd, part: outerPart } = this;
    this.offset = start;
    this.end = end;
    this.part = part;
    try {
      const result = read();
      this.requireEnd();
      return result;
    } catch (error) {
      throw located(error, start);
    } finally {
      this.offset = outerOffset;
      this.end = outerEnd;
      this.part = outerPart;
    }
  }

  spend(work: number): void {
    if (work <= FREE_WORK || (this.#workLeft -= work) >= 0) return;
    throw this.error("the parts that entries share would take more than the limit to repeat for each");
  }

  readString(): string {
    const text = this.file.string(this, this.readVarInt());
    this.spend(text.length);
    return text;
  }

  readResource(): Resource {
    return this.readItemOf(this.#resources, "resource");
  }

  readType(): Type {
    return this.typeAt(this.readVarInt());
  }

  typeAt(index: number): Type {
    const first = this.#attributeCount;
    return this.#entryAt(first + this.checkIndex(index, this.#values.length - first, "type")) as Type;
  }

  readAttribute(): Attribute {
    return this.#attributeAt(this.readVarInt());
  }

  readOptionalAttribute(): Attribute | undefined {
    const flagged = this.readVarInt();
    return flagged & 1 ? this.#attributeAt(withoutFlag(flagged)) : undefined;
  }

  readLocation(): Location {
    const index = this.checkIndex(this.readVarInt(), this.#attributeCount, "attribute");
    const place = this.#level === 0 && this.#values[index] === undefined ? this.#tryPlace(index) : undefined;
    if (place) return place;
    const entry = this.#entryAt(index);
    if (entry instanceof Location) return entry;
    const location = locationIn(entry as Attribute);
    if (location) return location;
    throw this.error(`expected a location, but found the attribute '${(entry as Attribute).attrName}'`);
  }

  /** A shortcut past `#decode` for what nearly every op has: a place of its own, in a file whose name has been read. */
  #tryPlace(index: number): Location | undefined {
    if (this.#owners[index] !== this.#builtinOwner) return undefined;
    const reader = this.#placeReader;
    reader.offset = this.#starts[index];
    reader.end = this.#starts[index + 1];
    if (reader.readVarInt() !== FILE_PLACE_CODE) return undefined;
    const name = this.#values[reader.checkIndex(reader.readVarInt(), this.#attributeCount, "attribute")];
    if (!(name instanceof StringAttr)) return undefined;
    this.spend(name.value.length);
    const place = new FileLineColLoc(name.value, reader.readVarInt(), reader.readVarInt());
    reader.requireEnd();
    this.#depths[index] = 2;
    this.#sizes[index] = 1;
    return (this.#values[index] = place);
  }

  #attributeAt(index: number): Attribute {
    const entry = this.#entryAt(this.checkIndex(index, this.#attributeCount, "attribute"));
    return entry instanceof Attribute ? entry : attributeOfLocation(entry as Location);
  }

  #findEntries(count: number): void {
    const { start, end } = this.file.rangeOf("entry");
    const starts = this.#starts;
    starts[0] = start;
    for (let index = 0; index < count;) {
      const dialect = this.checkIndex(this.readVarInt(), this.file.dialects.length, "dialect");
      const last = index + this.readCount("types and attributes");
      if (last > count) throw this.error(`there are more types and attributes than the ${count} that were announced`);
      for (; index < last; index++) {
        const flagged = this.readVarInt();
        this.#owners[index] = dialect * 2 + (flagged & 1);
        const next = starts[index] + withoutFlag(flagged);
        if (next > end) throw this.error("this type or attribute would end after the entry section");
        starts[index + 1] = next;
      }
    }
    this.requireEnd();
  }

  #entryAt(index: number): Entry {
    const entry = this.#values[index] ?? this.#decode(index);
    if (this.#level > 0) {
      this.#deepest = Math.max(this.#deepest, this.#depths[index]);
      this.#size += this.#sizes[index];
    }
    return entry;
  }

  /** It does what `within` does, without a closure for each entry. After an error the reader is of no more use. */
  #decode(index: number): Entry {
    const start = this.#starts[index];
    if (this.#depths[index] === IN_PROGRESS) throw this.error("this type or attribute contains itself", start);
    if (this.#level >= MAX_NESTING) throw this.error(TOO_DEEP, start);
    const { offset, end, part } = this;
    const deepest = this.#deepest;
    const size = this.#size;
    const list = index < this.#attributeCount ? "attributes" : "types";
    this.offset = start;
    this.end = this.#starts[index + 1];
    this.part = list === "types" ? "type" : "attribute";
    this.#depths[index] = IN_PROGRESS;
    this.#level++;
    this.#deepest = 0;
    this.#size = 1;
    let entry: Entry;
    try {
      const owner = this.#owners[index];
      entry = owner & 1 ? this.#readEncoded(owner >>> 1, list) : this.#readText(list);
    } catch (error) {
      throw located(error, start);
    }
    this.requireEnd();
    if (this.#deepest >= MAX_NESTING) throw this.error(TOO_DEEP, start);
    if (this.#size > MAX_ALIAS_EXPANSION) throw this.error(TOO_LARGE, start);
    this.#depths[index] = this.#deepest + 1;
    this.#sizes[index] = !(entry instanceof Location) && isAlwaysSpelledOut(entry) ? this.#size : 1;
    this.#level--;
    this.#deepest = deepest;
    this.#size = size;
    this.offset = offset;
    this.end = end;
    this.part = part;
    return (this.#values[index] = entry);
  }

  #readEncoded(dialect: number, list: EntryList): Entry {
    const { name } = this.file.dialects[dialect];
    const tables = (this.#tables[dialect] ??= this.#tablesOf(name));
    const start = this.offset;
    const code = this.readVarInt();
    const kind = tables[list].byCode.get(code);
    if (!kind) throw this.error(`the dialect '${excerpt(name)}' has no ${this.part} with the code ${code}`, start);
    return kind.read(this);
  }

  #tablesOf(dialect: string): Record<EntryList, KindTable> {
    const encoding = encodingOf(this.context, dialect);
    if (encoding) return tablesOf(encoding);
    throw this.error(
      `this ${this.part} has an encoding of the dialect '${excerpt(dialect)}', ${this.#whyUnread(dialect)}`,
    );
  }

  #whyUnread(dialect: string): string {
    return this.context.dialect(dialect) ? "which has no BytecodeInterface to read it" : "which is not loaded (--load)";
  }

  #readText(list: EntryList): Entry {
    const start = this.offset;
    const text = this.readTerminated();
    // MLIR numbers the distinct attributes of each text from 0.
    if (this.file.producer !== OWN_PRODUCER) this.#textScope.distinctAttributes.clear();
    try {
      const parser = new Parser(this.context, { name: "", text }, this.#textScope);
      const entry = list === "types" ? parser.parseType() : parser.parseAttribute();
      if (!parser.atEnd) throw parser.expected("the end of the text");
      ({ depth: this.#deepest, size: this.#size } = this.#textScope.nesting.lastExtent);
      this.#deepest--;
      return entry;
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      throw new BytecodeError(start, `in '${excerpt(text)}': ${error.diagnostics[0].message}`, error.cause);
    }
  }
}

const TOO_DEEP = `types and attributes are nested deeper than the limit of ${MAX_NESTING}`;
const TOO_LARGE = `this stands for more than the limit of ${MAX_ALIAS_EXPANSION} types and attributes`;

/** Gives an offset to an error that is the file's fault and has none. */
export function located(error: unknown, offset: number): unknown {
  if (isStackOverflow(error)) return new BytecodeError(offset, "regions, types and attributes nest too deeply here");
  return isRuleError(error) ? new BytecodeError(offset, error.message, error) : error;
}
