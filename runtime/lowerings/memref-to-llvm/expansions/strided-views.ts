// `subview`, `expand_shape` and `collapse_shape` become a `reinterpret_cast` of the buffer under their source, with the
// new offset, sizes and strides worked out in arith.
import {
  type Builder,
  DYNAMIC,
  type MemRefType,
  pattern,
  type RewritePattern,
  type Rewriter,
  type Value,
} from "ods-ts";
import { constantOfEntry, groupsOf } from "ods-ts/authoring";
import { addIndices, CmpIOp, indexValue, multiplyIndices, SelectOp } from "ods-ts/dialects/arith";
import {
  buildReinterpretCast,
  CollapseShapeOp,
  droppedDimsOf,
  ExpandShapeOp,
  ExtractStridedMetadataOp,
  hasIdentityLayout,
  type MixedIndex,
  outputShapeOf,
  sliceOf,
  stridedLayout,
  SubViewOp,
} from "ods-ts/dialects/memref";

interface Layout {
  readonly offset: MixedIndex;
  readonly sizes: readonly MixedIndex[];
  readonly strides: readonly MixedIndex[];
}

/** The layout with a number wherever the type states one. */
function withStaticEntries(type: MemRefType, { offset, sizes, strides }: Layout): Layout {
  const stated = stridedLayout(type);
  const choose = (number: number, entry: MixedIndex): MixedIndex => (number === DYNAMIC ? entry : number);
  return {
    offset: choose(stated.offset, offset),
    sizes: sizes.map((size, dim) => choose(type.shape[dim], size)),
    strides: strides.map((stride, dim) => choose(stated.strides[dim], stride)),
  };
}

/** A memref of the type of `view`, with the layout that `derive` makes of the source's. */
function buildView(
  rewriter: Rewriter,
  source: Value<MemRefType>,
  view: Value<MemRefType>,
  derive: (from: Layout) => Layout,
): Value {
  const parts = ExtractStridedMetadataOp.create(rewriter, { source });
  const layout = withStaticEntries(view.type, derive(withStaticEntries(source.type, parts)));
  return buildReinterpretCast(rewriter, { source: parts.base_buffer, ...layout, result: view.type }).result;
}

function expandSubView(op: SubViewOp, rewriter: Rewriter): boolean {
  const slice = sliceOf(op);
  const dropped = droppedDimsOf(op);
  const kept = [...slice.sizes.keys()].filter((dim) => !dropped.includes(dim));
  const view = buildView(rewriter, op.source, op.result, ({ offset, strides }) => ({
    offset: slice.offsets.reduce<MixedIndex>(
      (sum, start, dim) => addIndices(rewriter, sum, multiplyIndices(rewriter, start, strides[dim])),
      offset,
    ),
    sizes: kept.map((dim) => slice.sizes[dim]),
    strides: kept.map((dim) => multiplyIndices(rewriter, slice.strides[dim], strides[dim])),
  }));
  rewriter.replaceOp(op, view);
  return true;
}

/** The strides of dimensions that lie one inside the next, of which the innermost has `innermost`. */
export function nestedStrides(builder: Builder, sizes: readonly MixedIndex[], innermost: MixedIndex): MixedIndex[] {
  const strides = sizes.map(() => innermost);
  for (let dim = sizes.length - 1; dim > 0; dim--)
    strides[dim - 1] = multiplyIndices(builder, strides[dim], sizes[dim]);
  return strides;
}

function expandExpandShape(op: ExpandShapeOp, rewriter: Rewriter): boolean {
  const { shape } = op.result.type;
  const sizes = outputShapeOf(op).map((size, dim) => (shape[dim] === DYNAMIC ? size : shape[dim]));
  const groups = groupsOf(op).map((group) => group.map((dim) => sizes[dim]));
  const view = buildView(rewriter, op.src, op.result, ({ offset, strides }) => ({
    offset,
    sizes,
    // A source of rank 0 has no groups, and gives dimensions of size 1.
    strides:
      groups.length === 0
        ? sizes.map(() => 1)
        : groups.flatMap((group, n) => nestedStrides(rewriter, group, strides[n])),
  }));
  rewriter.replaceOp(op, view);
  return true;
}

/** The stride of the innermost dimension whose size is not 1. A dimension of size 1 may have any stride at all. */
function mergedStride(builder: Builder, group: readonly number[], { sizes, strides }: Layout): MixedIndex {
  const isKnownLonger = (dim: number): boolean => (constantOfEntry(sizes[dim]) ?? 1n) !== 1n;
  const outermost = group.findLast(isKnownLonger) ?? group[0];
  let stride = strides[outermost];
  for (const dim of group) {
    if (dim <= outermost || constantOfEntry(sizes[dim]) === 1n) continue;
    const [lhs, rhs, true_value, false_value] = [sizes[dim], 1, stride, strides[dim]].map((entry) =>
      indexValue(builder, entry),
    );
    const condition = CmpIOp.create(builder, { predicate: "eq", lhs, rhs }).result;
    stride = SelectOp.create(builder, { condition, true_value, false_value }).result;
  }
  return stride;
}

function expandCollapseShape(op: CollapseShapeOp, rewriter: Rewriter): boolean {
  const groups = groupsOf(op);
  const view = buildView(rewriter, op.src, op.result, (from) => ({
    offset: from.offset,
    sizes: groups.map((group) =>
      group.reduce<MixedIndex>((size, dim) => multiplyIndices(rewriter, size, from.sizes[dim]), 1),
    ),
    strides: groups.map((group) =>
      hasIdentityLayout(op.src.type) ? from.strides[Math.max(...group)] : mergedStride(rewriter, group, from),
    ),
  }));
  rewriter.replaceOp(op, view);
  return true;
}

export const stridedViewPatterns = (): RewritePattern[] => [
  pattern(SubViewOp, expandSubView),
  pattern(ExpandShapeOp, expandExpandShape),
  pattern(CollapseShapeOp, expandCollapseShape),
];
