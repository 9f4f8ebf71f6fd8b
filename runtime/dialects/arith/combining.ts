// The ops that combine two values into one, as reductions and atomic updates name them.
import {
  type Builder,
  elementTypeOrSelf,
  FloatType,
  i1,
  type IndexType,
  IntegerType,
  type Type,
  type Value,
  type VectorType,
} from "ods-ts";
import * as ops from "../../../generated/dialects/arith.js";
import { buildConstant } from "./builders.js";

type Floats = FloatType | VectorType<FloatType>;
type Integer = IntegerType<number, "signless"> | IndexType;
type Integers = Integer | VectorType<Integer>;

/** The kinds that use both of their operands. */
export type ReductionKind = Exclude<ops.AtomicRMWKind, "assign">;
type FloatKind = Extract<ReductionKind, `${string}f`>;

interface Combiner<T extends Type> {
  create(
    builder: Builder,
    parts: { lhs: Value<T>; rhs: Value<T>; fastmath?: readonly ops.FastMathFlags[] },
  ): { readonly result: Value };
}

/** Each kind has its op, and the value that leaves the other operand as it is. */
const ON_FLOATS: Readonly<Record<FloatKind, readonly [Combiner<Floats>, identity: number]>> = {
  addf: [ops.AddFOp, 0],
  mulf: [ops.MulFOp, 1],
  minnumf: [ops.MinNumFOp, NaN],
  maxnumf: [ops.MaxNumFOp, NaN],
  minimumf: [ops.MinimumFOp, Infinity],
  maximumf: [ops.MaximumFOp, -Infinity],
};

const ON_INTEGERS: Readonly<
  Record<Exclude<ReductionKind, FloatKind>, readonly [Combiner<Integers>, identity: (signBit: bigint) => bigint]>
> = {
  addi: [ops.AddIOp, () => 0n],
  muli: [ops.MulIOp, () => 1n],
  andi: [ops.AndIOp, () => -1n],
  ori: [ops.OrIOp, () => 0n],
  xori: [ops.XOrIOp, () => 0n],
  minu: [ops.MinUIOp, () => -1n],
  maxu: [ops.MaxUIOp, () => 0n],
  mins: [ops.MinSIOp, (signBit) => signBit - 1n],
  maxs: [ops.MaxSIOp, (signBit) => -signBit],
};

const isFloatKind = (kind: ReductionKind): kind is FloatKind => kind in ON_FLOATS;
const isFloats = (type: Type): type is Floats => elementTypeOrSelf(type) instanceof FloatType;
const isIntegers = (type: Type): type is Integers => !isFloats(type);

/** Combines two scalars or two vectors. `fastmath` counts only for floats. */
export function buildCombination(
  builder: Builder,
  kind: ReductionKind,
  lhs: Value,
  rhs: Value,
  fastmath?: readonly ops.FastMathFlags[],
): Value {
  return isFloatKind(kind)
    ? ON_FLOATS[kind][0].create(builder, { lhs: lhs.as(isFloats), rhs: rhs.as(isFloats), fastmath }).result
    : ON_INTEGERS[kind][0].create(builder, { lhs: lhs.as(isIntegers), rhs: rhs.as(isIntegers) }).result;
}

/** The constant that a reduction of no values gives. */
export function buildIdentity(
  builder: Builder,
  kind: ReductionKind,
  type: FloatType | IntegerType | IndexType,
  indexBitwidth: number = 64,
): Value {
  if (isFloatKind(kind)) return buildConstant(builder, type, ON_FLOATS[kind][1]);
  const width = type instanceof IntegerType ? type.width : indexBitwidth;
  return buildConstant(builder, type, ON_INTEGERS[kind][1](1n << BigInt(width - 1)));
}

/** Whether all of the conditions hold. True if there are none. */
export const buildAllOf = (builder: Builder, conditions: readonly Value<typeof i1>[]): Value<typeof i1> =>
  conditions.length === 0
    ? buildConstant(builder, i1, true)
    : conditions.reduce((lhs, rhs) => ops.AndIOp.create(builder, { lhs, rhs }).result);

/** Whether any of the conditions holds. False if there are none. */
export const buildAnyOf = (builder: Builder, conditions: readonly Value<typeof i1>[]): Value<typeof i1> =>
  conditions.length === 0
    ? buildConstant(builder, i1, false)
    : conditions.reduce((lhs, rhs) => ops.OrIOp.create(builder, { lhs, rhs }).result);
