// An `atomic_rmw` that LLVM has no instruction for becomes a `generic_atomic_rmw`.
import { type Builder, FloatType, pattern, type RewritePattern, type Rewriter, type Value } from "ods-ts";
import * as arith from "ods-ts/dialects/arith";
import { AtomicRMWOp, AtomicYieldOp, GenericAtomicRMWOp } from "ods-ts/dialects/memref";
import { type Integer, isInteger } from "ods-ts/to-llvm";

interface IntegerOpClass {
  create(builder: Builder, operands: Record<"lhs" | "rhs", Value<Integer>>): { readonly result: Value };
}

const INTEGER_OPS: Readonly<Partial<Record<arith.AtomicRMWKind, IntegerOpClass>>> = {
  addi: arith.AddIOp,
  andi: arith.AndIOp,
  maxs: arith.MaxSIOp,
  maxu: arith.MaxUIOp,
  mins: arith.MinSIOp,
  minu: arith.MinUIOp,
  muli: arith.MulIOp,
  ori: arith.OrIOp,
  xori: arith.XOrIOp,
};

/** LLVM cannot multiply atomically, nor update an integer that is less than a byte. */
export const needsCompareAndSwap = ({ kind, value: { type } }: AtomicRMWOp): boolean =>
  kind === "mulf" || kind === "muli" || (isInteger(type) && type.width < 8);

function buildUpdate(builder: Builder, { kind, value }: AtomicRMWOp, current: Value): Value {
  if (kind === "mulf") {
    const [lhs, rhs] = [current, value].map((factor: Value) => factor.as<FloatType>(FloatType));
    return arith.MulFOp.create(builder, { lhs, rhs }).result;
  }
  // The only other kind that takes integers is `assign`.
  return INTEGER_OPS[kind]?.create(builder, { lhs: current.as(isInteger), rhs: value.as(isInteger) }).result ?? value;
}

function expandAtomicUpdate(op: AtomicRMWOp, rewriter: Rewriter): boolean {
  if (!needsCompareAndSwap(op)) return false;
  const update = GenericAtomicRMWOp.create(rewriter, { memref: op.memref, indices: op.indices });
  const body = rewriter.createBlock(update.atomic_body, [op.value.type]);
  rewriter.within(body, () => AtomicYieldOp.create(rewriter, { result: buildUpdate(rewriter, op, body.arguments[0]) }));
  rewriter.replaceOp(op, update);
  return true;
}

export const atomicUpdatePattern = (): RewritePattern => pattern(AtomicRMWOp, expandAtomicUpdate);
