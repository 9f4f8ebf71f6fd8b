import { FileLineColLoc, type Location } from "../core/attributes/index.js";
import { diagnosedOp, withNote } from "../core/ir/diagnosed-ops.js";
import type { Operation } from "../core/ir/operation.js";
import { type Diagnostic, DiagnosticError, note } from "../core/syntax/index.js";
import { MAX_OUTPUT_LENGTH } from "../core/syntax/limits.js";
import { type PassManager, type RunOptions, Timer } from "../pass-manager/index.js";
import { PatternError } from "../rewrite/pattern-errors.js";
import { printOperation, printVerified } from "../text/print.js";
import { verify, verifyUpTo } from "../verifier/index.js";
import { messageOf } from "../../shared/errors.js";
import { checkExpectations } from "./expectations.js";
import type { Input } from "./input.js";
import { MAX_SHOWN_ELEMENTS } from "./limits.js";
import { decoded, InputReader, type OpenOptions, requireValid } from "./open-input.js";
import { bytesOf, type Piece, printPieces } from "./output.js";
import { hasOnlyBundledPasses, preparePasses } from "./pipelines.js";
import { verifyRoundTrip } from "./round-trip.js";
import { type Chunk, SPLIT_MARKER, splitInput } from "./split.js";

/** What the flags of `ods-opt` choose. */
export interface ProcessOptions extends OpenOptions, RunOptions {
  readonly pipeline?: PassManager;
  /** The marker at which to split the input, or true for `// -----`. */
  readonly splitInputFile?: boolean | string;
  /** The line between the outputs of chunks. `// -----`, if absent. */
  readonly outputSplitMarker?: string;
  /** True is "all". With "only-expected", a diagnostic that no comment expects is ignored. */
  readonly verifyDiagnostics?: boolean | "all" | "only-expected";
  /** Checks that the input is read back the same from its generic form, its custom form and its bytecode. */
  readonly verifyRoundtrip?: boolean;
  /** Gives `bytecode` in place of `output`. */
  readonly emitBytecode?: boolean;
  /** The same, as a portable artifact of StableHLO. */
  readonly emitPortableArtifact?: boolean;
  /** Adds to each error about an op a note with that op's generic form, unless diagnostics are verified. */
  readonly printOpOnDiagnostic?: boolean;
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
  /** With `emitBytecode` or `emitPortableArtifact`. */
  readonly bytecode?: Uint8Array;
  /** What the user is to see. */
  readonly diagnostics: readonly Diagnostic[];
}

/** An outcome whose weights are still bytes. */
export interface OutcomeInPieces {
  readonly pieces: readonly Piece[];
  readonly diagnostics: readonly Diagnostic[];
}

interface Job extends ProcessOptions {
  readonly reader: InputReader;
  /** Whether a text is to be one string, with its weights. */
  readonly isWhole: boolean;
}

export const emitsBytes = ({ emitBytecode, emitPortableArtifact }: ProcessOptions): boolean =>
  !!(emitBytecode || emitPortableArtifact);

function checked(module: Operation, { verifyDiagnostics }: Job): readonly Diagnostic[] {
  // A test file lists the diagnostics of a tool that has the C++, which does not warn of what is kept as text.
  return requireValid(verifyDiagnostics ? { ...verifyUpTo(1, module), unchecked: [] } : verify(module));
}

function outputOf(module: Operation, job: Job): Piece[] {
  const { pipeline, verifyEach = true, printOptions = {}, reader } = job;
  const isVerified = verifyEach || !pipeline?.steps.length;
  const as = job.emitPortableArtifact ? "vhlo" : undefined;
  if (emitsBytes(job)) return reader.bytecode.writeBytecodePieces(module, { as, verify: !isVerified });
  const print = isVerified ? printVerified : printOperation;
  return [...(job.isWhole ? [print(module, printOptions)] : printPieces(module, printOptions, print)), "\n"];
}

async function compile(chunk: Chunk, job: Job): Promise<OutcomeInPieces> {
  const { pipeline, timer = new Timer(), reader } = job;
  const module = timer.measure("Parser", () => reader.read(chunk));
  const diagnostics = [...timer.measure("Verifier", () => checked(module, job))];
  if (job.verifyRoundtrip) timer.measure("Round trip", () => verifyRoundTrip(module, reader));
  if (pipeline?.steps.length && !module.info.isIsolated)
    throw module.error("is not isolated from above, so no pass can run on it");
  if (pipeline) await preparePasses(pipeline, module);
  diagnostics.push(...(pipeline?.run(module, job) ?? []));
  return { pieces: timer.measure("Output", () => outputOf(module, job)), diagnostics };
}

