import { type Builder, DYNAMIC, type MemRefType, pattern, type RewritePattern, Value } from "ods-ts";
import { CmpIOp, indexValue, MinUIOp } from "ods-ts/dialects/arith";
import {
  AllocOp,
  buildReinterpretCast,
  CopyOp,
  DeallocOp,
  DimOp,
  type MixedIndex,
  ReallocOp,
} from "ods-ts/dialects/memref";
import { buildIf } from "ods-ts/dialects/scf";

/** The first `size` elements of a buffer. */
function prefixOf(builder: Builder, source: Value<MemRefType>, size: MixedIndex, type?: MemRefType): Value<MemRefType> {
  const result = type ?? source.type.withShape([size instanceof Value ? DYNAMIC : Number(size)]);
  return buildReinterpretCast(builder, { source, sizes: [size], strides: [1], result }).result;
}

function buildReallocation(outer: Builder, op: ReallocOp, freesSource: boolean): Value {
  const { source, dynamicResultSize, alignment } = op;
  const { type } = op.result;
  const [sourceSize] = source.type.shape;
  const oldSize =
    sourceSize === DYNAMIC ? DimOp.create(outer, { source, index: indexValue(outer, 0) }).result : sourceSize;
  const newSize = dynamicResultSize ?? type.shape[0];

  const keep = (builder: Builder): Value<MemRefType> => prefixOf(builder, source, newSize, type);
  const move = (builder: Builder, count: MixedIndex): Value<MemRefType> => {
    const dynamicSizes = dynamicResultSize ? [dynamicResultSize] : [];
    const { memref } = AllocOp.create(builder, { dynamicSizes, alignment, memref: type });
    const from = count === oldSize ? source : prefixOf(builder, source, count);
    CopyOp.create(builder, { source: from, target: prefixOf(builder, memref, count) });
    if (freesSource) DeallocOp.create(builder, { memref: source });
    return memref;
  };

  // The old buffer need not have the alignment that is asked for, so it is kept only where none is.
  if (typeof oldSize === "number" && typeof newSize === "number") {
    return alignment || oldSize < newSize ? move(outer, Math.min(oldSize, newSize)) : keep(outer);
  }
  const [lhs, rhs] = [indexValue(outer, oldSize), indexValue(outer, newSize)];
  if (alignment) return move(outer, MinUIOp.create(outer, { lhs, rhs }).result);
  const [buffer] = buildIf<[MemRefType]>(outer, {
    condition: CmpIOp.create(outer, { predicate: "ult", lhs, rhs }).result,
    results: [type],
    then: (builder) => [move(builder, oldSize)],
    else: (builder) => [keep(builder)],
  });
  return buffer;
}

/** A buffer that grows is copied to a new one, and one that does not is kept. */
export const reallocPattern = (freesSource: boolean): RewritePattern =>
  pattern(ReallocOp, (op, rewriter) => {
    rewriter.replaceOp(op, buildReallocation(rewriter, op, freesSource));
    return true;
  });
