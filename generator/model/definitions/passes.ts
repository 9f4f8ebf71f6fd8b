import { DiagnosticError, type TdRecord } from "../../tablegen/index.js";
import type { Catalog, Unit } from "../core/catalog.js";
import type { Declaration, Documented } from "../core/declarations.js";
import { locationOf, proseField, qualify, recordsField, stringField } from "../core/fields.js";
import { isSameDefinition } from "../core/identities.js";
import type { BundledDeclaration } from "../core/manifest.js";
import type { Problems } from "../core/problems.js";
import type { DependentDialect, DependentDialects } from "./dependent-dialects.js";

export interface PassModel extends Documented {
  readonly record: TdRecord;
  /** Its name on the command line. */
  readonly name: string;
  /** The name of the only op that it runs on. */
  readonly anchor: string | undefined;
  /** The qualified C++ name of the interface whose ops it runs on. */
  readonly anchorInterface: string | undefined;
  /** The class of that op, or that interface, where the input or the runtime declares it. */
  readonly anchorKind: Declaration | BundledDeclaration | undefined;
  readonly options: readonly PassOption[];
  readonly dependentDialects: readonly DependentDialect[];
}

export interface PassOption {
  readonly key: string;
  readonly flag: string;
  readonly kind: "bool" | "integer" | "float" | "string" | "enum";
  readonly isList: boolean;
  /** Undefined for a list, and where the default is C++ that has no plain value. */
  readonly default: boolean | number | string | undefined;
  readonly description: string;
  readonly cases: readonly OptionCase[];
}

interface OptionCase {
  readonly cppName: string;
  readonly name: string;
  readonly description: string;
}

const FLAG = /^[A-Za-z\d][\w.-]*$/;
const INTEGER_TYPE = /^(?:(?:::)?std::)?(?:(?:unsigned|signed|int|long|short|u?int\d+_t|s?size_t)\b\s*)+$/;
const STRINGS = String.raw`(?:"(?:[^"\\]|\\.)*"\s*)+`;
const ENUM_CASE = new RegExp(
  String.raw`clEnumVal(?:N\s*\(\s*([\w:]+)\s*,\s*(${STRINGS})|\s*\(\s*([\w:]+)\s*),\s*(${STRINGS})?`,
  "g",
);

