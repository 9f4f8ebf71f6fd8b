// `Deprecated` warns whoever uses a record in a .td file, and `CppDeprecated` whoever uses the generated code.
import type { SourceLocation, TdRecord, TdValue } from "../../tablegen/index.js";
import { optionalString } from "./fields.js";
import { placeIn } from "./places.js";
import type { Problems } from "./problems.js";

/** The reason that generated code gives for not using what `record` declares. Undefined if it is not deprecated. */
export const deprecationOf = (record: TdRecord): string | undefined =>
  optionalString(record, "odsCppDeprecated") ?? optionalString(record, "odsDeprecated");

interface Use {
  readonly record: TdRecord;
  /** Of the argument of a dag that names it. */
  readonly location: SourceLocation | undefined;
}

function usesIn(value: TdValue | undefined, location?: SourceLocation): Use[] {
  switch (value?.kind) {
    case "def":
      return [{ record: value.record, location }];
    case "list":
      return value.items.flatMap((item) => usesIn(item, location));
    case "dag":
      return [
        ...usesIn(value.operator, value.location),
        ...value.args.flatMap((argument) => usesIn(argument.value, argument.location)),
      ];
    default:
      return [];
  }
}

/** Warns at each named record that uses a deprecated one, whether directly or inside unnamed records. */
export function warnOfDeprecatedUses(records: readonly TdRecord[], problems: Problems): void {
  const inside = new Map<TdRecord, readonly TdRecord[]>();
  const deprecatedIn = (record: TdRecord): readonly TdRecord[] => {
    if (record.isA("Deprecated")) return [record];
    if (!record.anonymous) return [];
    let found = inside.get(record);
    if (!found) {
      inside.set(record, []);
      const uses = record.fieldNames.flatMap((field) => usesIn(record.value(field)));
      found = [...new Set(uses.flatMap((use) => deprecatedIn(use.record)))];
      inside.set(record, found);
    }
    return found;
  };

  for (const user of records) {
    // An unnamed op or pattern is inside no other record.
    const standsAlone = !user.anonymous || user.isA("Op") || user.isA("Pattern");
    if (!standsAlone || user.isA("Deprecated")) continue;
    problems.attempt(user, () => {
      for (const field of user.fieldNames) {
        for (const { record, location } of usesIn(user.value(field))) {
          for (const deprecated of deprecatedIn(record)) {
            const message = `'${titleOf(deprecated)}' is deprecated: ${optionalString(deprecated, "odsDeprecated")}`;
            problems.warning(placeIn(user, location, user.fieldLocation(field)), message);
          }
        }
      }
    });
  }
}

/** An unnamed record goes by the class that made it. */
const titleOf = (record: TdRecord): string =>
  (record.anonymous ? record.superclasses.at(-1) : undefined) ?? record.name;
