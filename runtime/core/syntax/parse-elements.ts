import { checkDenseArrayElementType, DenseArrayAttr, type DenseArrayElementType } from "../attributes/dense-array.js";
import { checkStaticShape, DenseElementsAttr } from "../attributes/dense-elements.js";
import { elementLayoutOf, type ElementLayout } from "../attributes/element-storage.js";
import { DenseResourceElementsAttr } from "../attributes/resources.js";
import { SparseElementsAttr } from "../attributes/sparse-elements.js";
import { FloatType, i64, storageWidth, type NumericType } from "../types/scalars.js";
import { RankedTensorType, ShapedType } from "../types/shaped.js";
import type { Type } from "../types/type.js";
import { integerOf, parseFloatBits, parseNumberLiteral } from "./parse-number.js";
import type { Parser } from "./parser.js";

/** A literal is read twice: for its shape, and again for its values once the type that follows it is known. */
interface ElementsLiteral {
  readonly start: number;
  readonly end: number;
  /** Empty for a single element. */
  readonly shape: readonly number[];
}

function skipScalar(parser: Parser): void {
  const { lexer } = parser;
  const isSigned = parser.accept("-");
  const isNumber = lexer.kind === "integer literal" || lexer.kind === "float literal";
  if (!isNumber && (isSigned || !(lexer.kind === "string literal" || parser.at("true") || parser.at("false")))) {
    throw parser.expected(isSigned ? "a number" : "a number, a boolean or a string");
  }
  lexer.next();
}

function parsePair(parser: Parser, parsePart: () => void): void {
  parser.expect("(");
  parsePart();
  parser.expect(",");
  parsePart();
  parser.expect(")");
}

const NO_SHAPE: readonly number[] = [];

function isSameShape(a: readonly number[], b: readonly number[]): boolean {
  return a.length === b.length && a.every((size, i) => size === b[i]);
}

function skipElements(parser: Parser): readonly number[] {
  if (parser.at("[")) return parser.nested(() => skipList(parser));
  if (parser.at("(")) parsePair(parser, () => skipScalar(parser));
  else skipScalar(parser);
  return NO_SHAPE;
}

function skipList(parser: Parser): readonly number[] {
  let inner: readonly number[] | undefined;
  const { length } = parser.parseList("[", "]", () => {
    const { position } = parser;
    const shape = skipElements(parser);
    inner ??= shape;
    if (!isSameShape(shape, inner)) throw parser.error("the elements of a list must all have the same shape", position);
  });
  return [length, ...(inner ?? NO_SHAPE)];
}

function scanLiteral(parser: Parser): ElementsLiteral {
  const start = parser.position;
  const shape = skipElements(parser);
  return { start, end: parser.position, shape };
}

function parseScalarBits(parser: Parser, type: NumericType, allowNegative = false): bigint {
  if (type instanceof FloatType) return parseFloatBits(parser, type.format);
  if (!parser.at("true") && !parser.at("false")) {
    return integerOf(parser, parseNumberLiteral(parser), type, allowNegative);
  }
  if (storageWidth(type) !== 1) throw parser.error(`'true' and 'false' need the type 'i1', but it is '${type}'`);
  return parser.parseInteger();
}

/** Calls `parseElement` at each element of a literal whose brackets have been checked. */
function forEachElement(parser: Parser, literal: ElementsLiteral, parseElement: () => void): void {
  const { lexer } = parser;
  const resume = lexer.previousEnd;
  lexer.seek(literal.start);
  while (lexer.start < literal.end) {
    if (lexer.kind === "," || lexer.kind === "[" || lexer.kind === "]") lexer.next();
    else parseElement();
  }
  lexer.seek(resume);
}

function readNumbers(parser: Parser, literal: ElementsLiteral, { scalarType, parts }: ElementLayout): bigint[] {
  const bits: bigint[] = [];
  const parseScalar = (): void => void bits.push(parseScalarBits(parser, scalarType));
  forEachElement(parser, literal, parts === 1 ? parseScalar : () => parsePair(parser, parseScalar));
  return bits;
}

