// When a text cannot be read for want of one hook, finds all the hooks that it needs. Without them the text cannot be
// parsed, so the names of ops, types and attributes are picked out of it by where they stand.
import type { Context } from "../core/ir/context.js";
import { MissingHookError } from "../core/ir/hooks.js";
import type { OpInfo } from "../core/ir/op-info.js";
import { type Diagnostic, DiagnosticError, hint, type Parser } from "../core/syntax/index.js";
import { styleOf } from "./op-style.js";

/** A string, a comment, the start of `!dialect<mnemonic`, a name with any sigil, a line break, a brace, or `=`. */
const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|\/\/.*|[!#][\w$]+<[\w$.]+|[%^@!#]?[\w$.-]+|[\n{}=]/g;
/** What follows the key of a dictionary, and never the name of an op. */
const AFTER_KEY = /[ \t]*[=,]/y;

interface Need {
  /** As in `'a.op'` or `'!a.type'`. */
  readonly subject: string;
  readonly position: number;
  readonly hooks: readonly MissingHookError[];
  /** Whether it can be read without the hooks, as text that nothing can look into. */
  readonly isKept: boolean;
}

function missingHookBehind(error: unknown): MissingHookError | undefined {
  if (error instanceof MissingHookError) return error;
  return error instanceof Error ? missingHookBehind(error.cause) : undefined;
}

/** The op that a bare word names. A name without its dialect could be any keyword, unless it starts a statement. */
function opNamed(context: Context, word: string, defaultDialect: string, startsStatement: boolean): OpInfo | undefined {
  if (word.includes(".")) return context.registeredOp(word);
  return startsStatement ? context.registeredOp(`${defaultDialect}.${word}`) : undefined;
}

function hooksOfDefinition(context: Context, word: string): readonly MissingHookError[] {
  const [, sigil, dialect, mnemonic] = /^(.)([^.]*)\.?(.*)$/.exec(word) ?? [];
  const definition = mnemonic
    ? context.dialect(dialect)?.definitionNamed(sigil === "!" ? "types" : "attributes", mnemonic)
    : undefined;
  return definition ? context.definitionInfo(definition).missingSyntaxHooks : [];
}

/** The first use of each op in its custom form, and of each type and attribute, with the hooks that it lacks. */
function needsOf({ context, lexer: { text } }: Parser): Need[] {
  const needs = new Map<string, Need>();
  const add = (name: string, position: number, isKept: boolean, hooksOf: () => readonly MissingHookError[]): void => {
    if (!needs.has(name)) needs.set(name, { subject: `'${name}'`, position, isKept, hooks: hooksOf() });
  };
  // For each open brace, the default dialect inside it, and the one that the last op in it gives its regions.
  const scopes = [{ dialect: "builtin", innerDialect: "builtin" }];
  let [previous, beforePrevious] = ["\n", ""];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const scope = scopes[scopes.length - 1];
    const startsStatement = "\n{}".includes(previous) || (previous === "=" && /^[%\d]/.test(beforePrevious));
    [previous, beforePrevious] = [token, previous];
    AFTER_KEY.lastIndex = index + token.length;
    if (token === "{") scopes.push({ dialect: scope.innerDialect, innerDialect: scope.innerDialect });
    else if (token === "}" && scopes.length > 1) scopes.pop();
    else if (token.startsWith('"') && text[index + token.length] === "(") scope.innerDialect = scope.dialect;
    else if (/^[!#]/.test(token)) {
      const name = token.replace("<", ".");
      add(name, index, true, () => hooksOfDefinition(context, name));
    } else if (/^[A-Za-z_]/.test(token) && !AFTER_KEY.test(text)) {
      const info = opNamed(context, token, scope.dialect, startsStatement);
      if (!info) continue;
      scope.innerDialect = styleOf(info).defaultDialect;
      add(info.name, index, false, () => info.missingHooksToRead());
    }
  }
  return [...needs.values()];
}

/** Adds a note for each op, type and attribute that needs further hooks, if `error` is for want of one. */
export function withAllMissingHooks(parser: Parser, error: unknown): unknown {
  const first = missingHookBehind(error);
  if (!first || !(error instanceof DiagnosticError)) return error;
  const listed = new Set<string>();
  const notes: Diagnostic[] = [];
  // What stops the parser comes first.
  for (const { subject, position, hooks, isKept } of needsOf(parser).sort((a, b) => +a.isKept - +b.isKept)) {
    // A hook that several of them share is named once. The message tells apart the hooks of different dialects.
    const names = hooks.filter(({ message }) => !listed.has(message) && listed.add(message)).map(({ hook }) => hook);
    if (names.length === 0) continue;
    const list = `the hook${names.length > 1 ? "s" : ""} ${names.join(", ")}`;
    const message = isKept
      ? `${subject} is kept as text, with no parameters, without ${list}`
      : `${subject} needs ${list}`;
    notes.push(hint(parser.locationAt(position), message));
  }
  listed.delete(first.message);
  if (listed.size === 0) return error;
  const [main, ...others] = error.diagnostics;
  return new DiagnosticError([{ ...main, notes: [...main.notes, ...notes] }, ...others]);
}
