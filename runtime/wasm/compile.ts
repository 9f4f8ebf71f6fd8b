import { cloneOperation, DiagnosticError, type Operation, type OpLike, OpView, type Type, verify } from "ods-ts";
import type { TypedFunc } from "ods-ts/dialects/func";
import { concatenate, customSection, dataSection } from "./binary/module.js";
import { emitModule } from "./emit.js";
import { type Compiled, loadCompiled, type LoadOptions, type Program, type RunFunction } from "./host/load.js";
import { MANIFEST_SECTION } from "./host/manifest.js";
import { type CompileOptions, prepareModule } from "./prepare.js";
import type { FunctionFor } from "./typed.js";

/** A program whose functions can also be had by their ops, with types. */
export interface CompiledProgram extends Program {
  get<Inputs extends readonly Type[], Results extends readonly Type[]>(
    func: TypedFunc<Inputs, Results>,
  ): FunctionFor<Inputs, Results>;
  get(name: string): RunFunction;
}

/** Uses up a module that verifies. */
export const compileInPlace = async (module: Operation, options: CompileOptions): Promise<Compiled> =>
  emitModule(module, await prepareModule(module, options));

function verifiedCopy(module: OpLike): Operation {
  const root = module instanceof OpView ? module.operation : module;
  if (!root.hasTrait("SymbolTable")) throw root.error("is not a module, so it cannot be compiled");
  const errors = verify(root).diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new DiagnosticError(errors);
  return cloneOperation(root);
}

/** The pieces of a `.wasm` file. */
export const piecesOf = ({ code, manifest, segments }: Compiled): Uint8Array[] => [
  code,
  ...dataSection(segments),
  customSection(MANIFEST_SECTION, new TextEncoder().encode(JSON.stringify(manifest))),
];

/**
 * Compiles a module to WebAssembly and instantiates it. The module is left as it is. Rejects with a DiagnosticError if
 * it cannot be compiled, and with a RunError if it declares a function that is not supplied.
 */
export async function compile(module: OpLike, options: CompileOptions & LoadOptions = {}): Promise<CompiledProgram> {
  const program = await loadCompiled(await compileInPlace(verifiedCopy(module), options), options);
  const { get } = program;
  const getEither = (func: string | { readonly sym_name: string }): RunFunction =>
    get(typeof func === "string" ? func : func.sym_name);
  return Object.assign(program, { get: getEither as CompiledProgram["get"] });
}

/** Gives the bytes of a `.wasm` file, for `load`. */
export async function compileToWasm(module: OpLike, options: CompileOptions = {}): Promise<Uint8Array> {
  return concatenate(piecesOf(await compileInPlace(verifiedCopy(module), options)));
}
