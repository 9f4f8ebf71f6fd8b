// Folds and patterns for the ops that only move elements.
import {
  type Attribute,
  constantOf,
  DenseElementsAttr,
  FloatAttr,
  type FoldResult,
  IntegerAttr,
  integerConstantOf,
  isTypedAttr,
  type OpKind,
  OpResult,
  type OpView,
  pattern,
  type RewritePattern,
  type Rewriter,
  scalarConstantOf,
  type Type,
  type Value,
  VectorType,
} from "ods-ts";
import { isNumericType } from "ods-ts/authoring";
import { isPoison, PoisonAttr } from "ods-ts/dialects/ub";
import * as ops from "../../../generated/dialects/vector.js";
import { buildExtractAt, buildInsertAt, positionOf, type Position } from "./positions.js";
import { MAX_FOLDED_ELEMENTS, MAX_TRACED_ELEMENTS } from "./limits.js";
import { countOf, type Element, originsOf, shapeOf, stridesOf } from "./moves.js";

type Scalar = IntegerAttr | FloatAttr;

const isScalar = (attribute: Attribute | undefined): attribute is Scalar =>
  attribute instanceof IntegerAttr || attribute instanceof FloatAttr;

/** `arith.constant` has no scalars of signed or unsigned types, but the fold is then simply dropped. */
const constantOfType = (type: Type, elements: readonly Scalar[]): Attribute =>
  type instanceof VectorType ? DenseElementsAttr.get(type, elements) : elements[0];

/** The constant of a value, unless it has another type than the value, as that of `llvm.mlir.constant` may. */
function exactConstantOf(value: Value): Attribute | undefined {
  const constant = constantOf(value);
  return constant && isTypedAttr(constant) && constant.type !== value.type ? undefined : constant;
}

function constantElement({ source, position }: Element): Scalar | undefined {
  const constant = exactConstantOf(source);
  const element = constant instanceof DenseElementsAttr ? constant.elementAt(position) : constant;
  return isScalar(element) ? element : undefined;
}

/** The operands that hold elements, as against positions. */
function movedOperands({ operation }: OpView): Value[] {
  const count = operation.is(ops.ExtractOp) ? 1 : operation.is(ops.InsertOp) ? 2 : operation.operands.length;
  return operation.operands.slice(0, count);
}

/** If all elements that go in are the same constant, so are those that come out, whatever the sizes. */
function foldUniform(op: OpView, { type }: Value): Attribute | undefined {
  const constants = movedOperands(op).map(exactConstantOf);
  if (constants.every(isPoison)) return constants[0];
  const splat = scalarConstantOf(constants[0]);
  if (!isScalar(splat) || constants.some((each) => scalarConstantOf(each) !== splat)) return undefined;
  return constantOfType(type, [splat]);
}

function foldConstants(value: Value): Attribute | undefined {
  const [origins, count] = [originsOf(value), countOf(shapeOf(value.type))];
  if (!origins || count > MAX_FOLDED_ELEMENTS) return undefined;
  const elements: (Scalar | undefined)[] = [];
  for (let position = 0; position < count; position++) {
    const origin = origins(position);
    const element = origin && constantElement(origin);
    if (origin && !element && !isPoison(constantOf(origin.source))) return undefined;
    elements.push(element);
  }
  // Poison may become any value.
  const filler = elements.find(Boolean);
  if (!filler) return PoisonAttr.get();
  return constantOfType(
    value.type,
    elements.map((element) => element ?? filler),
  );
}

/** All elements of some value, as elements of `source`. */
interface Selection {
  readonly source: Value;
  readonly positions: readonly number[];
}

function stepBack({ source, positions }: Selection): Selection | undefined {
  const origins = originsOf(source);
  const first = origins?.(positions[0]);
  if (!origins || !first) return undefined;
  const earlier: number[] = [];
  for (const position of positions) {
    const origin = origins(position);
    if (origin?.source !== first.source) return undefined;
    earlier.push(origin.position);
  }
  return { source: first.source, positions: earlier };
}

