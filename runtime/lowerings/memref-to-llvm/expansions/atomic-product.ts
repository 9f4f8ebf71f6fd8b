import { FloatType, pattern, type RewritePattern, type Rewriter } from "ods-ts";
import { MulFOp, MulIOp } from "ods-ts/dialects/arith";
import { AtomicRMWOp, AtomicYieldOp, GenericAtomicRMWOp } from "ods-ts/dialects/memref";
import { isInteger } from "ods-ts/to-llvm";

export const isAtomicProduct = ({ kind }: AtomicRMWOp): boolean => kind === "mulf" || kind === "muli";

function expandProduct(op: AtomicRMWOp, rewriter: Rewriter): boolean {
  if (!isAtomicProduct(op)) return false;
  const { memref, indices, value } = op;
  const update = GenericAtomicRMWOp.create(rewriter, { memref, indices });
  const body = rewriter.createBlock(update.atomic_body, [value.type]);
  rewriter.within(body, () => {
    const [current] = body.arguments;
    const { result } = isInteger(value.type)
      ? MulIOp.create(rewriter, { lhs: current.as(isInteger), rhs: value.as(isInteger) })
      : MulFOp.create(rewriter, { lhs: current.as<FloatType>(FloatType), rhs: value.as<FloatType>(FloatType) });
    AtomicYieldOp.create(rewriter, { result });
  });
  rewriter.replaceOp(op, update);
  return true;
}

/** LLVM has no atomic multiplication, so it becomes a `generic_atomic_rmw`. */
export const atomicProductPattern = (): RewritePattern => pattern(AtomicRMWOp, expandProduct, { benefit: 2 });
