#!/usr/bin/env node
import { Context } from "../context.js";
import { Attachment } from "../core/ir/attachments.js";
import { Dialect } from "../core/ir/dialect.js";
import { isPassFactory } from "../core/ir/pass.js";
import type { Timer } from "../pass-manager/index.js";
import { DiagnosticError, stringToBytes } from "../core/syntax/index.js";
import { formatDiagnostics } from "../text/index.js";
import { isAboutUnknownOp } from "../text/op-lookup.js";
import { allDialects, allPasses, commonDialects, genericPassesFor, suitsCommonDialects } from "./bundled.js";
import { fileError, messageOf } from "./errors.js";
import { tuneEngine } from "./engine.js";
import { readInput, STANDARD_STREAM, writeOutputFile } from "./files.js";
import { loadModules } from "./load.js";
import { needsOf, parseOptions } from "./options.js";
import { hasErrors, type Outcome, processInput } from "./process-input.js";
import { printMessages, timerFor } from "./terminal.js";

const EXIT_BAD_INPUT = 1;
const UNLOADED_DIALECT = /dialect .* is not loaded|no loaded dialect/;

async function run(args: readonly string[]): Promise<void> {
  const needs = needsOf(args);
  const loaded = await loadModules(needs.modules, import.meta.url);
  const genericPasses = needs.everything ? undefined : await genericPassesFor(needs.passNames);
  const options = parseOptions(args, genericPasses ?? [...(await allPasses()), ...loaded.filter(isPassFactory)]);
  const ownDialects = loaded.filter((item) => item instanceof Dialect || item instanceof Attachment);
  const everyDialect = async (): Promise<(Dialect | Attachment)[]> => [...(await allDialects()), ...ownDialects];
  if (needs.everything) {
    // Refuses a second definition of an op before any input is read.
    const { dialectNames } = new Context(await everyDialect());
    if (options.showDialects) {
      process.stdout.write(`Available Dialects: ${dialectNames.join(",")}\n`);
      return;
    }
  }
  const source = await readInput(options.input);
  await tuneEngine(source.text.length);
  const compile = async (dialects: readonly (Dialect | Attachment)[]): Promise<Outcome & { timer: Timer }> => {
    const timer = timerFor(source.text.length);
    return { ...(await processInput(source, dialects, options, timer)), timer };
  };
  const quick = genericPasses && suitsCommonDialects(source.text) ? await compile(await commonDialects()) : undefined;
  // The op that was meant may be of any dialect.
  const { output, diagnostics, timer } =
    quick && !quick.diagnostics.some(isAboutUnknownOp) ? quick : await compile(await everyDialect());
  printMessages(formatDiagnostics(diagnostics, (name) => (name === source.name ? source.text : undefined)));
  if (loaded.length === 0 && diagnostics.some(({ message }) => UNLOADED_DIALECT.test(message)))
    printMessages("note: --load MODULE adds a dialect of your own\n");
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
