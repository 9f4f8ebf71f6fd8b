// What `ods-run` does, for any platform.
import { messageOf } from "../../shared/errors.js";
import { FileLineColLoc, unknownLocation } from "../core/attributes/index.js";
import { type Diagnostic, DiagnosticError } from "../core/syntax/index.js";
import { elementNamed, newElements } from "../wasm/host/elements.js";
import { errorAt, RunError } from "../wasm/host/errors.js";
import { type Compiled, loadCompiled, type LoadOptions } from "../wasm/host/load.js";
import type { Slot } from "../wasm/host/manifest.js";
import { stablehloChecks } from "../wasm/host/stablehlo-checks.js";
import type { RunInput, RunValue, ShapedArray } from "../wasm/host/values.js";
import { counted } from "../verifier/messages.js";
import type { BytesInput, Input } from "./input.js";
import { dtypeOf, readNpy, writeNpy } from "./npy.js";
import { openInput, type OpenOptions } from "./open-input.js";
import { printResult } from "./results.js";

/** What the flags of `ods-run` choose. */
export interface RunInputOptions extends OpenOptions, LoadOptions {
  /** The function to call. It is `main` by default. */
  readonly entry?: string | undefined;
  readonly checked?: boolean | undefined;
  /** A NumPy file for each argument. */
  readonly inputs?: readonly BytesInput[];
  /** How many NumPy files are wanted for the results. Without any, the results go to `print`. */
  readonly outputCount?: number;
  /**
   * Gives the `.wasm` file too, with all public functions unless there is an `entry`. Nothing then runs, unless there
   * are inputs or outputs.
   */
  readonly emitWasm?: boolean;
}

export interface RunOutcome {
  /** What the user is to see. With an error among them, there are no files. */
  readonly diagnostics: readonly Diagnostic[];
  /** A NumPy file for each result. */
  readonly outputs: readonly Uint8Array[];
  /** The file in pieces. */
  readonly wasm?: readonly Uint8Array[] | undefined;
}

function argumentFrom({ name, bytes }: BytesInput, { element, kind }: Slot): RunInput {
  try {
    const array = readNpy(bytes, element);
    const [first, second] = array.data;
    if (kind !== "scalar") return array;
    if (array.shape.length > 0) throw new Error(`its shape is [${array.shape.join(", ")}], but a number has none`);
    return second === undefined ? first : [Number(first), Number(second)];
  } catch (error) {
    throw new TypeError(`'${name}' does not suit it: ${messageOf(error)}`, { cause: error });
  }
}

function asArray(value: RunValue, { element }: Slot): ShapedArray {
  if (typeof value === "object" && "data" in value) return value;
  const parts = [typeof value === "boolean" ? Number(value) : value].flat();
  return { shape: [], data: Object.assign(newElements(elementNamed(element), 1), parts), elementType: element };
}

/** @internal What a call has returned, as an array for each result. */
export function resultArrays(returned: unknown, results: readonly Slot[]): ShapedArray[] {
  const values = (results.length === 1 ? [returned] : returned) as RunValue[];
  return results.map((slot, n) => asArray(values[n], slot));
}

async function call(compiled: Compiled, entry: string, options: RunInputOptions): Promise<Uint8Array[]> {
  const { inputs = [], outputCount = 0, print } = options;
  const boundary = compiled.manifest.exports.find(({ name }) => name === entry);
  if (!boundary) throw new RunError(`the module has no public function '${entry}'`);
  const refusal = (message: string): RunError => errorAt(compiled.manifest, boundary.site, message);
  const given = (count: number, noun: string): string => `${counted(count, noun)} ${count === 1 ? "is" : "are"} given`;
  const run = (await loadCompiled(compiled, { ...options, imports: { ...stablehloChecks, ...options.imports } })).get(
    entry,
  );
  if (inputs.length !== boundary.inputs.length)
    throw refusal(`takes ${counted(boundary.inputs.length, "argument")}, but ${given(inputs.length, "input")}`);
  if (outputCount > 0 && outputCount !== boundary.results.length)
    throw refusal(`has ${counted(boundary.results.length, "result")}, but ${given(outputCount, "output")}`);
  const unwritable = boundary.results.find(({ element }) => outputCount > 0 && !dtypeOf(element));
  if (unwritable) throw refusal(`has a result of type ${unwritable.text}, which NumPy cannot hold`);
  let returned: ReturnType<typeof run>;
  try {
    returned = run(...inputs.map((file, n) => argumentFrom(file, boundary.inputs[n])));
  } catch (error) {
    throw error instanceof RunError ? error : refusal(`cannot be called: ${messageOf(error)}`);
  }
  const results = resultArrays(returned, boundary.results);
  if (outputCount > 0) return results.map(writeNpy);
  if (print) for (const result of results) printResult(result, print);
  return [];
}

/** @internal Throws again what is neither a DiagnosticError nor a RunError. */
export function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof DiagnosticError) return error.diagnostics;
  if (!(error instanceof RunError)) throw error;
  const { place, reason } = error;
  return DiagnosticError.at(place ? new FileLineColLoc(place.file, place.line, place.column) : unknownLocation, reason)
    .diagnostics;
}

/** Reads, compiles and runs a program. What is wrong with it, or goes wrong in it, is among the diagnostics. */
export async function runInput(input: Input, options: RunInputOptions = {}): Promise<RunOutcome> {
  const { entry, checked, emitWasm, inputs = [], outputCount = 0 } = options;
  const diagnostics: Diagnostic[] = [];
  try {
    // Only those who run something import the back end.
    const [opened, { compileInPlace, piecesOf }] = await Promise.all([
      openInput(input, options),
      import("../wasm/compile.js"),
    ]);
    diagnostics.push(...opened.diagnostics);
    const exports = emitWasm && entry === undefined ? undefined : [entry ?? "main"];
    const compiled = await compileInPlace(opened.module, {
      exports,
      checked,
      warn: (warning) => diagnostics.push(warning),
    });
    const runs = !emitWasm || inputs.length + outputCount > 0;
    const outputs = runs ? await call(compiled, entry ?? "main", options) : [];
    return { diagnostics, outputs, wasm: emitWasm ? piecesOf(compiled) : undefined };
  } catch (error) {
    return { diagnostics: [...diagnostics, ...diagnosticsOf(error)], outputs: [] };
  }
}
