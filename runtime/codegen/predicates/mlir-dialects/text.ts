// The types and attributes of MLIR's dialects that exist only in C++ are known by their text.
import type { Attribute } from "../../../core/attributes/index.js";
import type { Context } from "../../../core/ir/context.js";
import { MissingHookError } from "../../../core/ir/hooks.js";
import { irDialectOf, irNameOf, irTextOf } from "../../../core/ir/ir-names.js";
import { DiagnosticError, Parser } from "../../../core/syntax/index.js";
import { InvalidIRError, type Type } from "../../../core/types/index.js";
import { callHook } from "../logic.js";

export type TypeOrAttribute = Type | Attribute;

export const isNamed = (value: TypeOrAttribute, ...wanted: string[]): boolean => wanted.includes(irNameOf(value));

/** Asks a hook about `args[0]`. Without the hook, the answer is no for the members of the `settled` dialects. */
export function askBeyond(
  context: Context,
  dialect: string,
  name: string,
  settled: readonly string[],
  ...args: [TypeOrAttribute, ...unknown[]]
): boolean {
  const isSettled = !context.dialect(dialect)?.hook("functions", name) && settled.includes(irDialectOf(args[0]));
  return !isSettled && callHook(context, dialect, name, ...args);
}

/** Text that only the dialect's C++ can judge leaves a check undecided. */
export function unreadable(type: Type): MissingHookError {
  const error = new MissingHookError(irDialectOf(type), "parseType");
  error.message = `the text of a '!${irNameOf(type)}' cannot be read without its dialect's C++`;
  return error;
}

const STRUCTURE = /"(?:\\.|[^"\\])*"|->|[<>[\](){},]/g;

/** One of the items between the type's `<` and `>`. */
export function wordInText(type: Type, name: string, index: number): string {
  if (irNameOf(type) !== name) throw new InvalidIRError(`expected !${name}, but got '${type.toString()}'`);
  const text = irTextOf(type) ?? "";
  let [depth, start, count] = [0, 0, 0];
  for (const { 0: token, index: at } of text.matchAll(STRUCTURE)) {
    const closes = ">])}".includes(token);
    if (depth === 1 && (closes || token === ",") && count++ === index) return text.slice(start, at).trim();
    depth += closes ? -1 : Number("<[({".includes(token));
    if (depth === 1 && (token === "<" || token === ",")) start = at + 1;
  }
  throw unreadable(type);
}

/** The type that the first item ends in, after any dimensions: `f32` in `!spirv.array<4 x f32, stride=4>`. */
export function typeInText(context: Context, type: Type, name: string): Type {
  const cached = irNameOf(type) === name ? context.storage(ReadTypes).get(type) : undefined;
  if (cached) return cached;
  const text = wordInText(type, name, 0).replace(/^(?:(?:\d+|[?*])\s*x\s*)*/, "");
  try {
    const inner = typeFromText(context, text);
    context.storage(ReadTypes).set(type, inner);
    return inner;
  } catch (error) {
    throw error instanceof InvalidIRError ? unreadable(type) : error;
  }
}

class ReadTypes extends WeakMap<Type, Type> {}

export function typeFromText(context: Context, text: string): Type {
  try {
    const parser = new Parser(context, { name: text, text });
    const type = parser.parseType();
    if (!parser.atEnd) throw parser.expected("the end of the type");
    return type;
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    throw new InvalidIRError(`cannot make the type '${text}': ${error.diagnostics[0].message}`);
  }
}
