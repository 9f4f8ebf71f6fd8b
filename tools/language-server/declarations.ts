// The `def` behind each op, type and attribute, by the name that IR gives it.
import { readUnit } from "../../generator/driver/analyze.js";
import type { FileSystem } from "../../generator/driver/file-system.js";
import type { Installation } from "../../generator/driver/installation.js";
import { proseField, recordField, stringField } from "../../generator/model/core/fields.js";
import type { Unit } from "../../generator/model/index.js";
import type { TdRecord, TdValue } from "../../generator/tablegen/index.js";

/** As in `arith.addi`, `!ptr.ptr` and `#arith.fastmath`. */
export function irNameOf(record: TdRecord): string | undefined {
  const [sigil, dialectField, nameField] = record.isA("Op")
    ? ["", "opDialect", "opName"]
    : [record.isA("TypeDef") ? "!" : "#", "dialect", "mnemonic"];
  const dialect = sigil === "" || record.isA("AttrOrTypeDef") ? recordField(record, dialectField) : undefined;
  const name = dialect && stringField(record, nameField);
  return name ? `${sigil}${stringField(dialect, "name")}.${name}` : undefined;
}

/** `Arg<...>` and `Variadic<...>` are records without names, and are described by what they wrap. */
function describe(value: TdValue): string {
  if (value.kind !== "def") return value.kind === "string" ? value.text : "";
  const wrapped = recordField(value.record, "constraint");
  if (wrapped) return describe({ kind: "def", record: wrapped });
  return stringField(value.record, "summary") || (value.record.anonymous ? "" : value.record.name);
}

function memberList(record: TdRecord, field: string, title: string): string[] {
  const dag = record.value(field);
  if (dag?.kind !== "dag" || dag.args.length === 0) return [];
  const lines = dag.args.map(
    ({ name, value }, n) => `- \`${name ?? n}\`: ${describe(value).replace(/[\\`*_<[]/g, "\\$&")}`,
  );
  return [`${title}:\n${lines.join("\n")}`];
}

/** Markdown, which is what ODS has in its summaries and descriptions. */
export const documentationOf = (record: TdRecord): string =>
  [
    proseField(record, "summary"),
    proseField(record, "description"),
    ...memberList(record, "arguments", "Arguments"),
    ...memberList(record, "results", "Results"),
    ...memberList(record, "parameters", "Parameters"),
  ]
    .filter(Boolean)
    .join("\n\n");

type Table = ReadonlyMap<string, TdRecord>;

const tableOf = (units: readonly Unit[]): Table =>
  new Map(units.flatMap(({ records }) => records.map((record) => [irNameOf(record) ?? "", record])));

export class Declarations {
  readonly find: (name: string) => TdRecord | undefined;

  private constructor(find: (name: string) => TdRecord | undefined) {
    this.find = find;
  }

  /** A dialect's files are read when one of its names is first asked for. */
  static bundledIn(installation: Installation, files: FileSystem): Declarations {
    const tables = new Map<string, Table>();
    const read = (dialect: string): Table => {
      const inputs = installation.readManifest().dialects?.find(({ name }) => name === dialect)?.inputs ?? [];
      const options = { root: installation.preludeFolder, macros: ["ODS_BUNDLING"] };
      return tableOf(
        inputs.flatMap((input) => readUnit(installation, files, installation.pathOf(input), options).unit ?? []),
      );
    };
    return new Declarations((name) => {
      const dialect = /^[!#]?([^.]*)/.exec(name)?.[1] ?? "";
      const table = tables.get(dialect) ?? read(dialect);
      tables.set(dialect, table);
      return table.get(name);
    });
  }

  withUnits(units: readonly Unit[]): Declarations {
    const own = tableOf(units);
    return new Declarations((name) => (name === "" ? undefined : (own.get(name) ?? this.find(name))));
  }
}
