import type { FileLineColLoc } from "../attributes/location.js";
import { DiagnosticError } from "./diagnostic.js";
import { MAX_QUOTED_LENGTH } from "./limits.js";
import { contentStart, LineMap, type Source } from "./source.js";
import { nextHash, Spellings } from "./spellings.js";
import { hexDigit } from "./strings.js";

const SINGLE_PUNCTUATION = [":", ",", "=", "<", ">", "(", ")", "[", "]", "}", "+", "*", "?", "|"] as const;

/** Punctuation is its own kind. No other kind can be mistaken for punctuation or for a keyword. */
export type TokenKind =
  | (typeof SINGLE_PUNCTUATION)[number]
  | ("{" | "-" | "/" | "->" | "..." | "{-#" | "#-}")
  | ("bare id" | "@id" | "%id" | "^id" | "#id" | "!id")
  | ("integer literal" | "float literal" | "string literal" | "bad token" | "end of input");

const LETTER = 1;
const DIGIT = 2;
const BARE_ID = 4;
const SUFFIX_ID = 8;
const SPACE = 16;

const CLASSES = new Uint8Array(128).map((_, code) => {
  const character = String.fromCharCode(code);
  if (/[A-Za-z_]/.test(character)) return LETTER | BARE_ID | SUFFIX_ID;
  if (/\d/.test(character)) return DIGIT | BARE_ID | SUFFIX_ID;
  if ("$.".includes(character)) return BARE_ID | SUFFIX_ID;
  if (character === "-") return SUFFIX_ID;
  return " \t\n\r\0".includes(character) ? SPACE : 0;
});
const PUNCTUATION_BY_CODE = Array.from(CLASSES, (_, code) =>
  SINGLE_PUNCTUATION.find((kind) => kind.charCodeAt(0) === code),
);

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const QUOTE = 0x22;
const PERCENT = 0x25;
const DOT = 0x2e;
const SLASH = 0x2f;
const BACKSLASH = 0x5c;

const NOT_UTF8 = "this file is not UTF-8 text";
const BYTECODE_START = "ML\udcefR";

const NOT_ASCII = /[^\0-\x7f]/;
/** Stands for any character beyond ASCII, and follows the last. It is in no class. */
const OTHER = 0x7f;
/** How far past the last character the lexer may look. */
const LOOKAHEAD = 4;
const CHECKPOINT_DISTANCE = 0x40000;
const encoder = new TextEncoder();

const isOfClass = (code: number, mask: number): boolean => (CLASSES[code] & mask) !== 0;

function codesOf(text: string, isAscii: boolean): Uint8Array {
  const codes = new Uint8Array(text.length + LOOKAHEAD).fill(OTHER, text.length);
  if (isAscii) encoder.encodeInto(text, codes);
  // `replace` keeps a list of its matches, which a long text would make too long for the engine.
  else for (let offset = 0; offset < text.length; offset++) codes[offset] = Math.min(text.charCodeAt(offset), OTHER);
  return codes;
}

