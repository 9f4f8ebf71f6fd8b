// Calls between JavaScript and compiled code. Arguments and results cross in a frame in memory, whatever their types.
import {
  BaseMemRefType,
  ComplexType,
  DYNAMIC,
  elementTypeOrSelf,
  FunctionType,
  i32,
  MemRefType,
  type Operation,
  ShapedType,
  StringAttr,
  TensorType,
  type Type,
  TypeAttr,
  VectorType,
} from "ods-ts";
import { isNumericType } from "ods-ts/authoring";
import type { FuncOp } from "ods-ts/dialects/func";
import { type Callee, constant, type Operand } from "../binary/operands.js";
import { alignUp, type Boundary, CALL_SITE_ADDRESS, type Extent, type Slot } from "../host/manifest.js";
import { addressAt, shifted } from "./addresses.js";
import { blaming, FunctionEmitter } from "./function.js";
import { loadValue, storeValue } from "./memory.js";
import type { ProgramEmitter } from "./program.js";
import { type Parts, stridedLayoutOf, Unsupported } from "./types.js";

/** On a declaration, the name under which it is supplied, if that is not its own. */
const IMPORT_NAME = "run.import";
/** On a declaration that a lowering has made, the type that the host is to see. */
const SOURCE_TYPE = "run.type";

const isNumber = (type: Type): boolean => isNumericType(type instanceof ComplexType ? type.elementType : type);
const extentOf = (value: number): Extent => (value === DYNAMIC ? null : value);
const withoutSign = (type: Type): string => String(type).replace(/\b[su]i/, "i");

/** Lowering makes memrefs of tensors, and may drop the signs of integers. `source` is the type from before. */
function slotOf(type: Type, source: Type, at: number): Slot {
  const [lowered, original] = [type, source].map(elementTypeOrSelf);
  const isSame = withoutSign(lowered) === withoutSign(original);
  const common = { text: String(isSame ? source : type), element: String(isSame ? original : lowered), at };
  if (!isNumber(lowered)) return { ...common, kind: "opaque" };
  if (!(type instanceof ShapedType)) return { ...common, kind: "scalar" };
  const kind = type instanceof VectorType ? "vector" : source instanceof TensorType ? "tensor" : "memref";
  const layout = type instanceof MemRefType && type.layout && stridedLayoutOf(type);
  return {
    ...common,
    kind,
    ...(type.hasRank && { shape: type.shape.map(extentOf) }),
    ...(layout && { strides: layout.strides.map(extentOf), offset: extentOf(layout.offset) }),
  };
}

function boundaryOf(
  program: ProgramEmitter,
  name: string,
  op: Operation,
  type: FunctionType,
  source: FunctionType = type,
): Boundary {
  let frameBytes = 0;
  const slots = (types: readonly Type[], sources: readonly Type[]): Slot[] =>
    types.map((each, n) => {
      const slot = slotOf(each, sources.length === types.length ? sources[n] : each, frameBytes);
      frameBytes += alignUp(program.layouts.sizeOf(each));
      return slot;
    });
  const [inputs, results] = [slots(type.inputs, source.inputs), slots(type.results, source.results)];
  return { name, site: program.siteOf(op), inputs, results, frameBytes };
}

function loadAll(fn: FunctionEmitter, frame: Operand, slots: readonly Slot[], types: readonly Type[]): Parts[] {
  return slots.map(({ at }, n) => loadValue(fn, types[n], shifted(addressAt(fn.code, frame), at)));
}

function storeAll(
  fn: FunctionEmitter,
  frame: Operand,
  slots: readonly Slot[],
  types: readonly Type[],
  values: readonly Parts[],
): void {
  slots.forEach(({ at }, n) => storeValue(fn, types[n], shifted(addressAt(fn.code, frame), at), values[n]));
}

/** Lets an error in a host function be reported at the op that is being compiled. */
export function leaveSite({ code, program, op }: FunctionEmitter): void {
  code.store("i32.store", constant("i32", 0), CALL_SITE_ADDRESS, constant("i32", program.siteOf(op)));
}

/** A function that hands its call to the host's function of that name. `op` is blamed if there is none. */
export function hostFunction(
  program: ProgramEmitter,
  name: string,
  op: Operation,
  type: FunctionType,
  source?: FunctionType,
): Callee {
  return program.define(`host ${name} ${type} ${source}`, name, program.conventionOf(type), (definition) => {
    const fn = new FunctionEmitter(program, definition, op);
    fn.emitFunction(type, (args) => {
      const boundary = boundaryOf(program, name, op, type, source);
      const opaque = [...boundary.inputs, ...boundary.results].find(({ kind }) => kind === "opaque");
      if (opaque) throw new Unsupported(`'${opaque.text}' cannot be passed to or from JavaScript`);
      const frame = fn.reserve(boundary.frameBytes);
      storeAll(fn, frame, boundary.inputs, type.inputs, args);
      const call = program.module.import("call", { inputs: ["i32", "i32"], outputs: [] });
      fn.code.call(call, program.imports.push(boundary) - 1, frame);
      fn.return(loadAll(fn, frame, boundary.results, type.results));
    });
  });
}

export function declaredFunction(program: ProgramEmitter, { operation, sym_name, function_type }: FuncOp): Callee {
  const stated = operation.attribute(IMPORT_NAME);
  const name = stated instanceof StringAttr ? stated.value : sym_name;
  const type = operation.attribute(SOURCE_TYPE);
  const source = type instanceof TypeAttr && type.value instanceof FunctionType ? type.value : undefined;
  return hostFunction(program, name, operation, function_type, source ?? program.facts.sourceTypes.get(sym_name));
}

/** Exports a function under the number `position`. */
export function exportFunction(program: ProgramEmitter, func: FuncOp, callee: Callee, position: number): Boundary {
  const { operation, sym_name: name, function_type: type } = func;
  const boundary = blaming(operation, () =>
    boundaryOf(program, name, operation, type, program.facts.sourceTypes.get(name)),
  );
  const entryType = FunctionType.get([i32], []);
  const entry = program.define(`export ${name}`, `${name} (entry)`, program.conventionOf(entryType), (definition) => {
    const fn = new FunctionEmitter(program, definition, operation);
    fn.emitFunction(entryType, ([[frame]]) => {
      leaveSite(fn);
      const results = fn.call(callee, type, loadAll(fn, frame, boundary.inputs, type.inputs));
      storeAll(fn, frame, boundary.results, type.results, results);
      fn.return([]);
    });
  });
  program.module.exports.set(String(position), entry);
  return boundary;
}

export const holdsMemRefs = (type: Type): boolean =>
  type instanceof BaseMemRefType && type.elementType instanceof BaseMemRefType;
