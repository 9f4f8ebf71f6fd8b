// The text after a directive's colon: how it is read, and how it is found in the input.
import { Mistake } from "./errors.js";
import { ANY_NUMBER, evaluate, NAME, type NumberValue, type NumericBlock } from "./numbers.js";
import { parseNumericBlock, printNumber, readNumber } from "./numbers.js";
import { escapeText, findLongest, translateRegex } from "./posix-regex.js";

export type Piece =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "regex"; readonly source: string; readonly defines?: string }
  | { readonly kind: "use"; readonly name: string }
  | NumericBlock;

export type Variables = Map<string, string | NumberValue>;

export interface Span {
  readonly start: number;
  readonly end: number;
}

const STRING_BLOCK = new RegExp(`^(${NAME})(?::(.*))?$`, "s");
/** Of three brackets in a row, the first is text. */
const BLOCK_START = /\{\{|\[\[(?!\[)/;

/** Where the `]]` is that closes a block, whose regular expression may have brackets of its own. */
function endOfVariable(text: string): number {
  let depth = 0;
  for (let index = 0; index < text.length && depth >= 0; index++) {
    if (depth === 0 && text.startsWith("]]", index)) return index;
    if (text[index] === "\\") index++;
    else if (text[index] === "[") depth++;
    else if (text[index] === "]") depth--;
  }
  return -1;
}

function parseVariable(text: string, line: number): Piece {
  if (text.startsWith("#")) return parseNumericBlock(text.slice(1), line);
  if (/^@LINE([+-]\d+)?$/.test(text)) return parseNumericBlock(text, line);
  const [, name, regex] = STRING_BLOCK.exec(text) ?? [];
  if (name === undefined)
    throw new Mistake(`'[[${text}]]' is not a variable; to match the brackets as text, add {LITERAL} to the directive`);
  if (regex === undefined) return { kind: "use", name };
  return { kind: "regex", source: regex === "" ? "" : translateRegex(regex), defines: name };
}

export function parsePattern(pattern: string, line: number): Piece[] {
  const pieces: Piece[] = [];
  let rest = pattern;
  for (let start; (start = BLOCK_START.exec(rest));) {
    pieces.push({ kind: "text", text: rest.slice(0, start.index) });
    rest = rest.slice(start.index + 2);
    const isRegex = start[0] === "{{";
    const end = isRegex ? rest.indexOf("}}") : endOfVariable(rest);
    if (end < 0) throw new Mistake(`'${start[0]}' is not closed by '${isRegex ? "}}" : "]]"}'`);
    const inside = rest.slice(0, end);
    pieces.push(isRegex ? { kind: "regex", source: translateRegex(inside) } : parseVariable(inside, line));
    rest = rest.slice(end + 2);
  }
  return [...pieces, { kind: "text", text: rest }];
}

interface Capture {
  readonly name: string;
  readonly read: (text: string) => string | NumberValue;
}

/** The pattern as a JavaScript regular expression, with a group for each of `captures`. */
function substitute(pieces: readonly Piece[], variables: Variables): { source: string; captures: Capture[] } {
  const captures: Capture[] = [];
  const groupOf = (name: string): number => captures.findLastIndex((capture) => capture.name === name) + 1;
  const valueOf = (name: string): string | NumberValue => {
    const value = variables.get(name);
    if (value === undefined) throw new Mistake(`the variable '${name}' is not defined`);
    return value;
  };
  const numberOf = (name: string): NumberValue => {
    if (groupOf(name) > 0) throw new Mistake(`the number '${name}' cannot be used in the directive that defines it`);
    const value = valueOf(name);
    if (typeof value === "string") throw new Mistake(`'${name}' is a string; write [[${name}]]`);
    return value;
  };
  const capture = (source: string, name: string | undefined, read: Capture["read"]): string => {
    if (name === undefined) return source;
    captures.push({ name, read });
    return `(${source})`;
  };
  const sources = pieces.map((piece) => {
    if (piece.kind === "text") return escapeText(piece.text);
    if (piece.kind === "regex") return capture(piece.source, piece.defines, (text) => text);
    if (piece.kind === "number") {
      const number = evaluate(piece, numberOf);
      const source = piece.terms.length > 0 ? printNumber(number) : ANY_NUMBER[number.format];
      return capture(source, piece.defines, (digits) => readNumber(digits, number.format));
    }
    if (groupOf(piece.name) > 0) return `\\${groupOf(piece.name)}(?:)`;
    const value = valueOf(piece.name);
    if (typeof value !== "string") throw new Mistake(`'${piece.name}' is a number; write [[#${piece.name}]]`);
    return escapeText(value);
  });
  return { source: sources.join(""), captures };
}

/** Whether the first match that JavaScript finds may not be the longest. That takes a group or an alternative. */
const mayStopShort = (piece: Piece): boolean => piece.kind === "regex" && /.\(\?:|\|/.test(piece.source);

/** The first match in a span of `text`. It defines the pattern's variables. */
export function findPattern(
  pieces: readonly Piece[],
  text: string,
  { start, end }: Span,
  variables: Variables,
  ignoreCase: boolean,
): Span | undefined {
  const { source, captures } = substitute(pieces, variables);
  const flags = ignoreCase ? "iu" : "u";
  const part = text.slice(start, end);
  const match = pieces.some(mayStopShort) ? findLongest(source, flags, part) : new RegExp(source, flags).exec(part);
  if (!match) return undefined;
  captures.forEach(({ name, read }, index) => variables.set(name, read(match[index + 1])));
  return { start: start + match.index, end: start + match.index + match[0].length };
}

/** What the variables that a pattern uses stand for, to explain a failure. */
export function describeUses(pieces: readonly Piece[], variables: Variables): string {
  const names = pieces.flatMap((piece) => {
    if (piece.kind === "number") return piece.terms.map(({ operand }) => String(operand));
    return piece.kind === "use" ? [piece.name] : [];
  });
  const uses = [...new Set(names)].flatMap((name) => {
    const value = variables.get(name);
    return value === undefined ? [] : `${name} is '${typeof value === "string" ? value : printNumber(value)}'`;
  });
  return uses.length > 0 ? `, where ${uses.join(" and ")}` : "";
}
