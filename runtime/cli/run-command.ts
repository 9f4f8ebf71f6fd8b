// ods-run: its files, streams and exit status.
import { readFile } from "node:fs/promises";
import { messageOf } from "../../shared/errors.js";
import { Attachment } from "../core/ir/attachments.js";
import { Dialect } from "../core/ir/dialect.js";
import type { BytesInput } from "../driver/input.js";
import { hasErrors } from "../driver/open-input.js";
import { runInput } from "../driver/run-input.js";
import { formatDiagnostics } from "../text/index.js";
import { runnerUtility } from "../wasm/host/runner-utilities.js";
import { tuneEngine } from "./engine.js";
import { EXIT_FAILURE, fileError } from "./errors.js";
import { readInput, textOfInput, workIn, writeOutputFile } from "./files.js";
import { heapProblem } from "./heap.js";
import type { SetFlags } from "./launch.js";
import { loadModules } from "./load.js";
import { flushOutput, printOutput } from "./program-output.js";
import { parseRunFlags } from "./run-options.js";
import { printLog, printMessages } from "./terminal.js";

const readArgument = async (name: string): Promise<BytesInput> => ({
  name,
  bytes: await readFile(name).catch((error: unknown) => Promise.reject(fileError("read", name, error))),
});

async function run(args: readonly string[], commandUrl: string, setFlags: SetFlags): Promise<void> {
  const flags = parseRunFlags(args);
  if (typeof flags === "string") return printOutput(flags);
  // MLIR prints this one to standard error.
  const imports = { printFlops: runnerUtility("printFlops", printLog) ?? printLog };
  const loaded = await loadModules(flags.modules, commandUrl, imports);
  const input = await readInput(flags.file);
  tuneEngine(workIn(input), setFlags);
  // V8 moves a function to its optimizing compiler only between calls, and a program's `main` is called once.
  setFlags("--no-liftoff");
  const { diagnostics, outputs, wasm } = await runInput(input, {
    entry: flags.entry,
    checked: flags.checked,
    allowUnregisteredDialect: flags.allowUnregisteredDialect,
    inputs: await Promise.all(flags.inputs.map(readArgument)),
    outputCount: flags.outputs.length,
    emitWasm: flags.wasmFile !== undefined,
    dialects: loaded.filter((item) => item instanceof Dialect),
    attachments: loaded.filter((item) => item instanceof Attachment),
    imports,
    print: printOutput,
    host: { heapProblem },
  });
  flushOutput();
  if (diagnostics.length > 0) printMessages(formatDiagnostics(diagnostics, textOfInput(input)));
  if (hasErrors(diagnostics)) process.exitCode = EXIT_FAILURE;
  if (wasm && flags.wasmFile !== undefined) await writeOutputFile(flags.wasmFile, wasm);
  for (const [n, bytes] of outputs.entries()) await writeOutputFile(flags.outputs[n], bytes);
}

export const main = (args: readonly string[], commandUrl: string, setFlags: SetFlags): Promise<void> =>
  run(args, commandUrl, setFlags)
    .finally(flushOutput)
    .catch((error: unknown) => {
      printMessages(`ods-run: error: ${messageOf(error)}\n`);
      process.exitCode = EXIT_FAILURE;
    });
