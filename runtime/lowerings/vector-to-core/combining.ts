// The arithmetic of reductions and contractions, on scalars and vectors alike.
import {
  type Builder,
  elementTypeOrSelf,
  FloatType,
  index,
  IntegerType,
  InvalidIRError,
  type Type,
  type Value,
} from "ods-ts";
import * as arith from "ods-ts/dialects/arith";
import { canCombine, type CombiningKind } from "ods-ts/dialects/vector";
import { asFloats, asIntegers, type Floats, type Integers, withElements } from "./values.js";

export type FastMath = readonly arith.FastMathFlags[];

interface Combiner<Operand> {
  create(builder: Builder, args: { lhs: Operand; rhs: Operand; fastmath?: FastMath }): { readonly result: Value };
}

/** Each kind has its op, and the value that leaves the other operand as it is. */
const ON_FLOATS: Partial<Record<CombiningKind, [Combiner<Floats>, number]>> = {
  add: [arith.AddFOp, 0],
  mul: [arith.MulFOp, 1],
  minnumf: [arith.MinNumFOp, NaN],
  maxnumf: [arith.MaxNumFOp, NaN],
  minimumf: [arith.MinimumFOp, Infinity],
  maximumf: [arith.MaximumFOp, -Infinity],
};

const ON_INTEGERS: Partial<Record<CombiningKind, [Combiner<Integers>, (signBit: bigint) => bigint]>> = {
  add: [arith.AddIOp, () => 0n],
  mul: [arith.MulIOp, () => 1n],
  and: [arith.AndIOp, () => -1n],
  or: [arith.OrIOp, () => 0n],
  xor: [arith.XOrIOp, () => 0n],
  minui: [arith.MinUIOp, () => -1n],
  maxui: [arith.MaxUIOp, () => 0n],
  minsi: [arith.MinSIOp, (signBit) => signBit - 1n],
  maxsi: [arith.MaxSIOp, (signBit) => -signBit],
};

function rowFor<Row>(table: Partial<Record<CombiningKind, Row>>, kind: CombiningKind, element: Type): Row {
  const row = table[kind];
  if (row && canCombine(kind, element)) return row;
  throw new InvalidIRError(`elements of type '${element}' cannot be combined by '${kind}'`);
}

export function combine(b: Builder, kind: CombiningKind, lhs: Value, rhs: Value, fastmath: FastMath = []): Value {
  const element = elementTypeOrSelf(lhs.type);
  if (element instanceof FloatType) {
    return rowFor(ON_FLOATS, kind, element)[0].create(b, { lhs: asFloats(lhs), rhs: asFloats(rhs), fastmath }).result;
  }
  return rowFor(ON_INTEGERS, kind, element)[0].create(b, { lhs: asIntegers(lhs), rhs: asIntegers(rhs) }).result;
}

/** What a reduction of no elements gives. */
export function neutralElement(b: Builder, kind: CombiningKind, type: Type, indexBitwidth: number): Value {
  if (type instanceof FloatType) return arith.buildConstant(b, type, rowFor(ON_FLOATS, kind, type)[1]);
  const width = type instanceof IntegerType ? type.width : indexBitwidth;
  const value = rowFor(ON_INTEGERS, kind, type)[1](1n << BigInt(width - 1));
  return arith.buildConstant(b, type instanceof IntegerType ? IntegerType.get(width) : index, value);
}

/** Brings a factor to the element type of the accumulator. */
export function convert(b: Builder, value: Value, to: Type): Value {
  const from = elementTypeOrSelf(value.type);
  if (from === to) return value;
  const out = withElements(value.type, to);
  const integers = { in: asIntegers(value), out: out as Integers["type"] };
  const floats = { in: asFloats(value), out: out as Floats["type"] };
  if (from instanceof IntegerType && to instanceof IntegerType) {
    return (from.width < to.width ? arith.ExtSIOp.create(b, integers) : arith.TruncIOp.create(b, integers)).out;
  }
  if (from instanceof FloatType && to instanceof FloatType && from.width !== to.width) {
    return (from.width < to.width ? arith.ExtFOp.create(b, floats) : arith.TruncFOp.create(b, floats)).out;
  }
  if (from instanceof IntegerType && to instanceof FloatType)
    return arith.SIToFPOp.create(b, { ...floats, in: integers.in }).out;
  if ([from, to].includes(index) && [from, to].some((type) => type instanceof IntegerType)) {
    return arith.IndexCastOp.create(b, integers).out;
  }
  throw new InvalidIRError(`products of '${from}' cannot be added up as '${to}'`);
}
