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

/** What `arith` calls each kind. The two that take any number have another name for floats. */
const ARITH_KINDS: Readonly<
  Record<CombiningKind, readonly [usual: arith.ReductionKind, onFloats?: arith.ReductionKind]>
> = {
  add: ["addi", "addf"],
  mul: ["muli", "mulf"],
  and: ["andi"],
  or: ["ori"],
  xor: ["xori"],
  minui: ["minu"],
  maxui: ["maxu"],
  minsi: ["mins"],
  maxsi: ["maxs"],
  minnumf: ["minnumf"],
  maxnumf: ["maxnumf"],
  minimumf: ["minimumf"],
  maximumf: ["maximumf"],
};

function arithKindOf(kind: CombiningKind, element: Type): arith.ReductionKind {
  if (!canCombine(kind, element))
    throw new InvalidIRError(`elements of type '${element}' cannot be combined by '${kind}'`);
  const [usual, onFloats = usual] = ARITH_KINDS[kind];
  return element instanceof FloatType ? onFloats : usual;
}

export const combine = (b: Builder, kind: CombiningKind, lhs: Value, rhs: Value, fastmath: FastMath = []): Value =>
  arith.buildCombination(b, arithKindOf(kind, elementTypeOrSelf(lhs.type)), lhs, rhs, fastmath);

/** What a reduction of no elements gives. An integer is signless. */
export function neutralElement(b: Builder, kind: CombiningKind, type: Type, indexBitwidth: number): Value {
  const plain = type instanceof FloatType ? type : type instanceof IntegerType ? IntegerType.get(type.width) : index;
  return arith.buildIdentity(b, arithKindOf(kind, type), plain, indexBitwidth);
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
