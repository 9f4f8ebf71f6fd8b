// The rows that measure the package as a user's project meets it.
import { buildSync } from "esbuild";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { write } from "../support/user-project.js";
import { bin, builtProgram, costOf, median, type Outcome, program, run, RUNS, spread, within } from "./measure.js";
import { smallDialect, smallProgram } from "./workloads.js";

/** Lets the watcher come to rest, as it would between a user's edits. */
const PAUSE_MS = 500;

const turns = Array.from({ length: RUNS }, (_, turn) => turn);

function smallProject(folder: string): { generate: string[]; parse: string[] } {
  write(folder, "small.mlir", smallProgram);
  write(
    folder,
    "small.ts",
    'import { SmallDialect } from "./generated/dialects/small.js";\nexport default SmallDialect.withHooks({});\n',
  );
  return {
    generate: [...bin("ods-gen"), "small.td", "-o", "generated"],
    parse: [...bin("ods-opt"), "--load", "small.ts", "small.mlir"],
  };
}

/** From saving a .td of ten ops to having parsed IR with it, with no process running before. */
export function editFromCold(folder: string): Outcome {
  const { generate, parse } = smallProject(folder);
  const times = turns.map((turn) => {
    write(folder, "small.td", smallDialect(turn));
    return costOf([generate, parse], folder).seconds;
  });
  return within(times, 2.5);
}

/** From saving to the watcher's word that it has written the new code. */
export async function editUnderWatch(folder: string): Promise<Outcome> {
  const { generate, parse } = smallProject(folder);
  write(folder, "small.td", smallDialect(RUNS));
  const [node, ...args] = generate;
  const watcher = spawn(node, [...args, "--watch"], { cwd: folder, stdio: ["ignore", "ignore", "pipe"] });
  const lines = createInterface(watcher.stderr)[Symbol.asyncIterator]();
  const update = async (): Promise<void> => {
    const { value } = await lines.next();
    if (!/^Updated [1-9]/.test(value ?? "")) throw new Error(`ods-gen --watch: ${value ?? "it has ended"}`);
  };
  try {
    await update();
    const times: number[] = [];
    for (const turn of turns) {
      await setTimeout(PAUSE_MS);
      const started = performance.now();
      write(folder, "small.td", smallDialect(turn));
      await update();
      times.push((performance.now() - started) / 1000);
    }
    const { text, holds } = within(times, 0.3);
    const parsing = median(turns.map(() => costOf([parse], folder).seconds));
    return { text: `${text}; parsing with it then takes ${parsing.toFixed(2)} s`, holds };
  } finally {
    watcher.kill();
  }
}

/** Beside MLIR's own bindings, in the Python that MLIR_PYTHON names. */
export function buildAndWalk(folder: string): Outcome {
  const python = process.env.MLIR_PYTHON;
  if (!python) throw new Error("MLIR_PYTHON must name a Python that has conda-forge's mlir-python-bindings");
  const commands = [
    [process.execPath, "--expose-gc", builtProgram(folder, "build-ops.ts")],
    [python, program("build-ops.py")],
  ];
  const reports = turns.map(() => commands.map((command) => JSON.parse(run(command, folder).stdout)));
  const [[{ count, bytes }, theirs]] = reports;
  if (count !== theirs.count) throw new Error(`the walks found ${count} and ${theirs.count} ops`);
  const jobs = ["building", "walking"].map((job) => {
    const [a, b] = [0, 1].map((side) => median(reports.map((pair) => pair[side][job])).toFixed(3));
    const ratios = reports.map(([first, second]) => first[job] / second[job]);
    return `${job} ${a} s against ${b} s, ${spread(ratios, "x")}`;
  });
  return { text: `${count} ops of ${(bytes / count).toFixed(0)} bytes each; ${jobs.join("; ")}`, holds: true };
}

export function browserBundle(): Outcome {
  const { outputFiles } = buildSync({
    entryPoints: [program("browser.ts")],
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    platform: "browser",
    logLevel: "error",
    // Without the project's `paths`, "ods-ts" is the built package.
    tsconfigRaw: {},
  });
  const [minified, zipped] = [outputFiles[0].contents, gzipSync(outputFiles[0].contents)].map(({ length }) =>
    (length / 1000).toFixed(0),
  );
  return { text: `${minified} kB minified, ${zipped} kB with gzip`, holds: true };
}
