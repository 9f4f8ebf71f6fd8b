// Times whole processes, and says how the figures stand to their targets.
import { buildSync } from "esbuild";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../support/user-project.js";

export const RUNS = 5;

export type Command = readonly string[];

export interface Cost {
  /** Wall time. */
  readonly seconds: number;
  /** User and system time, of all threads. */
  readonly cpuSeconds: number;
  /** The peak resident size. */
  readonly megabytes: number;
}

export interface Outcome {
  readonly text: string;
  readonly holds: boolean;
}

/** One of the package's built commands. */
export function bin(name: string): Command {
  const { bin } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  return [process.execPath, join(root, bin[name])];
}

export const program = (name: string): string => join(root, "tests/benchmarks/programs", name);

/** One of those, as JavaScript that imports the built package. */
export function builtProgram(folder: string, name: string): string {
  const outfile = join(folder, name.replace(/\.ts$/, ".js"));
  buildSync({ entryPoints: [program(name)], outfile, format: "esm" });
  return outfile;
}

export function run([program, ...args]: Command, cwd: string): { stdout: string; stderr: string } {
  const { error, status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: "utf8" });
  if (error || status !== 0) throw new Error(`${program} ${args.join(" ")}: ${error?.message ?? stderr.slice(0, 500)}`);
  return { stdout, stderr };
}

/** Of some commands, run one after the other. */
export function costOf(commands: readonly Command[], cwd: string): Cost {
  const started = performance.now();
  const reports = commands.map((command) => run(["time", "-f", "%U %S %M", ...command], cwd).stderr);
  const seconds = (performance.now() - started) / 1000;
  const figures = reports.map((report) => report.trim().split(/\s/).slice(-3).map(Number));
  return {
    seconds,
    cpuSeconds: figures.reduce((sum, [user, system]) => sum + user + system, 0),
    megabytes: Math.max(...figures.map(([, , kilobytes]) => kilobytes)) / 1024,
  };
}

export const median = (figures: readonly number[]): number => figures.toSorted((a, b) => a - b)[figures.length >> 1];

/** The median, then the range. */
export function spread(figures: readonly number[], unit: string, digits: number = 2): string {
  const [middle, least, most] = [median(figures), Math.min(...figures), Math.max(...figures)].map((figure) =>
    figure.toFixed(digits),
  );
  return `${middle}${unit} (${least} to ${most})`;
}

function describeCosts(costs: readonly Cost[]): string {
  const of = (part: keyof Cost): number => median(costs.map((cost) => cost[part]));
  return `${of("seconds").toFixed(2)} s (CPU ${of("cpuSeconds").toFixed(2)} s, ${of("megabytes").toFixed(0)} MB)`;
}

/** Runs the two sides in turn. Each turn gives a ratio, and a target is the highest median that is allowed. */
export function compare(
  first: (turn: number) => Cost,
  second: (turn: number) => Cost,
  targets: { readonly time?: number; readonly memory?: number },
): Outcome & { readonly timeRatio: number } {
  const turns = Array.from({ length: RUNS }, (_, turn) => [first(turn), second(turn)]);
  const ratiosOf = (part: keyof Cost): number[] => turns.map(([ours, theirs]) => ours[part] / theirs[part]);
  const rows = [{ name: "time", ratios: ratiosOf("seconds"), target: targets.time }];
  if (targets.memory) rows.push({ name: "memory", ratios: ratiosOf("megabytes"), target: targets.memory });
  const verdicts = rows.map(
    ({ name, ratios, target }) => `${name} ${spread(ratios, "x")}${target ? `, target ${target}x` : ""}`,
  );
  const sides = [0, 1].map((side) => describeCosts(turns.map((pair) => pair[side])));
  return {
    text: `${sides.join(" against ")}; ${verdicts.join("; ")}`,
    holds: rows.every(({ ratios, target = Infinity }) => median(ratios) <= target),
    timeRatio: median(rows[0].ratios),
  };
}

/** Some times, against a limit. */
export const within = (times: readonly number[], targetSeconds: number): Outcome => ({
  text: `${spread(times, " s")}, target ${targetSeconds} s`,
  holds: median(times) <= targetSeconds,
});
