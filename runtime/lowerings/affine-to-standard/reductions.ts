// The reductions of `affine.parallel`. Its integers may have a sign, where `arith` takes signless ones with the same bits.
import { type Builder, FloatType, IntegerType, type Type, type Value } from "ods-ts";
import { type AtomicRMWKind, buildCombination, buildIdentity } from "ods-ts/dialects/arith";
import { buildUnrealizedCast } from "ods-ts/dialects/builtin";
import { PoisonOp } from "ods-ts/dialects/ub";

/** What the reduction gives for no iterations. That of "assign" is poison. */
export function buildInitialValue(builder: Builder, kind: AtomicRMWKind, type: Type): Value {
  const plain = type instanceof IntegerType ? IntegerType.get(type.width) : type;
  if (kind === "assign" || !(plain instanceof IntegerType || plain instanceof FloatType))
    return PoisonOp.create(builder, { result: type }).result;
  return buildUnrealizedCast(builder, buildIdentity(builder, kind, plain), type);
}

export function buildReductionStep(builder: Builder, kind: AtomicRMWKind, total: Value, next: Value): Value {
  if (kind === "assign") return next;
  const { type } = next;
  const plain = type instanceof IntegerType ? IntegerType.get(type.width) : type;
  const [lhs, rhs] = [total, next].map((value) => buildUnrealizedCast(builder, value, plain));
  return buildUnrealizedCast(builder, buildCombination(builder, kind, lhs, rhs), type);
}
