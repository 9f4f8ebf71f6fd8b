import {
  type BaseMemRefType,
  DYNAMIC,
  MemRefType,
  pattern,
  type RewritePattern,
  type Rewriter,
  type Value,
} from "ods-ts";
import { indexValue } from "ods-ts/dialects/arith";
import { CopyOp, DimOp, LoadOp, StoreOp } from "ods-ts/dialects/memref";
import { buildLoopNest } from "ods-ts/dialects/scf";
import { isContiguous } from "../copy.js";

const isRanked = (value: Value<BaseMemRefType>): value is Value<MemRefType> => value.type instanceof MemRefType;

/** Whether the types give the rank, and do not show that one `memcpy` would do. */
export const needsCopyLoops = ({ source, target }: CopyOp): boolean =>
  isRanked(source) && isRanked(target) && !(isContiguous(source.type) && isContiguous(target.type));

function expandCopy(op: CopyOp, rewriter: Rewriter): boolean {
  const { source, target } = op;
  if (!isRanked(source) || !isRanked(target) || !needsCopyLoops(op)) return false;
  const sizes = source.type.shape.map((size, dim) =>
    size === DYNAMIC ? DimOp.create(rewriter, { source, index: indexValue(rewriter, dim) }).result : size,
  );
  const ranges = sizes.map((upperBound) => ({ upperBound }));
  buildLoopNest(rewriter, ranges, (builder, indices) => {
    const value = LoadOp.create(builder, { memref: source, indices }).result;
    StoreOp.create(builder, { value, memref: target, indices });
  });
  rewriter.eraseOp(op);
  return true;
}

/** Copies element by element. The other way is to call `memrefCopy`, which needs MLIR's library at run time. */
export const stridedCopyPattern = (): RewritePattern => pattern(CopyOp, expandCopy);
