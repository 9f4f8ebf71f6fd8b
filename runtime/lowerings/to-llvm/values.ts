// An adaptor gives values of any type. `value.as(guard)` narrows them for the llvm op classes.
import {
  type Builder,
  elementTypeOrSelf,
  index,
  IntegerAttr,
  type IntegerType,
  InvalidIRError,
  isSignlessInteger,
  type Type,
  type Value,
  VectorType,
} from "ods-ts";
import { isLlvmFloat } from "ods-ts/authoring";
import {
  ConstantOp,
  type FAddOp,
  LLVMArrayType,
  LLVMPointerType,
  LLVMStructType,
  LLVMVoidType,
} from "ods-ts/dialects/llvm";

export type Integer = IntegerType<number, "signless">;
export type Bool = IntegerType<1, "signless">;
export type IntegerLike = Integer | VectorType<Integer>;
/** The floats that LLVM has, and vectors of them. */
export type FloatLike = FAddOp["lhs"]["type"];
export type Aggregate = LLVMStructType | LLVMArrayType;

export const isInteger = (type: Type): type is Integer => isSignlessInteger(type);

export const isBool = (type: Type): type is Bool => isSignlessInteger(type, 1);

export const isPointer = (type: Type): type is LLVMPointerType => type instanceof LLVMPointerType;

export const isAggregate = (type: Type): type is Aggregate =>
  type instanceof LLVMStructType || type instanceof LLVMArrayType;

export const isIntegerLike = (type: Type): type is IntegerLike => isInteger(elementTypeOrSelf(type));

export const isBoolLike = (type: Type): type is Bool | VectorType<Bool> => isBool(elementTypeOrSelf(type));

export const isFloatLike = (type: Type): type is FloatLike => isLlvmFloat(elementTypeOrSelf(type));

/** The bits of an integer, or of each element of a vector. */
export const integerWidthOf = (type: IntegerLike): number =>
  (type instanceof VectorType ? type.elementType : type).width;

/** Narrows a type, as `value.as` narrows a value. Throws if it does not match. */
export function requireType<T extends Type>(type: Type, isExpected: (type: Type) => type is T): T {
  if (isExpected(type)) return type;
  throw new InvalidIRError(`the type '${type}' does not match ${isExpected.name}`);
}

/** The pointer into address space 0. */
export const plainPointer: LLVMPointerType = /* @__PURE__ */ LLVMPointerType.get();

export const voidType: LLVMVoidType = /* @__PURE__ */ LLVMVoidType.get();

/** The same as `lists.flat()`, and several times as fast. */
export function flatten<Item>(lists: readonly (readonly Item[])[]): Item[] {
  const items: Item[] = [];
  for (const list of lists) for (const item of list) items.push(item);
  return items;
}

/** A fresh `llvm.mlir.constant(value : index)` of `type`, the integer that `index` becomes. */
export function indexConstant(builder: Builder, type: Integer, value: number | bigint): Value<Integer> {
  return ConstantOp.create(builder, { value: IntegerAttr.get(index, value), res: type }).res;
}