/** The passes of all units, each once, by name. */
export function readPasses(
  units: readonly Unit[],
  catalog: Catalog,
  dependents: DependentDialects,
  problems: Problems,
): PassModel[] {
  const byName = new Map<string, PassModel>();
  for (const record of units.flatMap(({ records }) => records.filter((each) => each.isA("PassBase")))) {
    const pass = problems.attempt(record, () => readPass(record, catalog, problems));
    if (!pass) continue;
    const earlier = byName.get(pass.name)?.record;
    if (!earlier) byName.set(pass.name, { ...pass, dependentDialects: dependents.of(record) });
    else if (!isSameDefinition(earlier, record)) {
      problems.error(record.location, `the pass '${pass.name}' is defined twice`, [
        { message: "the other definition is here", location: earlier.location },
      ]);
    }
  }
  return [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

function readFlag(record: TdRecord, what: string): string {
  const flag = stringField(record, "argument");
  if (FLAG.test(flag)) return flag;
  throw new DiagnosticError(record.location, `'${flag}' cannot name ${what}: use letters, digits, '-', '_' and '.'`);
}

function readPass(record: TdRecord, catalog: Catalog, problems: Problems): Omit<PassModel, "dependentDialects"> {
  const options = recordsField(record, "options").map(readOption);
  for (const member of ["key", "flag"] as const) {
    const seen = new Set<string>();
    const twice = options.find((option) => seen.size === seen.add(option[member]).size);
    if (twice) throw new DiagnosticError(locationOf(record, "options"), `two options are called '${twice[member]}'`);
  }
  return {
    record,
    name: readFlag(record, "a pass"),
    summary: proseField(record, "summary"),
    description: proseField(record, "description"),
    ...readAnchor(record, catalog, problems),
    options,
  };
}

function readAnchor(
  record: TdRecord,
  catalog: Catalog,
  problems: Problems,
): Pick<PassModel, "anchor" | "anchorInterface" | "anchorKind"> {
  const [, kind, argument = ""] = /(Operation|Interface)Pass<(.*)>$/s.exec(stringField(record, "baseClass")) ?? [];
  const cppName = argument.trim();
  if (cppName === "") return { anchor: undefined, anchorInterface: undefined, anchorKind: undefined };
  const scope = catalog.scopeOf({ cppName: "mlir::Pass" });
  if (kind === "Interface") {
    // A bundled interface need not be included, and all of those are in `mlir`.
    const assumed = qualify(/^(::|mlir::)/.test(cppName) ? "" : "mlir", cppName);
    const anchorInterface = scope.lookup(cppName)?.cppName ?? assumed;
    return { anchor: undefined, anchorInterface, anchorKind: catalog.find("interface", anchorInterface) };
  }
  const anchor = catalog.opName(cppName, scope);
  if (anchor === undefined) {
    const message = `'${cppName}' is not the C++ class of a known op, so the pass may run on any; add the file that defines it`;
    problems.warning(record.location, message);
  }
  return {
    anchor,
    anchorInterface: undefined,
    anchorKind: anchor === undefined ? undefined : catalog.find("op", anchor),
  };
}

function readOption(record: TdRecord): PassOption {
  const cases = [...stringField(record, "additionalOptFlags").matchAll(ENUM_CASE)].map(
    ([, named, name, bare, description = ""]): OptionCase => ({
      cppName: named ?? bare,
      name: bare ?? textOf(name),
      description: textOf(description),
    }),
  );
  const kind = cases.length > 0 ? "enum" : kindOf(stringField(record, "type"));
  const isList = record.isA("ListOption");
  return {
    key: stringField(record, "cppName"),
    flag: readFlag(record, "an option"),
    kind,
    isList,
    default: isList ? undefined : readDefault(kind, stringField(record, "defaultValue"), cases),
    description: proseField(record, "description"),
    cases,
  };
}

/** An option of a type that only C++ can read keeps its text. */
function kindOf(cppType: string): PassOption["kind"] {
  if (cppType === "bool") return "bool";
  if (cppType === "float" || cppType === "double") return "float";
  return INTEGER_TYPE.test(cppType) ? "integer" : "string";
}

/** The content of C++ string literals that follow each other. */
function textOf(literals: string): string {
  const escapes = new Map([
    ["n", "\n"],
    ["t", "\t"],
  ]);
  const contents = Array.from(literals.matchAll(/"((?:[^"\\]|\\.)*)"/g), ([, content]) => content);
  return contents.join("").replace(/\\(.)/g, (_, character: string) => escapes.get(character) ?? character);
}

/** An empty default is the type's zero, as in C++. */
function readDefault(kind: PassOption["kind"], cpp: string, cases: readonly OptionCase[]): PassOption["default"] {
  const lastName = (name: string): string | undefined => name.split("::").at(-1);
  switch (kind) {
    case "bool":
      return /^(true|false|0|1|)$/.test(cpp) ? cpp === "true" || cpp === "1" : undefined;
    case "string":
      return new RegExp(`^(${STRINGS})?$`).test(cpp) ? textOf(cpp) : undefined;
    case "enum":
      return cases.find(({ cppName }) => lastName(cppName) === lastName(cpp))?.name;
    case "integer": {
      const value = Number(cpp.replace(/(?<=[\da-f])[ul]{1,3}$/i, "").replace(/^0(?=\d)/, "0o"));
      return Number.isSafeInteger(value) ? value : undefined;
    }
    case "float": {
      const value = Number(cpp.replace(/(?<=[\d.])f$/i, ""));
      return Number.isFinite(value) ? value : undefined;
    }
  }
}
