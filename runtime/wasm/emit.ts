// From lowered IR to a WebAssembly module and its manifest.
import { type FunctionType, type Operation, ShapedType, type Type } from "ods-ts";
import { FuncOp } from "ods-ts/dialects/func";
import { GlobalOp } from "ods-ts/dialects/memref";
import { TooLargeError } from "./binary/module.js";
import { exportFunction, holdsMemRefs } from "./codegen/boundary.js";
import type { RuleEntry } from "./codegen/function.js";
import { ProgramEmitter } from "./codegen/program.js";
import type { Compiled } from "./host/load.js";
import { alignUp, IMPORT_MODULE, MANIFEST_VERSION, MEMORY_BYTES } from "./host/manifest.js";
import { STACK_BYTES, UNRANKED_ROOM } from "./limits.js";
import { accessRules } from "./ops/accesses.js";
import { allocationRules } from "./ops/allocation.js";
import { controlFlowRules, functionFor } from "./ops/control-flow.js";
import { elementwiseRules } from "./ops/elementwise.js";
import { scfRules } from "./ops/scf.js";
import { viewRules } from "./ops/views.js";

export interface Request {
  readonly exports: readonly string[];
  readonly checked: boolean;
  /** The type that each function had before it was lowered. */
  readonly sourceTypes: ReadonlyMap<string, FunctionType>;
}

/** The types of all values and signatures, and the dialects of all ops. */
function survey(module: Operation): { types: Type[]; dialects: Set<string> } {
  const [types, dialects] = [new Set<Type>(), new Set<string>()];
  module.walk((op) => {
    dialects.add(op.dialectName);
    for (const type of op.resultTypes) types.add(type);
    for (const type of op.tryAs(FuncOp)?.function_type.inputs ?? []) types.add(type);
  });
  return { types: [...types], dialects };
}

export async function emitModule(module: Operation, request: Request): Promise<Compiled> {
  const { types, dialects } = survey(module);
  const vectorRules: readonly RuleEntry[] = dialects.has("vector") ? (await import("./ops/vector.js")).vectorRules : [];
  const program = new ProgramEmitter({
    ...request,
    rules: new Map(
      [elementwiseRules, controlFlowRules, scfRules, allocationRules, accessRules, viewRules, vectorRules].flat(),
    ),
    maxRank: types.reduce(
      (most, type) => (type instanceof ShapedType && type.hasRank ? Math.max(most, type.rank) : most),
      UNRANKED_ROOM,
    ),
    nestsMemRefs: types.some(holdsMemRefs),
  });
  const exports = request.exports.map((name, position) => {
    const func = program.symbols.lookupIn(module, name)?.tryAs(FuncOp);
    if (!func) throw module.error(`has no function '@${name}' once it is lowered`);
    return exportFunction(program, func, functionFor(program, func), position);
  });
  for (const build of program.pending) build();

  const stackStart = alignUp(program.data.end);
  const heapStart = Math.min(stackStart + STACK_BYTES + program.frameBytes, MEMORY_BYTES);
  try {
    const { code, stops } = program.module.encode(IMPORT_MODULE, stackStart, heapStart);
    const manifest = {
      version: MANIFEST_VERSION,
      exports,
      imports: program.imports,
      files: program.files.items,
      sites: program.sites.items,
      messages: program.messages.items,
      stops,
      fills: program.data.fills,
      heapStart,
      maxRank: program.layouts.maxRank,
      keepsMemory: [...program.addresses.keys()].some((global) => holdsMemRefs(global.as(GlobalOp).type)),
    };
    return { code, manifest, segments: program.data.segments };
  } catch (error) {
    throw error instanceof TooLargeError
      ? (program.owners.get(error.definition) ?? module).error(error.message)
      : error;
  }
}
