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
import { bitWidth } from "ods-ts/authoring";
import * as arith from "ods-ts/dialects/arith";
import { canCombine, type CombiningKind } from "ods-ts/dialects/vector";
import { isFixedIntegers, isFloats, isIntegers, withElements } from "./values.js";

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
  if (value.is(isFixedIntegers) && isFixedIntegers(out)) {
    const parts = { in: value, out };
    return (bitWidth(from) < bitWidth(to) ? arith.ExtSIOp.create(b, parts) : arith.TruncIOp.create(b, parts)).out;
  }
  if (value.is(isFloats) && isFloats(out) && bitWidth(from) !== bitWidth(to)) {
    const parts = { in: value, out };
    return (bitWidth(from) < bitWidth(to) ? arith.ExtFOp.create(b, parts) : arith.TruncFOp.create(b, parts)).out;
  }
  if (value.is(isFixedIntegers) && isFloats(out)) return arith.SIToFPOp.create(b, { in: value, out }).out;
  if (value.is(isIntegers) && isIntegers(out)) return arith.IndexCastOp.create(b, { in: value, out }).out;
  throw new InvalidIRError(`products of '${from}' cannot be added up as '${to}'`);
}
