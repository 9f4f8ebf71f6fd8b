// Typed reads of a record's fields. A field that is absent or unset reads as empty.
import {
  DiagnosticError,
  type SourceLocation,
  type TdDag,
  type TdRecord,
  type TdString,
  type TdValue,
} from "../../tablegen/index.js";
import { MAX_MEMBERS } from "./limits.js";

export const locationOf = (record: TdRecord, field: string): SourceLocation =>
  record.fieldLocation(field) ?? record.location;

/** With the positions of its characters. Undefined if it is blank. */
export function codeField(record: TdRecord, field: string): TdString | undefined {
  const value = record.value(field);
  return value?.kind === "string" && value.text.trim() !== "" ? value : undefined;
}

/** Exactly as written. Undefined if it is unset. */
export function optionalString(record: TdRecord, field: string): string | undefined {
  const value = record.value(field);
  return value?.kind === "string" ? value.text : undefined;
}

export const stringField = (record: TdRecord, field: string): string => optionalString(record, field)?.trim() ?? "";

export function intField(record: TdRecord, field: string): bigint {
  const integerOf = (value: TdValue | undefined): bigint => {
    if (value?.kind === "bits") return value.bits.reduceRight((sum, bit) => sum * 2n + integerOf(bit), 0n);
    return value?.kind === "int" ? value.value : 0n;
  };
  return integerOf(record.value(field));
}

export const bitField = (record: TdRecord, field: string): boolean => intField(record, field) !== 0n;

export function recordField(record: TdRecord, field: string): TdRecord | undefined {
  const value = record.value(field);
  return value?.kind === "def" ? value.record : undefined;
}

export function requiredRecord(record: TdRecord, field: string): TdRecord {
  const found = recordField(record, field);
  if (!found) throw new DiagnosticError(locationOf(record, field), `'${record.name}' needs a value for '${field}'`);
  return found;
}

function listField(record: TdRecord, field: string): readonly TdValue[] {
  const value = record.value(field);
  return value?.kind === "list" ? value.items : [];
}

export const recordsField = (record: TdRecord, field: string): TdRecord[] =>
  listField(record, field).flatMap((item) => (item.kind === "def" ? item.record : []));

export const codesField = (record: TdRecord, field: string): TdString[] =>
  listField(record, field).filter((item) => item.kind === "string");

export const stringsField = (record: TdRecord, field: string): string[] =>
  codesField(record, field).map(({ text }) => text);

/** The arguments of a dag, which must have the given operator. */
export function dagField(record: TdRecord, field: string, operator: string): TdDag["args"] {
  const value = record.value(field);
  if (value?.kind !== "dag") return [];
  if (value.operator.kind !== "def" || value.operator.record.name !== operator) {
    throw new DiagnosticError(value.location, `'${field}' must start with '${operator}'`);
  }
  if (value.args.length > MAX_MEMBERS) {
    throw new DiagnosticError(
      locationOf(record, field),
      `'${field}' has more than the limit of ${MAX_MEMBERS} entries`,
    );
  }
  return value.args;
}

/** Text that is made up rather than written, blamed on `location`. */
export const madeUpCode = (text: string, location: SourceLocation): TdString => ({
  kind: "string",
  text,
  locationAt: () => location,
});

/** Text for a doc comment, less the indentation that it has in the file. */
export function proseField(record: TdRecord, field: string): string {
  const [first, ...rest] = (optionalString(record, field) ?? "").split("\n").map((line) => line.trimEnd());
  const margin = rest.reduce((least, line) => (line === "" ? least : Math.min(least, line.search(/\S/))), Infinity);
  return [first, ...rest.map((line) => line.slice(margin))].join("\n").trim();
}

/** A C++ name with no leading `::`. */
export const qualify = (namespace: string, name: string): string =>
  [...namespace.split("::"), ...name.split("::")]
    .map((part) => part.trim())
    .filter(Boolean)
    .join("::");

/** A record's traits, with lists of traits spread out, each once. */
export function traitsOf(record: TdRecord): TdRecord[] {
  const seen = new Set<TdRecord>();
  const pending = recordsField(record, "traits").reverse();
  for (let trait = pending.pop(); trait; trait = pending.pop()) {
    if (seen.has(trait)) continue;
    seen.add(trait);
    if (trait.isA("TraitList")) for (const inner of recordsField(trait, "traits").reverse()) pending.push(inner);
  }
  return [...seen].filter((trait) => !trait.isA("TraitList"));
}

/** An empty format is a format: the name alone. */
export function formatField(record: TdRecord): TdString | undefined {
  const value = record.value("assemblyFormat");
  return value?.kind === "string" ? value : undefined;
}