function readStrings(parser: Parser, literal: ElementsLiteral): string[] {
  const strings: string[] = [];
  forEachElement(parser, literal, () => strings.push(parser.parseString()));
  return strings;
}

function readLiteral(parser: Parser, literal: ElementsLiteral, type: ShapedType, allowHex = true): DenseElementsAttr {
  if (literal.shape.length > 0 && !isSameShape(literal.shape, type.shape)) {
    throw parser.error(`the literal has the shape [${literal.shape.join(", ")}], unlike '${type}'`, literal.start);
  }
  const layout = elementLayoutOf(type.elementType);
  if (layout === undefined) return DenseElementsAttr.get(type, readStrings(parser, literal));
  if (!allowHex || parser.lexer.text[literal.start] !== '"') {
    return DenseElementsAttr.fromBits(type, readNumbers(parser, literal, layout));
  }
  let bytes: Uint8Array | undefined;
  forEachElement(parser, literal, () => (bytes = parser.parseHexString()));
  if (bytes === undefined) throw parser.error("expected '0x' and two hex digits for each byte", literal.start);
  return DenseElementsAttr.fromBytes(type, bytes, { share: true });
}

/** Reads the closing bracket and, unless it is known, the type. */
function parseEnding(parser: Parser, knownType: Type | undefined): ShapedType {
  parser.expect(">");
  if (knownType === undefined) parser.expect(":");
  const { position } = parser;
  const type = knownType ?? parser.parseType();
  if (type instanceof ShapedType) return type;
  throw parser.error(`elements need a tensor, vector or memref type, but got '${type}'`, position);
}

export function parseDenseElements(parser: Parser, knownType: Type | undefined): DenseElementsAttr {
  parser.expect("<");
  const literal = parser.at(">") ? undefined : scanLiteral(parser);
  const type = parseEnding(parser, knownType);
  checkStaticShape(type);
  return literal ? readLiteral(parser, literal, type) : DenseElementsAttr.get(type, []);
}

export function parseSparseElements(parser: Parser, knownType: Type | undefined): SparseElementsAttr {
  parser.expect("<");
  const indices = parser.at(">") ? undefined : scanLiteral(parser);
  if (indices) parser.expect(",");
  const values = indices && scanLiteral(parser);
  const type = parseEnding(parser, knownType);

  const read = (literal: ElementsLiteral | undefined, shape: number[], elementType: Type): DenseElementsAttr => {
    const partType = RankedTensorType.get(literal?.shape.length ? literal.shape : shape, elementType);
    return literal ? readLiteral(parser, literal, partType, literal === values) : DenseElementsAttr.get(partType, []);
  };
  const count = indices ? (indices.shape[0] ?? 1) : 0;
  return SparseElementsAttr.get(type, read(indices, [count, type.rank], i64), read(values, [count], type.elementType));
}

export function parseDenseResource(parser: Parser, knownType: Type | undefined): DenseResourceElementsAttr {
  parser.expect("<");
  const resource = parser.scope.resource(parser.parseKeywordOrString());
  return DenseResourceElementsAttr.get(parseEnding(parser, knownType), resource);
}

/** Reads one or more elements between commas, with no brackets. */
export function parseDenseArrayElements<E extends DenseArrayElementType>(parser: Parser, type: E): DenseArrayAttr<E> {
  const bits = parser.parseSeparated(() => {
    if (type.width === 1 && parser.lexer.kind !== "bare id") throw parser.expected("'true' or 'false'");
    return parseScalarBits(parser, type, true);
  });
  return DenseArrayAttr.fromBits(type, bits);
}

/** Reads what stands inside `array<...>`. */
export function parseDenseArray(parser: Parser): DenseArrayAttr {
  const type = parser.parseType();
  checkDenseArrayElementType(type);
  return parser.accept(":") ? parseDenseArrayElements(parser, type) : DenseArrayAttr.get(type, []);
}
