// Numeric blocks, such as [[#N:]] and [[#%x,N+1]].
import { Mistake } from "./errors.js";

export type NumberFormat = "u" | "d" | "x" | "X";

export interface NumberValue {
  readonly value: bigint;
  readonly format: NumberFormat;
}

interface Term {
  readonly sign: bigint;
  /** A constant, or the name of a variable. */
  readonly operand: bigint | string;
}

export interface NumericBlock {
  readonly kind: "number";
  readonly format?: NumberFormat;
  readonly defines?: string;
  /** They are added up. With none, the block matches any number. */
  readonly terms: readonly Term[];
}

export const NAME = "\\$?[A-Za-z_]\\w*";
const FORMATS = ["u", "d", "x", "X"] as const;
const TERM = `(?:${NAME}|@LINE|-?0x[\\dA-Fa-f]+|-?(?:0|[1-9]\\d*))`;
const BLOCK = new RegExp(`^(?:%([udxX]) ?, ?)?(?:(${NAME}) ?: ?)?(?:(?:== ?)?(${TERM}(?: ?[+-] ?${TERM})*))?$`);

export const ANY_NUMBER: Readonly<Record<NumberFormat, string>> = {
  u: "[0-9]+",
  d: "-?[0-9]+",
  x: "[0-9a-f]+",
  X: "[0-9A-F]+",
};

function parseOperand(text: string, line: number): bigint | string {
  if (text === "@LINE") return BigInt(line);
  if (text.startsWith("-")) return -BigInt(text.slice(1));
  return /^\d/.test(text) ? BigInt(text) : text;
}

/** `text` is what follows the `#`, and `line` is the value of `@LINE`. */
export function parseNumericBlock(text: string, line: number): NumericBlock {
  const parts = BLOCK.exec(text.replace(/\s+/g, " ").trim());
  if (!parts)
    throw new Mistake(
      `'${text}' is not supported; a numeric block has %u, %d, %x or %X, a name to define, and a sum or difference`,
    );
  const [, format, defines, sum] = parts;
  const terms = [...(sum ? `+${sum}` : "").matchAll(new RegExp(`([+-]) ?(${TERM})`, "g"))].map(([, sign, operand]) => ({
    sign: sign === "-" ? -1n : 1n,
    operand: parseOperand(operand, line),
  }));
  return { kind: "number", format: FORMATS.find((each) => each === format), defines, terms };
}

/** A block with no format of its own takes that of its variables. */
export function evaluate(block: NumericBlock, lookUp: (name: string) => NumberValue): NumberValue {
  const formats = new Set<NumberFormat>();
  let value = 0n;
  for (const { sign, operand } of block.terms) {
    const variable = typeof operand === "string" ? lookUp(operand) : { value: operand, format: undefined };
    if (variable.format) formats.add(variable.format);
    value += sign * variable.value;
  }
  if (!block.format && formats.size > 1)
    throw new Mistake("the variables differ in format, so the block must give one");
  return { value, format: block.format ?? [...formats][0] ?? "u" };
}

const isHexadecimal = (format: NumberFormat): boolean => format === "x" || format === "X";

export function printNumber({ value, format }: NumberValue): string {
  if (value < 0n && format !== "d") throw new Mistake(`the value ${value} is negative, which needs the format %d`);
  const digits = value.toString(isHexadecimal(format) ? 16 : 10);
  return format === "X" ? digits.toUpperCase() : digits;
}

export const readNumber = (digits: string, format: NumberFormat): NumberValue => ({
  value: BigInt(isHexadecimal(format) ? `0x${digits}` : digits),
  format,
});
