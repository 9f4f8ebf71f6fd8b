// An `alloc` or `alloca` with strides becomes a view of a plain buffer that reaches its last element.
import { DYNAMIC, MemRefType, pattern, type RewritePattern, type Rewriter, StridedLayoutAttr } from "ods-ts";
import { mergeMixedList, staticPart, valuesIn } from "ods-ts/authoring";
import { addIndices, indexValue, MaxSIOp, multiplyIndices } from "ods-ts/dialects/arith";
import { AllocaOp, AllocOp, buildReinterpretCast, type MixedIndex, stridedLayout } from "ods-ts/dialects/memref";

/** With a negative offset or stride, elements may lie before the buffer. */
export const hasStatedLayout = ({ memref: { type } }: AllocOp | AllocaOp): boolean =>
  type.layout instanceof StridedLayoutAttr &&
  [type.layout.offset, ...type.layout.strides].every((entry) => entry === DYNAMIC || entry >= 0);

function expandAllocation(op: AllocOp | AllocaOp, rewriter: Rewriter): boolean {
  if (!hasStatedLayout(op)) return false;
  const { type } = op.memref;
  const stated = stridedLayout(type);
  const sizes = mergeMixedList(type.shape, op.dynamicSizes, DYNAMIC);
  const [offset, ...strides] = mergeMixedList([stated.offset, ...stated.strides], op.symbolOperands, DYNAMIC);
  const reach = (size: MixedIndex, dim: number): MixedIndex => {
    const last = multiplyIndices(rewriter, addIndices(rewriter, size, -1), strides[dim]);
    if (staticPart(last) !== DYNAMIC) return Math.max(staticPart(last), 0);
    return MaxSIOp.create(rewriter, { lhs: indexValue(rewriter, last), rhs: indexValue(rewriter, 0) }).result;
  };
  const length = sizes
    .map(reach)
    .reduce((sum, each) => addIndices(rewriter, sum, each), addIndices(rewriter, offset, 1));
  const parts = {
    dynamicSizes: valuesIn([length]),
    alignment: op.alignment,
    memref: MemRefType.get([staticPart(length)], type.elementType, { memorySpace: type.memorySpace }),
  };
  const source =
    op instanceof AllocOp ? AllocOp.create(rewriter, parts).memref : AllocaOp.create(rewriter, parts).memref;
  rewriter.replaceOp(op, buildReinterpretCast(rewriter, { source, offset, sizes, strides, result: type }));
  return true;
}

export const stridedAllocationPatterns = (): RewritePattern[] => [
  pattern(AllocOp, expandAllocation),
  pattern(AllocaOp, expandAllocation),
];
