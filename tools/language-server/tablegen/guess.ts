// What a word means in a record that has a syntax error, and so is not in the syntax tree.
import type { SourceFile } from "../../../generator/tablegen/index.js";
import { quotingAt, recordAround, recordsIn, wordAt } from "./layout.js";
import { fieldsOf, type Mention, type Symbols, type TdSymbol } from "./symbols.js";

export function guessMention(file: SourceFile, offset: number, symbols: Symbols): Mention | undefined {
  const { word, start } = wordAt(file.text, offset);
  if (word === "" || file.text[start - 1] === "$" || quotingAt(file.text, start)) return undefined;
  const records = recordsIn(file.text);
  const field = (): TdSymbol | undefined =>
    recordAround(records, start)
      ?.parents.flatMap((name) => symbols.classes.get(name) ?? [])
      .map((parent) => fieldsOf(parent).get(word))
      .find(Boolean);
  const unread = (): TdSymbol | undefined => {
    const record = records.find(({ name }) => name === word);
    const kind = record?.keyword.endsWith("class") ? "class" : "def";
    return record && { kind, name: word, at: { file, offset: record.nameStart }, classes: [], fields: new Map() };
  };
  const takesArguments = file.text[start + word.length] === "<";
  const value = takesArguments ? undefined : (field() ?? symbols.globals.get(word));
  const symbol = value ?? symbols.classes.get(word) ?? unread();
  return symbol && { at: { file, offset: start }, symbol };
}
