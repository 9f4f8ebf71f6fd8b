import { DiagnosticError } from "../diagnostics.js";
import type { SourceLocation } from "../source.js";
import { printRecord, printValue } from "../values/print.js";
import { computedString, joinStrings, type StringValue } from "../values/strings.js";
import { BIT, INT, isConvertible, listType, STRING, type Type } from "../values/types.js";
import {
  bitValue,
  checkLength,
  integerOf,
  intValue,
  isVariable,
  type Operator,
  type Value,
  variable,
} from "../values/values.js";
import { binary, type Call, type Signature, unary, uniform } from "./call.js";
import { compileRegex } from "./regex.js";

// TableGen counts positions in UTF-8 bytes.
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
export const byteLength = (text: string): number => encoder.encode(text).length;

function checkStart(name: string, start: bigint, length: number, at: SourceLocation): void {
  if (start < 0n || start > length)
    throw new DiagnosticError(at, `'${name}' can start at 0 to ${length}, not at ${start}`);
}

export const STRCONCAT: Operator = {
  name: "!strconcat",
  constantTime: true,
  fold: ({ args: [left, right], at }) =>
    left.kind === "string" && right.kind === "string" ? joinStrings([left, right], at) : undefined,
};

const INTERLEAVE: Operator = {
  name: "!interleave",
  fold({ args: [list, separator], at }, { store }) {
    if (list.kind !== "list" || separator.kind !== "string") return undefined;
    store.countSteps(list.items.length);
    const pieces: StringValue[] = [];
    let isCode = false;
    for (const item of list.items) {
      const integer = integerOf(item);
      const piece = integer === undefined ? item : computedString(String(integer), at);
      if (piece.kind !== "string") return undefined;
      if (pieces.length > 0) {
        pieces.push(separator);
        isCode ||= piece.isCode;
      }
      pieces.push(piece);
    }
    return joinStrings(pieces, at, isCode);
  },
};

const SUBSTR: Operator = {
  name: "!substr",
  fold({ args: [string, start, length], at }) {
    if (string.kind !== "string" || start.kind !== "int" || length.kind !== "int") return undefined;
    const bytes = encoder.encode(string.text);
    checkStart("!substr", start.value, bytes.length, at);
    if (length.value < 0n) throw new DiagnosticError(at, `'!substr' cannot take a negative length, ${length.value}`);
    const from = Number(start.value);
    const to = Math.min(bytes.length, from + Number(length.value));
    return string.excerpt(decoder.decode(bytes.subarray(0, from)).length, decoder.decode(bytes.subarray(from, to)));
  },
};

const FIND: Operator = {
  name: "!find",
  fold({ args: [string, sought, start], at }) {
    if (string.kind !== "string" || sought.kind !== "string" || start.kind !== "int") return undefined;
    const bytes = encoder.encode(string.text);
    checkStart("!find", start.value, bytes.length, at);
    if (sought.text === "") return intValue(Number(start.value));
    // No text starts in the middle of a character, so the search starts at the next whole one.
    let from = Number(start.value);
    while ((bytes[from] & 0xc0) === 0x80) from++;
    const found = string.text.indexOf(sought.text, decoder.decode(bytes.subarray(0, from)).length);
    return intValue(found < 0 ? -1 : byteLength(string.text.slice(0, found)));
  },
};

function replaceAll(string: StringValue, target: string, replacement: StringValue, at: SourceLocation): Value {
  if (target === "") throw new DiagnosticError(at, "'!subst' cannot replace the empty string");
  const pieces: StringValue[] = [];
  let start = 0;
  for (const kept of string.text.split(target)) {
    if (pieces.length > 0) pieces.push(replacement);
    checkLength(pieces.push(string.excerpt(start, kept)), at);
    start += kept.length + target.length;
  }
  return joinStrings(pieces, at, false);
}

const SUBST: Operator = {
  name: "!subst",
  fold({ args: [target, replacement, value], type, at }, { store }) {
    if (target.kind === "def" && replacement.kind === "def" && value.kind === "def") {
      return value.record === target.record ? replacement : value;
    }
    if (isVariable(target) && isVariable(replacement) && isVariable(value)) {
      return variable(value.name === target.name ? replacement.name : value.name, type);
    }
    if (target.kind !== "string" || replacement.kind !== "string" || value.kind !== "string") return undefined;
    const result = replaceAll(value, target.text, replacement, at);
    if (result.kind === "string" && result.origin.kind === "joined") store.countSteps(result.origin.parts.length);
    return result;
  },
};

/** Only ASCII letters change. */
const changeCase = (name: string, letters: RegExp, change: (text: string) => string): Operator => ({
  name,
  fold: ({ args: [string] }) =>
    string.kind === "string" ? string.excerpt(0, string.text.replace(letters, change), false) : undefined,
});

const MATCH: Operator = {
  name: "!match",
  fold({ args: [string, pattern], at }, { store }) {
    if (string.kind !== "string" || pattern.kind !== "string") return undefined;
    store.countSteps((100 + string.text.length) * (1 + (pattern.text.length >> 3)));
    return bitValue(compileRegex(pattern.text, at)(string.text));
  },
};

export const REPR: Operator = {
  name: "!repr",
  fold({ args: [value], at }) {
    if (!value.concrete) return undefined;
    return joinStrings([computedString(value.kind === "def" ? printRecord(value.record) : printValue(value), at)], at);
  },
};

function buildInterleave(call: Call): Value {
  call.gives(STRING);
  const accepts = (type: Type): boolean => isConvertible(type, listType(STRING)) || isConvertible(type, listType(INT));
  const list = call.matching(0, "a list of strings or of numbers", accepts);
  return call.apply(INTERLEAVE, [list, call.matching(1, "a string", (type) => type === STRING)], STRING);
}

/** An operator on a string, whose third operand is a number that may be left out. */
const positional = (operator: Operator, second: Type, third: bigint, result: Type): Signature => ({
  name: operator.name,
  operands: [2, 3],
  build(call) {
    const args = [
      call.exactly(0, STRING),
      call.exactly(1, second),
      call.count > 2 ? call.exactly(2, INT) : intValue(third),
    ];
    return call.apply(operator, args, call.gives(result));
  },
});

function buildSubst(call: Call): Value {
  const args = [call.operand(0), call.operand(1, call.expected)];
  const value = call.matching(2, "a value with a type", () => true, call.expected);
  return call.apply(SUBST, [...args, value], value.type);
}

export const STRING_SIGNATURES: readonly Signature[] = [
  uniform(STRCONCAT, STRING, Infinity),
  { name: "!interleave", operands: [2, 2], build: buildInterleave },
  positional(SUBSTR, INT, 2n ** 63n - 1n, STRING),
  positional(FIND, STRING, 0n, INT),
  { name: "!subst", operands: [3, 3], build: buildSubst },
  unary(
    changeCase("!tolower", /[A-Z]+/g, (text) => text.toLowerCase()),
    STRING,
  ),
  unary(
    changeCase("!toupper", /[a-z]+/g, (text) => text.toUpperCase()),
    STRING,
  ),
  binary(MATCH, STRING, STRING, BIT),
  unary(REPR, STRING),
];
