import type { Attribute, TypedAttr } from "../attributes/attribute.js";
import type { Location } from "../attributes/location.js";
import type { FloatAttr, IntegerAttr } from "../attributes/numeric.js";
import type { Context } from "../ir/context.js";
import { FLOAT_FORMATS } from "../numbers/float-formats.js";
import { formatFloat } from "../numbers/float-text.js";
import { floatFromNumber } from "../numbers/floats.js";
import { formatDimension } from "../types/dimensions.js";
import { InvalidIRError, isStackOverflow } from "../types/errors.js";
import type { Type } from "../types/type.js";
import { MAX_SPELLED_PARTS } from "./limits.js";
import { bytesToHex, checkOutputLength, isBareIdentifier, quoteString } from "./strings.js";

/** When the `: type` after an attribute is left out. "default" leaves out `i64` and `f64`, as arrays do. */
export type TypeElision = "never" | "default" | "always";

const CHUNK_LENGTH = 2 ** 15;
/** A name, then perhaps something in angle brackets: such a body can follow `!dialect.` */
const PRETTY_NAME = /^[A-Za-z][\w.]*/;

/** Writes types and attributes as text. Nested ones pass through `printType`, `printAttribute` and `printLocation`. */
export class Printer {
  readonly context: Context | undefined;
  /** @internal Counts toward MAX_SPELLED_PARTS. */
  protected spelledParts: number = 0;
  #chunks: string = "";
  #tail: string = "";
  #distinctIds: Map<Attribute, number> | undefined;

  /** @internal */
  constructor(context?: Context) {
    this.context = context;
  }

