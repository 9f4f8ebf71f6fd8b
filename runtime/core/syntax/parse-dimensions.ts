import { dimensionToBigInt, DYNAMIC, isInt64 } from "../types/dimensions.js";
import { excerpt } from "./lexer.js";
import { parseMagnitude } from "./parse-number.js";
import type { Parser } from "./parser.js";

export interface DimensionListOptions {
  /** Whether `?` may stand for a size. The default is true. */
  readonly allowDynamic?: boolean;
  /** Whether the last size is followed by an `x` too. The default is true. */
  readonly trailingX?: boolean;
}

const DIGITS = /\d+/y;

function exactNumber(parser: Parser, value: string | bigint, position: number): number {
  const number = Number(value);
  if (Number.isSafeInteger(number) || (isInt64(number) && dimensionToBigInt(number) === BigInt(value))) return number;
  throw parser.error(`${excerpt(String(value))} is beyond the limit of 2^53 for a size or stride`, position);
}

/** Not a tuple: beside `DYNAMIC` V8 would make `end` a double, and with it every offset that the lexer keeps. */
interface Dimension {
  readonly size: number;
  /** The offset after it. */
  readonly end: number;
}

/** Reads a number or `?`. Goes by characters, since `0x4` and `x8xf32` look like tokens. */
export function scanDimension(parser: Parser, allowDynamic: boolean): Dimension {
  const { kind, text, start, end } = parser.lexer;
  if (kind === "?" && allowDynamic) return { size: DYNAMIC, end };
  DIGITS.lastIndex = start;
  if (kind !== "integer literal" || !DIGITS.test(text)) throw parser.expected("a static size");
  return { size: exactNumber(parser, text.slice(start, DIGITS.lastIndex), start), end: DIGITS.lastIndex };
}

/** Goes on after the `x` that follows an offset, or at the offset if there is no `x`. */
function acceptX(parser: Parser, offset: number): boolean {
  const { lexer } = parser;
  const next = lexer.skipSpace(offset);
  const isX = next < lexer.limit && lexer.text[next] === "x";
  lexer.seek(isX ? next + 1 : offset);
  return isX;
}

export function expectX(parser: Parser, offset: number): void {
  if (!acceptX(parser, offset)) throw parser.expected("'x' in dimension list");
}

function atDimension({ lexer }: Parser): boolean {
  return lexer.kind === "integer literal" || lexer.kind === "?";
}

export function parseDimensionList(parser: Parser, options: DimensionListOptions = {}): number[] {
  const { allowDynamic = true, trailingX = true } = options;
  const shape: number[] = [];
  for (let hasMore = atDimension(parser); hasMore;) {
    const { size, end } = scanDimension(parser, allowDynamic);
    shape.push(size);
    if (trailingX) expectX(parser, end);
    hasMore = trailingX ? atDimension(parser) : acceptX(parser, end);
  }
  return shape;
}

/** Reads a signed number or `?`. */
export function parseStride(parser: Parser): number {
  if (parser.accept("?")) return DYNAMIC;
  const { position } = parser;
  const value = parser.accept("-") ? -parseMagnitude(parser) : parseMagnitude(parser);
  const stride = exactNumber(parser, value, position);
  if (stride === DYNAMIC) throw parser.error("this value marks a dynamic stride or offset: write '?'", position);
  return stride;
}
