// The functions of scalars from which the bodies of named ops are made, for every element type.
import {
  type Builder,
  ComplexType,
  FloatType,
  i1,
  IndexType,
  IntegerType,
  InvalidIRError,
  type OpClass,
  OperationState,
  type Type,
  type Value,
} from "ods-ts";
import * as arith from "ods-ts/dialects/arith";
import * as complex from "ods-ts/dialects/complex";
import * as math from "ods-ts/dialects/math";
import type { ElementwiseKind, TypeFn } from "../../../generated/dialects/linalg.js";

/** The classes' own `create` wants types that are known at compile time, and these come from a table. */
function emit(builder: Builder, { operationName }: OpClass, operands: readonly Value[], type: Type): Value {
  const state = new OperationState(builder.context, operationName, builder.location);
  state.operands = operands;
  state.resultTypes = [type];
  return builder.insert(state.create()).results[0];
}

type Family = "float" | "integer" | "boolean" | "complex";

function familyOf(type: Type): Family | undefined {
  if (type instanceof IntegerType) return type === i1 ? "boolean" : "integer";
  if (type instanceof ComplexType) return "complex";
  return type instanceof FloatType ? "float" : undefined;
}

export interface ScalarFunction {
  readonly arity: number;
  apply(builder: Builder, operands: readonly Value[]): Value;
}

/** A function that is one op, which depends on the type. `arrange` gives that op's operands. */
function byFamily(
  arity: number,
  ops: Partial<Record<Family, OpClass>>,
  arrange?: (builder: Builder, operand: Value) => Value[],
): ScalarFunction {
  return {
    arity,
    apply(builder, operands) {
      const [{ type }] = operands;
      const other = operands.find((operand) => operand.type !== type);
      if (other) throw new InvalidIRError(`needs elements of one type, but has '${type}' and '${other.type}'`);
      const family = familyOf(type);
      const opClass = family && ops[family];
      if (!opClass) throw new InvalidIRError(`is not defined for elements of type '${type}'`);
      return emit(builder, opClass, arrange?.(builder, operands[0]) ?? operands, type);
    },
  };
}

const ofFloat = (float: OpClass): ScalarFunction => byFamily(1, { float });

export const SCALAR_FUNCTIONS: Readonly<Record<ElementwiseKind, ScalarFunction>> = {
  abs: ofFloat(math.AbsFOp),
  ceil: ofFloat(math.CeilOp),
  erf: ofFloat(math.ErfOp),
  exp: ofFloat(math.ExpOp),
  floor: ofFloat(math.FloorOp),
  log: ofFloat(math.LogOp),
  negf: ofFloat(arith.NegFOp),
  round: ofFloat(math.RoundOp),
  rsqrt: ofFloat(math.RsqrtOp),
  sqrt: ofFloat(math.SqrtOp),
  tanh: ofFloat(math.TanhOp),
  square: byFamily(1, { float: arith.MulFOp }, (_, x) => [x, x]),
  reciprocal: byFamily(1, { float: arith.DivFOp }, (b, x) => [arith.buildConstant(b, x.as(FloatType).type, 1), x]),
  add: byFamily(2, { float: arith.AddFOp, integer: arith.AddIOp, boolean: arith.OrIOp, complex: complex.AddOp }),
  mul: byFamily(2, { float: arith.MulFOp, integer: arith.MulIOp, boolean: arith.AndIOp, complex: complex.MulOp }),
  sub: byFamily(2, { float: arith.SubFOp, integer: arith.SubIOp, complex: complex.SubOp }),
  div: byFamily(2, { float: arith.DivFOp, integer: arith.DivSIOp, complex: complex.DivOp }),
  div_unsigned: byFamily(2, { integer: arith.DivUIOp }),
  max_signed: byFamily(2, { float: arith.MaximumFOp, integer: arith.MaxSIOp, boolean: arith.MaxSIOp }),
  min_signed: byFamily(2, { float: arith.MinimumFOp, integer: arith.MinSIOp, boolean: arith.MinSIOp }),
  max_unsigned: byFamily(2, { integer: arith.MaxUIOp }),
  min_unsigned: byFamily(2, { integer: arith.MinUIOp }),
  powf: byFamily(2, { float: math.PowFOp }),
  select: { arity: 3, apply: (builder, operands) => emit(builder, arith.SelectOp, operands, operands[1].type) },
};

function conversionOp(from: Type, to: Type, unsigned: boolean): OpClass | undefined {
  if (to instanceof IntegerType) {
    if (from instanceof FloatType) return unsigned ? arith.FPToUIOp : arith.FPToSIOp;
    if (from instanceof IndexType) return arith.IndexCastOp;
    if (!(from instanceof IntegerType) || from.width === to.width) return undefined;
    if (from.width > to.width) return arith.TruncIOp;
    return unsigned ? arith.ExtUIOp : arith.ExtSIOp;
  }
  if (!(to instanceof FloatType)) return undefined;
  if (from instanceof IntegerType) return unsigned ? arith.UIToFPOp : arith.SIToFPOp;
  if (!(from instanceof FloatType) || from.width === to.width) return undefined;
  return from.width > to.width ? arith.TruncFOp : arith.ExtFOp;
}

/** Gives `value` itself if it has the type already. */
export function convertScalar(builder: Builder, value: Value, to: Type, how: TypeFn): Value {
  const from = value.type;
  if (from === to) return value;
  if (to instanceof ComplexType && to.elementType instanceof FloatType) {
    const part = to.elementType;
    const given =
      from instanceof ComplexType
        ? [complex.ReOp, complex.ImOp].map((opClass) => emit(builder, opClass, [value], from.elementType))
        : [value];
    const parts = given.map((each) => convertScalar(builder, each, part, how));
    return emit(builder, complex.CreateOp, [parts[0], parts.at(1) ?? arith.buildConstant(builder, part, 0)], to);
  }
  const opClass = conversionOp(from, to, how === "cast_unsigned");
  if (!opClass) throw new InvalidIRError(`cannot convert elements of type '${from}' to '${to}'`);
  return emit(builder, opClass, [value], to);
}
