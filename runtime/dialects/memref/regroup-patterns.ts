// Folders and patterns for `memref.expand_shape` and `memref.collapse_shape`.
import {
  type ConstantLookup,
  DenseElementsAttr,
  type FoldResult,
  index,
  type MemRefType,
  type RewritePattern,
  type Rewriter,
} from "ods-ts";
import { equal, patternsOn } from "ods-ts/authoring";
import { buildConstant, MulIOp } from "ods-ts/dialects/arith";
import { CollapseShapeOp, ExpandShapeOp } from "../../../generated/dialects/memref.js";
import { sourceOfGeneralizingCast, type Ranked, replaceThroughCast } from "./casts.js";
import { bridgeGroups, chainGroups, divideGroups } from "./groups.js";
import {
  collapsedShape,
  collapsedType,
  expandedType,
  type Groups,
  groupsOf,
  hasIdentityLayout,
  countDynamic,
} from "./layouts.js";
import { type MixedIndex, outputShapeOf, staticList, staticPart, valuesIn, withConstants } from "./mixed.js";

type RegroupOp = ExpandShapeOp | CollapseShapeOp;

function foldTrivialRegroup({ src, result }: RegroupOp, constantOf: ConstantLookup): FoldResult | undefined {
  if (src.type === result.type) return src;
  const constant = constantOf(src);
  return constant instanceof DenseElementsAttr ? constant.reshape(result.type) : undefined;
}

/** The source of `inner`, if `outer` restores it. Equal types show that only while at most one size is unknown. */
function roundTripSource(inner: RegroupOp | undefined, outer: RegroupOp): Ranked | undefined {
  if (inner?.src.type !== outer.result.type) return undefined;
  const { shape } = outer.result.type;
  if (countDynamic(shape) < 2) return inner.src;
  const groups = groupsOf(outer);
  if (!equal(groups, groupsOf(inner))) return undefined;
  const isDetermined = (group: readonly number[]): boolean => countDynamic(group.map((dim) => shape[dim])) < 2;
  return outer instanceof CollapseShapeOp || groups.every(isDetermined) ? inner.src : undefined;
}

export const foldCollapseShape = (op: CollapseShapeOp, constantOf: ConstantLookup): FoldResult | undefined =>
  foldTrivialRegroup(op, constantOf) ?? roundTripSource(op.src.definingOp?.tryAs(ExpandShapeOp), op);

export const foldExpandShape = (op: ExpandShapeOp, constantOf: ConstantLookup): FoldResult | undefined =>
  foldTrivialRegroup(op, constantOf) ?? roundTripSource(op.src.definingOp?.tryAs(CollapseShapeOp), op);

const collapse = (rewriter: Rewriter, src: Ranked, reassociation: Groups, result: MemRefType): Ranked =>
  CollapseShapeOp.create(rewriter, { src, reassociation, result }).result;

function expand(
  rewriter: Rewriter,
  src: Ranked,
  reassociation: Groups,
  result: MemRefType,
  sizes: MixedIndex[],
): Ranked {
  const shape = { output_shape: valuesIn(sizes), static_output_shape: staticList(sizes) };
  return ExpandShapeOp.create(rewriter, { src, reassociation, result, ...shape }).result;
}

/** The op that makes the operand, unless a layout keeps the two from being merged. */
function identityLayoutProducer(op: RegroupOp): RegroupOp | undefined {
  const producer = op.src.definingOp;
  const inner = producer?.tryAs(ExpandShapeOp) ?? producer?.tryAs(CollapseShapeOp);
  return inner && hasIdentityLayout(inner.src.type) ? inner : undefined;
}

function multiply(rewriter: Rewriter, sizes: readonly MixedIndex[]): MixedIndex {
  const factors = withConstants(sizes);
  const unknown = valuesIn(factors);
  const known = BigInt.asUintN(
    63,
    factors.reduce<bigint>((product, size) => (typeof size === "bigint" ? product * size : product), 1n),
  );
  if (unknown.length === 0) return known;
  const product = unknown.reduce((lhs, rhs) => MulIOp.create(rewriter, { lhs, rhs }).result);
  if (known === 1n) return product;
  const rhs = buildConstant(rewriter, index, known);
  return MulIOp.create(rewriter, { lhs: product, rhs }).result;
}

function mergeIntoCollapse(op: CollapseShapeOp, rewriter: Rewriter): boolean {
  const inner = identityLayoutProducer(op);
  if (!inner) return false;
  const { src } = inner;
  const { type } = op.result;
  const [first, second] = [groupsOf(inner), groupsOf(op)];
  if (inner instanceof CollapseShapeOp || src.type.rank > type.rank) {
    const groups = inner instanceof CollapseShapeOp ? chainGroups(first, second) : divideGroups(first, second);
    if (groups) rewriter.replaceOp(op, collapse(rewriter, src, groups, type));
    return groups !== undefined;
  }
  const groups = divideGroups(second, first);
  if (groups && src.type.rank === type.rank) return replaceThroughCast(rewriter, op.result, src.type, () => src);
  if (!groups) return false;
  const parts = outputShapeOf(inner);
  const sizes = second.map((group) =>
    multiply(
      rewriter,
      group.map((dim) => parts[dim]),
    ),
  );
  rewriter.replaceOp(op, expand(rewriter, src, groups, type, sizes));
  return true;
}

function mergeIntoExpand(op: ExpandShapeOp, rewriter: Rewriter): boolean {
  const inner = identityLayoutProducer(op);
  if (!inner) return false;
  const { src } = inner;
  const { type } = op.result;
  const from = { shape: src.type.shape, groups: groupsOf(inner) };
  const to = { shape: type.shape, groups: groupsOf(op) };
  const shrinks = src.type.rank > type.rank;
  let groups: Groups | undefined;
  if (inner instanceof ExpandShapeOp) groups = chainGroups(to.groups, from.groups);
  else if (src.type.rank !== type.rank) groups = shrinks ? bridgeGroups(from, to) : bridgeGroups(to, from);
  if (!groups) return false;
  rewriter.replaceOp(
    op,
    shrinks ? collapse(rewriter, src, groups, type) : expand(rewriter, src, groups, type, outputShapeOf(op)),
  );
  return true;
}

function collapseBeforeCast(op: CollapseShapeOp, rewriter: Rewriter): boolean {
  const src = sourceOfGeneralizingCast(op.src);
  if (!src) return false;
  const groups = groupsOf(op);
  const type = collapsedType(src.type, groups);
  return (
    type !== undefined && replaceThroughCast(rewriter, op.result, type, () => collapse(rewriter, src, groups, type))
  );
}

function expandBeforeCast(op: ExpandShapeOp, rewriter: Rewriter): boolean {
  const src = sourceOfGeneralizingCast(op.src);
  if (!src) return false;
  const groups = groupsOf(op);
  const sizes = withConstants(outputShapeOf(op));
  const shape = sizes.map(staticPart);
  if (!equal(collapsedShape(shape, groups), src.type.shape)) return false;
  const type = expandedType(src.type, groups, shape);
  return replaceThroughCast(rewriter, op.result, type, () => expand(rewriter, src, groups, type, sizes));
}

export const collapseShapePatterns: readonly RewritePattern[] = patternsOn<CollapseShapeOp>(
  CollapseShapeOp,
  mergeIntoCollapse,
  collapseBeforeCast,
);

export const expandShapePatterns: readonly RewritePattern[] = patternsOn<ExpandShapeOp>(
  ExpandShapeOp,
  mergeIntoExpand,
  expandBeforeCast,
);
