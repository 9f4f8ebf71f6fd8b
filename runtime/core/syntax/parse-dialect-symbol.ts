// Reads what starts with `!` or `#`: an alias, `dialect.name<body>` or `dialect<body>`.

import { isTypedAttr, type Attribute } from "../attributes/attribute.js";
import { OpaqueAttr } from "../attributes/simple.js";
import { OpaqueType } from "../types/composites.js";
import type { Type } from "../types/type.js";
import { excerpt, type Lexer } from "./lexer.js";
import type { Parser } from "./parser.js";

interface DialectSymbol {
  readonly position: number;
  readonly dialectName: string;
  /** The range of the text that is the dialect's to read. */
  readonly start: number;
  readonly end: number;
}

const CLOSERS: ReadonlyMap<string, string> = new Map([
  ["<", ">"],
  ["[", "]"],
  ["(", ")"],
  ["{", "}"],
]);
const STRUCTURE = /->|[<>[\](){}"]/g;

/** The offset after the bracket that closes the `<` at `start`. */
function skipBody(lexer: Lexer, start: number): number {
  const pending: string[] = [];
  let offset = start;
  do {
    STRUCTURE.lastIndex = offset;
    const match = STRUCTURE.exec(lexer.text);
    if (match === null) throw lexer.error("this '<' is never closed", start);
    const [found] = match;
    const closer = CLOSERS.get(found);
    offset = match.index + found.length;
    if (closer) pending.push(closer);
    else if (found === '"') offset = lexer.skipString(match.index);
    else if (found === pending.at(-1)) pending.pop();
    else if (found !== "->") throw lexer.error(`unbalanced '${found}': expected '${pending.at(-1)}'`, match.index);
  } while (pending.length > 0);
  return offset;
}

/** Moves past a dialect's type or attribute. Gives nothing, and stays, at an alias. */
function scanSymbol(lexer: Lexer): DialectSymbol | undefined {
  const { start: position, end: nameEnd, spelling } = lexer;
  const dot = spelling.indexOf(".");
  const hasBody = lexer.text[nameEnd] === "<";
  if (dot < 0 && !hasBody) return undefined;
  const end = hasBody ? skipBody(lexer, nameEnd) : nameEnd;
  lexer.seek(end);
  if (dot < 0) return { position, dialectName: spelling.slice(1), start: nameEnd + 1, end: end - 1 };
  return { position, dialectName: spelling.slice(1, dot), start: position + dot + 1, end };
}

const STRING_OR_NAME = /"(?:\\.|[^"\\])*"|\/\/[^\n]*|[!#][\w$.-]+<?/g;

/**
 * Takes text whose syntax is not known: all the rest of a dialect's type or attribute, or else any one `<...>`.
 * Aliases in it become their values, since the printer chooses its own.
 */
export function takeKeptText(parser: Parser, extent: "rest" | "brackets"): (string | Type | Attribute)[] {
  const { lexer } = parser;
  if (extent === "brackets" && !parser.at("<")) return [""];
  const start = extent === "rest" ? lexer.previousEnd : lexer.start;
  const end = extent === "rest" ? lexer.limit : skipBody(lexer, start);
  const text = lexer.slice(start, end).replaceAll("\r\n", "\n");
  const pieces: (string | Type | Attribute)[] = [];
  let done = 0;
  for (const { 0: name, index } of text.matchAll(STRING_OR_NAME)) {
    const aliases = name[0] === "!" ? parser.typeAliases : name[0] === "#" ? parser.attributeAliases : undefined;
    const value = aliases?.get(name.slice(1));
    if (value === undefined) continue;
    parser.nested(() => parser.scope.nesting.expandAlias(value));
    pieces.push(text.slice(done, index), value);
    done = index + name.length;
  }
  lexer.seek(end);
  return [...pieces, text.slice(done)];
}

function resolveAlias<T extends Type | Attribute>(parser: Parser, aliases: ReadonlyMap<string, T>): T {
  const { position } = parser;
  const name = parser.lexer.take();
  const value = aliases.get(name.slice(1));
  if (value === undefined) throw parser.error(`undefined alias '${excerpt(name)}'`, position);
  parser.scope.nesting.expandAlias(value);
  return value;
}

/** Goes back to let a dialect read its part of the text, and nothing else. */
function parseBody<T>(parser: Parser, { start, end }: DialectSymbol, parse: () => T): T {
  const { lexer } = parser;
  const { limit, previousEnd } = lexer;
  lexer.limit = end;
  try {
    lexer.seek(start);
    const value = parse();
    if (!parser.atEnd) throw parser.expected("the end of the type or attribute");
    return value;
  } finally {
    lexer.limit = limit;
    lexer.seek(previousEnd);
  }
}

function opaqueData(parser: Parser, { position, dialectName, start, end }: DialectSymbol): string {
  const { text } = parser.lexer;
  const kind = text[position] === "!" ? "type" : "attribute";
  const data = parser.lexer.slice(start, end);
  if (dialectName === "builtin") throw parser.error(`the builtin dialect has no ${kind} '${excerpt(data)}'`, position);
  if (parser.context.allowUnregistered) return data.replaceAll("\r\n", "\n");
  throw parser.error(
    `the ${kind} '${excerpt(data)}' belongs to the dialect '${excerpt(dialectName)}', which is not loaded; ` +
      "load it (--load), or allow unregistered dialects (--allow-unregistered-dialect)",
    position,
  );
}

export function parseDialectType(parser: Parser): Type {
  const { lexer, scope } = parser;
  // A body can refer to things that change as the source is read, so only bare names are remembered.
  const spelling = lexer.text[lexer.end] === "<" ? undefined : lexer.spelling;
  const known = spelling && scope.knownTypes.get(spelling);
  if (known) {
    lexer.next();
    return known;
  }
  const symbol = scanSymbol(lexer);
  if (symbol === undefined) return resolveAlias(parser, parser.typeAliases);
  const dialect = parser.context.dialect(symbol.dialectName);
  const type = dialect
    ? parseBody(parser, symbol, () => dialect.parseType(parser))
    : OpaqueType.get(symbol.dialectName, opaqueData(parser, symbol));
  if (spelling) scope.knownTypes.set(spelling, type);
  return type;
}

export function parseDialectAttribute(parser: Parser, knownType: Type | undefined): Attribute {
  const { position } = parser;
  const symbol = scanSymbol(parser.lexer);
  const attribute = symbol ? parseDefinition(parser, symbol, knownType) : resolveAlias(parser, parser.attributeAliases);
  if (knownType && isTypedAttr(attribute) && attribute.type !== knownType) {
    throw parser.error(`expected an attribute of type '${knownType}', but got one of '${attribute.type}'`, position);
  }
  return attribute;
}

function parseDefinition(parser: Parser, symbol: DialectSymbol, knownType: Type | undefined): Attribute {
  const type = parser.accept(":") ? parser.parseType() : knownType;
  const dialect = parser.context.dialect(symbol.dialectName);
  if (dialect) return parseBody(parser, symbol, () => dialect.parseAttribute(parser, type));
  return OpaqueAttr.get(symbol.dialectName, opaqueData(parser, symbol), type);
}
