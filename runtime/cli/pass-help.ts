// What --help says of the passes.
import type { PassFactory, PassOptionSpec } from "../core/ir/pass.js";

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
