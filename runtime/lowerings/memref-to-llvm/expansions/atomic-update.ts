// An `atomic_rmw` that LLVM has no instruction for becomes a `generic_atomic_rmw`.
import { type Builder, pattern, type RewritePattern, type Rewriter, type Value } from "ods-ts";
import { buildCombination } from "ods-ts/dialects/arith";
import { AtomicRMWOp, AtomicYieldOp, GenericAtomicRMWOp } from "ods-ts/dialects/memref";
import { isInteger } from "ods-ts/to-llvm";

/** LLVM cannot multiply atomically, nor update an integer that is less than a byte. */
export const needsCompareAndSwap = ({ kind, value: { type } }: AtomicRMWOp): boolean =>
  kind === "mulf" || kind === "muli" || (isInteger(type) && type.width < 8);

const buildUpdate = (builder: Builder, { kind, value }: AtomicRMWOp, current: Value): Value =>
  kind === "assign" ? value : buildCombination(builder, kind, current, value);

function expandAtomicUpdate(op: AtomicRMWOp, rewriter: Rewriter): boolean {
  if (!needsCompareAndSwap(op)) return false;
  const update = GenericAtomicRMWOp.create(rewriter, { memref: op.memref, indices: op.indices });
  const body = rewriter.createBlock(update.atomic_body, [op.value.type]);
  rewriter.within(body, () => AtomicYieldOp.create(rewriter, { result: buildUpdate(rewriter, op, body.arguments[0]) }));
  rewriter.replaceOp(op, update);
  return true;
}

export const atomicUpdatePattern = (): RewritePattern => pattern(AtomicRMWOp, expandAtomicUpdate);
