// The companion of a function that C can call or define: it takes each descriptor by its address, and gives a struct
// through a pointer in its first argument.
import {
  type Attribute,
  BaseMemRefType,
  type Builder,
  DictionaryAttr,
  MemRefType,
  type Type,
  type Value,
} from "ods-ts";
import type { FuncOp } from "ods-ts/dialects/func";
import {
  AllocaOp,
  buildCall,
  LLVMFuncOp,
  type LLVMPointerType,
  LLVMStructType,
  LoadOp,
  ReturnOp,
  StoreOp,
} from "ods-ts/dialects/llvm";
import {
  indexConstant,
  isPointer,
  plainPointer,
  RankedDescriptor,
  UnrankedDescriptor,
  withAttributes,
} from "ods-ts/to-llvm";
import { type Convention, functionTypeOf, type Signature, unpackDescriptor } from "./convention.js";

interface LoweredFunction {
  readonly original: FuncOp;
  readonly lowered: LLVMFuncOp;
  readonly signature: Signature;
  readonly convention: Convention;
  /** Those of the original that carry over. */
  readonly attributes: Iterable<readonly [string, Attribute]>;
}

/** One of the original's arguments. */
interface Parameter {
  /** Present for a memref. */
  readonly memref?: { readonly type: BaseMemRefType; readonly descriptor: Type };
  /** How the lowered function takes it, and how the companion does. */
  readonly inner: readonly Type[];
  readonly outer: readonly Type[];
}

function parametersOf({ original, signature, convention }: LoweredFunction): Parameter[] {
  return original.function_type.inputs.map((type, at) => {
    const inner = signature.inputs[at];
    const descriptor = type instanceof BaseMemRefType && convention.types.convert(type);
    return descriptor ? { memref: { type, descriptor }, inner, outer: [plainPointer] } : { inner, outer: inner };
  });
}

/** Gives `func` its entry block, and a function that takes the next of its arguments. */
function enter(builder: Builder, func: LLVMFuncOp): (count: number) => readonly Value[] {
  const entry = builder.createBlock(func.body, func.function_type.params);
  builder.setInsertionPointToEnd(entry);
  let end = 0;
  return (count) => entry.arguments.slice(end, (end += count));
}

/** The companion loads the descriptors, and calls the function. */
function defineCompanion(builder: Builder, companion: LLVMFuncOp, subject: LoweredFunction, struct?: Type): void {
  const take = enter(builder, companion);
  const out = struct && take(1)[0].as(isPointer);
  const operands = parametersOf(subject).flatMap(({ memref, outer }) => {
    const values = take(outer.length);
    if (!memref) return values;
    const descriptor = LoadOp.create(builder, { addr: values[0].as(isPointer), res: memref.descriptor }).res;
    return unpackDescriptor(builder, memref.type, descriptor);
  });
  const { result } = buildCall(builder, subject.lowered, ...operands);
  if (out && result) StoreOp.create(builder, { value: result, addr: out });
  ReturnOp.create(builder, { arg: out ? undefined : result });
}

/** The function, so far only declared, puts the descriptors on the stack and calls the companion. */
function forwardToCompanion(builder: Builder, companion: LLVMFuncOp, subject: LoweredFunction, struct?: Type): void {
  const take = enter(builder, subject.lowered);
  const slotFor = (elem_type: Type): Value<LLVMPointerType> => {
    const arraySize = indexConstant(builder, subject.convention.types.indexType, 1);
    return AllocaOp.create(builder, { arraySize, elem_type, res: plainPointer }).res;
  };
  const out = struct && slotFor(struct);
  const operands = parametersOf(subject).flatMap(({ memref, inner }) => {
    const values = take(inner.length);
    if (!memref) return values;
    const kind = memref.type instanceof MemRefType ? RankedDescriptor : UnrankedDescriptor;
    const { value } = kind.pack(builder, memref.descriptor, values);
    const addr = slotFor(memref.descriptor);
    StoreOp.create(builder, { value, addr });
    return addr;
  });
  const { result } = buildCall(builder, companion, ...(out ? [out] : []), ...operands);
  ReturnOp.create(builder, { arg: out ? LoadOp.create(builder, { addr: out, res: struct }).res : result });
  subject.lowered.linkage = "private";
}

/** Builds the companion where the builder is. If the function is defined, C can call that; otherwise C defines it. */
export function addCInterface(builder: Builder, subject: LoweredFunction): void {
  const { original, lowered, signature, convention } = subject;
  const struct = signature.result instanceof LLVMStructType ? signature.result : undefined;
  const inputs = parametersOf(subject).map(({ outer }) => outer);
  const argumentAttributes = convention.argumentAttributes(original.arg_attrs, inputs);
  const outer = struct
    ? { inputs: [[plainPointer], ...inputs], results: [], result: undefined }
    : { ...signature, inputs };
  const companion = LLVMFuncOp.create(builder, {
    sym_name: `_mlir_ciface_${original.sym_name}`,
    sym_visibility: lowered.sym_visibility,
    function_type: functionTypeOf(outer, false),
    arg_attrs: struct && argumentAttributes ? [DictionaryAttr.get(), ...argumentAttributes] : argumentAttributes,
    res_attrs: struct ? undefined : lowered.res_attrs,
  });
  withAttributes(companion, subject.attributes);
  const fill = lowered.body.isEmpty ? forwardToCompanion : defineCompanion;
  builder.scoped(() => fill(builder, companion, subject, struct));
}
