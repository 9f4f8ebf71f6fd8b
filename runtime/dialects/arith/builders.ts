import {
  type Builder,
  DenseElementsAttr,
  FloatAttr,
  FloatType,
  IndexType,
  IntegerAttr,
  type IntegerType,
  InvalidIRError,
  isSignlessInteger,
  ShapedType,
  type TensorType,
  type Type,
  type TypedAttr,
  type Value,
  type VectorType,
} from "ods-ts";
import { ConstantOp } from "../../../generated/dialects/arith.js";

export type ConstantScalar = number | bigint | boolean;

/** What stands for one element of type `T`, besides a number. */
export type OtherScalar<T extends Type> = T extends FloatType
  ? never
  : T extends IntegerType<infer Width>
    ? bigint | (1 extends Width ? boolean : never)
    : T extends IndexType
      ? bigint
      : ConstantScalar;

export type OtherConstant<T extends Type> =
  T extends ShapedType<infer Element>
    ? OtherScalar<Element> | readonly (number | OtherScalar<Element>)[]
    : OtherScalar<T>;

/** The attribute that `buildConstant` makes of a value. */
export function constantAttribute(type: Type, value: ConstantScalar | readonly ConstantScalar[]): TypedAttr {
  if (type instanceof ShapedType) return DenseElementsAttr.get(type, typeof value === "object" ? value : [value]);
  if (typeof value === "object") throw new InvalidIRError(`a constant of type '${type}' takes one value, not a list`);
  if (type instanceof FloatType) return FloatAttr.get(type, Number(value));
  if (type instanceof IndexType || isSignlessInteger(type)) return IntegerAttr.get(type, value);
  throw new InvalidIRError(`'arith.constant' cannot make a number of type '${type}'`);
}

/**
 * Makes an `arith.constant`. An integer must fit its type, read as signed or as unsigned; a float is rounded to
 * nearest. A vector or tensor takes one value for all its elements, or a list of them in row-major order.
 */
export function buildConstant<T extends IntegerType | IndexType | FloatType | VectorType | TensorType>(
  builder: Builder,
  type: T,
  value: number | OtherConstant<NoInfer<T>>,
): Value<T> {
  return ConstantOp.create(builder, { value: constantAttribute(type, value) }).result as Value<T>;
}
