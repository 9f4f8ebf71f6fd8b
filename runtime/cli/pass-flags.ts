// The flags that choose passes, and what --help says of them.
import { type PassFactory, type PassOptionSpec, PipelineError } from "../core/ir/pass.js";
import { PassManager, type RunOptions } from "../pass-manager/index.js";
import { createPass } from "../pass-manager/pass-options.js";
import { didYouMean } from "../core/syntax/suggest.js";

/** `--name` or `--name=options`. */
export interface PassFlag {
  readonly name: string;
  readonly options: string | undefined;
}

export function buildPipeline(
  flags: readonly PassFlag[],
  pipelineText: string | undefined,
  passes: readonly PassFactory[],
): PassManager {
  if (pipelineText === undefined || pipelineText === "")
    return new PassManager().add(...flags.map(({ name, options }) => createPass(passes, name, options)));
  if (flags.length > 0) throw new PipelineError(`'--pass-pipeline' cannot be combined with '--${flags[0].name}'`);
  return PassManager.parse(pipelineText, passes);
}

/** The passes that a flag such as `--mlir-print-ir-after` names, or that its `-all` form does. */
export function choosePasses(
  lists: readonly string[] = [],
  all: boolean | undefined,
  passes: readonly PassFactory[],
): RunOptions["printAfter"] {
  const known = passes.map(({ definition }) => definition.name);
  const names = lists.flatMap((list) => list.split(","));
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new PipelineError(`there is no pass '${unknown}'${didYouMean(unknown, known)}`);
  return all ? "all" : names;
}

function describeOption(option: PassOptionSpec): string[] {
  const { flag, kind, isList, description, cases = [] } = option;
  const fallback = isList || option.default === undefined ? "" : ` (default: ${JSON.stringify(option.default)})`;
  return [
    row(`    ${flag}=<${kind === "enum" ? "case" : kind}>${isList ? ",..." : ""}`, description + fallback),
    ...cases.map((each) => row(`      ${each.name}`, each.description)),
  ];
}

const row = (term: string, text: string): string => `${term.padEnd(36)}  ${text.replace(/\s+/g, " ")}`.trimEnd();

export function describePasses(passes: readonly PassFactory[]): string {
  const byName = new Map(passes.map(({ definition }) => [definition.name, definition]));
  const rows = [...byName.values()]
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap(({ name, summary, options = [] }) => [row(`  --${name}`, summary), ...options.flatMap(describeOption)]);
  return ["", "Passes run in the order given. Options go after '=', as in --pass='option=1 flag'.", ...rows].join("\n");
}
