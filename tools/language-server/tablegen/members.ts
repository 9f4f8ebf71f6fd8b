// The `$names` of a record: an op's arguments and results, a type's parameters, and what a pattern binds.
import type { SourceFile, SourceLocation } from "../../../generator/tablegen/index.js";
import { recordAround, recordsIn, type RecordText, tokensIn, wordAt } from "./layout.js";
import type { Symbols, TdSymbol } from "./symbols.js";

/** Each place is that of the name, after its `$` or its quote. */
export interface Member {
  readonly name: string;
  readonly at: SourceLocation;
  readonly definition: SourceLocation;
  /** As in `I32:$lhs`. */
  readonly declaration: string;
  readonly mentions: readonly SourceLocation[];
}

/** A name is declared in a dag, and used there, in a format or in code, or as a whole string in a trait. */
function placesIn(file: SourceFile, record: RecordText, name: string): { at: SourceLocation; isInDag: boolean }[] {
  const uses = new RegExp(String.raw`\$${name}\b`, "g");
  return Array.from(tokensIn(file.text.slice(record.start, record.end))).flatMap(({ 0: token, index }) => {
    const start = record.start + index;
    const isInTrait =
      token === `"${name}"` && start < (record.body ?? record.end) && isInList(file.text, record, start);
    const offsets = isInTrait ? [0] : token[0] === "/" ? [] : Array.from(token.matchAll(uses), (use) => use.index);
    return offsets.map((offset) => ({ at: { file, offset: start + offset + 1 }, isInDag: token[0] === "$" }));
  });
}

const isInList = (text: string, { start }: RecordText, offset: number): boolean =>
  text.slice(start, offset).includes("[");

/** Goes back from the name to the comma or the operator before its constraint. */
function declarationAt({ file: { text }, offset }: SourceLocation, name: string): string {
  let [start, depth] = [offset, 0];
  for (; start > 0 && text[start - 1] !== "\n"; start--) {
    const before = text[start - 1];
    if (depth === 0 && ",(".includes(before)) break;
    depth += ">])".includes(before) ? 1 : "<[(".includes(before) ? -1 : 0;
  }
  return text.slice(start, offset + name.length).replace(/^\s*(\w+\s+(?=[\w$]))?/, "");
}

export function memberAt(file: SourceFile, offset: number, symbols: Symbols): Member | undefined {
  const { word: name, start } = wordAt(file.text, file.text[offset] === "$" ? offset + 1 : offset);
  const record = name !== "" && /["$]/.test(file.text[start - 1] ?? "") && recordAround(recordsIn(file.text), start);
  if (!record) return undefined;
  const places = placesIn(file, record, name);
  if (!places.some(({ at }) => at.offset === start)) return undefined;
  let definition = places.find(({ isInDag }) => isInDag)?.at;
  const parents = new Set<TdSymbol>(record.parents.flatMap((parent) => symbols.classes.get(parent) ?? []));
  for (const { at, classes } of parents) {
    const parent = definition ? undefined : recordAround(recordsIn(at.file.text), at.offset);
    definition ??= parent && placesIn(at.file, parent, name).find(({ isInDag }) => isInDag)?.at;
    for (const each of classes) parents.add(each);
  }
  if (!definition) return undefined;
  const mentions = places.map(({ at }) => at);
  return {
    name,
    at: { file, offset: start },
    definition,
    declaration: declarationAt(definition, name),
    mentions: mentions.includes(definition) ? mentions : [definition, ...mentions],
  };
}