/** Text of the input, short enough for a message. */
export function excerpt(text: string): string {
  return text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}...` : text;
}

/** Holds one token at a time, as a kind and a range of the text. */
export class Lexer {
  readonly source: Source;
  readonly text: string;
  kind: TokenKind = "end of input";
  start: number = 0;
  end: number = 0;
  /** Where the token before this one ended. */
  previousEnd: number = 0;
  /** The input seems to end here, which keeps a dialect's parser inside the body of its type or attribute. */
  limit: number;
  /** Is asked now and then in a long input. It gives a reason to stop, if there is one. */
  objection: (() => string | undefined) | undefined = undefined;
  /** What is wrong with the last bad token. */
  badTokenError: DiagnosticError | undefined = undefined;
  #nextCheckpoint: number = CHECKPOINT_DISTANCE;
  /** The text of a bare id, and otherwise the kind. */
  #word: string = "";
  /** The text of the last `%id`. */
  #valueName: string = "";
  #lines: LineMap | undefined = undefined;
  /** One for each character, which are read in half the time that a string's are. */
  readonly #codes: Uint8Array;
  readonly #isAscii: boolean;
  readonly #spellings: Spellings;

  constructor(source: Source) {
    this.source = source;
    this.text = source.text;
    this.limit = source.text.length;
    this.#isAscii = !NOT_ASCII.test(source.text);
    this.#codes = codesOf(source.text, this.#isAscii);
    this.#spellings = new Spellings(source.text, this.#codes);
    // NUL counts as space, so UTF-16 would give a syntax error.
    if (/^[^]?\0[^]?\0/.test(source.text)) throw this.error(NOT_UTF8);
    if (source.text.startsWith(BYTECODE_START)) throw this.error("this is MLIR bytecode, which readBytecode opens");
    this.seek(contentStart(source.text));
  }

  get spelling(): string {
    if (this.kind === "bare id") return this.#word;
    return this.kind === "%id" ? this.#valueName : this.text.slice(this.start, this.end);
  }

  /** A range of the input, with any weights that were taken out of the text. */
  slice(start: number, end: number): string {
    return this.source.weights?.restore(this.text, start, end) ?? this.text.slice(start, end);
  }

  /** Gives the token's text and moves on. */
  take(): string {
    const { spelling } = this;
    this.next();
    return spelling;
  }

  /** Whether the token is this punctuation or keyword. */
  is(text: string): boolean {
    return this.#word === text;
  }

  /** Goes on from any offset, even one inside a token. */
  seek(offset: number): void {
    this.end = offset;
    this.next();
  }

  next(): void {
    this.previousEnd = this.end;
    const start = (this.start = this.skipSpace(this.end));
    if (start >= this.limit) {
      this.start = this.end = this.limit;
      this.kind = this.#word = "end of input";
      return;
    }
    if (start >= this.#nextCheckpoint) this.#passCheckpoint();
    const code = this.#codes[start];
    if (isOfClass(code, LETTER)) {
      this.#word = this.#scanName(BARE_ID);
      this.kind = "bare id";
      return;
    }
    this.end = start + 1;
    this.kind = this.#word = PUNCTUATION_BY_CODE[code] ?? this.#scanOrMark(code, start);
  }

  locationAt(offset: number): FileLineColLoc {
    return (this.#lines ??= new LineMap(this.source, this.#isAscii)).locationAt(offset);
  }

  error(message: string, offset: number = this.start): DiagnosticError {
    return DiagnosticError.at(this.locationAt(offset), message);
  }

  /** The first offset from this one on that is neither white space nor in a comment. */
  skipSpace(offset: number): number {
    const { limit } = this;
    const codes = this.#codes;
    while (offset < limit) {
      let code = codes[offset];
      if (isOfClass(code, SPACE)) offset++;
      else if (code !== SLASH || codes[offset + 1] !== SLASH) break;
      else while (code !== LINE_FEED && code !== CARRIAGE_RETURN && ++offset < limit) code = codes[offset];
    }
    return offset;
  }

  /** The offset after the string literal whose opening quote is at `start`. */
  skipString(start: number): number {
    const { text } = this;
    for (let offset = start + 1; offset < text.length; offset++) {
      const code = text.charCodeAt(offset);
      if (code === QUOTE) return offset + 1;
      if (code >= LINE_FEED && code < CARRIAGE_RETURN) break;
      if (code !== BACKSLASH) continue;
      if ('"\\nt'.includes(text[offset + 1])) offset++;
      else if (hexDigit(text.charCodeAt(offset + 1)) < 0 || hexDigit(text.charCodeAt(offset + 2)) < 0) {
        throw this.error('unknown escape in string literal: use \\", \\\\, \\n, \\t or two hex digits', offset);
      }
    }
    throw this.error("string literal is not closed on its line", start);
  }

  #passCheckpoint(): void {
    this.#nextCheckpoint = this.start + CHECKPOINT_DISTANCE;
    const reason = this.objection?.();
    if (reason !== undefined) throw this.error(reason);
  }

  #skip(offset: number, mask: number): number {
    while (isOfClass(this.#codes[offset], mask)) offset++;
    return offset;
  }

  /** Takes the token's first character and all of a class after it. */
  #scanName(mask: number): string {
    const { start } = this;
    const codes = this.#codes;
    let hash = codes[start];
    let end = start + 1;
    for (let code = codes[end]; isOfClass(code, mask); code = codes[++end]) hash = nextHash(hash, code);
    this.end = end;
    return this.#spellings.of(start, end, hash, mask === BARE_ID);
  }

  /** A token is read while the op before it is parsed. Where parsing goes on after errors, that op is not to blame. */
  #scanOrMark(code: number, start: number): TokenKind {
    try {
      return this.#scan(code, start);
    } catch (error) {
      if (!this.source.keepsBadTokens || !(error instanceof DiagnosticError)) throw error;
      this.badTokenError = error;
      return "bad token";
    }
  }

  #scan(code: number, start: number): TokenKind {
    if (code === PERCENT) return this.#scanSuffix("%id");
    if (isOfClass(code, DIGIT)) return this.#scanNumber(start);
    switch (this.text[start]) {
      case "^":
        return this.#scanSuffix("^id");
      case "!":
        return this.#scanSuffix("!id");
      case "#":
        return this.#scanExactly("#-}") ?? this.#scanSuffix("#id");
      case "@":
        return this.#scanSymbol(start);
      case '"':
        this.end = this.skipString(start);
        return "string literal";
      case "-":
        return this.#scanExactly("->") ?? "-";
      case "{":
        return this.#scanExactly("{-#") ?? "{";
      case "/":
        return "/";
      default:
        return this.#scanExactly("...") ?? this.#refuseCharacter(start);
    }
  }

  #refuseCharacter(offset: number): never {
    const code = this.text.codePointAt(offset) ?? 0;
    // A byte that is not UTF-8 is read as a lone surrogate.
    if (code >= 0xdc80 && code <= 0xdcff) throw this.error(NOT_UTF8);
    const isVisible = code > 0x20 && code < 0x7f;
    const shown = isVisible ? `'${this.text[offset]}'` : `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
    throw this.error(`unexpected character ${shown}`);
  }

  #scanExactly(kind: TokenKind): TokenKind | undefined {
    if (!this.text.startsWith(kind, this.start)) return undefined;
    this.end = this.start + kind.length;
    return kind;
  }

  #scanSuffix(kind: TokenKind): TokenKind {
    const first = this.start + 1;
    const mask = isOfClass(this.#codes[first], DIGIT) ? DIGIT : SUFFIX_ID;
    if (kind === "%id") this.#valueName = this.#scanName(mask);
    else this.end = this.#skip(first, mask);
    if (this.end === first) throw this.error(`expected a name or a number after '${kind[0]}'`);
    return kind;
  }

  #scanSymbol(start: number): TokenKind {
    const code = this.#codes[start + 1];
    if (code === QUOTE) this.end = this.skipString(start + 1);
    else if (isOfClass(code, LETTER)) this.end = this.#skip(start + 2, BARE_ID);
    else throw this.error("expected a letter, '_' or a string after '@'");
    return "@id";
  }

  #scanNumber(start: number): TokenKind {
    const { text } = this;
    if (text.startsWith("0x", start) && hexDigit(text.charCodeAt(start + 2)) >= 0) {
      this.end = start + 3;
      while (hexDigit(text.charCodeAt(this.end)) >= 0) this.end++;
      return "integer literal";
    }
    this.end = this.#skip(start, DIGIT);
    if (text.charCodeAt(this.end) !== DOT) return "integer literal";
    const end = (this.end = this.#skip(this.end + 1, DIGIT));
    if (text[end] === "e" || text[end] === "E") {
      const digits = text[end + 1] === "+" || text[end + 1] === "-" ? end + 2 : end + 1;
      if (isOfClass(this.#codes[digits], DIGIT)) this.end = this.#skip(digits, DIGIT);
    }
    return "float literal";
  }
}
