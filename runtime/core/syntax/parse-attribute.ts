import { AffineMapAttr, IntegerSetAttr } from "../attributes/affine-map.js";
import type { Attribute } from "../attributes/attribute.js";
import { ArrayAttr, DictionaryAttr } from "../attributes/collections.js";
import { attributeOfLocation } from "../attributes/location.js";
import { IntegerAttr } from "../attributes/numeric.js";
import { DistinctAttr, StringAttr, SymbolRefAttr, TypeAttr, UnitAttr } from "../attributes/simple.js";
import { StridedLayoutAttr } from "../attributes/strided.js";
import { fitsUnsigned } from "../numbers/integers.js";
import type { Type } from "../types/type.js";
import { excerpt } from "./lexer.js";
import { parseAffineMap, parseIntegerSet } from "./parse-affine.js";
import { parseDialectAttribute } from "./parse-dialect-symbol.js";
import { parseStride } from "./parse-dimensions.js";
import { parseDenseArray, parseDenseElements, parseDenseResource, parseSparseElements } from "./parse-elements.js";
import { parseMagnitude, parseNumberAttribute } from "./parse-number.js";
import type { Parser } from "./parser.js";

type AttributeParser = (parser: Parser, type: Type | undefined) => Attribute;

/** By the kind of the first token. */
const TOKEN_PARSERS: ReadonlyMap<string, AttributeParser> = new Map<string, AttributeParser>([
  ["integer literal", parseNumberAttribute],
  ["float literal", parseNumberAttribute],
  ["-", parseNumberAttribute],
  ["string literal", parseStringAttribute],
  ["@id", parseSymbolRef],
  ["#id", parseDialectAttribute],
  ["[", (parser) => ArrayAttr.get(parser.parseList("[", "]", () => parser.parseAttribute()))],
  ["{", (parser) => DictionaryAttr.get(parseDictionaryEntries(parser))],
]);

/** Each reads what follows its keyword. */
const KEYWORD_PARSERS: ReadonlyMap<string, AttributeParser> = new Map<string, AttributeParser>([
  ["true", () => IntegerAttr.bool(true)],
  ["false", () => IntegerAttr.bool(false)],
  ["unit", () => UnitAttr.get()],
  ["affine_map", enclosed("<", ">", (parser) => AffineMapAttr.get(parseAffineMap(parser)))],
  ["affine_set", enclosed("<", ">", (parser) => IntegerSetAttr.get(parseIntegerSet(parser)))],
  ["array", enclosed("<", ">", parseDenseArray)],
  ["strided", enclosed("<", ">", parseStridedLayout)],
  ["loc", enclosed("(", ")", (parser) => attributeOfLocation(parser.parseLocation()))],
  ["dense", parseDenseElements],
  ["dense_resource", parseDenseResource],
  ["sparse", parseSparseElements],
  ["distinct", parseDistinct],
]);

function enclosed(open: string, close: string, parseBody: (parser: Parser) => Attribute): AttributeParser {
  return (parser) => {
    parser.expect(open);
    const attribute = parseBody(parser);
    parser.expect(close);
    return attribute;
  };
}

export function parseOptionalAttribute(parser: Parser, type: Type | undefined): Attribute | undefined {
  const { lexer } = parser;
  const isKeyword = lexer.kind === "bare id";
  const parse = isKeyword ? KEYWORD_PARSERS.get(lexer.spelling) : TOKEN_PARSERS.get(lexer.kind);
  return parser.nested(() => {
    if (parse === undefined) {
      const value = parser.parseOptionalType();
      return value && TypeAttr.get(value);
    }
    if (isKeyword) lexer.next();
    return parse(parser, type);
  });
}

export function parseDictionaryEntries(parser: Parser): Map<string, Attribute> {
  const entries = new Map<string, Attribute>();
  parser.parseList("{", "}", () => {
    const { position } = parser;
    const name = parser.parseOptionalKeywordOrString();
    if (name === undefined) throw parser.expected("an attribute name");
    if (name === "") throw parser.error("an attribute name cannot be empty", position);
    if (entries.has(name)) throw parser.error(`duplicate key '${excerpt(name)}' in dictionary attribute`, position);
    entries.set(name, parser.accept("=") ? parser.parseAttribute() : UnitAttr.get());
  });
  return entries;
}

function parseStringAttribute(parser: Parser, type: Type | undefined): StringAttr {
  const value = parser.parseString();
  return StringAttr.get(value, type ?? (parser.accept(":") ? parser.parseType() : undefined));
}

function parseSymbolRef(parser: Parser): SymbolRefAttr {
  const { lexer } = parser;
  const root = parser.parseSymbolName();
  const nested: string[] = [];
  // One colon alone belongs to whatever follows the attribute.
  while (lexer.kind === ":" && lexer.text[lexer.skipSpace(lexer.end)] === ":") {
    lexer.next();
    lexer.next();
    nested.push(parser.parseSymbolName());
  }
  return SymbolRefAttr.get(root, nested);
}

function parseStridedLayout(parser: Parser): StridedLayoutAttr {
  const strides = parser.parseList("[", "]", () => parseStride(parser));
  if (!parser.accept(",")) return StridedLayoutAttr.get(strides);
  parser.expect("offset");
  parser.expect(":");
  return StridedLayoutAttr.get(strides, parseStride(parser));
}

function parseDistinct(parser: Parser, type: Type | undefined): DistinctAttr {
  parser.expect("[");
  const { position } = parser;
  const id = parseMagnitude(parser);
  if (!fitsUnsigned(64, id)) throw parser.error("the number of a distinct attribute must fit in 64 bits", position);
  parser.expect("]");
  parser.expect("<");
  const referenced = parser.at(">") ? UnitAttr.get() : parser.parseAttribute(type);
  parser.expect(">");

  const known = parser.scope.distinctAttributes;
  const attribute = known.get(id) ?? DistinctAttr.create(referenced);
  if (attribute.referenced !== referenced) {
    throw parser.error(`distinct[${id}] was defined before with another value: ${attribute.referenced}`, position);
  }
  known.set(id, attribute);
  return attribute;
}
