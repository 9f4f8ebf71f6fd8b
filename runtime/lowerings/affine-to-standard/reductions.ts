// The reductions of `affine.parallel`.
import { type Builder, FloatType, IntegerType, type OpView, type Type, type Value } from "ods-ts";
import { buildUnrealizedCast } from "ods-ts/dialects/builtin";
import * as arith from "ods-ts/dialects/arith";
import { PoisonOp } from "ods-ts/dialects/ub";

type Signless = IntegerType<number, "signless">;

interface Reduction<T extends Type, Identity> {
  readonly op: { create(builder: Builder, operands: { lhs: Value<T>; rhs: Value<T> }): OpView };
  readonly identity: Identity;
}

const ON_FLOATS: Readonly<Partial<Record<arith.AtomicRMWKind, Reduction<FloatType, number>>>> = {
  addf: { op: arith.AddFOp, identity: 0 },
  mulf: { op: arith.MulFOp, identity: 1 },
  maximumf: { op: arith.MaximumFOp, identity: -Infinity },
  minimumf: { op: arith.MinimumFOp, identity: Infinity },
};

/** The identity is given the value of the sign bit. */
const ON_INTEGERS: Readonly<Partial<Record<arith.AtomicRMWKind, Reduction<Signless, (sign: bigint) => bigint>>>> = {
  addi: { op: arith.AddIOp, identity: () => 0n },
  muli: { op: arith.MulIOp, identity: () => 1n },
  andi: { op: arith.AndIOp, identity: () => -1n },
  ori: { op: arith.OrIOp, identity: () => 0n },
  maxs: { op: arith.MaxSIOp, identity: (sign) => -sign },
  mins: { op: arith.MinSIOp, identity: (sign) => sign - 1n },
  maxu: { op: arith.MaxUIOp, identity: () => 0n },
  minu: { op: arith.MinUIOp, identity: () => -1n },
};

/** What the reduction gives for no iterations. That of "assign" is poison. */
export function buildIdentity(builder: Builder, kind: arith.AtomicRMWKind, type: Type): Value {
  const [onFloats, onIntegers] = [ON_FLOATS[kind], ON_INTEGERS[kind]];
  if (onFloats && type instanceof FloatType) return arith.buildConstant(builder, type, onFloats.identity);
  if (!onIntegers || !(type instanceof IntegerType)) return PoisonOp.create(builder, { result: type }).result;
  const identity = onIntegers.identity(1n << BigInt(type.width - 1));
  return buildUnrealizedCast(builder, arith.buildConstant(builder, IntegerType.get(type.width), identity), type);
}

export function buildCombination(builder: Builder, kind: arith.AtomicRMWKind, sofar: Value, next: Value): Value {
  const { type } = next;
  const [onFloats, onIntegers] = [ON_FLOATS[kind], ON_INTEGERS[kind]];
  if (onFloats)
    return onFloats.op.create(builder, { lhs: sofar.as(FloatType), rhs: next.as(FloatType) }).operation.results[0];
  if (!onIntegers || !(type instanceof IntegerType)) return next;
  // `arith` takes only signless integers, which have the same bits as the others.
  const [lhs, rhs] = [sofar, next].map((value) => buildUnrealizedCast(builder, value, IntegerType.get(type.width)));
  return buildUnrealizedCast(builder, onIntegers.op.create(builder, { lhs, rhs }).operation.results[0], type);
}
