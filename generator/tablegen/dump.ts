import type { Evaluation } from "./evaluate.js";
import { lineAndColumn, type SourceLocation } from "./source.js";
import { printRecord, printValue } from "./values/print.js";
import type { RecordDefinition } from "./values/record.js";
import { compareText } from "./values/strings.js";
import { isVariable, type Value } from "./values/values.js";

type Member = readonly [key: string, json: string];

const byName = (records: ReadonlyMap<string, RecordDefinition>): RecordDefinition[] =>
  [...records.values()].sort((a, b) => compareText(a.name, b.name));

/** All classes and defs, as `llvm-tblgen` prints them when it is given no action. */
export function dumpRecords({ store }: Evaluation): string {
  return [
    "------------- Classes -----------------\n",
    ...byName(store.classes).map((record) => `class ${printRecord(record)}`),
    "------------- Defs -----------------\n",
    ...byName(store.defs).map((record) => `def ${printRecord(record)}`),
  ].join("");
}

// Written by hand, since JSON.stringify knows no bigint, and reorders keys that look like numbers.
const json = JSON.stringify;

function object(members: Member[]): string {
  members.sort(([a], [b]) => compareText(a, b));
  return `{${members.map(([key, value]) => `${json(key)}:${value}`).join()}}`;
}

function valueJson(value: Value): string {
  switch (value.kind) {
    case "unset":
      return "null";
    case "int":
      return String(value.value);
    case "string":
      return json(value.text);
    case "bits":
      return `[${value.bits.map(valueJson).join()}]`;
    case "list":
      return `[${value.items.map(valueJson).join()}]`;
    case "def":
      return json({ def: value.record.name, kind: "def", printable: value.record.name });
    case "dag":
      return object([
        ["args", `[${value.args.map((arg) => `[${valueJson(arg.value)},${json(arg.name ?? null)}]`).join()}]`],
        ["kind", json("dag")],
        ...(value.name === undefined ? [] : [["name", json(value.name)] as const]),
        ["operator", valueJson(value.operator)],
        ["printable", json(printValue(value))],
      ]);
    case "unresolved": {
      const printable = printValue(value);
      if (value.form === "variable") return json({ kind: "var", printable, var: value.name });
      if (value.form !== "bit" || !isVariable(value.base)) return json({ kind: "complex", printable });
      return json({ index: value.index, kind: "varbit", printable, var: value.base.name });
    }
  }
}

const fileAndLine = (location: SourceLocation): string => `${location.file.name}:${lineAndColumn(location).line}`;

function recordJson({ name, anonymous, location, defms, fields, superclasses }: RecordDefinition): string {
  return object([
    ["!anonymous", json(anonymous)],
    ["!fields", json(fields.filter((field) => field.hasFieldKeyword).map((field) => field.name))],
    ["!locs", json([location, ...defms.map(({ at }) => at)].map(fileAndLine))],
    ["!name", json(name)],
    ["!superclasses", json(superclasses)],
    ...fields.map((field): Member => [field.name, valueJson(field.value)]),
  ]);
}

/** All defs, in the format of `llvm-tblgen --dump-json`. */
export function dumpJson({ store }: Evaluation): string {
  const defs = byName(store.defs);
  const instances = new Map([...store.classes.keys()].map((name): [string, string[]] => [name, []]));
  for (const { name, superclasses } of defs)
    for (const superclass of superclasses) instances.get(superclass)?.push(name);
  const root = object([
    ["!instanceof", object([...instances].map(([name, members]) => [name, json(members)]))],
    ["!tablegen_json_version", "1"],
    ...defs.map((def): Member => [def.name, recordJson(def)]),
  ]);
  return `${root}\n`;
}
