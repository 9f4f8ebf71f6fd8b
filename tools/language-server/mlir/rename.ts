import { quoteString } from "../../../runtime/core/syntax/strings.js";
import type { Chunk } from "./chunk.js";
import type { Meaning, Names } from "./names.js";
import { spellSymbol, type Token } from "./tokens.js";

const VALID_NAMES: Readonly<Record<Meaning["kind"], RegExp>> = {
  value: /^(\d+|[A-Za-z_$.-][\w$.-]*)$/,
  block: /^(\d+|[A-Za-z_$.-][\w$.-]*)$/,
  alias: /^[A-Za-z_][\w$]*$/,
  symbol: /./,
};

function spell({ kind, text }: Token, name: string): string {
  if (kind === "string") return quoteString(name);
  return kind === "symbol" ? spellSymbol(name) : text[0] + name;
}

/** A value may not have the name of one around it, nor of one that is defined inside its reach. */
function isTaken(chunk: Chunk, names: Names, meaning: Meaning, mentions: readonly Token[], name: string): boolean {
  if (meaning.kind === "symbol") return names.symbolsIn(meaning.op.parentOp).has(name);
  const text = spell(mentions[0], name);
  if (meaning.kind === "alias") return names.aliases.has(text);
  const scopes = [chunk.parsed.scope];
  for (const { children } of scopes) for (const child of children) scopes.push(child);
  const table = meaning.kind === "block" ? "blocks" : "values";
  const homes = scopes.filter((scope) => scope[table].get(mentions[0].text)?.position === meaning.position);
  return scopes.some((scope) => {
    const other = scope[table].get(text);
    if (!other || table === "blocks") return other !== undefined && homes.includes(scope);
    return homes.some(
      (home) =>
        home === scope ||
        (scope.start < home.start && home.end <= scope.end && other.position < home.start) ||
        (home.start < scope.start && scope.end <= home.end && meaning.position < scope.start),
    );
  });
}

/** The new text of each mention. `given` may have the sigil. Throws if the name cannot be used. */
export function renamed(chunk: Chunk, names: Names, meaning: Meaning, given: string): [Token, string][] {
  const mentions = names.mentionsOf(meaning);
  const name = given.replace(/^[%^@#!]/, "").replace(/^"(.*)"$/, "$1");
  if (!VALID_NAMES[meaning.kind].test(name)) throw new Error(`'${given}' is not a valid name here`);
  if (mentions.every((token) => spell(token, name) === token.text)) return [];
  if (isTaken(chunk, names, meaning, mentions, name)) throw new Error(`the name '${name}' is taken`);
  return mentions.map((token) => [token, spell(token, name)]);
}
