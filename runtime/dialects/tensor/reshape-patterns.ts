// Folders and patterns for the ops that give the same elements another shape.
import {
  type ConstantLookup,
  type FoldResult,
  type RankedTensorType,
  type RewritePattern,
  type Rewriter,
} from "ods-ts";
import {
  collapsedShape,
  coversShape,
  equal,
  foldRegrouping,
  type Groups,
  groupsOf,
  isSettledByCount,
  mergeRegroupings,
  type MixedIndex,
  outputShapeArguments,
  outputShapeOf,
  patternsOn,
  staticPart,
  withConstants,
} from "ods-ts/authoring";
import { productOfSizes } from "ods-ts/dialects/arith";
import {
  CollapseShapeOp,
  EmptyOp,
  ExpandShapeOp,
  FromElementsOp,
  ReshapeOp,
  SplatOp,
} from "../../../generated/dialects/tensor.js";
import { encodingOf, replaceThroughCast, reshapedConstant, sourceOfGeneralizingCast } from "./casts.js";
import type { Ranked } from "./shapes.js";

type RegroupOp = ExpandShapeOp | CollapseShapeOp;

const keepsEncoding = ({ src, result }: RegroupOp): boolean => src.type.encoding === result.type.encoding;

export function foldRegroup(op: RegroupOp, constantOf: ConstantLookup): FoldResult | undefined {
  const producer = op.src.definingOp;
  const opposite = op instanceof ExpandShapeOp ? producer?.tryAs(CollapseShapeOp) : producer?.tryAs(ExpandShapeOp);
  return keepsEncoding(op) ? foldRegrouping(op, opposite, constantOf) : undefined;
}

export function foldReshape(op: ReshapeOp, constantOf: ConstantLookup): FoldResult | undefined {
  const { source, result } = op;
  const { type } = result;
  if (source.type === type && type.hasRank && isSettledByCount(type.shape)) return source;
  const original = source.definingOp?.tryAs(ReshapeOp)?.source;
  if (!original) return reshapedConstant(constantOf(source), type);
  const miscounts =
    original.type.hasStaticShape && type.hasStaticShape && original.type.elementCount !== type.elementCount;
  if (miscounts || original === source || encodingOf(original.type) !== encodingOf(source.type)) return undefined;
  op.source = original;
  return result;
}

/** Collapses, or expands to `sizes` if there are any. */
function regroup(
  rewriter: Rewriter,
  src: Ranked,
  reassociation: Groups,
  result: RankedTensorType,
  sizes?: readonly MixedIndex[],
): Ranked {
  if (!sizes) return CollapseShapeOp.create(rewriter, { src, reassociation, result }).result;
  return ExpandShapeOp.create(rewriter, { src, reassociation, result, ...outputShapeArguments(sizes) }).result;
}

function mergeWithProducer(op: RegroupOp, rewriter: Rewriter): boolean {
  const producer = op.src.definingOp;
  const inner = producer?.tryAs(ExpandShapeOp) ?? producer?.tryAs(CollapseShapeOp);
  const merged = inner && keepsEncoding(inner) && keepsEncoding(op) && mergeRegroupings(inner, op);
  if (!merged) return false;
  const { src } = inner;
  const { type } = op.result;
  if (src.type.rank === type.rank) return replaceThroughCast(rewriter, op.result, src.type.shape, () => src);
  const sizes = merged.factors?.map((factors) => productOfSizes(rewriter, factors));
  rewriter.replaceOp(op, regroup(rewriter, src, merged.groups, type, sizes));
  return true;
}

/** An op that is given the shape of its result may as well make the new shape at once. */
function makeInNewShape(op: RegroupOp, rewriter: Rewriter): boolean {
  const { type: result } = op.result;
  const producer = op.src.definingOp;
  if (!producer || !result.hasStaticShape || !keepsEncoding(op)) return false;
  const input = producer.tryAs(SplatOp)?.input;
  if (input) rewriter.replaceOp(op, SplatOp.create(rewriter, { input, dynamicSizes: [], aggregate: result }));
  else if (producer.is(EmptyOp)) rewriter.replaceOp(op, EmptyOp.create(rewriter, { dynamicSizes: [], result }));
  else if (producer.is(FromElementsOp))
    rewriter.replaceOp(op, FromElementsOp.create(rewriter, { elements: producer.operands, result }));
  else return false;
  return true;
}

function collapseBeforeCast(op: CollapseShapeOp, rewriter: Rewriter): boolean {
  const src = sourceOfGeneralizingCast(op.src);
  const groups = groupsOf(op);
  if (!src || !coversShape(groups, src.type.shape)) return false;
  return replaceThroughCast(rewriter, op.result, collapsedShape(src.type.shape, groups), (type) =>
    regroup(rewriter, src, groups, type),
  );
}

/** Moves constant sizes into the type, as far as the source, less a cast, then has the static sizes that it must. */
function expandWithMoreKnown(op: ExpandShapeOp, rewriter: Rewriter): boolean {
  const src = sourceOfGeneralizingCast(op.src) ?? op.src;
  const groups = groupsOf(op);
  const sizes = withConstants(outputShapeOf(op));
  const shape = sizes.map(staticPart);
  if (src === op.src && equal(shape, op.result.type.shape)) return false;
  if (!coversShape(groups, shape) || !equal(collapsedShape(shape, groups), src.type.shape)) return false;
  return replaceThroughCast(rewriter, op.result, shape, (type) => regroup(rewriter, src, groups, type, sizes));
}

export const collapseShapePatterns: readonly RewritePattern[] = patternsOn<CollapseShapeOp>(
  CollapseShapeOp,
  mergeWithProducer,
  makeInNewShape,
  collapseBeforeCast,
);

export const expandShapePatterns: readonly RewritePattern[] = patternsOn<ExpandShapeOp>(
  ExpandShapeOp,
  mergeWithProducer,
  makeInNewShape,
  expandWithMoreKnown,
);
