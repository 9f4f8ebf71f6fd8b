// ods-opt: its files, streams and exit status.
import { setImmediate } from "node:timers/promises";
import { bundledDialects } from "../../generated/registry/index.js";
import { DiagnosticError, stringToBytes } from "../core/syntax/index.js";
import { messageOf } from "../../shared/errors.js";
import { hasErrors } from "../driver/open-input.js";
import { bytesOf } from "../driver/output.js";
import { processToPieces } from "../driver/process-input.js";
import { formatDiagnostics } from "../text/index.js";
import { tuneEngine } from "./engine.js";
import { EXIT_FAILURE, fileError } from "./errors.js";
import { readInput, STANDARD_STREAM, textOfInput, workIn, writeOutputFile, writeStandardOutput } from "./files.js";
import { heapProblem, passHeapProblem } from "./heap.js";
import type { SetFlags } from "./launch.js";
import { loadModules, thrownAt, withSourceNames } from "./load.js";
import { parseOptions } from "./options.js";
import { printLog, printMessages, timerFor } from "./terminal.js";

async function run(args: readonly string[], commandUrl: string, setFlags: SetFlags): Promise<void> {
  const options = await parseOptions(args, (paths) => loadModules(paths, commandUrl));
  if (options.showDialects) {
    const names = new Set([...bundledDialects, ...options.dialects].map(({ name }) => name));
    process.stdout.write(`Available Dialects: ${[...names].sort().join(",")}\n`);
    return;
  }
  const input = await readInput(options.input);
  tuneEngine(workIn(input), setFlags);
  const timer = timerFor(workIn(input));
  const { pieces, diagnostics } = await processToPieces(input, {
    ...options,
    timer,
    memoryProblem: passHeapProblem,
    log: (dump) => printLog(stringToBytes(`${dump}\n`)),
    host: { heapProblem, thrownAt, withSourceNames, nextTurn: setImmediate },
  });
  printMessages(formatDiagnostics(diagnostics, textOfInput(input)));
  if (options.mlirTiming) process.stderr.write(timer.toString());
  const failed = hasErrors(diagnostics);
  if (failed) process.exitCode = EXIT_FAILURE;
  const chunks = bytesOf(pieces, { overwrites: true });
  if (options.output === STANDARD_STREAM) await writeStandardOutput(chunks);
  else if (!failed) await writeOutputFile(options.output, chunks);
}

function fail(error: unknown): void {
  const isLocated = error instanceof DiagnosticError;
  printMessages(isLocated ? formatDiagnostics(error.diagnostics) : `ods-opt: error: ${messageOf(error)}\n`);
  process.exitCode = EXIT_FAILURE;
}

export async function main(args: readonly string[], commandUrl: string, setFlags: SetFlags): Promise<void> {
  process.stderr.on("error", () => undefined);
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") fail(fileError("write", "<stdout>", error));
  });
  await run(args, commandUrl, setFlags).catch(fail);
}
