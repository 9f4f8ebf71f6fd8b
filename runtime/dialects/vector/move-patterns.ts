// Patterns for the ops that only move elements.
import {
  integerConstantOf,
  type OpKind,
  type OpView,
  pattern,
  type RewritePattern,
  type Rewriter,
  type Type,
  type Value,
  VectorType,
} from "ods-ts";
import * as ops from "../../../generated/dialects/vector.js";
import { buildExtractAt, buildInsertAt, POISON_INDEX, type Position, positionOf } from "./positions.js";
import { stridesOf } from "./moves.js";
import { isWhole, movedOperands, type Selection, selectionsOf } from "./selections.js";

/** Puts numbers in the place of constant indices. One that is out of range becomes the index that gives poison. */
function withConstantIndices(op: ops.ExtractOp | ops.InsertOp, type: VectorType): Position | undefined {
  const before = positionOf(op);
  const after = before.map((index, dim) => {
    const constant = typeof index === "object" ? integerConstantOf(index)?.value : undefined;
    if (constant === undefined) return index;
    if (constant >= 0 && constant < type.shape[dim]) return constant;
    return type.scalableDims[dim] ? index : POISON_INDEX;
  });
  return after.some((index, dim) => index !== before[dim]) ? after : undefined;
}

function extractAtConstants(op: ops.ExtractOp, rewriter: Rewriter): boolean {
  const position = withConstantIndices(op, op.source.type);
  if (position) rewriter.replaceOp(op, buildExtractAt(rewriter, op.source, position, op.result.type));
  return position !== undefined;
}

function insertAtConstants(op: ops.InsertOp, rewriter: Rewriter): boolean {
  const position = withConstantIndices(op, op.dest.type);
  if (position) rewriter.replaceOp(op, buildInsertAt(rewriter, op.valueToStore, op.dest, position));
  return position !== undefined;
}

/** One op that makes a value of `type` from a selection, if there is such an op and it is simpler than most. */
function buildDirectly(rewriter: Rewriter, selection: Selection, type: Type): Value | undefined {
  const { source, positions } = selection;
  if (!source.is(VectorType)) {
    return type instanceof VectorType ? ops.BroadcastOp.create(rewriter, { source, vector: type }).vector : undefined;
  }
  if (type instanceof VectorType) {
    return isWhole(selection) ? ops.ShapeCastOp.create(rewriter, { source, result: type }).result : undefined;
  }
  const { shape } = source.type;
  const indices = stridesOf(shape).map((stride, dim) => Math.floor(positions[0] / stride) % shape[dim]);
  return buildExtractAt(rewriter, source, indices);
}

/** Replaces a chain of moves by one broadcast, shape cast or extraction of a scalar. */
function skipMoves(op: OpView, rewriter: Rewriter): boolean {
  const [result] = op.operation.results;
  const selections = [...selectionsOf(result)];
  // The op's own operand is worth a rewrite only if it is a scalar that is repeated.
  const skipped = op.operation.is(ops.FromElementsOp) && op.operation.operands.length > 1 ? 0 : 1;
  for (const selection of selections.slice(skipped).reverse()) {
    const replacement = buildDirectly(rewriter, selection, result.type);
    if (!replacement) continue;
    rewriter.replaceOp(op, replacement);
    return true;
  }
  return false;
}

/** Whatever is taken from a repeated scalar is that scalar again. This holds for any size and position. */
function moveSplat(op: OpView, rewriter: Rewriter): boolean {
  const scalars = movedOperands(op).map((operand) => operand.definingOp?.tryAs(ops.BroadcastOp)?.source);
  const [source, { type }] = [scalars[0], op.operation.results[0]];
  if (!source || source.type instanceof VectorType || scalars.some((each) => each !== source)) return false;
  rewriter.replaceOp(
    op,
    type instanceof VectorType ? ops.BroadcastOp.create(rewriter, { source, vector: type }) : source,
  );
  return true;
}

function mergeBroadcasts(op: ops.BroadcastOp, rewriter: Rewriter): boolean {
  const source = op.source.definingOp?.tryAs(ops.BroadcastOp)?.source;
  if (source) rewriter.replaceOp(op, ops.BroadcastOp.create(rewriter, { source, vector: op.vector.type }));
  return source !== undefined;
}

function mergeShapeCasts(op: ops.ShapeCastOp, rewriter: Rewriter): boolean {
  const source = op.source.definingOp?.tryAs(ops.ShapeCastOp)?.source;
  if (source) rewriter.replaceOp(op, ops.ShapeCastOp.create(rewriter, { source, result: op.result.type }));
  return source !== undefined;
}

function mergeTransposes(op: ops.TransposeOp, rewriter: Rewriter): boolean {
  const inner = op.vector.definingOp?.tryAs(ops.TransposeOp);
  if (!inner) return false;
  const permutation = op.permutation.map((dim) => inner.permutation[Number(dim)]);
  rewriter.replaceOp(
    op,
    ops.TransposeOp.create(rewriter, { vector: inner.vector, permutation, result: op.result.type }),
  );
  return true;
}

function mergeExtracts(op: ops.ExtractOp, rewriter: Rewriter): boolean {
  const inner = op.source.definingOp?.tryAs(ops.ExtractOp);
  if (!inner || inner.static_position.length === inner.source.type.rank) return false;
  const position = [...positionOf(inner), ...positionOf(op)];
  rewriter.replaceOp(op, buildExtractAt(rewriter, inner.source, position, op.result.type));
  return true;
}

/** The patterns that serve every move, after an op's own. */
export function movePatterns<Op extends OpView>(
  kind: OpKind<Op>,
  ...own: readonly ((op: Op, rewriter: Rewriter) => boolean)[]
): RewritePattern[] {
  return [...own, moveSplat, skipMoves].map((rewrite) => pattern(kind, rewrite));
}

export const broadcastPatterns: RewritePattern[] = movePatterns(ops.BroadcastOp, mergeBroadcasts);
export const shapeCastPatterns: RewritePattern[] = movePatterns(ops.ShapeCastOp, mergeShapeCasts);
export const transposePatterns: RewritePattern[] = movePatterns(ops.TransposeOp, mergeTransposes);
export const extractPatterns: RewritePattern[] = movePatterns(ops.ExtractOp, extractAtConstants, mergeExtracts);
export const insertPatterns: RewritePattern[] = movePatterns(ops.InsertOp, insertAtConstants);
