// Functions of MLIR's dialects that exist only in C++, and that take more than one expression.
import { Attribute } from "../../../core/attributes/index.js";
import type { Context } from "../../../core/ir/context.js";
import { irNameOf, irTextOf } from "../../../core/ir/ir-names.js";
import { UndeclaredError } from "../../../core/ir/kept-text.js";
import type { Operation } from "../../../core/ir/operation.js";
import { RankedTensorType, TensorType, TupleType, Type } from "../../../core/types/index.js";
import { MAX_TESTED_DEPTH } from "../limits.js";
import { isFloat, isInteger } from "../types.js";
import { isNamed, typeInText, unreadable } from "./text.js";

/** A parameter of a declared type, which may be kept as text. */
function innerType(context: Context, type: Type, parameter: string): Type {
  const inner: unknown = irTextOf(type) === undefined && Reflect.get(type, parameter);
  return inner instanceof Type ? inner : typeInText(context, type, irNameOf(type));
}

export const isEmitCInteger = (type: Type): boolean => [1, 8, 16, 32, 64].some((width) => isInteger(type, width));

export const isEmitCFloat = (type: Type): boolean => ["f16", "bf16", "f32", "f64"].some((name) => isFloat(type, name));

/** Whether C has such a type. Arrays may be pointed to, but are the elements of nothing. */
export function isEmitCType(context: Context, type: Type, depth = 0): boolean {
  if (depth > MAX_TESTED_DEPTH) throw unreadable(type);
  const isElement = (inner: Type): boolean => !isNamed(inner, "emitc.array") && isEmitCType(context, inner, depth + 1);
  if (type instanceof TensorType) return type.hasStaticShape && isElement(type.elementType);
  if (type instanceof TupleType) return type.types.every(isElement);
  if (isNamed(type, "emitc.ptr")) return isEmitCType(context, innerType(context, type, "pointee"), depth + 1);
  if (isNamed(type, "emitc.array")) return isElement(innerType(context, type, "elementType"));
  return (
    isEmitCInteger(type) ||
    isEmitCFloat(type) ||
    isNamed(type, "builtin.index", "emitc.opaque", "emitc.size_t", "emitc.ssize_t", "emitc.ptrdiff_t")
  );
}

export function sparseEncoding(type: Type): Attribute | undefined {
  const hasEncoding = type instanceof RankedTensorType || type.typeName === "sparse_tensor.storage_specifier";
  const encoding: unknown = hasEncoding && Reflect.get(type, "encoding");
  return encoding instanceof Attribute && isNamed(encoding, "sparse_tensor.encoding") ? encoding : undefined;
}

export function isSparseSlice(encoding: Attribute): boolean {
  const text = irTextOf(encoding);
  if (text !== undefined) return /#sparse_tensor[.<]\s*slice\b/.test(text);
  const slices: unknown = Reflect.get(encoding, "dimSlices");
  return Array.isArray(slices) && slices.length > 0;
}

/** Undecided for an op that exists only in its dialect's C++, which may have any trait. */
function declared(op: Operation): Operation {
  const isUndeclared = !op.isRegistered && op.context.dialect(op.name.split(".")[0]);
  if (isUndeclared) throw new UndeclaredError(op.name);
  return op;
}

export const isSymbolTable = (op: Operation | undefined): boolean =>
  op !== undefined && declared(op).hasTrait("SymbolTable");

/** Whether `op` or one around it, short of a symbol table, has this name or implements this interface. */
export function isWithin(op: Operation | undefined, name: string): boolean {
  for (let around = op; around && !isSymbolTable(around); around = around.parentOp) {
    if (around.name === name || around.info.implements({ name })) return true;
  }
  return false;
}
