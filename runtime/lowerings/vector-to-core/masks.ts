// Masks: making them, and handing that of a `vector.mask` to the op inside.
import {
  type Builder,
  DenseElementsAttr,
  i1,
  index,
  OperandRange,
  type Rewriter,
  type Value,
  VectorType,
} from "ods-ts";
import { isNumericType, type MixedIndex } from "ods-ts/authoring";
import { buildConstant, CmpIOp, ConstantOp, indexValue } from "ods-ts/dialects/arith";
import * as vector from "ods-ts/dialects/vector";
import { Emitter, isLarge, type Site } from "./emitter.js";
import { placesOf } from "./moves.js";
import { allOf, compare, isIntegers, select, splat } from "./values.js";

/** For each element of a shape, its index in one dimension. */
const indicesAlong = (shape: readonly number[], dim: number): number[] =>
  placesOf(shape, { offset: 0, strides: shape.map((_, each) => Number(each === dim)) });

function cornerMask(site: Site, type: VectorType, sizes: readonly MixedIndex[]): Value {
  const { b } = site;
  const all = (conditions: readonly Value[]): Value => allOf(b, conditions) ?? buildConstant(b, i1, true);
  if (isLarge({ type })) {
    return new Emitter(site).generate(type, (indices) =>
      all(sizes.map((size, dim) => compare(b, "slt", indices[dim], size))),
    );
  }
  const isInside = (size: MixedIndex, dim: number): Value => {
    const lanes = buildConstant(b, type.withElementType(index), indicesAlong(type.shape, dim));
    const limit = splat(b, indexValue(b, size), lanes.type);
    return CmpIOp.create(b, { predicate: "slt", lhs: lanes.as(isIntegers), rhs: limit.as(isIntegers) }).result;
  };
  return all(sizes.map(isInside));
}

export const lowerCreateMask = (op: vector.CreateMaskOp, site: Site): Value[] => [
  cornerMask(site, op.result.type, op.operands),
];

export function lowerConstantMask({ result, mask_dim_sizes: sizes }: vector.ConstantMaskOp, site: Site): Value[] {
  const { type } = result;
  const uniform = vector.uniformValueOf(result);
  if (uniform !== undefined) return [buildConstant(site.b, type, uniform)];
  if (isLarge(result)) return [cornerMask(site, type, sizes)];
  const lanes = type.shape.map((_, dim) => indicesAlong(type.shape, dim));
  return [
    buildConstant(
      site.b,
      type,
      lanes[0].map((_, n) => sizes.every((size, dim) => lanes[dim][n] < size)),
    ),
  ];
}

export function lowerStep({ result }: vector.StepOp, site: Site): Value[] {
  if (isLarge(result)) return [new Emitter(site).generate(result.type, ([lane]) => indexValue(site.b, lane))];
  return [buildConstant(site.b, result.type, indicesAlong(result.type.shape, 0))];
}

/** The mask of a read, with one element for each of the vector's, or one for all. */
function spreadMask(b: Builder, mask: Value<VectorType>, read: vector.TransferReadOp): Value {
  const { type } = read.vector;
  const masked = vector.maskedDims(vector.dimsOfMap(read.permutation_map));
  if (masked.length === 0) return vector.buildExtract(b, mask, [0]);
  const order = [...type.shape.keys()].filter((dim) => !masked.includes(dim)).concat(masked);
  const scalableDims = order.map((dim) => type.scalableDims[dim]);
  const wide = VectorType.get(
    order.map((dim) => type.shape[dim]),
    i1,
    { scalableDims },
  );
  const spread = wide === mask.type ? mask : vector.BroadcastOp.create(b, { source: mask, vector: wide }).vector;
  if (order.every((dim, n) => dim === n)) return spread;
  return vector.buildTranspose(
    b,
    spread,
    order.map((_, dim) => order.indexOf(dim)),
  );
}

function zeros(b: Builder, type: VectorType): Value | undefined {
  return isNumericType(type.elementType)
    ? ConstantOp.create(b, { value: DenseElementsAttr.splat(type, 0) }).result
    : undefined;
}

/** Removes a `vector.mask` around an op that can take the mask as an operand, or needs none. */
export function applyMask(op: vector.MaskOp, rewriter: Rewriter): boolean {
  rewriter.setInsertionPoint(op.operation);
  rewriter.location = op.operation.location;
  if (vector.removeIdleMask(op, rewriter)) return true;
  const inner = vector.maskedOpOf(op)?.view;
  const takesMask =
    inner instanceof vector.TransferReadOp ||
    inner instanceof vector.TransferWriteOp ||
    inner instanceof vector.GatherOp;
  if (!takesMask || inner.base.type.elementType instanceof VectorType) return false;

  const { mask, passthru } = op;
  const both = allOf(rewriter, [inner.mask, mask]) ?? mask;
  rewriter.moveOpBefore(inner, op);
  rewriter.modifyOpInPlace(inner, () => OperandRange.of<typeof inner>(inner, "mask").assign([both]));
  let results: readonly Value[] = inner.operation.results;
  if (inner instanceof vector.TransferReadOp && passthru) {
    results = [select(rewriter, spreadMask(rewriter, mask, inner), inner.vector, passthru)];
  } else if (inner instanceof vector.GatherOp) {
    // Nothing says what the lanes that are off give. MLIR's lowering makes them 0.
    results = [select(rewriter, mask, inner.result, zeros(rewriter, inner.result.type) ?? inner.result)];
  }
  rewriter.replaceOp(op, results);
  return true;
}
