import type { Attribute } from "../attributes/attribute.js";
import {
  CallSiteLoc,
  FileLineColLoc,
  FusedLoc,
  locationIn,
  NameLoc,
  unknownLocation,
  type Location,
} from "../attributes/location.js";
import { fitsUnsigned } from "../numbers/integers.js";
import { parseDialectAttribute } from "./parse-dialect-symbol.js";
import { parseMagnitude } from "./parse-number.js";
import type { Parser } from "./parser.js";

/** Reads what stands inside `loc(...)`. */
export function parseLocation(parser: Parser): Location {
  return parser.nested(() => {
    if (parser.lexer.kind === "#id") return parseAliasedLocation(parser);
    if (parser.accept("unknown")) return unknownLocation;
    if (parser.accept("callsite")) return parseCallSite(parser);
    if (parser.accept("fused")) return parseFused(parser);
    const name = parser.parseOptionalString();
    if (name === undefined) throw parser.expected("a location");
    if (parser.accept(":")) return parseFileRange(parser, name);
    if (!parser.accept("(")) return new NameLoc(name);
    const child = parseLocation(parser);
    parser.expect(")");
    return new NameLoc(name, child);
  });
}

function parseAliasedLocation(parser: Parser): Location {
  const { position } = parser;
  const attribute = parseDialectAttribute(parser, undefined);
  const location = locationIn(attribute);
  if (location) return location;
  throw parser.error(`expected a location, but found '${attribute}'`, position);
}

function parseCallSite(parser: Parser): Location {
  parser.expect("(");
  const callee = parseLocation(parser);
  parser.expect("at");
  const caller = parseLocation(parser);
  parser.expect(")");
  return new CallSiteLoc(callee, caller);
}

function parseFused(parser: Parser): Location {
  let metadata: Attribute | undefined;
  if (parser.accept("<")) {
    metadata = parser.parseAttribute();
    parser.expect(">");
  }
  const locations = parser.parseList("[", "]", () => parseLocation(parser));
  return FusedLoc.get(locations, metadata);
}

function parseCoordinate(parser: Parser): number {
  const { position } = parser;
  const value = parseMagnitude(parser);
  if (!fitsUnsigned(32, value)) throw parser.error("a line or column number must fit in 32 bits", position);
  return Number(value);
}

function parseFileRange(parser: Parser, file: string): Location {
  const line = parseCoordinate(parser);
  if (!parser.accept(":")) return new FileLineColLoc(file, line, 0);
  const column = parseCoordinate(parser);
  if (!parser.accept("to")) return new FileLineColLoc(file, line, column);
  const endLine = parser.at(":") ? line : parseCoordinate(parser);
  parser.expect(":");
  return new FileLineColLoc(file, line, column, endLine, parseCoordinate(parser));
}
