// Declarative rewrite rules: the records of class `Pattern`.
import { DiagnosticError, type SourceFile, type TdDag, type TdRecord } from "../../tablegen/index.js";
import type { Catalog, Unit } from "../core/catalog.js";
import type { Declaration } from "../core/declarations.js";
import { dagField, locationOf } from "../core/fields.js";
import type { Manifest } from "../core/manifest.js";
import type { OpModel } from "../ops/op-model.js";
import { readOp } from "../ops/ops.js";
import type { Problems } from "../core/problems.js";
import { Draft, type Environment, NeedsCpp, operatorOf } from "./draft.js";
import type { PatternFile, PatternModel } from "./pattern-model.js";
import { ResultReader } from "./results.js";
import { SourceReader } from "./source.js";
import * as t from "./terms.js";

const stemOf = ({ name }: SourceFile): string => name.replace(/(?<=.)\.[^.]*$/, "");
const fileOf = (record: TdRecord): SourceFile => (record.instantiatedFrom.at(-1) ?? record.location).file;

/** How the manifest knows a pattern. */
export const patternKey = (record: TdRecord): string => `${stemOf(fileOf(record))}.${record.name}`;

/** An input's patterns are its own and those that it includes, except from a bundled file or from another input. */
export function readPatternFiles(
  units: readonly Unit[],
  manifest: Manifest,
  catalog: Catalog,
  problems: Problems,
): PatternFile[] {
  const ops = new Map<Declaration, OpModel>();
  const opOf = (record: TdRecord): OpModel | undefined => {
    const declaration = record.isA("Op") ? catalog.of(record) : undefined;
    if (declaration?.kind !== "op") return undefined;
    if (!ops.has(declaration)) ops.set(declaration, readOp(declaration, catalog, problems));
    return ops.get(declaration);
  };
  const bundled = new Set(manifest.patterns);
  const inputs = new Set(units.map(({ file }) => file.text));

  // Some file systems ignore case.
  const byStem = new Map<string, PatternFile>();
  for (const { file, records } of units) {
    const isOwn = (record: TdRecord): boolean =>
      fileOf(record) === file || !(bundled.has(patternKey(record)) || inputs.has(fileOf(record).text));
    const own = records.filter((record) => record.isA("Pattern") && isOwn(record));
    if (own.length === 0) continue;
    const stem = stemOf(file);
    const other = byStem.get(stem.toLowerCase())?.file;
    if (other && other.text !== file.text)
      problems.error(own[0].location, `'${other.path}' has patterns too, and both would become 'patterns/${stem}.ts'`);
    const patterns = own.flatMap(
      (record) => problems.attempt(record, () => readOrLeaveOut(record, { catalog, problems, opOf })) ?? [],
    );
    byStem.set(stem.toLowerCase(), { file, stem, patterns });
  }
  return [...byStem.values()].sort((a, b) => (a.stem < b.stem ? -1 : 1));
}

function dagsIn(record: TdRecord, field: string): TdDag[] {
  const value = record.value(field);
  return (value?.kind === "list" ? value.items : [value]).map((each) => {
    if (each?.kind === "dag") return each;
    throw new DiagnosticError(locationOf(record, field), `'${field}' needs a dag`);
  });
}

function addedBenefit(record: TdRecord): number {
  const args = dagField(record, "benefitDelta", "addBenefit");
  if (args.length === 1 && args[0].value.kind === "int") return Number(args[0].value.value);
  throw new DiagnosticError(dagsIn(record, "benefitDelta")[0].location, "'addBenefit' takes one integer");
}

function readOrLeaveOut(record: TdRecord, environment: Environment): PatternModel | undefined {
  try {
    return readPattern(record, environment);
  } catch (error) {
    if (!(error instanceof NeedsCpp)) throw error;
    environment.problems.warning(error.diagnostic.location, `${error.message}; the pattern is left out`);
    return undefined;
  }
}

function readPattern(record: TdRecord, environment: Environment): PatternModel {
  const [dag] = dagsIn(record, "sourcePattern");
  const root = environment.opOf(operatorOf(dag));
  if (!root) throw new DiagnosticError(dag.location, "a source pattern must start with an op");
  const draft = new Draft(record, root, environment);

  const source = new SourceReader(draft);
  source.op(dag, root, t.ROOT);
  for (const constraint of dagsIn(record, "constraints")) source.constraint(constraint);

  draft.endMatch();
  const results = new ResultReader(draft);
  const replacements = results.replacements(dagsIn(record, "resultPatterns"), root);
  for (const supplement of dagsIn(record, "supplementalPatterns")) results.auxiliary(supplement);
  if (source.views.length > 1 && draft.steps.length > draft.matchLength)
    draft.steps.splice(draft.matchLength, 0, { kind: "locate", term: t.support("locationOf", t.list(source.views)) });
  draft.steps.push({ kind: "replace", term: t.flatList(replacements) });

  return {
    record,
    name: record.anonymous ? undefined : record.name,
    root: root.declaration,
    benefit: source.views.length + addedBenefit(record),
    steps: draft.steps,
  };
}
