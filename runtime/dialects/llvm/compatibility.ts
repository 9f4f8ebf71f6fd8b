// Which types LLVM IR has, and what may be done with them.
import { DialectType, FloatType, IntegerType, type Type, VectorType } from "ods-ts";
import { isLlvmFloat, isLlvmOuterType, isLlvmVector, isPowerOfTwo } from "ods-ts/authoring";
import {
  LLVMArrayType,
  LLVMFunctionType,
  LLVMPointerType,
  LLVMPPCFP128Type,
  LLVMStructType,
  LLVMTargetExtType,
  LLVMVoidType,
} from "../../../generated/dialects/llvm.js";
import { identityOf, isOpaqueStruct, structFields } from "./structs.js";

export const isLLVMDialectType = (type: Type): type is DialectType =>
  type instanceof DialectType && type.typeName.startsWith("llvm.");

/** Whether it is one of the float formats that LLVM has. */
export const isCompatibleFloatType: (type: Type) => boolean = isLlvmFloat;

/** Whether it is a vector of rank 1 that holds signless integers, LLVM's builtin floats, or pointers. */
export const isCompatibleVectorType: (type: Type) => boolean = isLlvmVector;

/** As `isCompatibleType`, without looking at what the type holds. */
export const isCompatibleOuterType: (type: Type) => boolean = isLlvmOuterType;

function partsOf(type: Type): readonly Type[] | undefined {
  if (type instanceof LLVMStructType) return structFields(type);
  if (type instanceof LLVMArrayType || type instanceof VectorType) return [type.elementType];
  if (type instanceof LLVMFunctionType) return [type.returnType, ...type.params];
  return type instanceof LLVMTargetExtType ? type.typeParams : undefined;
}

const compatibleTypes = new WeakSet<Type>();

/** Whether LLVM IR has the type, and all the types inside it. */
export function isCompatibleType(type: Type): boolean {
  if (compatibleTypes.has(type)) return true;
  const reached = new Set([type]);
  let isFinal = true;
  for (const part of reached) {
    if (!isCompatibleOuterType(part)) return false;
    if (part instanceof LLVMStructType && (identityOf(part) ?? part).body === undefined) isFinal = false;
    for (const inner of partsOf(part) ?? []) if (!compatibleTypes.has(inner)) reached.add(inner);
  }
  // A struct that still waits for its fields may yet get one that LLVM lacks.
  if (isFinal) for (const part of reached) compatibleTypes.add(part);
  return true;
}

/** A SPIR-V type can also be zero, and be the type of a global. */
export const isSpirvType = ({ extTypeName }: LLVMTargetExtType): boolean => extTypeName.startsWith("spirv.");

export const canBeInMemory = (type: LLVMTargetExtType): boolean =>
  isSpirvType(type) || type.extTypeName === "aarch64.svcount";

/** Whether `llvm.load` and `llvm.store` can move a value of the type. */
export function isLoadableType(type: Type): boolean {
  if (type instanceof LLVMStructType) return !isOpaqueStruct(type);
  if (type instanceof LLVMTargetExtType) return canBeInMemory(type);
  return isCompatibleOuterType(type) && !(type instanceof LLVMVoidType || type instanceof LLVMFunctionType);
}

/** Whether it is a pointer, or an integer or a float whose width is a power of two from 8. */
export function isAtomicType(type: Type): boolean {
  if (type instanceof LLVMPointerType || type instanceof LLVMPPCFP128Type) return true;
  const width = type instanceof IntegerType || (type instanceof FloatType && isLlvmFloat(type)) ? type.width : 0;
  return width >= 8 && isPowerOfTwo(width);
}

/** Whether two vectors of rank 1 have the same number of lanes, both fixed or both scalable. */
export const haveSameLanes = (a: VectorType, b: VectorType): boolean =>
  a.shape[0] === b.shape[0] && a.isScalable === b.isScalable;