function failure(chunk: Chunk, reason: unknown, host?: Host): OutcomeInPieces {
  const location = chunk.start ?? new FileLineColLoc(chunk.name, 1, 1);
  const message = `the input that starts here could not be processed: ${messageOf(reason)}`;
  return { pieces: [], diagnostics: [withOrigin({ severity: "error", message, location, notes: [] }, reason, host)] };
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

async function processChunk(chunk: Chunk, job: Job): Promise<OutcomeInPieces> {
  const { verifyDiagnostics, printOpOnDiagnostic, host } = job;
  const shown = (all: readonly Diagnostic[]): readonly Diagnostic[] =>
    printOpOnDiagnostic ? all.map(withOpShown) : all;
  let outcome: OutcomeInPieces;
  try {
    outcome = await compile(chunk, job);
  } catch (error) {
    // No `expected-error` may excuse any other error, and the other chunks deserve their turn.
    if (!(error instanceof DiagnosticError)) return failure(chunk, error, host);
    if (error instanceof PatternError)
      return { pieces: [], diagnostics: shown(error.diagnostics.map((each) => withOrigin(each, error.cause, host))) };
    outcome = { pieces: [], diagnostics: error.diagnostics };
  }
  const { pieces, diagnostics } = outcome;
  if (!verifyDiagnostics) return { pieces, diagnostics: shown(diagnostics) };
  const source = "text" in chunk ? chunk : { name: chunk.name, text: "" };
  return { pieces, diagnostics: checkExpectations(source, diagnostics, verifyDiagnostics === "only-expected") };
}

/** A user's hook or pass may make ops of a dialect that it does not declare, and must not be run twice for that. */
function runsOwnCode({ dialects = [], attachments = [], pipeline }: ProcessOptions): boolean {
  return !!pipeline?.steps.length && (dialects.length + attachments.length > 0 || !hasOnlyBundledPasses(pipeline));
}

async function processChunks(given: Input, job: Job): Promise<OutcomeInPieces> {
  const { splitInputFile, outputSplitMarker = SPLIT_MARKER, reader, host } = job;
  let chunks: readonly Chunk[];
  try {
    const input = decoded(given);
    chunks = splitInputFile ? splitInput(input, splitInputFile === true ? SPLIT_MARKER : splitInputFile) : [input];
  } catch (error) {
    if (error instanceof DiagnosticError) return { pieces: [], diagnostics: error.diagnostics };
    throw error;
  }
  await reader.prepare(chunks[0], {
    bytecode: emitsBytes(job) || job.verifyRoundtrip,
    everyDialect: runsOwnCode(job),
  });
  const outcomes: OutcomeInPieces[] = [];
  let length = 0;
  for (const chunk of chunks) {
    // The engine frees weakly interned values only between turns of the event loop.
    if (outcomes.length > 0) await (host?.nextTurn?.() ?? new Promise((resolve) => setTimeout(resolve)));
    const outcome = await reader.supply(chunk, () => processChunk(chunk, job));
    for (const piece of outcome.pieces) if (typeof piece === "string") length += piece.length;
    if (chunk.start && length > MAX_OUTPUT_LENGTH) {
      outcomes.push(failure(chunk, `the output would be longer than the limit of ${MAX_OUTPUT_LENGTH} characters`));
      break;
    }
    outcomes.push(outcome);
  }
  const separator = outputSplitMarker && `${outputSplitMarker}\n`;
  return {
    pieces: outcomes.flatMap(({ pieces }, index) => (index > 0 ? [separator, ...pieces] : pieces)),
    diagnostics: outcomes.flatMap(({ diagnostics }) => diagnostics),
  };
}

/** What `processInput` does, for a command that writes the output as it is made into bytes. */
export const processToPieces = (input: Input, options: ProcessOptions): Promise<OutcomeInPieces> =>
  processChunks(input, { ...options, reader: new InputReader(options), isWhole: false });

/**
 * Reads, verifies, transforms and prints the input, or each of its chunks in a context of its own. What is wrong with
 * the input is among the diagnostics.
 */
export async function processInput(input: Input, options: ProcessOptions = {}): Promise<Outcome> {
  const reader = new InputReader(options);
  const { pieces, diagnostics } = await processChunks(input, { ...options, reader, isWhole: true });
  if (!emitsBytes(options)) return { output: pieces.join(""), diagnostics };
  const bytecode = pieces.length === 0 ? new Uint8Array() : reader.bytecode.joinBytes([...bytesOf(pieces)]);
  return { output: "", bytecode, diagnostics };
}
