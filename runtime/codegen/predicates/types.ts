// Tests and readings of scalar types. None narrows its argument, since a test may be repeated or contradicted.
import { MissingHookError } from "../../core/ir/hooks.js";
import { dialectOf } from "../../core/ir/kept-text.js";
import {
  FloatType,
  IntegerType,
  InvalidIRError,
  OpaqueType,
  type Signedness,
  type Type,
} from "../../core/types/index.js";
import { FLOAT_INTERFACE } from "../../core/types/scalars.js";
import { hasInterface } from "./logic.js";
import { isUndeclaredNonFloat } from "./mlir-dialects/floats.js";
import { declaredNameOf } from "../../core/types/display.js";

const hasSignedness =
  (signedness: Signedness) =>
  (type: Type, width?: number): boolean =>
    type instanceof IntegerType && type.signedness === signedness && (width === undefined || type.width === width);

export const isSignless = /* @__PURE__ */ hasSignedness("signless");
export const isSigned = /* @__PURE__ */ hasSignedness("signed");
export const isUnsigned = /* @__PURE__ */ hasSignedness("unsigned");

export const isInteger = (type: Type, width?: number): boolean =>
  type instanceof IntegerType && (width === undefined || type.width === width);

/** A builtin float, or a dialect's type that implements the interface. */
export const isFloatType = (type: Type): boolean =>
  type instanceof FloatType || (!isUndeclaredNonFloat(type) && hasInterface(type, FLOAT_INTERFACE));

/** The result may be a dialect's float, so its width is read with `bitWidth`. */
export function asFloatType(type: Type): FloatType {
  if (isFloatType(type)) return type as FloatType;
  throw new InvalidIRError(`expected a float type, but got '${type.toString()}'`);
}

export const isFloat = (type: Type, name: string): boolean => type instanceof FloatType && type.name === name;

export const isOpaqueType = (type: Type, dialectName: string, data: string): boolean =>
  type instanceof OpaqueType && type.dialectName === dialectName && type.data === data;

/** Undecided for a dialect's float, whose format is in C++. */
export function bitWidth(type: Type): number {
  if (type instanceof IntegerType || type instanceof FloatType) return type.width;
  if (isFloatType(type))
    throw new MissingHookError(dialectOf(type), `${declaredNameOf(type.constructor)}.getFloatSemantics`);
  throw new InvalidIRError(`expected an integer or float type, but got '${type.toString()}'`);
}

/** Equal for two types of one C++ class. Each float format is a class of its own. */
export const classOf = (type: Type): string => (type instanceof FloatType ? type.name : type.typeName);
