// The tools that a RUN line may call.
import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import manifest from "../../../package.json" with { type: "json" };
import type { Source } from "../../core/syntax/source.js";
import { bytesToString, stringToBytes } from "../../core/syntax/strings.js";
import { Mistake } from "../../file-check/errors.js";
import { fileCheck, TestFailure } from "../../file-check/index.js";
import { errorCodeOf, EXIT_FAILURE, fileError } from "../errors.js";
import type { FileCheckCall } from "./file-check-flags.js";

export interface Outcome {
  /** `refused` is an error in the tool's input, and the only failure that `not` expects. */
  readonly status: "done" | "refused" | "broken";
  readonly stdout: Uint8Array;
  readonly stderr: Uint8Array;
  /** What went wrong, where the tool could not say so itself. */
  readonly problem?: string;
}

export const NOTHING: Uint8Array = new Uint8Array();
const MAX_OUTPUT_BYTES = 2 ** 28;

export function readBytes(path: string): Uint8Array {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new Mistake(fileError("read", path, error).message);
  }
}

export const readSource = (name: string): Source => ({ name, text: bytesToString(readBytes(name)) });

/** With `mergeInto`, both streams go through that file, which keeps their order, and come back as `stdout`. */
export function runCommand(
  command: "ods-opt" | "ods-run",
  args: readonly string[],
  input: Uint8Array,
  timeout: number,
  mergeInto?: string,
): Outcome {
  const root = dirname(createRequire(import.meta.url).resolve("ods-ts/package.json"));
  const output = mergeInto === undefined ? "pipe" : openSync(mergeInto, "w");
  const result = spawnSync(process.execPath, [join(root, manifest.bin[command]), ...args], {
    input,
    stdio: ["pipe", output, output],
    timeout,
    killSignal: "SIGKILL",
    maxBuffer: MAX_OUTPUT_BYTES,
    // Test runners ask for colour, whose codes would get between the words that a check looks for.
    env: { ...process.env, FORCE_COLOR: undefined },
  });
  if (output !== "pipe") closeSync(output);
  const stdout = mergeInto === undefined ? (result.stdout ?? NOTHING) : readBytes(mergeInto);
  const stderr = result.stderr ?? NOTHING;
  if (result.status === null) {
    const isLate = errorCodeOf(result.error) === "ETIMEDOUT";
    const problem = isLate ? `did not end in ${timeout} ms` : `was stopped: ${result.error?.message ?? result.signal}`;
    return { status: "broken", stdout, stderr, problem };
  }
  // A module or a file that cannot be loaded also gives status 1, but the input was never looked at.
  const neverRan = /^ods-(opt|run): error: cannot (load|read)/m.test(
    bytesToString(mergeInto === undefined ? stderr : stdout),
  );
  return {
    status: result.status === 0 ? "done" : result.status === EXIT_FAILURE && !neverRan ? "refused" : "broken",
    stdout,
    stderr,
  };
}

export function runFileCheck({ checkFile, inputFile, options }: FileCheckCall, input: Uint8Array): Outcome {
  const checked = inputFile === undefined ? { name: "<stdin>", text: bytesToString(input) } : readSource(inputFile);
  try {
    fileCheck(readSource(checkFile), checked, options);
    return { status: "done", stdout: NOTHING, stderr: NOTHING };
  } catch (error) {
    if (!(error instanceof TestFailure)) throw error;
    return { status: "refused", stdout: NOTHING, stderr: stringToBytes(`${error.message}\n`) };
  }
}
