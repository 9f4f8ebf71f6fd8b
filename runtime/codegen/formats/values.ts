// Plain values in the syntax of parameters and properties.
import type { AffineMap, Attribute } from "../../core/attributes/index.js";
import { parseAffineMap as parseMap, type Parser, type Printer } from "../../core/syntax/index.js";
import type { Type } from "../../core/types/index.js";

const VALUE_ENDS: ReadonlySet<string> = new Set([">", ")", "]", "}", ",", "end of input"]);

/** Whether a value that the printer may have left out is there. */
export const atValue = (parser: Parser): boolean => !VALUE_ENDS.has(parser.lexer.kind);

export const atString = (parser: Parser): boolean => parser.lexer.kind === "string literal";

export const atNumber = (parser: Parser): boolean =>
  ["integer literal", "float literal", "-"].includes(parser.lexer.kind);

export const atInteger = (parser: Parser): boolean => atNumber(parser) || parser.at("true") || parser.at("false");

/** Reads an integer that must fit a C++ type. */
export function parseSizedInteger(parser: Parser, width: number, signed: boolean): bigint {
  const { position } = parser;
  const value = parser.parseInteger();
  if ((signed ? BigInt.asIntN(width, value) : BigInt.asUintN(width, value)) === value) return value;
  throw parser.error(`this does not fit ${signed ? "a signed" : "an unsigned"} integer of ${width} bits`, position);
}

export function parseBool(parser: Parser): boolean {
  const { position } = parser;
  const value = parser.parseOptionalInteger();
  if (value === 0n || value === 1n) return value === 1n;
  throw parser.error("expected 'true' or 'false'", position);
}

export const parseUnit = (parser: Parser): boolean => parser.parseKeyword(["unit", "unit_absent"]) === "unit";

export const parseAffineMap = (parser: Parser): AffineMap => parseMap(parser);

export function printAffineMap(printer: Printer, map: AffineMap): void {
  printer.write(map.toString());
}

/** Reads `keyword<value>`. */
export function parseNamed<Plain>(parser: Parser, keyword: string, parseValue: () => Plain): Plain {
  parser.expect(keyword);
  parser.expect("<");
  const value = parseValue();
  parser.expect(">");
  return value;
}

/** Passes on what was read at `position`, if it is absent or `test` finds it to be of the class. */
export function checkClass<Checked extends Type | Attribute | undefined, Read extends Type | Attribute>(
  parser: Parser,
  position: number,
  value: Read | undefined,
  className: string,
  test: (value: Read) => boolean,
): Checked {
  if (value !== undefined && !test(value)) throw parser.error(`expected ${className}, but got ${value}`, position);
  return value as Type | Attribute | undefined as Checked;
}

/** Passes on a value that the op needs, but that the format reads only in an optional part. */
export function required<Read>(parser: Parser, value: Read | undefined, what: string): Read {
  if (value === undefined) throw parser.error(`${what} is missing`, parser.lexer.previousEnd);
  return value;
}

/** Whether a parameter has its default. Types and attributes are interned, so only lists need a look inside. */
export function isSameValue(a: unknown, b: unknown): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return Object.is(a, b);
  return a.length === b.length && a.every((item, index) => isSameValue(item, b[index]));
}

/** Only the printer of ops has an indentation to keep. */
export function printNewline(printer: Printer & { printNewline?(): void }): void {
  if (printer.printNewline) printer.printNewline();
  else printer.write("\n");
}

/** Reads up to the value of each `key = value`, and gives the key. Keys come in any order, each at most once. */
export function* structKeys(parser: Parser, keys: readonly string[], mayBeEmpty: boolean = false): Generator<string> {
  if (mayBeEmpty && parser.lexer.kind !== "bare id") return;
  const seen: string[] = [];
  do {
    const { position } = parser;
    const key = parser.parseKeyword(keys);
    if (seen.includes(key)) throw parser.error(`'${key}' is given twice`, position);
    seen.push(key);
    parser.expect("=");
    yield key;
  } while (seen.length < keys.length && parser.accept(","));
}

const KEY = /\s*[A-Za-z_]\w*\s*=/y;

/** Reads one or more values between commas, and leaves the comma that comes before a `key =`. */
export function parseBareList<Item>(parser: Parser, parseItem: () => Item): Item[] {
  const items = [parseItem()];
  while (parser.at(",")) {
    KEY.lastIndex = parser.lexer.end;
    if (KEY.test(parser.lexer.text)) break;
    parser.expect(",");
    items.push(parseItem());
  }
  return items;
}

/** Reads the keyword of an `oilist` clause if it is next, and adds it to those `seen`. */
export function acceptClause(parser: Parser, keyword: string, seen: string[]): boolean {
  if (!parser.at(keyword)) return false;
  if (seen.includes(keyword)) throw parser.error(`the clause '${keyword}' is given twice`);
  seen.push(keyword);
  return parser.accept(keyword);
}

/** Reads all of these keywords and punctuation if they are next, and otherwise none. */
export function acceptAll(parser: Parser, texts: readonly string[]): boolean {
  const { lexer } = parser;
  const { previousEnd, start } = lexer;
  if (texts.every((text) => parser.accept(text))) return true;
  if (lexer.start !== start) lexer.seek(previousEnd);
  return false;
}
