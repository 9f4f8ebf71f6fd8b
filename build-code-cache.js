// Writes ods-run as one script, with V8's code for it. runtime/cli/run-start.ts says why.
import { build } from "esbuild";
import { spawnSync } from "node:child_process";
import process from "node:process";
import { pathToFileURL } from "node:url";

/** It has a little of each kind of input. */
const SAMPLE = "runtime/cli/run-start.mlir";

export async function buildCodeCache(external) {
  if ("enableCompileCache" in process.getBuiltinModule("node:module")) return;
  const common = { bundle: true, platform: "node", target: "node20", logLevel: "warning" };
  await build({
    ...common,
    entryPoints: ["runtime/cli/run-command.ts"],
    outfile: "dist/chunks/ods-run.script",
    format: "iife",
    globalName: "command",
    banner: { js: '(function (require, commandUrl) { "use strict";' },
    footer: { js: "return command; })" },
    define: { "import.meta.url": "commandUrl" },
    supported: { "dynamic-import": false },
    minifyWhitespace: true,
    legalComments: "none",
    external,
  });
  const commandUrl = pathToFileURL("dist/runtime/cli/ods-run.js").href;
  const contents = `import { writeCode } from "./runtime/cli/run-start.ts";
    await writeCode(${JSON.stringify(commandUrl)}, [${JSON.stringify(SAMPLE)}]);`;
  const { outputFiles } = await build({ ...common, stdin: { contents, resolveDir: "." }, format: "esm", write: false });
  // The engine's flags must be those of the command, so this takes a process of its own.
  spawnSync(process.execPath, ["--input-type=module", "-e", outputFiles[0].text], {
    stdio: ["ignore", "ignore", "inherit"],
  });
}
