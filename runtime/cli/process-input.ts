import { setImmediate } from "node:timers/promises";
import { FileLineColLoc } from "../core/attributes/index.js";
import { Context } from "../context.js";
import type { Attachment } from "../core/ir/attachments.js";
import type { Dialect } from "../core/ir/dialect.js";
import type { Operation } from "../core/ir/operation.js";
import type { Timer } from "../pass-manager/index.js";
import { type Diagnostic, DiagnosticError, note, type Source, stringToBytes } from "../core/syntax/index.js";
import { MAX_OUTPUT_LENGTH } from "../core/syntax/limits.js";
import { parseSource } from "../text/parse.js";
import { printOperation, printVerified } from "../text/print.js";
import { type UncheckedRule, verify, verifyUpTo } from "../verifier/index.js";
import { messageOf } from "./errors.js";
import { checkExpectations } from "./expectations.js";
import { heapProblem } from "./heap.js";
import { thrownAt } from "./load.js";
import type { Options } from "./options.js";
import { type Chunk, SPLIT_MARKER, splitSource } from "./split.js";
import { printLog } from "./terminal.js";

export interface Outcome {
  /** Empty for a chunk that has errors. */
  readonly output: string;
  /** What the user is to see. */
  readonly diagnostics: readonly Diagnostic[];
}

export const hasErrors = (diagnostics: readonly Diagnostic[]): boolean =>
  diagnostics.some(({ severity }) => severity === "error");

function keptTextWarning({ op, keptName }: UncheckedRule): Diagnostic[] {
  if (keptName === undefined) return [];
  const message = `'${keptName}' is unchecked and kept as text, since neither a .td nor a hook gives its syntax`;
  return [{ severity: "warning", location: op.location, message, notes: [] }];
}

/** Gives warnings and remarks, and throws if there is an error among them. */
function requireValid(module: Operation, options: Options): readonly Diagnostic[] {
  const { diagnostics, unchecked } = options.verifyDiagnostics ? verifyUpTo(1, module) : verify(module);
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
  // A test file lists the diagnostics of a tool that has the C++, which gives no such warning.
  return options.verifyDiagnostics ? diagnostics : [...diagnostics, ...unchecked.flatMap(keptTextWarning)];
}

function compile(source: Chunk, context: Context, options: Options, timer: Timer): Outcome {
  const module = timer.measure("Parser", () => parseSource(context, source, source.start, heapProblem));
  const diagnostics = [...timer.measure("Verifier", () => requireValid(module, options))];
  const printOptions = {
    generic: options.mlirPrintOpGeneric,
    debugInfo: options.mlirPrintDebuginfo,
    localScope: options.mlirPrintLocalScope,
  };
  const { pipeline, verifyEach, printBefore, printAfter } = options;
  const log = (dump: string): void => printLog(stringToBytes(`${dump}\n`));
  diagnostics.push(...pipeline.run(module, { verifyEach, printBefore, printAfter, printOptions, log, timer }));
  const print = verifyEach || pipeline.steps.length === 0 ? printVerified : printOperation;
  const text = timer.measure("Output", () => print(module, printOptions));
  return { output: `${text}\n`, diagnostics };
}

function failure(source: Chunk, reason: unknown): Outcome {
  const location = source.start ?? new FileLineColLoc(source.name, 1, 1);
  const message = `the input that starts here could not be processed: ${messageOf(reason)}`;
  const origin = thrownAt(reason);
  const notes = origin ? [note(origin, "the error came from here")] : [];
  return { output: "", diagnostics: [{ severity: "error", message, location, notes }] };
}

function processChunk(
  source: Chunk,
  dialects: readonly (Dialect | Attachment)[],
  options: Options,
  timer: Timer,
): Outcome {
  const context = new Context(dialects, { allowUnregistered: options.allowUnregisteredDialect });
  let outcome: Outcome;
  try {
    outcome = compile(source, context, options, timer);
  } catch (error) {
    // No `expected-error` may excuse any other error, and the other chunks deserve their turn.
    if (!(error instanceof DiagnosticError)) return failure(source, error);
    outcome = { output: "", diagnostics: error.diagnostics };
  }
  return options.verifyDiagnostics
    ? { ...outcome, diagnostics: checkExpectations(source, outcome.diagnostics) }
    : outcome;
}

/** Reads, verifies, transforms and prints the input, or each of its chunks in a context of its own. */
export async function processInput(
  source: Source,
  dialects: readonly (Dialect | Attachment)[],
  options: Options,
  timer: Timer,
): Promise<Outcome> {
  const chunks: readonly Chunk[] = options.splitInputFile ? splitSource(source) : [source];
  const outcomes: Outcome[] = [];
  let length = 0;
  for (const chunk of chunks) {
    // The engine frees weakly interned values only between turns of the event loop.
    if (outcomes.length > 0) await setImmediate();
    const outcome = processChunk(chunk, dialects, options, timer);
    length += outcome.output.length;
    if (chunk.start && length > MAX_OUTPUT_LENGTH) {
      outcomes.push(failure(chunk, `the output would be longer than the limit of ${MAX_OUTPUT_LENGTH} characters`));
      break;
    }
    outcomes.push(outcome);
  }
  return {
    output: outcomes.map(({ output }) => output).join(`${SPLIT_MARKER}\n`),
    diagnostics: outcomes.flatMap(({ diagnostics }) => diagnostics),
  };
}
