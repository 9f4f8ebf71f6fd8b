import { Context } from "../context.js";
import { FileLineColLoc, type Location } from "../core/attributes/index.js";
import type { Attachment } from "../core/ir/attachments.js";
import { diagnosedOp, withNote } from "../core/ir/diagnosed-ops.js";
import type { Dialect } from "../core/ir/dialect.js";
import type { Operation } from "../core/ir/operation.js";
import { type Diagnostic, DiagnosticError, note, type Source } from "../core/syntax/index.js";
import { MAX_OUTPUT_LENGTH } from "../core/syntax/limits.js";
import { type PassManager, type RunOptions, Timer } from "../pass-manager/index.js";
import { PatternError } from "../rewrite/pattern-errors.js";
import { parseSource } from "../text/parse.js";
import { printOperation, printVerified } from "../text/print.js";
import { type UncheckedRule, verify, verifyUpTo } from "../verifier/index.js";
import { messageOf } from "../../shared/errors.js";
import { checkExpectations } from "./expectations.js";
import { LazyDialects } from "./lazy-dialects.js";
import { MAX_SHOWN_ELEMENTS } from "./limits.js";
import { hasOnlyBundledPasses } from "./pipelines.js";
import { verifyRoundTrip } from "./round-trip.js";
import { type Chunk, SPLIT_MARKER, splitSource } from "./split.js";

/** What the flags of `ods-opt` choose. */
export interface ProcessOptions extends RunOptions {
  /** Dialects of one's own. The bundled ones are imported as the input names them. */
  readonly dialects?: readonly Dialect[];
  readonly attachments?: readonly Attachment[];
  readonly pipeline?: PassManager;
  /** The marker at which to split the input, or true for `// -----`. */
  readonly splitInputFile?: boolean | string;
  /** The line between the outputs of chunks. `// -----`, if absent. */
  readonly outputSplitMarker?: string;
  /** True is "all". With "only-expected", a diagnostic that no comment expects is ignored. */
  readonly verifyDiagnostics?: boolean | "all" | "only-expected";
  /** Checks that the input is read back the same from its generic and its custom form. */
  readonly verifyRoundtrip?: boolean;
  /** If false, the input must have one op at the top, and no module is put around it. */
  readonly implicitModule?: boolean;
  /** Prints values with the names that they have in the input. */
  readonly keepValueNames?: boolean;
  /** Adds to each error about an op a note with that op's generic form, unless diagnostics are verified. */
  readonly printOpOnDiagnostic?: boolean;
  readonly allowUnregisteredDialect?: boolean;
  readonly host?: Host;
}

/** What only the platform can do. */
export interface Host {
  /** Says why reading must stop, if memory is running out. */
  heapProblem?(): string | undefined;
  /** The place in the user's code that an exception came from. */
  thrownAt?(error: unknown): Location | undefined;
  /** The message about such an exception, with the names that a bundler changed put back. */
  withSourceNames?(message: string, error: unknown): string;
  /** Waits for the next turn of the event loop, sooner than `setTimeout` does. */
  nextTurn?(): Promise<unknown>;
}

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
function requireValid(module: Operation, options: ProcessOptions): readonly Diagnostic[] {
  const { diagnostics, unchecked } = options.verifyDiagnostics ? verifyUpTo(1, module) : verify(module);
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
  // A test file lists the diagnostics of a tool that has the C++, which gives no such warning.
  return options.verifyDiagnostics ? diagnostics : [...diagnostics, ...unchecked.flatMap(keptTextWarning)];
}

function compile(source: Chunk, newContext: () => Context, options: ProcessOptions): Outcome {
  const { pipeline, verifyEach = true, printOptions = {}, timer = new Timer(), host } = options;
  const { implicitModule, keepValueNames } = options;
  const context = newContext();
  const reading = { start: source.start, objection: host?.heapProblem, implicitModule, keepValueNames };
  const module = timer.measure("Parser", () => parseSource(context, source, reading));
  const diagnostics = [...timer.measure("Verifier", () => requireValid(module, options))];
  if (options.verifyRoundtrip) timer.measure("Round trip", () => verifyRoundTrip(module, newContext));
  if (pipeline?.steps.length && !module.info.isIsolated)
    throw module.error("is not isolated from above, so no pass can run on it");
  diagnostics.push(...(pipeline?.run(module, options) ?? []));
  const print = verifyEach || !pipeline?.steps.length ? printVerified : printOperation;
  const text = timer.measure("Output", () => print(module, printOptions));
  return { output: `${text}\n`, diagnostics };
}

