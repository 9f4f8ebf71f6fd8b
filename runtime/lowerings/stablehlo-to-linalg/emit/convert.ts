// Conversions between the types of single numbers.
import { ComplexType, f32, f64, FloatType, index, IndexType, IntegerType, type Type } from "ods-ts";
import { coversFormat } from "ods-ts/authoring";
import * as arith from "ods-ts/dialects/arith";
import { type Formula, kindOf, Scalar } from "./scalar.js";

/** `f32` for a narrower float, whose own arithmetic would lose too much, and any other type itself. */
export const atLeastSingle = (type: Type): Type => (type instanceof FloatType && type.width < 32 ? f32 : type);

/** `f64` for any float, with or without an imaginary part, and any other type itself. */
export function inDouble(type: Type): Type {
  if (type instanceof ComplexType) return ComplexType.get(f64);
  return type instanceof FloatType ? f64 : type;
}

function betweenFloats(x: Scalar, from: FloatType, to: FloatType): Scalar {
  if (from.width > to.width) return x.apply(arith.TruncFOp, [], to);
  return from.width < to.width && coversFormat(to.format, from.format)
    ? x.apply(arith.ExtFOp, [], to)
    : convert(x.apply(arith.ExtFOp, [], f32), to);
}

/** Drops the fraction. A value beyond the range gives the nearer limit, and a NaN gives 0. */
function floatToInteger(narrow: Scalar, to: IntegerType): Scalar {
  const x = convert(narrow, atLeastSingle(narrow.type));
  const isSigned = kindOf(to) === "signed";
  const end = 2n ** BigInt(isSigned ? to.width - 1 : to.width);
  const least = isSigned ? -end : 0n;
  const inRange = x.apply(isSigned ? arith.FPToSIOp : arith.FPToUIOp, [], to);
  return x.isNaN().select(0, x.is("GE", end).select(end - 1n, x.is("LE", least).select(least, inRange)));
}

/** What `stablehlo.convert` does to an element. Either type may also be `index`, if the other is an integer. */
export function convert(x: Scalar, to: Type): Scalar {
  const from = x.type;
  if (from === to) return x;
  if (kindOf(to) === "boolean") return x.is("NE", 0);
  if (to instanceof ComplexType) {
    const im = from instanceof ComplexType ? convert(x.im(), to.elementType) : Scalar.of(x.builder, to.elementType, 0);
    return convert(x.re(), to.elementType).withImaginary(im);
  }
  if (from instanceof ComplexType) return convert(x.re(), to);
  if (from instanceof FloatType && to instanceof FloatType) return betweenFloats(x, from, to);
  if (from instanceof FloatType && to instanceof IntegerType) return floatToInteger(x, to);
  const isSigned = x.kind === "signed";
  if (to instanceof FloatType) return x.apply(isSigned ? arith.SIToFPOp : arith.UIToFPOp, [], to);
  if (from instanceof IndexType || to instanceof IndexType)
    return x.apply(isSigned ? arith.IndexCastOp : arith.IndexCastUIOp, [], to);
  if (!(to instanceof IntegerType) || to.width === x.width) return x.as(to);
  return x.apply(to.width < x.width ? arith.TruncIOp : isSigned ? arith.ExtSIOp : arith.ExtUIOp, [], to);
}

/** An integer of any type as an `index`, moved into a range that begins at or below 0. */
export function clampedIndex(x: Scalar, least: number, most: number): Scalar {
  const wide = convert(x, index);
  // An unsigned integer of 64 bits may look negative as an index.
  return x.kind === "signed" ? wide.max(least).min(most) : wide.apply(arith.MinUIOp, [most]);
}

/** Computes in another type, and rounds once at the end. */
export const within =
  (typeFor: (type: Type) => Type, formula: Formula): Formula =>
  (...operands) =>
    convert(formula(...operands.map((each) => convert(each, typeFor(each.type)))), operands[0].type);
