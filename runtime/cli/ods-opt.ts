#!/usr/bin/env node
import { setImmediate } from "node:timers/promises";
import { bundledDialects } from "../../generated/registry/index.js";
import { DiagnosticError, stringToBytes } from "../core/syntax/index.js";
import { messageOf } from "../../shared/errors.js";
import { hasErrors, processInput } from "../driver/process-input.js";
import { formatDiagnostics } from "../text/index.js";
import { tuneEngine } from "./engine.js";
import { fileError } from "./errors.js";
import { readInput, STANDARD_STREAM, writeOutputFile } from "./files.js";
import { heapProblem, passHeapProblem } from "./heap.js";
import { loadModules, thrownAt, withSourceNames } from "./load.js";
import { parseOptions } from "./options.js";
import { printLog, printMessages, timerFor } from "./terminal.js";

const EXIT_BAD_INPUT = 1;

async function run(args: readonly string[]): Promise<void> {
  const options = await parseOptions(args, (paths) => loadModules(paths, import.meta.url));
  if (options.showDialects) {
    const names = new Set([...bundledDialects, ...options.dialects].map(({ name }) => name));
    process.stdout.write(`Available Dialects: ${[...names].sort().join(",")}\n`);
    return;
  }
  const source = await readInput(options.input);
  await tuneEngine(source.text.length);
  const timer = timerFor(source.text.length);
  const { output, diagnostics } = await processInput(source, {
    ...options,
    timer,
    memoryProblem: passHeapProblem,
    log: (dump) => printLog(stringToBytes(`${dump}\n`)),
    host: { heapProblem, thrownAt, withSourceNames, nextTurn: setImmediate },
  });
  printMessages(formatDiagnostics(diagnostics, (name) => (name === source.name ? source.text : undefined)));
  if (options.mlirTiming) process.stderr.write(timer.toString());
  const failed = hasErrors(diagnostics);
  if (failed) process.exitCode = EXIT_BAD_INPUT;
  if (options.output === STANDARD_STREAM) process.stdout.write(stringToBytes(output));
  else if (!failed) await writeOutputFile(options.output, stringToBytes(output));
}

function fail(error: unknown): void {
  const isLocated = error instanceof DiagnosticError;
  printMessages(isLocated ? formatDiagnostics(error.diagnostics) : `ods-opt: error: ${messageOf(error)}\n`);
  process.exitCode = EXIT_BAD_INPUT;
}

process.stderr.on("error", () => undefined);
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(fileError("write", "<stdout>", error));
});
await run(process.argv.slice(2)).catch(fail);
