import { FloatAttr, IntegerAttr, type IntegerLikeType } from "../attributes/numeric.js";
import type { FloatFormat } from "../numbers/float-formats.js";
import { floatFromText } from "../numbers/float-text.js";
import { fitsSigned, fitsUnsigned } from "../numbers/integers.js";
import { f64, FloatType, i64, IndexType, IntegerType, storageWidth } from "../types/scalars.js";
import type { Type } from "../types/type.js";
import { excerpt } from "./lexer.js";
import { MAX_INTEGER_LENGTH } from "./limits.js";
import type { Parser } from "./parser.js";

export interface NumberLiteral {
  readonly position: number;
  readonly negative: boolean;
  readonly isFloat: boolean;
  /** Without the sign. */
  readonly text: string;
}

/** Any literal this short is exact as a JavaScript number, which is quicker to read than a bigint. */
const SHORT_LITERAL = 15;

function toBigInt(parser: Parser, text: string, position: number): bigint {
  if (text.length <= SHORT_LITERAL) return BigInt(Number(text));
  if (text.length <= MAX_INTEGER_LENGTH) return BigInt(text);
  throw parser.error(`integer is longer than the limit of ${MAX_INTEGER_LENGTH} characters`, position);
}

/** Reads an integer that has no sign. */
export function parseMagnitude(parser: Parser): bigint {
  const { lexer, position } = parser;
  if (lexer.kind !== "integer literal") throw parser.expected("an integer");
  return toBigInt(parser, lexer.take(), position);
}

export function parseNumberLiteral(parser: Parser): NumberLiteral {
  const { lexer, position } = parser;
  const negative = parser.accept("-");
  const isFloat = lexer.kind === "float literal";
  if (!isFloat && lexer.kind !== "integer literal") throw parser.expected("a number");
  return { position, negative, isFloat, text: lexer.take() };
}

/** The value of a literal of an integer type. `allowNegative` lets an unsigned type wrap around. */
export function integerOf(
  parser: Parser,
  literal: NumberLiteral,
  type: IntegerLikeType,
  allowNegative = false,
): bigint {
  const { position, negative, text } = literal;
  if (literal.isFloat) throw parser.error(`a floating point value is not valid for '${type}'`, position);
  const signedness = type instanceof IndexType ? "signed" : type.signedness;
  if (negative && signedness === "unsigned" && !allowNegative) {
    throw parser.error(`a negative integer is not valid for the unsigned type '${type}'`, position);
  }
  const magnitude = toBigInt(parser, text, position);
  const value = negative ? -magnitude : magnitude;
  const fits = negative || signedness === "signed" ? fitsSigned : fitsUnsigned;
  if (fits(storageWidth(type), value) && !(negative && value === 0n)) return value;
  throw parser.error(`integer constant ${negative ? "-" : ""}${excerpt(text)} is out of range for '${type}'`, position);
}

function floatBitsOf(parser: Parser, literal: NumberLiteral, format: FloatFormat): bigint {
  const { position, negative, text } = literal;
  if (literal.isFloat) {
    if (negative && !format.hasSign) throw parser.error("this float type has no negative values", position);
    return floatFromText(format, negative, text);
  }
  if (!text.startsWith("0x")) {
    throw parser.error(`a floating point value needs a point: write '${excerpt(text)}.0'`, position);
  }
  if (negative) throw parser.error("a float that is given as bits in hex cannot have a minus sign", position);
  const bits = toBigInt(parser, text, position);
  if (fitsUnsigned(format.width, bits)) return bits;
  throw parser.error(`hexadecimal float constant is out of range for a type of ${format.width} bits`, position);
}

export function parseFloatBits(parser: Parser, format: FloatFormat): bigint {
  return floatBitsOf(parser, parseNumberLiteral(parser), format);
}

export function parseNumberAttribute(parser: Parser, knownType: Type | undefined): IntegerAttr | FloatAttr {
  const literal = parseNumberLiteral(parser);
  const type = knownType ?? (parser.accept(":") ? parser.parseType() : literal.isFloat ? f64 : i64);
  if (type instanceof FloatType) return FloatAttr.fromBits(type, floatBitsOf(parser, literal, type.format));
  if (type instanceof IntegerType || type instanceof IndexType) {
    return IntegerAttr.wrap(type, integerOf(parser, literal, type));
  }
  throw parser.error(`a number is not a valid value of '${type}'`, literal.position);
}
