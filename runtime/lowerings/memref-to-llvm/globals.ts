import {
  type Attribute,
  type Builder,
  DenseElementsAttr,
  i64,
  type MemRefType,
  SparseElementsAttr,
  type Type,
  UnitAttr,
} from "ods-ts";
import { dimensionToBigInt, symbolVisibility } from "ods-ts/authoring";
import * as llvm from "ods-ts/dialects/llvm";
import { type GetGlobalOp, type GlobalOp, hasIdentityLayout } from "ods-ts/dialects/memref";
import { indexConstant } from "ods-ts/to-llvm";
import type { Emitter, Lowered } from "./emitter.js";
import { byteSizeOf, buildDescriptor, extentsOf, NEEDS_IDENTITY_LAYOUT } from "./extents.js";

/** The allocated pointer of a global, which is easy to spot if the program ever frees it. */
const NEVER_ALLOCATED = 0xdeadbeef;

const storageType = (emit: Emitter, { shape, elementType }: MemRefType): Type =>
  shape.reduceRight(
    (inner, size) => llvm.LLVMArrayType.get({ elementType: inner, numElements: dimensionToBigInt(size) }),
    emit.typeFor(elementType),
  );

/** The only element of a value of rank 0, if the IR spells it out. */
function onlyElement(value: Attribute): Attribute | undefined {
  const elements = value instanceof SparseElementsAttr ? value.values : value;
  return elements instanceof DenseElementsAttr && elements.elementCount > 0 ? elements.elementAt(0) : undefined;
}

export function lowerGlobal(op: GlobalOp, _operands: unknown, emit: Emitter): Lowered {
  const { type, initial_value: initial } = op;
  if (!emit.types.convert(type)) return `the type '${type}' cannot be converted`;
  if (!hasIdentityLayout(type)) return NEEDS_IDENTITY_LAYOUT;
  const isUninitialized = initial instanceof UnitAttr;
  const elements = isUninitialized ? undefined : initial;
  const value = elements && type.rank === 0 ? onlyElement(elements) : elements;
  if (elements && !value) return "a global of rank 0 needs its value spelled out";

  const res = storageType(emit, type);
  const returnUndef = (builder: Builder): void =>
    void llvm.ReturnOp.create(builder, { arg: llvm.UndefOp.create(builder, { res }).res });
  llvm.GlobalOp.create(emit.rewriter, {
    sym_name: op.sym_name,
    global_type: res,
    constant: op.constant,
    // A global with no value is defined elsewhere. With private linkage, LLVM would define it here, as undefined.
    linkage: !initial || symbolVisibility(op.operation) === "public" ? "external" : "private",
    value,
    alignment: op.alignment || undefined,
    addr_space: emit.pointerFor(type).addressSpace,
    initializer: isUninitialized ? returnUndef : undefined,
  });
  return [];
}

export function lowerGetGlobal(op: GetGlobalOp, _operands: unknown, emit: Emitter): Lowered {
  const { type } = op.result;
  if (!hasIdentityLayout(type)) return NEEDS_IDENTITY_LAYOUT;
  const extents = extentsOf(emit, type, []);
  // Nothing uses the size, but MLIR's output has it.
  byteSizeOf(emit, type, extents);
  const res = emit.pointerFor(type);
  const global = llvm.AddressOfOp.create(emit.rewriter, { global_name: op.name, res }).res;
  const aligned = emit.addressIn(global, storageType(emit, type), 0, ...type.shape.map(() => 0));
  const arg = indexConstant(emit.rewriter, i64, NEVER_ALLOCATED);
  const allocated = llvm.IntToPtrOp.create(emit.rewriter, { arg, res }).res;
  return buildDescriptor(emit, type, extents, allocated, aligned);
}
