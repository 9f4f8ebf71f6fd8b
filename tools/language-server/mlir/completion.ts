// What may be typed at a place. The op there is usually incomplete, so the text before the place decides.
import { type CompletionItem, CompletionItemKind as Kind } from "vscode-languageserver";
import { bundledDialects } from "../../../generated/registry/index.js";
import type { Operation } from "../../../runtime/core/ir/operation.js";
import { styleOf } from "../../../runtime/text/op-style.js";
import type { Chunk } from "./chunk.js";
import { formatTypesOf } from "./hover.js";
import type { Names } from "./names.js";
import { BUILTIN_TYPES, spellSymbol } from "./tokens.js";

/** Enough of the line to tell what is being typed. */
const LOOK_BACK = 300;

const item = (kind: Kind, label: string, detail?: string): CompletionItem => ({ kind, label, detail });

function valuesAt(chunk: Chunk, offset: number): CompletionItem[] {
  const around = new Set<Operation>();
  let isolated: Operation | undefined;
  for (let op = chunk.opAt(offset); op; op = op.parentOp) {
    around.add(op);
    if (op.hasTrait("IsIsolatedFromAbove")) isolated ??= op;
  }
  const from = (isolated && chunk.parsed.places.get(isolated)?.start) ?? 0;
  const isStillOpen = (op: Operation | undefined): boolean => op !== undefined && around.has(op);
  return chunk
    .scopesAt(offset)
    .flatMap(({ values }) => [...values])
    .filter(([, { position, values }]) => position >= from && position < offset && !isStillOpen(values[0].definingOp))
    .sort(([, a], [, b]) => b.position - a.position)
    .flatMap(([name, { values }]) =>
      values.map((value, n) => item(Kind.Variable, values.length > 1 ? `${name}#${n}` : name, formatTypesOf([value]))),
    )
    .map((each, rank) => ({ ...each, sortText: String(rank).padStart(8, "0") }));
}

function dialectMembers({ context }: Chunk, names: Names, sigil: "!" | "#"): CompletionItem[] {
  const dialects = new Set([...context.dialectNames, ...bundledDialects.map(({ name }) => name)]);
  const members = [...dialects].flatMap((name) =>
    (context.dialect(name)?.parts ?? []).flatMap((part) =>
      [...part[sigil === "!" ? "types" : "attributes"].keys()].map((mnemonic) => `${sigil}${name}.${mnemonic}`),
    ),
  );
  const aliases = [...names.aliases.keys()].filter((alias) => alias.startsWith(sigil));
  return [...aliases.map((alias) => item(Kind.Reference, alias)), ...members.map((member) => item(Kind.Class, member))];
}

function opsAt(chunk: Chunk, offset: number): CompletionItem[] {
  const all = chunk.context.allOpNames();
  const [inner] = chunk.scopesAt(offset);
  const holder = inner === chunk.parsed.scope ? undefined : chunk.opAt(inner.start);
  const prefix = `${holder ? styleOf(holder.info).defaultDialect : "builtin"}.`;
  const short = all.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
  return [...short, ...all].map((name) => item(Kind.Function, name));
}

/** `start` is where the word begins that an item replaces. */
export function completionsAt(chunk: Chunk, names: Names, offset: number): { start: number; items: CompletionItem[] } {
  const line =
    chunk.source.text
      .slice(Math.max(0, offset - LOOK_BACK), offset)
      .split(/[\r\n]/)
      .at(-1) ?? "";
  const afterShape = /<(?:[\d?*[\]]+x)+(!?[\w.]*)$/.exec(line)?.[1];
  const word = afterShape ?? /%[\w$.-]*#?\d*$|[\^@#!][\w$.-]*$|[\w$.]*$/.exec(line)?.[0] ?? "";
  const before = line.slice(0, line.length - word.length);
  const types = (): CompletionItem[] => [
    ...BUILTIN_TYPES.map((name) => item(Kind.TypeParameter, name)),
    ...dialectMembers(chunk, names, "!"),
  ];
  const choose = (): CompletionItem[] => {
    if (chunk.tokenAt(offset)?.kind === "comment") return [];
    switch (word[0]) {
      case "%":
        return valuesAt(chunk, offset - word.length);
      case "^":
        return [...chunk.scopesAt(offset)[0].blocks.keys()].map((name) => item(Kind.Reference, name));
      case "@":
        return [...names.symbolsAround(offset)].map(([name, { op }]) => item(Kind.Method, spellSymbol(name), op.name));
      case "!":
      case "#":
        return dialectMembers(chunk, names, word[0]);
    }
    if (/(^|[{}])\s*(%[^=]*=\s*)?"?$/.test(before)) return opsAt(chunk, offset);
    const typesAreNext = afterShape !== undefined || /(:|->|\bto\b)[^%@^]*$/.test(before);
    return typesAreNext ? types() : valuesAt(chunk, offset - word.length);
  };
  return { start: offset - word.length, items: choose() };
}
