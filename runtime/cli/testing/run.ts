import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { bytesToString } from "../../core/syntax/strings.js";
import { describeAt, InvalidTestError, Mistake, reportingAt, TestFailure } from "../../file-check/errors.js";
import { fileError } from "../errors.js";
import { type FileCheckCall, parseFileCheckFlags } from "./file-check-flags.js";
import { type Command, readRunLines, type RunLine } from "./run-lines.js";
import { NOTHING, type Outcome, readBytes, readSource, runCommand, runFileCheck } from "./tools.js";

export interface TestFileOptions {
  /** Modules that every `ods-opt` and `ods-run` gets with `--load`. */
  readonly load?: readonly string[];
  /** More names for `ods-opt`, such as that of a project's own C++ tool. `mlir-opt` is always one. */
  readonly aliases?: readonly string[];
  /** The milliseconds that one command may take. The default is two minutes. */
  readonly timeout?: number;
}

const DEFAULT_TIMEOUT = 120_000;
const MAX_SHOWN_OUTPUT = 8000;
const NULL_DEVICE = "/dev/null";

/** A command whose tool and flags are known to be supported. */
interface Call extends Pick<Command, "redirections"> {
  readonly tool: string;
  readonly args: readonly string[];
  readonly mustFail: boolean;
  readonly check?: FileCheckCall;
}

function resolveCall({ words, redirections }: Command, { aliases = [] }: TestFileOptions): Call {
  const mustFail = words[0] === "not";
  const [tool = "", ...args] = words.slice(mustFail ? 1 : 0);
  if (tool === "FileCheck") return { tool, args, mustFail, redirections, check: parseFileCheckFlags(args) };
  if (["ods-opt", "mlir-opt", "ods-run", ...aliases].includes(tool)) return { tool, args, mustFail, redirections };
  throw new Mistake(
    `'${tool}' is not supported; a RUN line may call ods-opt, mlir-opt, ods-run and FileCheck, each after 'not'`,
  );
}

/** A file, the next command of the pipeline, or the report of a failure. */
type Destination = { readonly path: string } | "pipe" | "report";

function streamsOf({ redirections }: Call): { input?: string; stdout: Destination; stderr: Destination } {
  const streams: ReturnType<typeof streamsOf> = { stdout: "pipe", stderr: "report" };
  for (const { operator, path } of redirections) {
    if (operator === "<") streams.input = path;
    else if (operator === ">") streams.stdout = { path };
    else streams.stderr = operator === "2>" ? { path } : streams.stdout;
  }
  return streams;
}

function writeTo(destination: Destination, bytes: Uint8Array): void {
  if (typeof destination === "string" || destination.path === NULL_DEVICE) return;
  try {
    writeFileSync(destination.path, bytes);
  } catch (error) {
    throw new Mistake(fileError("write", destination.path, error).message);
  }
}

/** As with a shell's `pipefail`, every command must succeed. */
function runPipeline(
  calls: readonly Call[],
  { place }: RunLine,
  run: (call: Call, input: Uint8Array, isMerged: boolean) => Outcome,
): void {
  let piped = NOTHING;
  for (const call of calls) {
    const streams = streamsOf(call);
    const isMerged = streams.stdout === streams.stderr;
    const input = streams.input === undefined ? piped : readBytes(streams.input);
    const { status, stdout, stderr, problem } = run(call, input, isMerged);
    const both = Buffer.concat([stdout, stderr]);
    if (status !== (call.mustFail ? "refused" : "done")) {
      const summary = { done: "succeeded, but 'not' expects it to fail", refused: "failed", broken: "could not run" };
      const said = bytesToString((isMerged ? both : stderr).subarray(0, MAX_SHOWN_OUTPUT));
      throw new TestFailure(`${describeAt(place, `${call.tool} ${problem ?? summary[status]}`)}\n${said}`.trimEnd());
    }
    writeTo(streams.stdout, isMerged ? both : stdout);
    if (!isMerged) writeTo(streams.stderr, stderr);
    piped = isMerged && streams.stdout === "pipe" ? both : NOTHING;
    if (!isMerged && streams.stdout === "pipe") piped = stdout;
    if (!isMerged && streams.stderr === "pipe") piped = stderr;
  }
}

function runInFolder(path: string, scratch: string, options: TestFileOptions): void {
  const folder = dirname(resolve(path));
  const substitutions = new Map(Object.entries({ s: resolve(path), S: folder, p: folder, t: join(scratch, "file") }));
  const lines = readRunLines(readSource(path), substitutions);
  // Every line is understood before any runs.
  const pipelines = lines.map(({ pipeline, place }) =>
    reportingAt(place, () => pipeline.map((command) => resolveCall(command, options))),
  );
  const otherPrefixes = pipelines.flat().flatMap(({ check }) => check?.options.prefixes ?? []);
  const { load = [], timeout = DEFAULT_TIMEOUT } = options;
  const loading = load.flatMap((module) => ["--load", module]);
  const run = ({ tool, args, check }: Call, input: Uint8Array, isMerged: boolean): Outcome =>
    check
      ? runFileCheck({ ...check, options: { ...check.options, otherPrefixes } }, input)
      : runCommand(
          tool === "ods-run" ? tool : "ods-opt",
          [...loading, ...args],
          input,
          timeout,
          isMerged ? join(scratch, "merged") : undefined,
        );
  lines.forEach((line, index) => reportingAt(line.place, () => runPipeline(pipelines[index], line, run)));
}

/**
 * Runs the `RUN:` lines of a file, in order. Throws `TestFailure` if one fails, and `InvalidTestError` if the file is
 * malformed or needs what is not supported.
 */
export function runTestFile(path: string, options: TestFileOptions = {}): void {
  const scratch = mkdtempSync(join(tmpdir(), "ods-test-"));
  try {
    runInFolder(path, scratch, options);
  } catch (error) {
    throw error instanceof Mistake ? new InvalidTestError(error.message) : error;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The `.mlir` files in a folder and those below it, sorted. Finding none is an error, or a wrong path would pass. */
export function findTestFiles(folder: string): string[] {
  const filesIn = (path: string): string[] =>
    readdirSync(path, { withFileTypes: true }).flatMap((entry) => {
      if (!entry.isDirectory()) return entry.name.endsWith(".mlir") ? join(path, entry.name) : [];
      return entry.name === "node_modules" || entry.name.startsWith(".") ? [] : filesIn(join(path, entry.name));
    });
  let files: string[];
  try {
    files = filesIn(folder);
  } catch (error) {
    throw new InvalidTestError(fileError("read", folder, error).message);
  }
  if (files.length === 0) throw new InvalidTestError(`there is no .mlir file in '${folder}'`);
  return files.sort();
}
