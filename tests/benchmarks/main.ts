// `npm run bench -- [WORD...]` runs the rows whose titles contain one of the words, or all of them.
// It needs MLIR 22, GNU time and JAX. Each figure is the median of five turns, with their range.
import { availableParallelism, cpus } from "node:os";
import { LOWERING } from "../support/ir-fixtures.js";
import { emptyProject } from "../support/user-project.js";
import {
  againstMlirOpt,
  apiAgainstMlirOpt,
  bytecodeInAndOut,
  generateSpirv,
  startUp,
  tenTimes,
  weights,
} from "./against-mlir.js";
import { againstXla } from "./against-xla.js";
import { browserBundle, buildAndWalk, editFromCold, editUnderWatch } from "./as-a-user.js";
import { afterAnEdit } from "./editing.js";
import { kernels } from "./kernels.js";
import type { Outcome } from "./measure.js";

const ROWS: readonly (readonly [title: string, measure: (folder: string) => Outcome | Promise<Outcome>])[] = [
  ["round trip", (folder) => againstMlirOpt(folder, [], 1)],
  ["canonicalize and cse", (folder) => againstMlirOpt(folder, ["--canonicalize", "--cse"], 1)],
  ["mem2reg", (folder) => againstMlirOpt(folder, ["--mem2reg"], 1.1)],
  ["lowering", (folder) => againstMlirOpt(folder, LOWERING, 0.8)],
  ["through the API, no pass", (folder) => apiAgainstMlirOpt(folder, [])],
  ["through the API, two passes", (folder) => apiAgainstMlirOpt(folder, ["--canonicalize", "--cse"])],
  ["100 MB of weights", weights],
  ["bytecode in and out", bytecodeInAndOut],
  ["kernels", kernels],
  ["ten times wide", (folder) => tenTimes(folder, "wide", 500)],
  ["ten times long", (folder) => tenTimes(folder, "long", 5000)],
  ["ten times cfg", (folder) => tenTimes(folder, "cfg", 2000)],
  ["start-up against bare node", startUp],
  ["generating spirv", generateSpirv],
  ["edit loop from cold", editFromCold],
  ["edit loop under watch", editUnderWatch],
  ["diagnostics after an edit of .mlir", (folder) => afterAnEdit(folder, "mlir", 200)],
  ["diagnostics after an edit of .td", (folder) => afterAnEdit(folder, "td", 1000)],
  ["building and walking, against Python", buildAndWalk],
  ["browser bundle", browserBundle],
  ["XLA: transformer layer", (folder) => againstXla(folder, "transformer layer")],
  ["XLA: convolutions", (folder) => againstXla(folder, "convolutions")],
];

const words = process.argv.slice(2);
const unknown = words.find((word) => !ROWS.some(([title]) => title.includes(word)));
if (unknown !== undefined) {
  console.error(`no row has '${unknown}' in its title. The rows are: ${ROWS.map(([title]) => title).join("; ")}`);
  process.exit(2);
}

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node.js ${process.versions.node}`);
const short: string[] = [];
for (const [title, measure] of ROWS) {
  if (words.length > 0 && !words.some((word) => title.includes(word))) continue;
  let outcome: Outcome;
  try {
    outcome = await measure(emptyProject("benchmark"));
  } catch (error) {
    outcome = { text: `failed: ${error instanceof Error ? error.message : error}`, holds: false };
  }
  console.log(`${title}: ${outcome.text}`);
  if (!outcome.holds) short.push(title);
}
console.log(short.length > 0 ? `short: ${short.join("; ")}` : "every target holds");
process.exitCode = short.length > 0 ? 1 : 0;
