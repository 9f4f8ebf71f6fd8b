// What is done to the IR before code is made of it.
import {
  DataLayout,
  type Diagnostic,
  DiagnosticError,
  type FunctionType,
  isSymbol,
  LowerToLoopsInterface,
  type Operation,
  PassManager,
  setSymbolVisibility,
  symbolName,
  symbolsUsedBy,
  SymbolTableCache,
  symbolVisibility,
  TensorType,
} from "ods-ts";
import { reconcileCastsIn } from "ods-ts/authoring";
import { FuncOp } from "ods-ts/dialects/func";
import { FunctionOpInterface } from "ods-ts/interfaces";
import { didYouMean } from "../../shared/suggest.js";
import type { Request } from "./emit.js";

export interface CompileOptions {
  /** The functions that can be called, private ones too. By default, all that are public. */
  readonly exports?: readonly string[];
  /** Stops the program at an access that is out of bounds, and at a cast or copy whose sizes disagree. */
  readonly checked?: boolean;
  /** Is given each warning of the lowerings. */
  readonly warn?: (diagnostic: Diagnostic) => void;
}

/** The back end takes all of these as they are, but for `scf.forall`. */
const CORE_DIALECTS: ReadonlySet<string> = new Set(["arith", "builtin", "cf", "func", "math", "memref", "scf", "ub"]);

const symbolsOf = (module: Operation): Operation[] => module.regions.at(0)?.first?.operations.filter(isSymbol) ?? [];
const nameOf = (symbol: Operation): string => symbolName(symbol) ?? "";

/** Makes the exports public, since lowerings keep the signatures of those, and erases what they do not reach. */
function keepOnly(module: Operation, exports: readonly Operation[]): void {
  const symbols = new SymbolTableCache();
  const reached = new Set(exports);
  for (const symbol of reached) symbol.walk((op) => symbolsUsedBy(op, symbols).forEach((used) => reached.add(used)));
  for (const symbol of symbolsOf(module)) if (!reached.has(symbol) && !symbol.hasUses) symbol.erase();
  for (const symbol of exports) if (!symbol.regions[0].isEmpty) setSymbolVisibility(symbol, "public");
}

function chooseExports(module: Operation, names: readonly string[] | undefined): Operation[] {
  const functions = new Map(symbolsOf(module).flatMap((op) => (op.is(FunctionOpInterface) ? [[nameOf(op), op]] : [])));
  if (!names) return [...functions.values()].filter((op) => symbolVisibility(op) === "public");
  return [...new Set(names)].map((name) => {
    const found = functions.get(name);
    if (found) return found;
    throw DiagnosticError.at(
      module.location,
      `the module has no function '${name}'${didYouMean(name, functions.keys())}`,
    );
  });
}

/** Importing the lowerings takes longer than compiling most programs does. */
function needsLowering(module: Operation): boolean {
  const isCore = (op: Operation): boolean => {
    const signature = op.tryAs(FuncOp)?.function_type;
    const types = signature ? [...signature.inputs, ...signature.results] : op.resultTypes;
    return (
      CORE_DIALECTS.has(op.dialectName) && op.name !== "scf.forall" && !types.some((type) => type instanceof TensorType)
    );
  };
  return (
    module.context.dialectInterfaces(LowerToLoopsInterface).size > 0 ||
    !module.walk((op) => (isCore(op) ? undefined : "interrupt"))
  );
}

/** Changes a module that verifies into one that `emitModule` takes. */
export async function prepareModule(module: Operation, options: CompileOptions): Promise<Request> {
  if (DataLayout.of(module.regions[0].first?.first ?? module).indexBitwidth !== 64)
    throw module.error("cannot be compiled to WebAssembly: its 'index' is not of 64 bits");
  const exports = chooseExports(module, options.exports);
  keepOnly(module, exports);
  const sourceTypes = new Map<string, FunctionType>();
  for (const func of symbolsOf(module).flatMap((op) => op.tryAs(FuncOp) ?? []))
    sourceTypes.set(func.sym_name, func.function_type);
  const request = { exports: exports.map(nameOf), checked: options.checked ?? false, sourceTypes };
  if (needsLowering(module)) {
    const { lowerToLoops } = await import("ods-ts/to-loops");
    for (const warning of new PassManager().add(lowerToLoops()).run(module, { verifyEach: false }))
      options.warn?.(warning);
  }
  reconcileCastsIn(module);
  if (!module.walk((op) => (op.dialectName === "scf" || op.dialectName === "math" ? "interrupt" : undefined))) {
    const { optimizeLoops } = await import("./loops/index.js");
    optimizeLoops(module, request.checked);
  }
  return request;
}
