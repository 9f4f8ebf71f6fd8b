// The wrapper that `llvm.emit_c_interface` asks for, which C can call or define. It takes each descriptor by its
// address, and gives a struct through a pointer in its first argument.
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
import { type CallingConvention, functionTypeOf, type Signature, unpackDescriptor } from "./convention.js";

interface LoweredFunction {
  readonly original: FuncOp;
  readonly lowered: LLVMFuncOp;
  readonly signature: Signature;
  readonly convention: CallingConvention;
  /** Those of the original that carry over. */
  readonly attributes: Iterable<readonly [string, Attribute]>;
}

/** One of the original's arguments. */
interface Parameter {
  /** Present for a memref. */
  readonly memref?: { readonly type: BaseMemRefType; readonly descriptor: Type };
  /** How the lowered function takes it, and how the wrapper does. */
  readonly loweredTypes: readonly Type[];
  readonly wrapperTypes: readonly Type[];
}

function parametersOf({ original, signature, convention }: LoweredFunction): Parameter[] {
  return original.function_type.inputs.map((type, at) => {
    const loweredTypes = signature.inputs[at];
    const descriptor = type instanceof BaseMemRefType && convention.types.convert(type);
    return descriptor
      ? { memref: { type, descriptor }, loweredTypes, wrapperTypes: [plainPointer] }
      : { loweredTypes, wrapperTypes: loweredTypes };
  });
}

/** Gives `func` its entry block, and a function that takes the next of its arguments. */
function createEntryBlock(builder: Builder, func: LLVMFuncOp): (count: number) => readonly Value[] {
  const entry = builder.createBlock(func.body, func.function_type.params);
  builder.setInsertionPointToEnd(entry);
  let end = 0;
  return (count) => entry.arguments.slice(end, (end += count));
}

/** The wrapper loads the descriptors, and calls the function. */
function defineWrapper(builder: Builder, wrapper: LLVMFuncOp, source: LoweredFunction, struct?: Type): void {
  const take = createEntryBlock(builder, wrapper);
  const out = struct && take(1)[0].as(isPointer);
  const operands = parametersOf(source).flatMap(({ memref, wrapperTypes }) => {
    const values = take(wrapperTypes.length);
    if (!memref) return values;
    const descriptor = LoadOp.create(builder, { addr: values[0].as(isPointer), res: memref.descriptor }).res;
    return unpackDescriptor(builder, memref.type, descriptor);
  });
  const { result } = buildCall(builder, source.lowered, ...operands);
  if (out && result) StoreOp.create(builder, { value: result, addr: out });
  ReturnOp.create(builder, { arg: out ? undefined : result });
}

/** The function, so far only declared, puts the descriptors on the stack and calls the wrapper. */
function forwardToWrapper(builder: Builder, wrapper: LLVMFuncOp, source: LoweredFunction, struct?: Type): void {
  const take = createEntryBlock(builder, source.lowered);
  const slotFor = (elem_type: Type): Value<LLVMPointerType> => {
    const arraySize = indexConstant(builder, source.convention.types.indexType, 1);
    return AllocaOp.create(builder, { arraySize, elem_type, res: plainPointer }).res;
  };
  const out = struct && slotFor(struct);
  const operands = parametersOf(source).flatMap(({ memref, loweredTypes }) => {
    const values = take(loweredTypes.length);
    if (!memref) return values;
    const kind = memref.type instanceof MemRefType ? RankedDescriptor : UnrankedDescriptor;
    const { value } = kind.pack(builder, memref.descriptor, values);
    const addr = slotFor(memref.descriptor);
    StoreOp.create(builder, { value, addr });
    return addr;
  });
  const { result } = buildCall(builder, wrapper, ...(out ? [out] : []), ...operands);
  ReturnOp.create(builder, { arg: out ? LoadOp.create(builder, { addr: out, res: struct }).res : result });
  source.lowered.linkage = "private";
}

/** Builds the wrapper where the builder is. If the function is defined, C can call that; otherwise C defines it. */
export function addCInterface(builder: Builder, source: LoweredFunction): void {
  const { original, lowered, signature, convention } = source;
  const struct = signature.result instanceof LLVMStructType ? signature.result : undefined;
  const inputs = parametersOf(source).map(({ wrapperTypes }) => wrapperTypes);
  const argumentAttributes = convention.argumentAttributes(original.arg_attrs, inputs);
  const wrapperSignature = struct
    ? { inputs: [[plainPointer], ...inputs], results: [], result: undefined }
    : { ...signature, inputs };
  const wrapper = LLVMFuncOp.create(builder, {
    sym_name: `_mlir_ciface_${original.sym_name}`,
    sym_visibility: lowered.sym_visibility,
    function_type: functionTypeOf(wrapperSignature, false),
    arg_attrs: struct && argumentAttributes ? [DictionaryAttr.get(), ...argumentAttributes] : argumentAttributes,
    res_attrs: struct ? undefined : lowered.res_attrs,
  });
  withAttributes(wrapper, source.attributes);
  const fill = lowered.body.isEmpty ? forwardToWrapper : defineWrapper;
  builder.scoped(() => fill(builder, wrapper, source, struct));
}