/** Each earlier value that holds all the elements of `value`, the nearest first. */
function* selectionsOf(value: Value): Generator<Selection> {
  const count = countOf(shapeOf(value.type));
  if (count > MAX_FOLDED_ELEMENTS) return;
  let selection: Selection | undefined = { source: value, positions: Array.from({ length: count }, (_, n) => n) };
  for (let steps = count; steps <= MAX_TRACED_ELEMENTS; steps += count) {
    selection = stepBack(selection);
    if (!selection) return;
    yield selection;
  }
}

const isWhole = ({ source, positions }: Selection): boolean =>
  positions.length === countOf(shapeOf(source.type)) && positions.every((position, n) => position === n);

export function foldMove(op: OpView, result: Value = op.operation.results[0]): FoldResult | undefined {
  const constant = foldUniform(op, result) ?? foldConstants(result);
  if (constant) return constant;
  for (const selection of selectionsOf(result)) {
    if (selection.source.type === result.type && selection.source !== result && isWhole(selection))
      return selection.source;
  }
  return undefined;
}

/** For an op that changes nothing if its result has the type of its operand. */
export const foldConversion = (op: OpView & { readonly source: Value }): FoldResult | undefined =>
  op.source.type === op.operation.results[0].type ? op.source : foldMove(op);

export const foldTranspose = (op: ops.TransposeOp): FoldResult | undefined =>
  op.vector.type === op.result.type && op.permutation.every((dim, n) => Number(dim) === n) ? op.vector : foldMove(op);

export function foldDeinterleave(op: ops.DeinterleaveOp): FoldResult[] | undefined {
  const [even, odd] = [foldMove(op, op.res1), foldMove(op, op.res2)];
  return even && odd && [even, odd];
}

export function foldToElements({ source, elements }: ops.ToElementsOp): FoldResult[] | undefined {
  const origins = originsOf(source);
  const folded: FoldResult[] = [];
  for (let position = 0; position < elements.length; position++) {
    const origin = origins?.(position) ?? { source, position };
    const element = origin.source.type instanceof VectorType ? constantElement(origin) : origin.source;
    if (!element) return undefined;
    folded.push(element);
  }
  return folded;
}

export function foldFromElements(op: ops.FromElementsOp): FoldResult | undefined {
  const { elements, dest } = op;
  const parts = elements[0].definingOp?.tryAs(ops.ToElementsOp);
  const isInOrder = elements.every(
    (each, n) => each instanceof OpResult && each.definingOp === parts?.operation && each.index === n,
  );
  return isInOrder && parts?.source.type === dest.type ? parts.source : foldMove(op);
}

/** Puts numbers in the place of constant indices. One that is out of range becomes the index that gives poison. */
function withConstantIndices(op: ops.ExtractOp | ops.InsertOp, type: VectorType): Position | undefined {
  const before = positionOf(op);
  const after = before.map((index, dim) => {
    const constant = typeof index === "object" ? integerConstantOf(index)?.value : undefined;
    if (constant === undefined) return index;
    if (constant >= 0 && constant < type.shape[dim]) return constant;
    return type.scalableDims[dim] ? index : -1n;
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

export function foldBitCast(op: ops.BitCastOp): FoldResult | undefined {
  const { source, result } = op;
  if (source.type === result.type) return source;
  const earlier = source.definingOp?.tryAs(ops.BitCastOp)?.source;
  if (earlier?.type === result.type) return earlier;
  const constant = exactConstantOf(source);
  if (isPoison(constant)) return constant;
  const [from, to] = [source.type.elementType, result.type.elementType];
  const splat = scalarConstantOf(constant);
  if (!isScalar(splat) || !isNumericType(from) || !isNumericType(to) || !("width" in from && "width" in to))
    return undefined;
  if (to.width % from.width !== 0) return undefined;
  // Every part of a wider element is the same, so the byte order does not matter.
  const part = BigInt.asUintN(from.width, splat instanceof FloatAttr ? splat.bits : splat.value);
  const bits = BigInt(
    `0b${part
      .toString(2)
      .padStart(from.width, "0")
      .repeat(to.width / from.width)}`,
  );
  return DenseElementsAttr.fromBits(result.type, [bits]);
}
