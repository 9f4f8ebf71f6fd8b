// The tokens of IR that an editor cares about. They are found without the parser, so they are there in broken ops too.
import { isBareIdentifier, quoteString } from "../../../runtime/core/syntax/strings.js";

export type TokenKind = "comment" | "string" | "value" | "block" | "symbol" | "attribute" | "type" | "word" | "number";

export interface Token {
  readonly kind: TokenKind;
  /** With its sigil. That of a value lacks the `#n` after it. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const TOKEN =
  /\/\/[^\n\r]*|@?"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[%^#!](?:\d+|[\w$.-]+)|@?[A-Za-z_][\w$.]*|0x[\da-fA-F]+|\d+(?:\.\d*(?:[eE][-+]?\d+)?)?(?:x(?=[\w?*!<[]))?|[?*]x/g;

const KINDS: Readonly<Record<string, TokenKind>> = {
  "/": "comment",
  '"': "string",
  "%": "value",
  "^": "block",
  "@": "symbol",
  "#": "attribute",
  "!": "type",
};

export const tokensOf = (text: string): Token[] =>
  Array.from(text.matchAll(TOKEN), ({ 0: token, index }) => ({
    kind: KINDS[token[0]] ?? (/^[\d?*]/.test(token) ? "number" : "word"),
    text: token,
    start: index,
    end: index + token.length,
  }));

/** The index of the last item that starts at or before the offset, or -1. The items are in order. */
export function lastStartingBy(items: readonly { readonly start: number }[], offset: number): number {
  let [low, high] = [-1, items.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (items[middle].start <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

export const lastItemStartingBy = <Item extends { readonly start: number }>(
  items: readonly Item[],
  offset: number,
): Item | undefined => items[lastStartingBy(items, offset)];

export const spellSymbol = (name: string): string => `@${isBareIdentifier(name) ? name : quoteString(name)}`;

export const BUILTIN_TYPES: readonly string[] = [
  ..."i1 i8 i16 i32 i64 index f16 bf16 f32 f64 none".split(" "),
  ..."complex memref tensor tuple vector".split(" "),
];

export const isBuiltinType = (word: string): boolean =>
  /^([su]?i\d+|t?f\d+(E\dM\d\w*)?)$/.test(word) || BUILTIN_TYPES.includes(word);
