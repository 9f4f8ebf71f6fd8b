// Writes ods-opt and ods-run as one script, with V8's code for each. runtime/cli/launch.ts says why.
import { build } from "esbuild";
import { execFile } from "node:child_process";
import { devNull } from "node:os";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

const OPT_SAMPLE = ["runtime/cli/samples/ods-opt.mlir", "-o", devNull];
const COMMANDS = {
  "ods-opt": {
    source: "./runtime/cli/opt-command.ts",
    runs: [OPT_SAMPLE, [...OPT_SAMPLE, "--mem2reg", "--canonicalize", "--cse"]],
  },
  "ods-run": { source: "./runtime/cli/run-command.ts", runs: [["runtime/cli/samples/ods-run.mlir"]] },
};
const COMMON = { bundle: true, platform: "node", target: "node20", logLevel: "warning" };

function writeScript(external) {
  const entries = Object.entries(COMMANDS).map(([name, { source }]) => `"${name}": () => import("${source}")`);
  return build({
    ...COMMON,
    stdin: { contents: `export default { ${entries.join(", ")} };`, resolveDir: "." },
    outfile: "dist/chunks/commands.script",
    format: "iife",
    globalName: "commands",
    banner: { js: '(function (require, commandUrl) { "use strict";' },
    footer: { js: "return commands.default; })" },
    define: { "import.meta.url": "commandUrl" },
    supported: { "dynamic-import": false },
    minifyWhitespace: true,
    legalComments: "none",
    metafile: true,
    // ods-opt always needs this one, and requiring it would take a tenth of a short run.
    external: external.filter((name) => name !== "commander"),
  });
}

/** The engine's flags must be those of the command, so this takes a process of its own. */
async function writeCode([name, { runs }]) {
  const args = JSON.stringify([name, pathToFileURL(`dist/runtime/cli/${name}.js`).href, runs]);
  const contents = `import { writeCode } from "./runtime/cli/launch.ts"; await writeCode(...${args});`;
  const { outputFiles } = await build({ ...COMMON, stdin: { contents, resolveDir: "." }, format: "esm", write: false });
  await promisify(execFile)(process.execPath, ["--input-type=module", "-e", outputFiles[0].text]);
}

/** Gives the files that went into the script. */
export async function buildCodeCache(external) {
  if ("enableCompileCache" in process.getBuiltinModule("node:module")) return {};
  const { metafile } = await writeScript(external);
  await Promise.all(Object.entries(COMMANDS).map(writeCode));
  return metafile.inputs;
}
