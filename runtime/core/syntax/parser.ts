import type { AffineMap, IntegerSet } from "../attributes/affine-map.js";
import type { Attribute } from "../attributes/attribute.js";
import type { Location } from "../attributes/location.js";
import type { Context } from "../ir/context.js";
import { FLOAT_FORMATS } from "../numbers/float-formats.js";
import { floatToNumber } from "../numbers/floats.js";
import { InvalidIRError } from "../types/errors.js";
import type { Type } from "../types/type.js";
import { DiagnosticError, type Diagnostic } from "./diagnostic.js";
import { excerpt, Lexer } from "./lexer.js";
import { parseAffineMap, parseIntegerSet } from "./parse-affine.js";
import { parseDictionaryEntries, parseOptionalAttribute } from "./parse-attribute.js";
import { parseDimensionList, type DimensionListOptions } from "./parse-dimensions.js";
import { parseLocation } from "./parse-location.js";
import { parseFloatBits, parseMagnitude } from "./parse-number.js";
import { ParseScope } from "./parse-scope.js";
import { parseOptionalType } from "./parse-type.js";
import type { Source } from "./source.js";
import { hexToBytes, unescapeString } from "./strings.js";

/**
 * Reads types, attributes and the pieces that custom syntax is made of. Errors are thrown as `DiagnosticError`.
 * Each `parseOptional...` method gives undefined, and reads nothing, if the next token cannot start what it reads.
 */
export class Parser {
  readonly context: Context;
  /** @internal */
  readonly lexer: Lexer;
  /** @internal By name, without the `!`. */
  readonly typeAliases: Map<string, Type> = new Map();
  /** @internal By name, without the `#`. */
  readonly attributeAliases: Map<string, Attribute> = new Map();
  /** @internal */
  readonly scope: ParseScope;

  /** @internal */
  constructor(context: Context, source: Source, scope: ParseScope = new ParseScope(context)) {
    this.context = context;
    this.lexer = new Lexer(source);
    this.scope = scope;
  }

  /** The offset of the next token. */
  get position(): number {
    return this.lexer.start;
  }

  /** Where the last token that was read ends: the place for an error about what has just been read. */
  get endOfPrevious(): number {
    return this.lexer.previousEnd;
  }

  /** The keyword that is next, without reading it. */
  peekKeyword(): string | undefined {
    return this.lexer.kind === "bare id" ? this.lexer.spelling : undefined;
  }

  get atEnd(): boolean {
    return this.lexer.kind === "end of input";
  }

  locationAt(position: number = this.position): Location {
    return this.lexer.locationAt(position);
  }

  /** An error to throw. */
  error(message: string, position: number = this.position, notes?: readonly Diagnostic[]): DiagnosticError {
    return DiagnosticError.at(this.locationAt(position), message, notes);
  }

  /** An error to throw, which says that the next token is not `what`. */
  expected(what: string): DiagnosticError {
    const { kind, spelling, start, previousEnd, limit, text } = this.lexer;
    const ending = limit === text.length ? "the end of the input" : "the end of the type or attribute";
    const found = kind === "end of input" ? ending : `'${excerpt(spelling)}'`;
    // What is missing at the end of a line is reported there, and not at whatever the next line starts with.
    const isOnLaterLine = previousEnd > 1 && text.slice(previousEnd, start).includes("\n");
    return this.error(`expected ${what}, but found ${found}`, isOnLaterLine ? previousEnd : start);
  }

  /** Whether the next token is this punctuation or keyword. */
  at(text: string): boolean {
    return this.lexer.is(text);
  }

  /** Reads this punctuation or keyword if it is next. */
  accept(text: string): boolean {
    if (!this.lexer.is(text)) return false;
    this.lexer.next();
    return true;
  }

  expect(text: string): void {
    if (!this.accept(text)) throw this.expected(`'${text}'`);
  }

  /** Reads any keyword, or only one of those allowed. */
  parseOptionalKeyword<K extends string = string>(allowed?: readonly K[]): K | undefined {
    if (this.lexer.kind !== "bare id") return undefined;
    return !allowed || allowed.includes(this.lexer.spelling as K) ? (this.lexer.take() as K) : undefined;
  }

  parseKeyword<K extends string = string>(allowed?: readonly K[]): K {
    return this.parseOptionalKeyword(allowed) ?? this.#fail(allowed ? `one of ${allowed.join(", ")}` : "a keyword");
  }

  parseOptionalString(): string | undefined {
    return this.lexer.kind === "string literal" ? this.#takeString(0) : undefined;
  }

  parseString(): string {
    return this.parseOptionalString() ?? this.#fail("a string");
  }

  /** @internal Reads any string, and gives its bytes if it is `0x` and two digits for each. */
  parseHexString(): Uint8Array | undefined {
    const bytes = this.lexer.source.weights?.bytesAt(this.position);
    if (!bytes) return hexToBytes(this.parseString());
    this.lexer.next();
    return bytes;
  }

  parseOptionalKeywordOrString(): string | undefined {
    return this.parseOptionalKeyword() ?? this.parseOptionalString();
  }

  parseKeywordOrString(): string {
    return this.parseOptionalKeywordOrString() ?? this.#fail("a keyword or a string");
  }

