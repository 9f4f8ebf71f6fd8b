import type { PassFactory } from "ods-ts";
import { PrintOpStats, type PrintOpStatsOptions } from "../../generated/passes/print-op-stats.js";

type Count = readonly [name: string, count: number];

function asJSON(counts: readonly Count[]): string {
  return `{\n${counts.map(([name, count]) => `  ${JSON.stringify(name)} : ${count}`).join(",\n")}\n}`;
}

/** The names are aligned at their first dot. */
function asTable(counts: readonly Count[]): string {
  const rows = counts.map(([name, count]) => {
    const shown = name.replace(/\p{Cc}/gu, "\uFFFD");
    const start = shown.indexOf(".") + 1;
    return { prefix: shown.slice(0, start), rest: shown.slice(start), count };
  });
  const prefixWidth = rows.reduce((width, { prefix }) => Math.max(width, prefix.length), 1);
  const restWidth = rows.reduce((width, { rest }) => Math.max(width, rest.length), 0);
  const lines = rows.map(
    ({ prefix, rest, count }) => `  ${prefix.padStart(prefixWidth)}${rest.padEnd(restWidth)} , ${count}`,
  );
  const title = "Operations encountered:";
  return [title, "-".repeat(title.length), ...lines].join("\n");
}

/** Logs how many ops of each name there are. */
export const printOpStats: PassFactory<PrintOpStatsOptions> = /* @__PURE__ */ PrintOpStats.implement(
  (op, { printAsJSON }, run) => {
    const counts = new Map<string, number>();
    op.walk(({ name }) => void counts.set(name, (counts.get(name) ?? 0) + 1));
    const sorted = [...counts].sort(([a], [b]) => (a < b ? -1 : 1));
    run.log(printAsJSON ? asJSON(sorted) : asTable(sorted));
    run.markUnchanged();
  },
);