  write(text: string): void {
    if (text.length > CHUNK_LENGTH) checkOutputLength(text.length);
    this.#tail += text;
    if (this.#tail.length > CHUNK_LENGTH) this.#flush();
  }

  /** All that has been written. */
  toString(): string {
    return this.#chunks + this.#tail;
  }

  printType(type: Type): void {
    type.print(this);
  }

  /** Writes a type of `dialect` without `!dialect.`, and any other in full, as `parseTypeWithoutPrefix` reads them. */
  printTypeWithoutPrefix(dialect: string, type: Type): void {
    const prefix = `!${dialect}.`;
    const isOwn = type.typeName.startsWith(`${dialect}.`);
    // An alias is passed over, since it could be longer than the type.
    const text = this.capture(() => (isOwn ? type.print(this) : this.printType(type)));
    const keyword = isOwn ? undefined : PRETTY_NAME.exec(text)?.[0];
    if (keyword !== undefined && this.context?.dialect(dialect)?.definitionNamed("types", keyword)) {
      throw new InvalidIRError(`the builtin type '${keyword}' would be read back as '${prefix}${keyword}'`);
    }
    this.write(isOwn && text.startsWith(prefix) ? text.slice(prefix.length) : text);
  }

  /** Writes an attribute and, if it has one, its type. An override must hand `elision` on. */
  printAttribute(attribute: Attribute, elision: TypeElision = "never"): void {
    attribute.print(this);
    const type = elision === "always" ? undefined : trailingType(attribute, elision);
    if (type === undefined) return;
    this.write(" : ");
    this.printType(type);
  }

  /** @internal Writes the alias of a type or attribute, if it has one here, and tells whether it did. */
  printAlias(_value: Type | Attribute): boolean {
    return false;
  }

  printAttributeWithoutType(attribute: Attribute): void {
    this.printAttribute(attribute, "always");
  }

  /** Writes a location without the surrounding `loc(...)`. */
  printLocation(location: Location): void {
    this.#countPart();
    location.print(this);
  }

  printString(text: string): void {
    this.write(quoteString(text));
  }

  printKeywordOrString(text: string): void {
    this.write(isBareIdentifier(text) ? text : quoteString(text));
  }

  printSymbolName(name: string): void {
    this.write("@");
    this.printKeywordOrString(name);
  }

  /** Writes a number as an `f64`. */
  printFloat(value: number): void {
    this.write(formatFloat(FLOAT_FORMATS.f64, floatFromNumber(FLOAT_FORMATS.f64, value)));
  }

  printList<T>(items: Iterable<T>, printItem: (item: T, index: number) => void, separator: string = ", "): void {
    let index = 0;
    for (const item of items) {
      if (index > 0) this.write(separator);
      printItem(item, index++);
    }
  }

  /** Types between commas, with no brackets. */
  printTypeList(types: readonly Type[]): void {
    for (let i = 0; i < types.length; i++) {
      if (i > 0) this.write(", ");
      this.printType(types[i]);
    }
  }

  printFunctionType(inputs: readonly Type[], results: readonly Type[]): void {
    this.write("(");
    this.printTypeList(inputs);
    this.write(") -> ");
    this.printFunctionResultTypes(results);
  }

  /** What follows an arrow: one type alone, or any number in parentheses. */
  printFunctionResultTypes(results: readonly Type[]): void {
    if (results.length === 1 && results[0].typeName !== "builtin.function") return this.printType(results[0]);
    this.write("(");
    this.printTypeList(results);
    this.write(")");
  }

  /** Writes `{a = 1 : i32, flag}` in the order given, even if it is empty. */
  printAttributeDictionary(entries: Iterable<readonly [string, Attribute]>): void {
    this.write("{");
    this.printList(entries, ([name, value]) => {
      this.printKeywordOrString(name);
      if (value.attrName === "builtin.unit") return;
      this.write(" = ");
      this.printAttribute(value);
    });
    this.write("}");
  }

  /** Writes `4x?x8`, with no `x` at the end. */
  printDimensionList(shape: readonly number[]): void {
    for (let i = 0; i < shape.length; i++)
      this.write(i > 0 ? `x${formatDimension(shape[i])}` : formatDimension(shape[i]));
  }

  /** @internal Writes `!dialect.body` where that can be read back, and `!dialect<body>` otherwise. */
  printDialectSymbol(prefix: "!" | "#", dialect: string, printBody: () => void, mnemonic: string = ""): void {
    const rest = this.capture(printBody);
    // A format may begin with a word and no space, which would run into the mnemonic.
    const body = mnemonic && /^[\w$.]/.test(rest) ? `${mnemonic} ${rest}` : mnemonic + rest;
    const nameLength = PRETTY_NAME.exec(body)?.[0].length;
    const isPretty =
      nameLength !== undefined && (nameLength === body.length || (body[nameLength] === "<" && body.endsWith(">")));
    this.write(isPretty ? `${prefix}${dialect}.${body}` : `${prefix}${dialect}<${body}>`);
  }

  /** @internal Two digits for each byte, or a text that stands for them until the output is written. */
  hexDigitsOf(bytes: Uint8Array): string {
    return bytesToHex(bytes).slice("0x".length);
  }

  /** @internal The number of a distinct attribute: its place among those that this printer has met. */
  distinctId(attribute: Attribute): number {
    const ids = (this.#distinctIds ??= new Map<Attribute, number>());
    if (!ids.has(attribute)) ids.set(attribute, ids.size);
    return ids.get(attribute) ?? 0;
  }

  /** @internal Gives what `print` writes, and keeps it out of the output. */
  capture(print: () => void): string {
    this.#countPart();
    const chunks = this.#chunks;
    const tail = this.#tail;
    this.#chunks = this.#tail = "";
    try {
      print();
      return this.#chunks + this.#tail;
    } finally {
      this.#chunks = chunks;
      this.#tail = tail;
    }
  }

  /** A value that shares its parts is exponentially longer where they have no aliases. */
  #countPart(): void {
    if (++this.spelledParts <= MAX_SPELLED_PARTS) return;
    throw new InvalidIRError(`its text would spell out more than the limit of ${MAX_SPELLED_PARTS} nested values`);
  }

  #flush(): void {
    checkOutputLength(this.#chunks.length + this.#tail.length);
    // Reading a character makes the engine join the many small pieces, which would otherwise all stay in memory.
    this.#tail.charCodeAt(0);
    this.#chunks += this.#tail;
    this.#tail = "";
  }
}

/** What `print` writes, with no aliases. */
export function textOf(print: (printer: Printer) => void): string {
  const printer = new Printer();
  try {
    print(printer);
  } catch (error) {
    throw isStackOverflow(error) ? new InvalidIRError("the value nests too deeply to be printed") : error;
  }
  return printer.toString();
}

// Goes by names, because the classes import this module.
function trailingType(attribute: Attribute, elision: TypeElision): Type | undefined {
  if (attribute.attrName === "builtin.integer" || attribute.attrName === "builtin.float") {
    const number = attribute as IntegerAttr | FloatAttr;
    return number.impliesType(elision === "default") ? undefined : number.type;
  }
  if (!attribute.implementsInterface("mlir::TypedAttr")) return undefined;
  const { type } = attribute as Partial<TypedAttr>;
  return type?.typeName === "builtin.none" ? undefined : type;
}
