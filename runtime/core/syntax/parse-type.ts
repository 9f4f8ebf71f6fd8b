import { MEMREF_LAYOUT_INTERFACE, type Attribute } from "../attributes/attribute.js";
import { FLOAT_FORMATS, type FloatName } from "../numbers/float-formats.js";
import { ComplexType, FunctionType, TupleType } from "../types/composites.js";
import { BaseMemRefType, MemRefType, UnrankedMemRefType } from "../types/memref.js";
import { FloatType, index, IntegerType, none, type Signedness } from "../types/scalars.js";
import { RankedTensorType, TensorType, UnrankedTensorType, VectorType } from "../types/shaped.js";
import type { Type } from "../types/type.js";
import { parseDialectType } from "./parse-dialect-symbol.js";
import { expectX, scanDimension } from "./parse-dimensions.js";
import type { Parser } from "./parser.js";

const INTEGER_TYPE = /^([su]?)i(\d+)$/;
const SIGNEDNESS: Readonly<Record<string, Signedness>> = { "": "signless", s: "signed", u: "unsigned" };
/** A keyword and a body with nothing nested in it, whose meaning therefore depends on its text alone. */
const FLAT_TYPE = /\w+<[\w?*[\] ,]{1,200}>/y;

const SIMPLE_TYPES: ReadonlyMap<string, Type> = new Map<string, Type>([
  ["index", index],
  ["none", none],
  ...[1, 8, 16, 32, 64].map((width) => [`i${width}`, IntegerType.get(width)] as const),
  ...Object.keys(FLOAT_FORMATS).map((name) => [name, FloatType.get(name as FloatName)] as const),
]);

/** Each reads what stands between the angle brackets. */
const BODY_PARSERS: ReadonlyMap<string, (parser: Parser) => Type> = new Map<string, (parser: Parser) => Type>([
  ["complex", (parser) => ComplexType.get(parser.parseType())],
  ["memref", parseMemRefBody],
  ["tensor", parseTensorBody],
  ["tuple", (parser) => TupleType.get(parser.at(">") ? [] : parser.parseTypeList())],
  ["vector", parseVectorBody],
]);

export function parseOptionalType(parser: Parser): Type | undefined {
  switch (parser.lexer.kind) {
    case "bare id":
      return parseKeywordType(parser);
    case "!id":
      return parser.nested(() => parseDialectType(parser));
    case "(":
      return parser.nested(() => parseFunctionType(parser));
    default:
      return undefined;
  }
}

function parseKeywordType(parser: Parser): Type | undefined {
  const { lexer } = parser;
  const keyword = lexer.spelling;
  const simple = SIMPLE_TYPES.get(keyword);
  if (simple) {
    lexer.next();
    return simple;
  }
  const parseBody = BODY_PARSERS.get(keyword);
  if (parseBody) return parseBracketedType(parser, parseBody);
  const integer = INTEGER_TYPE.exec(keyword);
  if (!integer) return undefined;
  return parser.nested(() => {
    lexer.next();
    return IntegerType.get(Number(integer[2]), SIGNEDNESS[integer[1]]);
  });
}

function parseBracketedType(parser: Parser, parseBody: (parser: Parser) => Type): Type {
  const { lexer, scope } = parser;
  FLAT_TYPE.lastIndex = lexer.start;
  const spelling = FLAT_TYPE.test(lexer.text) ? lexer.text.slice(lexer.start, FLAT_TYPE.lastIndex) : undefined;
  const known = spelling && scope.knownTypes.get(spelling);
  if (known) {
    lexer.seek(lexer.start + spelling.length);
    return known;
  }
  const type = parser.nested(() => {
    lexer.next();
    parser.expect("<");
    const result = parseBody(parser);
    parser.expect(">");
    return result;
  });
  if (spelling) scope.knownTypes.set(spelling, type);
  return type;
}

function parseFunctionType(parser: Parser): FunctionType {
  const inputs = parser.parseList("(", ")", () => parser.parseType());
  parser.expect("->");
  return FunctionType.get(inputs, parser.parseFunctionResultTypes());
}

/** Gives nothing for `*x`. */
function parseShape(parser: Parser): number[] | undefined {
  if (!parser.at("*")) return parser.parseDimensionList();
  expectX(parser, parser.lexer.end);
  return undefined;
}

function parseElementType(parser: Parser, owner: string, isValid: (type: Type) => boolean): Type {
  const { position } = parser;
  const type = parser.parseType();
  if (!isValid(type)) throw parser.error(`invalid ${owner} element type '${type}'`, position);
  return type;
}

function parseTensorBody(parser: Parser): TensorType {
  const shape = parseShape(parser);
  const elementType = parseElementType(parser, "tensor", TensorType.isValidElementType);
  const hasComma = parser.accept(",");
  const { position } = parser;
  const encoding = hasComma ? parser.parseOptionalAttribute() : undefined;
  if (shape) return RankedTensorType.get(shape, elementType, { encoding });
  if (encoding) throw parser.error("an unranked tensor cannot have an encoding", position);
  return UnrankedTensorType.get(elementType);
}

function parseMemRefBody(parser: Parser): BaseMemRefType {
  const shape = parseShape(parser);
  const elementType = parseElementType(parser, "memref", BaseMemRefType.isValidElementType);
  let layout: Attribute | undefined;
  let memorySpace: Attribute | undefined;
  while (parser.accept(",")) {
    const { position } = parser;
    const attribute = parser.parseAttribute();
    if (memorySpace) throw parser.error("nothing can follow the memory space of a memref", position);
    if (!attribute.implementsInterface(MEMREF_LAYOUT_INTERFACE)) memorySpace = attribute;
    else if (shape) layout = attribute;
    else throw parser.error("an unranked memref cannot have a layout", position);
  }
  if (!shape) return UnrankedMemRefType.get(elementType, { memorySpace });
  return MemRefType.get(shape, elementType, { layout, memorySpace });
}

function parseVectorBody(parser: Parser): VectorType {
  const { lexer } = parser;
  const shape: number[] = [];
  const scalableDims: boolean[] = [];
  while (lexer.kind === "integer literal" || lexer.kind === "[" || lexer.kind === "?") {
    const isScalable = parser.accept("[");
    const { size, end } = scanDimension(parser, false);
    shape.push(size);
    scalableDims.push(isScalable);
    if (isScalable) {
      lexer.seek(end);
      if (!parser.at("]")) throw parser.expected("']' after a scalable size");
    }
    expectX(parser, isScalable ? lexer.end : end);
  }
  return VectorType.get(shape, parser.parseType(), { scalableDims });
}
