// What may be typed at a place in a .td file.
import { type CompletionItem, CompletionItemKind as Kind } from "vscode-languageserver";
import type { TdRecord } from "../../../generator/tablegen/index.js";
import { quotingAt, recordAround, recordsIn, type RecordText } from "./layout.js";
import { fieldsOf, type Symbols, type TdSymbol } from "./symbols.js";

const MEMBER_FIELDS = ["arguments", "results", "regions", "successors", "parameters"];
const KEYWORDS = "class def defm defset defvar foreach include let multiclass".split(" ");

const KINDS: Readonly<Record<TdSymbol["kind"], Kind>> = {
  class: Kind.Class,
  multiclass: Kind.Class,
  type: Kind.TypeParameter,
  def: Kind.Constant,
  field: Kind.Field,
  parameter: Kind.Variable,
  variable: Kind.Variable,
};

const itemsOf = (symbols: Iterable<TdSymbol>): CompletionItem[] =>
  Array.from(symbols, ({ name, kind }) => ({ label: name, kind: KINDS[kind] }));

/** From the text, which is up to date, and from the last record of that name, which has what its classes add. */
function memberNames(text: string, around: RecordText, record: TdRecord | undefined): CompletionItem[] {
  const written = Array.from(text.slice(around.start, around.end).matchAll(/:\s*\$(\w+)/g), ([, name]) => name);
  const inherited = MEMBER_FIELDS.flatMap((field) => {
    const dag = record?.value(field);
    return dag?.kind === "dag" ? dag.args.flatMap(({ name }) => name ?? []) : [];
  });
  return [...new Set([...written, ...inherited])].map((name) => ({ label: `$${name}`, kind: Kind.Variable }));
}

/** `length` is that of the word before the offset, which an item replaces. */
export function completionsAt(
  text: string,
  offset: number,
  symbols: Symbols,
  listIncludable: (folder: string) => readonly string[],
): { length: number; items: CompletionItem[] } {
  const recent = text.slice(Math.max(0, offset - 200), offset);
  const included = /\binclude\s*"([^"\n]*\/)?([^"\n/]*)$/.exec(recent);
  if (included) {
    const names = [...new Set(listIncludable(included[1] ?? ""))];
    const items = names.map((label) => ({ label, kind: label.endsWith("/") ? Kind.Folder : Kind.File }));
    return { length: included[2].length, items };
  }
  const word = /\$?\w*$/.exec(recent)?.[0] ?? "";
  const before = recent.slice(0, recent.length - word.length);
  const around = recordAround(recordsIn(text), offset);
  const fieldsOfAll = (owners: readonly (TdSymbol | undefined)[]): CompletionItem[] =>
    itemsOf(new Map(owners.flatMap((owner) => (owner ? [...fieldsOf(owner)] : []))).values());
  const choose = (): CompletionItem[] => {
    const quoting = quotingAt(text, offset);
    if (word.startsWith("$") && around && quoting === "string") {
      const own = symbols.globals.get(around.name);
      return memberNames(text, around, own && symbols.recordOf(own));
    }
    if (quoting || word.startsWith("$")) return [];
    const base = /(\w+)\.$/.exec(before)?.[1];
    if (base) return fieldsOfAll([symbols.mentions.findLast(({ symbol }) => symbol.name === base)?.symbol]);
    if (/\blet\s+$/.test(before)) {
      const parents = around?.parents.map((name) => symbols.classes.get(name));
      return fieldsOfAll(parents ?? [...symbols.classes.values()]);
    }
    const classes = itemsOf(symbols.classes.values());
    if (!around) return KEYWORDS.map((label) => ({ label, kind: Kind.Keyword }));
    const header = text.slice(around.start, offset);
    const isParent = around.body === undefined || offset <= around.body;
    return isParent && header.split("<").length === header.split(">").length
      ? classes
      : [...itemsOf(symbols.globals.values()), ...classes];
  };
  return { length: word.length, items: choose() };
}
