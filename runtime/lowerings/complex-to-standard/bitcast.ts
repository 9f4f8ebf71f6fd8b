import { type Builder, ComplexType, FloatType, IntegerType, isSignlessInteger, type Type, type Value } from "ods-ts";
import * as arith from "ods-ts/dialects/arith";
import { type BitcastOp, CreateOp, ImOp, ReOp } from "ods-ts/dialects/complex";

const floatPartOf = (type: Type): FloatType | undefined =>
  type instanceof ComplexType && type.elementType instanceof FloatType ? type.elementType : undefined;

/** Undefined where the parts are integers, which `complex.re` and `complex.create` do not take, or the scalar has a sign. */
export function expandBitcast(builder: Builder, { operand, result }: BitcastOp): Value | undefined {
  if (operand.type === result.type) return operand;
  const part = floatPartOf(operand.type) ?? floatPartOf(result.type);
  const scalar = operand.type instanceof ComplexType ? result.type : operand.type;
  if (!part || !(scalar instanceof FloatType || isSignlessInteger(scalar))) return undefined;
  const [half, whole] = [IntegerType.get(part.width), IntegerType.get(2 * part.width)];
  const bitcast = <T extends FloatType | typeof half>(value: Value<FloatType | typeof half>, out: T): Value<T> =>
    value.type === out ? value.as(out) : arith.BitcastOp.create(builder, { in: value, out }).out;
  const rhs = arith.buildConstant(builder, whole, part.width);
  if (scalar === operand.type) {
    const bits = bitcast(operand.as(scalar), whole);
    const [real, imaginary] = [bits, arith.ShRUIOp.create(builder, { lhs: bits, rhs }).result].map((source) =>
      bitcast(arith.TruncIOp.create(builder, { in: source, out: half }).out, part),
    );
    return CreateOp.create(builder, { real, imaginary }).complex;
  }
  const complex = operand.as(ComplexType.get(part));
  const [low, high] = [ReOp.create(builder, { complex }).real, ImOp.create(builder, { complex }).imaginary].map(
    (value) => arith.ExtUIOp.create(builder, { in: bitcast(value, half), out: whole }).out,
  );
  const shifted = arith.ShLIOp.create(builder, { lhs: high, rhs }).result;
  return bitcast(arith.OrIOp.create(builder, { lhs: low, rhs: shifted }).result, scalar);
}
