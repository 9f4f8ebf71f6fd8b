import { FileLineColLoc } from "../attributes/location.js";
import { DiagnosticError } from "./diagnostic.js";
import { MAX_LINES, MAX_SOURCE_BYTES } from "./limits.js";
import { bytesToString, stringToBytes } from "./strings.js";

export interface Source {
  readonly name: string;
  readonly text: string;
  /** @internal Whether what is no token counts as one of its own kind, and is an error only where it is read. */
  readonly keepsBadTokens?: boolean;
  /** The number of the text's first line, where it is part of a larger file. The default is 1. */
  readonly firstLine?: number;
  /** @internal */
  readonly weights?: Weights | undefined;
}

/** @internal Long hex strings that were decoded as the input arrived. The text has a short string in place of each. */
export interface Weights {
  /** The bytes of the string that starts at this offset, if it is one of them. */
  bytesAt(offset: number): Uint8Array | undefined;
  /** A range of the text as the input had it. */
  restore(text: string, start: number, end: number): string;
  /** How many more characters the input had before this offset. */
  omittedBefore(offset: number): number;
  /** The same for a text that has only this range, at `newStart`. */
  within(start: number, end: number, newStart: number): Weights;
}

export const BYTECODE_MAGIC: readonly number[] = [0x4d, 0x4c, 0xef, 0x52];

/** Whether the bytes start as MLIR's bytecode does, which no text can. */
export const isBytecode = (bytes: Uint8Array): boolean => BYTECODE_MAGIC.every((byte, at) => bytes[at] === byte);

export function sourceOf(name: string, content: string | Uint8Array): Source {
  if (typeof content === "string") return { name, text: content };
  if (content.length <= MAX_SOURCE_BYTES) return { name, text: bytesToString(content) };
  const message = `the input has ${content.length} bytes, more than the limit of ${MAX_SOURCE_BYTES}`;
  throw DiagnosticError.at(new FileLineColLoc(name, 1, 1), message);
}

/** Where a source's content starts: after its byte order mark, if it has one. */
export function contentStart(text: string): number {
  return text.startsWith("\ufeff") ? 1 : 0;
}

/** The text with LF for each CR that ends a line alone. Offsets stay as they are. */
export function withLineFeeds(text: string): string {
  return text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text;
}

/** Turns offsets into lines and columns, quickest when asked in order. Columns count bytes, as MLIR's do. */
export class LineMap {
  readonly #source: Source;
  readonly #starts: number[];
  readonly #isAscii: boolean;
  #line: number = 0;
  #offset: number;
  #column: number = 1;

  constructor(source: Source, isAscii: boolean) {
    const text = withLineFeeds(source.text);
    this.#source = source;
    this.#offset = contentStart(text);
    this.#starts = [this.#offset];
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) {
      if (this.#starts.push(end + 1) <= MAX_LINES) continue;
      const location = new FileLineColLoc(source.name, MAX_LINES + (source.firstLine ?? 1), 1);
      throw DiagnosticError.at(location, `the input has more than the limit of ${MAX_LINES} lines`);
    }
    this.#starts.push(text.length + 1);
    this.#isAscii = isAscii;
  }

  locationAt(offset: number): FileLineColLoc {
    const line = this.#lineAt(offset);
    if (line !== this.#line) {
      this.#line = line;
      this.#offset = this.#starts[line];
      this.#column = 1;
    }
    this.#column += this.#bytesBetween(this.#offset, offset);
    this.#offset = offset;
    const { name, firstLine = 1, weights } = this.#source;
    const omitted = weights ? weights.omittedBefore(offset) - weights.omittedBefore(this.#starts[line]) : 0;
    return new FileLineColLoc(name, line + firstLine, this.#column + omitted);
  }

  #bytesBetween(from: number, to: number): number {
    if (this.#isAscii) return to - from;
    // Given its bounds in either order, `substring` takes the same text.
    return Math.sign(to - from) * stringToBytes(this.#source.text.substring(from, to)).length;
  }

  #lineAt(offset: number): number {
    const starts = this.#starts;
    let low = offset >= starts[this.#line] ? this.#line : 0;
    let high = offset < starts[low + 2] ? low + 1 : starts.length - 2;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
