// Folders and patterns for `memref.expand_shape` and `memref.collapse_shape`.
import { type ConstantLookup, type FoldResult, type MemRefType, type RewritePattern, type Rewriter } from "ods-ts";
import {
  collapsedShape,
  equal,
  foldRegrouping,
  type Groups,
  groupsOf,
  mergeRegroupings,
  type MixedIndex,
  outputShapeArguments,
  outputShapeOf,
  patternsOn,
  staticPart,
  withConstants,
} from "ods-ts/authoring";
import { productOfSizes } from "ods-ts/dialects/arith";
import { CollapseShapeOp, ExpandShapeOp } from "../../../generated/dialects/memref.js";
import { sourceOfGeneralizingCast, type Ranked, replaceThroughCast } from "./casts.js";
import { collapsedType, expandedType, hasIdentityLayout } from "./layouts.js";

type RegroupOp = ExpandShapeOp | CollapseShapeOp;

export const foldCollapseShape = (op: CollapseShapeOp, constantOf: ConstantLookup): FoldResult | undefined =>
  foldRegrouping(op, op.src.definingOp?.tryAs(ExpandShapeOp), constantOf);

export const foldExpandShape = (op: ExpandShapeOp, constantOf: ConstantLookup): FoldResult | undefined =>
  foldRegrouping(op, op.src.definingOp?.tryAs(CollapseShapeOp), constantOf);

const collapse = (rewriter: Rewriter, src: Ranked, reassociation: Groups, result: MemRefType): Ranked =>
  CollapseShapeOp.create(rewriter, { src, reassociation, result }).result;

function expand(
  rewriter: Rewriter,
  src: Ranked,
  reassociation: Groups,
  result: MemRefType,
  sizes: MixedIndex[],
): Ranked {
  return ExpandShapeOp.create(rewriter, { src, reassociation, result, ...outputShapeArguments(sizes) }).result;
}

/** The op that makes the operand, unless a layout keeps the two from being merged. */
function identityLayoutProducer(op: RegroupOp): RegroupOp | undefined {
  const producer = op.src.definingOp;
  const inner = producer?.tryAs(ExpandShapeOp) ?? producer?.tryAs(CollapseShapeOp);
  return inner && hasIdentityLayout(inner.src.type) ? inner : undefined;
}

function mergeWithProducer(op: RegroupOp, rewriter: Rewriter): boolean {
  const inner = identityLayoutProducer(op);
  const merged = inner && mergeRegroupings(inner, op);
  if (!merged) return false;
  const { src } = inner;
  const { type } = op.result;
  if (src.type.rank === type.rank) return replaceThroughCast(rewriter, op.result, src.type, () => src);
  const sizes = merged.factors?.map((factors) => productOfSizes(rewriter, factors));
  const { groups } = merged;
  rewriter.replaceOp(op, sizes ? expand(rewriter, src, groups, type, sizes) : collapse(rewriter, src, groups, type));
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
  mergeWithProducer,
  collapseBeforeCast,
);

export const expandShapePatterns: readonly RewritePattern[] = patternsOn<ExpandShapeOp>(
  ExpandShapeOp,
  mergeWithProducer,
  expandBeforeCast,
);
