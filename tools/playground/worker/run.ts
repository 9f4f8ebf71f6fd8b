// Compiles a function to WebAssembly and calls it.
import type { Operation } from "ods-ts";
import { FuncOp } from "ods-ts/dialects/func";
import { printResult } from "../../../runtime/driver/results.js";
import { resultArrays } from "../../../runtime/driver/run-input.js";
import { compileInPlace } from "../../../runtime/wasm/compile.js";
import { loadCompiled } from "../../../runtime/wasm/host/load.js";
import type { Slot } from "../../../runtime/wasm/host/manifest.js";
import { stablehloChecks } from "../../../runtime/wasm/host/stablehlo-checks.js";
import type { RunInput, ShapedArray } from "../../../runtime/wasm/host/values.js";
import { messageOf } from "../../../shared/errors.js";
import type { Answer, Call, Program, ShownValue, Signature } from "../protocol.js";
import { parseArgument } from "./arguments.js";
import { Compilation } from "./compilation.js";
import { childrenOf } from "./graph-parts.js";
import { applyPatterns } from "./passes.js";
import { PrintedText } from "./printed-text.js";

type Print = (text: string) => void;

const functionsOf = (module: Operation): FuncOp[] =>
  childrenOf(module).flatMap((op) => (op.regions.at(0)?.first && op.tryAs(FuncOp)) || []);

export async function listFunctions(program: Program): Promise<Answer<Signature[]>> {
  const { modules, problems } = await Compilation.transform(program);
  const value = modules.flatMap(functionsOf).map(({ sym_name, function_type: { inputs, results } }) => ({
    name: sym_name,
    inputs: inputs.map(String),
    results: results.map(String),
  }));
  return { value, problems };
}

function shown(label: string, slot: Slot, array: ShapedArray): ShownValue {
  let text = "";
  const printed = new PrintedText((piece) => (text += piece));
  printResult(array, printed.print);
  printed.flush();
  return { label, type: slot.text, text: text.trimEnd() };
}

function argumentOf(text: string, slot: Slot, index: number): RunInput {
  try {
    return parseArgument(text, slot);
  } catch (error) {
    throw new Error(`argument ${index}, of type ${slot.text}: ${messageOf(error)}`, { cause: error });
  }
}

async function call(compilation: Compilation, { entry, args }: Call, print: Print): Promise<ShownValue[]> {
  const module = compilation.modules.find((each) => functionsOf(each).some(({ sym_name }) => sym_name === entry));
  if (!module) throw new Error(`there is no function '${entry}' to run`);
  const compiled = await compileInPlace(module, {
    exports: [entry],
    checked: true,
    warn: (warning) => compilation.note([warning]),
  });
  const [{ inputs, results }] = compiled.manifest.exports;
  const given = inputs.map((slot, n) => argumentOf(args[n], slot, n));
  const loaded = await loadCompiled(compiled, { print, imports: stablehloChecks });
  const values = resultArrays(loaded.get(entry)(...given), results);
  return [
    ...results.map((slot, n) => shown(results.length > 1 ? `Result ${n}` : "Result", slot, values[n])),
    ...inputs.flatMap((slot, n) =>
      slot.kind === "memref"
        ? shown(`Argument ${n} afterwards`, slot, { ...(given[n] as ShapedArray), elementType: slot.element })
        : [],
    ),
  ];
}

export async function run(program: Program, wanted: Call, print: Print): Promise<Answer<ShownValue[]>> {
  const compilation = await Compilation.transform(program);
  const { own, modules, problems } = compilation;
  // The back end knows nothing of the .td, so only the patterns can make its ops runnable.
  const isOwn = (op: Operation): boolean => own.dialects.some(({ name }) => name === op.dialectName);
  if (modules.some((module) => !module.walk((op) => (isOwn(op) ? "interrupt" : undefined))))
    await compilation.apply({ name: applyPatterns(own).definition.name, options: "" });
  if (compilation.modules.length === 0) return { problems };
  const printed = new PrintedText(print);
  const value = await call(compilation, wanted, printed.print).catch((error: unknown) => compilation.report(error));
  printed.flush();
  return { value, problems };
}
