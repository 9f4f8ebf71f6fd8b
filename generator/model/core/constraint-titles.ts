// What to call a constraint that has no `def` of its own.
import type { TdRecord, TdValue } from "../../tablegen/index.js";
import { recordField, stringField } from "./fields.js";

/** A longer title says less than the name of the op and the operand. */
const MAX_TITLE_LENGTH = 56;

const titles = new WeakMap<TdRecord, string | undefined>();

/**
 * The name of a record, or its class and arguments: `TensorOf<[F32, I32]>` gives `TensorOf_F32_I32`. Undefined where
 * only C++ tells it from other records of its class.
 */
export function titleOfConstraint(record: TdRecord): string | undefined {
  if (!record.anonymous) return record.name;
  if (!titles.has(record)) titles.set(record, titleOfInstance(record));
  return titles.get(record);
}

function titleOfInstance(record: TdRecord): string | undefined {
  const { classArguments } = record;
  if (!classArguments || record.isA("CPred")) return undefined;
  // `OptionalAttr<A>` and its like test just what `A` tests.
  const predicate = predicateOf(record);
  for (const value of classArguments)
    if (predicate && value.kind === "def" && predicateOf(value.record) === predicate)
      return titleOfConstraint(value.record);

  const summary = record.value("summary")?.kind === "string" ? stringField(record, "summary") : "";
  const words = classArguments.flatMap((value) => wordsOf(value, summary));
  if (words.includes(undefined) || (words.length === 0 && classArguments.length > 0)) return undefined;
  const title = [record.superclasses.at(-1), ...words].join("_");
  return title.length <= MAX_TITLE_LENGTH ? title : undefined;
}

const predicateOf = (record: TdRecord): TdRecord | undefined =>
  record.value("predicate")?.kind === "def" ? recordField(record, "predicate") : undefined;

/** Summaries and C++ give no words. An undefined word stands for a record that has no title. */
function wordsOf(value: TdValue, summary: string): (string | undefined)[] {
  switch (value.kind) {
    case "def":
      return [titleOfConstraint(value.record)];
    case "list":
      return value.items.flatMap((item) => wordsOf(item, summary));
    case "int":
      return [String(value.value).replace("-", "Minus")];
    case "string":
      return /^\w+$/.test(value.text) && value.text !== summary ? [value.text] : [];
    default:
      return [];
  }
}
