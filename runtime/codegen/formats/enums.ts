// An enum is written as a keyword where its spelling is one, and as a string otherwise.
import { excerpt, isBareIdentifier, type Parser, type Printer } from "../../core/syntax/index.js";
import { BitEnum, type Enum, type Flags, isOneBit } from "../enums.js";
import { atString } from "./values.js";

export type AnyEnum = Enum<unknown, never>;

const separatorOf = (flags: BitEnum<string>): string => flags.syntax.separator.trim();

/** Whether a case of the enum, or a string, is next. */
export const atEnum = (parser: Parser, { cases }: AnyEnum): boolean =>
  parser.lexer.kind === "bare id" ? cases.has(parser.lexer.spelling) : atString(parser);

function numberOf(enumeration: AnyEnum, text: string): bigint | undefined {
  const value = enumeration.cases.get(text);
  if (value !== undefined || !(enumeration instanceof BitEnum)) return value;
  if (text === "") return 0n;
  let bits = 0n;
  for (const spelling of text.split(separatorOf(enumeration))) {
    const flag = enumeration.cases.get(spelling.trim());
    if (!flag) return undefined;
    bits |= flag;
  }
  return bits;
}

function parseNumber(parser: Parser, enumeration: AnyEnum): bigint {
  const { position } = parser;
  const text = parser.parseOptionalKeywordOrString();
  const value = text === undefined ? undefined : numberOf(enumeration, text);
  if (value !== undefined) return value;
  const wanted = `a case of ${enumeration.name} (${excerpt([...enumeration.cases.keys()].join(", "))})`;
  if (text === undefined) throw parser.expected(wanted);
  throw parser.error(`expected ${wanted}, but found '${excerpt(text)}'`, position);
}

/** Reads one keyword or string. A string may hold several flags. */
export function parseEnum<Plain>(parser: Parser, enumeration: Enum<Plain, never>): Plain {
  return enumeration.fromInteger(parseNumber(parser, enumeration)) as Plain;
}

/** Reads flags between their separators, as in `nsw, nuw`. */
export function parseFlags<Case extends string>(parser: Parser, flags: BitEnum<Case>): readonly Case[] {
  const separator = separatorOf(flags);
  let bits = parseNumber(parser, flags);
  while (parser.accept(separator)) bits |= parseNumber(parser, flags);
  return flags.fromInteger(bits) as readonly Case[];
}

function spellingsOf({ cases, syntax }: BitEnum<string>, bits: bigint): string[] {
  const spellings: string[] = [];
  let left = bits;
  if (syntax.printsGroups) {
    // Later groups are taken first, so that a group comes before those that it is made of.
    for (const [spelling, group] of [...cases].reverse()) {
      const isGroup = group !== 0n && (!isOneBit(group) || syntax.groups?.includes(spelling));
      if (!isGroup || (left & group) !== group) continue;
      spellings.push(spelling);
      left &= ~group;
    }
  }
  for (const [spelling, flag] of cases) {
    if (flag === 0n ? bits === 0n && spellings.length === 0 : (left & flag) === flag) spellings.push(spelling);
  }
  return spellings;
}

/** Writes flags between their separators. */
export function printFlags<Case extends string>(printer: Printer, flags: BitEnum<Case>, value: readonly Case[]): void {
  const spellings = spellingsOf(flags, flags.toInteger(value));
  if (spellings.length === 0) printer.printString("");
  printer.printList(spellings, (spelling) => printer.printKeywordOrString(spelling), flags.syntax.separator);
}

/** Writes one keyword or string. As an op's attribute, MLIR quotes every case that is not exactly one bit. */
export function printEnum<Plain>(
  printer: Printer,
  enumeration: Enum<Plain, never>,
  value: NoInfer<Plain>,
  place: "attribute" | "value" = "value",
): void {
  if (!(enumeration instanceof BitEnum)) return printer.printKeywordOrString(String(value));
  const bits = enumeration.toInteger(value as Flags<string>);
  const text = spellingsOf(enumeration, bits).join(enumeration.syntax.separator);
  const isKeyword = (place === "value" || isOneBit(bits)) && isBareIdentifier(text);
  if (isKeyword) printer.write(text);
  else printer.printString(text);
}