  /** Reads an integer of any size. As in MLIR, `true` and `false` are 1 and 0. */
  parseOptionalInteger(): bigint | undefined {
    if (this.lexer.kind === "integer literal") return parseMagnitude(this);
    if (this.accept("-")) return -parseMagnitude(this);
    if (this.accept("true")) return 1n;
    return this.accept("false") ? 0n : undefined;
  }

  parseInteger(): bigint {
    return this.parseOptionalInteger() ?? this.#fail("an integer");
  }

  parseOptionalFloat(): number | undefined {
    const { kind } = this.lexer;
    return kind === "float literal" || kind === "integer literal" || kind === "-" ? this.parseFloat() : undefined;
  }

  /** Reads an `f64`, written with a point or as its bits in hex. */
  parseFloat(): number {
    return floatToNumber(FLOAT_FORMATS.f64, parseFloatBits(this, FLOAT_FORMATS.f64));
  }

  /** Reads `@name` or `@"name"`, and gives the name. */
  parseOptionalSymbolName(): string | undefined {
    const { kind, text, start } = this.lexer;
    if (kind !== "@id") return undefined;
    return text[start + 1] === '"' ? this.#takeString(1) : this.lexer.take().slice(1);
  }

  parseSymbolName(): string {
    return this.parseOptionalSymbolName() ?? this.#fail("a symbol name such as '@name'");
  }

  parseOptionalType(): Type | undefined {
    return parseOptionalType(this);
  }

  parseType(): Type {
    return this.parseOptionalType() ?? this.#fail("a type");
  }

  /**
   * Reads a type that may leave out `!dialect.`, as `item` does in `!shop.list<item>`. A mnemonic of the dialect goes
   * before a builtin type of the same name.
   */
  parseTypeWithoutPrefix(dialect: string): Type {
    const keyword = this.peekKeyword();
    const loaded = keyword === undefined ? undefined : this.context.dialect(dialect);
    if (!loaded || keyword === undefined) return this.parseType();
    const builtin = loaded.definitionNamed("types", keyword) ? undefined : this.parseOptionalType();
    return builtin ?? this.nested(() => loaded.parseNestedType(this));
  }

  /** Reads `(d0)[s0] -> (d0 + s0)`. */
  parseAffineMap(): AffineMap {
    return parseAffineMap(this);
  }

  /** Reads `(d0)[s0] : (d0 >= s0)`. */
  parseIntegerSet(): IntegerSet {
    return parseIntegerSet(this);
  }

  /** Given a type, a number, string or elements literal takes it, and is not followed by `: type`. */
  parseOptionalAttribute(type?: Type): Attribute | undefined {
    return parseOptionalAttribute(this, type);
  }

  parseAttribute(type?: Type): Attribute {
    return this.parseOptionalAttribute(type) ?? this.#fail("an attribute value");
  }

  parseOptionalAttributeDictionary(): Map<string, Attribute> | undefined {
    return this.lexer.kind === "{" ? this.parseAttributeDictionary() : undefined;
  }

  /** Reads `{a = 1, flag}`, in the order written. */
  parseAttributeDictionary(): Map<string, Attribute> {
    return parseDictionaryEntries(this);
  }

  /** Reads what stands inside `loc(...)`. */
  parseLocation(): Location {
    return parseLocation(this);
  }

  /** Reads any number of elements between commas, inside brackets. */
  parseList<T>(open: string, close: string, parseElement: () => T): T[] {
    this.expect(open);
    if (this.accept(close)) return [];
    const elements = this.parseSeparated(parseElement);
    if (!this.accept(close)) throw this.expected(`',' or '${close}'`);
    return elements;
  }

  /** Reads one or more elements between commas. */
  parseSeparated<T>(parseElement: () => T): T[] {
    const elements = [parseElement()];
    while (this.accept(",")) elements.push(parseElement());
    return elements;
  }

  /** Reads one or more types between commas. */
  parseTypeList(): Type[] {
    const types = [this.parseType()];
    while (this.accept(",")) types.push(this.parseType());
    return types;
  }

  /** Reads what follows an arrow: one type alone, or any number in parentheses. */
  parseFunctionResultTypes(): Type[] {
    return this.lexer.kind === "(" ? this.parseList("(", ")", () => this.parseType()) : [this.parseType()];
  }

  /** Reads `4x?x8x`, which may be empty; with `trailingX: false`, reads `4x?x8`. */
  parseDimensionList(options?: DimensionListOptions): number[] {
    return parseDimensionList(this, options);
  }

  /**
   * Runs one level of a grammar that can contain itself. It refuses input that nests too deeply, and reports an
   * `InvalidIRError` at the place where the level starts.
   */
  nested<T>(parse: () => T): T {
    const start = this.position;
    const { nesting } = this.scope;
    let value: T | undefined;
    try {
      nesting.enter();
      value = parse();
      return value;
    } catch (error) {
      throw error instanceof InvalidIRError ? this.error(error.message, start) : error;
    } finally {
      nesting.leave(value);
    }
  }

  #takeString(prefixLength: number): string {
    const { lexer } = this;
    const body = lexer.slice(lexer.start + prefixLength + 1, lexer.end - 1);
    lexer.next();
    return unescapeString(body);
  }

  #fail(what: string): never {
    throw this.expected(what);
  }
}
