// The parts of a file that can be read without a context: its header, sections, strings and the names of dialects and ops.
import { FileLineColLoc } from "../core/attributes/index.js";
import { DiagnosticError, excerpt } from "../core/syntax/index.js";
import { BYTECODE_MAGIC, isBytecode } from "../core/syntax/source.js";
import { BytecodeError, ByteReader, decodeString, type Range, withoutFlag } from "./byte-reader.js";
import { carrierOf, CURRENT_VERSION, type SectionName, SINCE } from "./format.js";

export interface StoredDialect {
  readonly name: string;
  /** Where its version is, if it has one. */
  readonly version: Range | undefined;
}

export interface StoredOpName {
  readonly name: string;
  readonly dialect: string;
  /** Whether the writer knew the op. If not, its properties are one attribute. */
  readonly wasRegistered: boolean;
}

const REQUIRED_SECTIONS: readonly SectionName[] = ["string", "dialect", "entry", "entry size", "IR"];

export class StoredFile {
  readonly bytes: Uint8Array;
  readonly version: number;
  readonly producer: string;
  readonly dialects: readonly StoredDialect[];
  readonly opNames: StoredOpName[] = [];
  readonly #sections = new Map<SectionName, Range>();
  /** Where each string starts, and then where the last one ends. */
  readonly #stringStarts: number[];
  readonly #strings: (string | undefined)[];

  constructor(bytes: Uint8Array) {
    // A subclass, such as Node.js's Buffer, has a slower `subarray` and a `slice` that does not copy.
    this.bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    if (!isBytecode(bytes)) throw new BytecodeError(0, "this is not MLIR bytecode, which starts with 'ML\\xEFR'");
    const file = new ByteReader(this.bytes, { start: BYTECODE_MAGIC.length, end: bytes.length }, "file");
    this.version = file.readVarInt();
    this.producer = file.readTerminated();
    if (this.version > CURRENT_VERSION) {
      const found = `'${excerpt(this.producer)}' wrote version ${this.version} of the format`;
      throw file.error(`${found}, and the newest that can be read is ${CURRENT_VERSION}`, BYTECODE_MAGIC.length);
    }
    this.#findSections(file);
    this.#stringStarts = this.#findStrings();
    this.#strings = new Array<string | undefined>(this.#stringStarts.length - 1).fill(undefined);
    const names = this.section("dialect");
    this.dialects = names.readList(() => this.#readDialect(names));
    this.#readOpNames(names);
  }

  /** An absent section is empty. */
  rangeOf(name: SectionName): Range {
    return this.#sections.get(name) ?? { start: this.bytes.length, end: this.bytes.length };
  }

  section(name: SectionName): ByteReader {
    return new ByteReader(this.bytes, this.rangeOf(name), `${name} section`);
  }

  /** `reader` has just read `index`. */
  string(reader: ByteReader, index: number): string {
    const starts = this.#stringStarts;
    reader.checkIndex(index, this.#strings.length, "string");
    return (this.#strings[index] ??= decodeString(this.bytes.subarray(starts[index], starts[index + 1] - 1)));
  }

  #findSections(file: ByteReader): void {
    while (!file.atEnd) {
      const at = file.offset;
      const section = file.readSection();
      if (this.#sections.has(section.name)) throw file.error(`this is a second ${section.name} section`, at);
      this.#sections.set(section.name, section);
    }
    const required: SectionName[] = [...REQUIRED_SECTIONS];
    if (this.version >= SINCE.properties) required.push("property");
    if (this.#sections.has("resource") || this.#sections.has("resource size"))
      required.push("resource", "resource size");
    const missing = required.find((name) => !this.#sections.has(name));
    if (missing) throw file.error(`the file ends without its ${missing} section`);
  }

  /** The lengths come first, from the last string's to the first's. Each counts a final null byte. */
  #findStrings(): number[] {
    const reader = this.section("string");
    let start = reader.end;
    const starts = reader.readList(() => {
      const length = reader.readVarInt();
      if (length === 0 || start - length < reader.offset)
        throw reader.error(`a string cannot have ${length} bytes here`);
      return (start -= length);
    });
    if (start !== reader.offset) throw reader.error("the lengths of the strings do not add up to their section's");
    return [...starts.reverse(), reader.end];
  }

  #readDialect(reader: ByteReader): StoredDialect {
    const number = reader.readVarInt();
    if (this.version < SINCE.dialectVersions) return { name: this.string(reader, number), version: undefined };
    const name = this.string(reader, withoutFlag(number));
    return { name, version: number & 1 ? reader.readSection("dialect version") : undefined };
  }

  #readOpNames(reader: ByteReader): void {
    if (this.version >= SINCE.optionalArgumentLocations) reader.readCount("names of ops");
    const hasFlag = this.version >= SINCE.properties;
    while (!reader.atEnd) {
      const { name: dialect } = reader.readItemOf(this.dialects, "dialect");
      for (let left = reader.readCount("names of ops"); left > 0; left--) {
        const number = reader.readVarInt();
        const rest = this.string(reader, hasFlag ? withoutFlag(number) : number);
        // MLIR stores a name that has no dot as a dialect and nothing more.
        const name = rest === "" ? dialect : `${dialect}.${rest}`;
        this.opNames.push({ name, dialect, wasRegistered: hasFlag && (number & 1) === 1 });
      }
    }
  }
}

/** Bytecode has no lines, so the message has the place. */
export function diagnosticOf(fileName: string, { offset, message, cause }: BytecodeError): DiagnosticError {
  const location = new FileLineColLoc(fileName, 0, 0);
  return Object.assign(DiagnosticError.at(location, `at offset ${offset} of the bytecode: ${message}`), { cause });
}

/** What the start of a file says. */
export interface BytecodeInfo {
  /** The version of the format. */
  readonly version: number;
  /** The program that wrote it. */
  readonly producer: string;
  /** The dialects to load for it. One that is named only inside the text of another's is missing. */
  readonly dialects: readonly string[];
}

/** Needs no context, so it tells which dialects to load. Throws DiagnosticError. */
export function inspectBytecode(bytes: Uint8Array, fileName: string = "<input>"): BytecodeInfo {
  try {
    const { version, producer, dialects } = new StoredFile(bytes);
    return { version, producer, dialects: [...new Set(dialects.map(({ name }) => carrierOf(name)))] };
  } catch (error) {
    throw error instanceof BytecodeError ? diagnosticOf(fileName, error) : error;
  }
}