function failure(source: Chunk, reason: unknown, host?: Host): Outcome {
  const location = source.start ?? new FileLineColLoc(source.name, 1, 1);
  const message = `the input that starts here could not be processed: ${messageOf(reason)}`;
  return { output: "", diagnostics: [withOrigin({ severity: "error", message, location, notes: [] }, reason, host)] };
}

function withOrigin(diagnostic: Diagnostic, thrown: unknown, host?: Host): Diagnostic {
  const origin = host?.thrownAt?.(thrown);
  if (!origin) return diagnostic;
  const located = withNote(diagnostic, note(origin, "the error came from here"));
  return Object.assign(located, { message: host?.withSourceNames?.(diagnostic.message, thrown) ?? diagnostic.message });
}

function withOpShown(diagnostic: Diagnostic): Diagnostic {
  const op = diagnosedOp(diagnostic);
  if (!op) return diagnostic;
  try {
    const text = printVerified(op, { generic: true, localScope: true, elideElementsIfLarger: MAX_SHOWN_ELEMENTS });
    return withNote(diagnostic, note(op.location, `see current operation: ${text.includes("\n") ? "\n" : ""}${text}`));
  } catch (error) {
    if (error instanceof DiagnosticError) return diagnostic;
    throw error;
  }
}

function processChunk(source: Chunk, newContext: () => Context, options: ProcessOptions): Outcome {
  const { verifyDiagnostics, printOpOnDiagnostic, host } = options;
  const shown = (all: readonly Diagnostic[]): readonly Diagnostic[] =>
    printOpOnDiagnostic ? all.map(withOpShown) : all;
  let outcome: Outcome;
  try {
    outcome = compile(source, newContext, options);
  } catch (error) {
    // No `expected-error` may excuse any other error, and the other chunks deserve their turn.
    if (!(error instanceof DiagnosticError)) return failure(source, error, host);
    if (error instanceof PatternError)
      return { output: "", diagnostics: shown(error.diagnostics.map((each) => withOrigin(each, error.cause, host))) };
    outcome = { output: "", diagnostics: error.diagnostics };
  }
  const { output, diagnostics } = outcome;
  if (!verifyDiagnostics) return { output, diagnostics: shown(diagnostics) };
  return { output, diagnostics: checkExpectations(source, diagnostics, verifyDiagnostics === "only-expected") };
}

/** The bundled dialects that each context starts with. */
function initialDialects(options: ProcessOptions, bundled: LazyDialects): Promise<Dialect[]> {
  const { dialects = [], attachments = [], pipeline } = options;
  // A user's hook or pass may make ops of a dialect that it does not declare, and must not be run twice for that.
  const runsOwnCode =
    pipeline?.steps.length && (dialects.length + attachments.length > 0 || !hasOnlyBundledPasses(pipeline));
  // A user's dialect adds to the bundled one of its name, and takes its place for the members that both define.
  return bundled.import(runsOwnCode ? bundled.names : dialects.map(({ name }) => name));
}

/**
 * Reads, verifies, transforms and prints the input, or each of its chunks in a context of its own. What is wrong with
 * the input is among the diagnostics.
 */
export async function processInput(source: Source, options: ProcessOptions = {}): Promise<Outcome> {
  const { dialects = [], attachments = [], allowUnregisteredDialect: allowUnregistered = false, host } = options;
  const { splitInputFile, outputSplitMarker = SPLIT_MARKER } = options;
  const onDemand = new LazyDialects();
  const bundled = await initialDialects(options, onDemand);
  const newContext = (): Context => {
    const context = new Context([...dialects, ...attachments], { allowUnregistered, onDemand });
    context.loadDialects(bundled);
    return context;
  };
  let chunks: readonly Chunk[];
  try {
    chunks = splitInputFile ? splitSource(source, splitInputFile === true ? SPLIT_MARKER : splitInputFile) : [source];
  } catch (error) {
    if (error instanceof DiagnosticError) return { output: "", diagnostics: error.diagnostics };
    throw error;
  }
  const outcomes: Outcome[] = [];
  let length = 0;
  for (const chunk of chunks) {
    // The engine frees weakly interned values only between turns of the event loop.
    if (outcomes.length > 0) await (host?.nextTurn?.() ?? new Promise((resolve) => setTimeout(resolve)));
    const outcome = await onDemand.supply(() => processChunk(chunk, newContext, options));
    length += outcome.output.length;
    if (chunk.start && length > MAX_OUTPUT_LENGTH) {
      outcomes.push(failure(chunk, `the output would be longer than the limit of ${MAX_OUTPUT_LENGTH} characters`));
      break;
    }
    outcomes.push(outcome);
  }
  return {
    output: outcomes.map(({ output }) => output).join(outputSplitMarker && `${outputSplitMarker}\n`),
    diagnostics: outcomes.flatMap(({ diagnostics }) => diagnostics),
  };
}
