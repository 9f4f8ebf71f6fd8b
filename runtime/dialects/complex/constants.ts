// A constant complex number is an array of its two parts, as an element of a dense attribute is.
import {
  ArrayAttr,
  type Attribute,
  type Builder,
  ComplexType,
  FloatAttr,
  type FloatType,
  IntegerAttr,
  materializeConstant as materializeIn,
  type Type,
  type Value,
} from "ods-ts";
import { ConstantOp } from "../../../generated/dialects/complex.js";

/** Whether `complex.constant` can give this attribute as a value of this type. */
const isConstantOf = (value: Attribute, type: Type): value is ArrayAttr =>
  type instanceof ComplexType &&
  value instanceof ArrayAttr &&
  value.elements.length === 2 &&
  value.elements.every(
    (part) => (part instanceof FloatAttr || part instanceof IntegerAttr) && part.type === type.elementType,
  );

export function verifyConstant({ operation, complex: { type } }: ConstantOp): void {
  const value = operation.attribute("value");
  if (value && isConstantOf(value, type)) return;
  throw operation.error(`needs two numbers of type '${type.elementType}', but has ${value}`);
}

/** Builds a `complex.constant`, or else a constant of `arith`. */
export function materializeConstant(builder: Builder, value: Attribute, type: Type): Value | undefined {
  if (!(type instanceof ComplexType && isConstantOf(value, type))) return materializeIn(builder, "arith", value, type);
  return ConstantOp.create(builder, { value: value.elements, complex: type }).complex;
}

/** Makes a `complex.constant`. Each part is rounded to nearest. */
export function buildComplexConstant<E extends FloatType>(
  builder: Builder,
  type: ComplexType<E>,
  real: number,
  imaginary: number = 0,
): Value<ComplexType<E>> {
  const value = [real, imaginary].map((part) => FloatAttr.get(type.elementType, part));
  return ConstantOp.create(builder, { value, complex: type }).complex;
}
