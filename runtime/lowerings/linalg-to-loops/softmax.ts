// Turns `softmax` into two reductions and two element-wise ops.
import {
  AffineMap,
  type Builder,
  DYNAMIC,
  FloatAttr,
  FloatType,
  MemRefType,
  type OpView,
  RankedTensorType,
  type ShapedType,
  type Value,
} from "ods-ts";
import { largestFiniteBits } from "ods-ts/authoring";
import { AddFOp, buildConstant, DivFOp, indexValue, MaximumFOp, SubFOp } from "ods-ts/dialects/arith";
import { type ArrayType, buildFill, buildGeneric, projection, type SoftmaxOp } from "ods-ts/dialects/linalg";
import { ExpOp } from "ods-ts/dialects/math";
import { AllocOp, DeallocOp, DimOp } from "ods-ts/dialects/memref";
import { buildEmpty, sizeOf } from "ods-ts/dialects/tensor";

export function floatElementOf({ operation }: OpView, { type }: Value<ShapedType>): FloatType {
  if (type.elementType instanceof FloatType) return type.elementType;
  throw operation.error(`can be decomposed only for floats, but has '${type}'`);
}

type Operand = Value<ArrayType>;

const asOperand = (value: Value): Operand => (value.is(MemRefType) ? value : value.as(RankedTensorType));

/** A tensor or a new buffer, as `like` is, with some of its dimensions. */
function scratch(builder: Builder, like: Operand, dims: readonly number[]): Operand {
  const { shape, elementType } = like.type;
  if (like.is(RankedTensorType))
    return buildEmpty(
      builder,
      dims.map((dim) => sizeOf(builder, like, dim)),
      elementType,
    );
  const source = like.as(MemRefType);
  const dynamicSizes = dims
    .filter((dim) => shape[dim] === DYNAMIC)
    .map((dim) => DimOp.create(builder, { source, index: indexValue(builder, dim) }).result);
  return AllocOp.create(builder, {
    dynamicSizes,
    memref: MemRefType.get(
      dims.map((dim) => shape[dim]),
      elementType,
    ),
  }).memref;
}

/** Gives the op's results. */
export function decomposeSoftmax(builder: Builder, op: SoftmaxOp): Value[] {
  const float = floatElementOf(op, op.input);
  const [input, output] = [asOperand(op.input), asOperand(op.output)];
  const { rank, shape } = input.type;
  const kept = [...shape.keys()].filter((dim) => dim !== Number(op.dimension));
  const [whole, row] = [AffineMap.identity(rank), projection(rank, kept)];

  /** A memref is its own result. */
  const compute = (
    inputs: Operand[],
    init: Operand,
    maps: AffineMap[],
    body: (lhs: Value<FloatType>, rhs: Value<FloatType>) => Value,
  ): Operand => {
    const results: readonly Operand[] = buildGeneric(builder, { inputs, outputs: [init], maps }, (_, ...elements) => [
      body(elements[0].as(FloatType), elements[1].as(FloatType)),
    ]);
    return results.at(0) ?? init;
  };
  const startingAt = (start: number): Operand => {
    const init = scratch(builder, input, kept);
    return buildFill(builder, { value: buildConstant(builder, float, start), output: init }) ?? init;
  };

  // Some types have no infinity, and the lowest finite number does as well.
  const lowest = -FloatAttr.fromBits(float, largestFiniteBits(float.format)).value;
  const peaks = compute(
    [input],
    startingAt(lowest),
    [whole, row],
    (lhs, rhs) => MaximumFOp.create(builder, { lhs, rhs }).result,
  );
  const powers = compute(
    [input, peaks],
    output,
    [whole, row, whole],
    (lhs, rhs) => ExpOp.create(builder, { operand: SubFOp.create(builder, { lhs, rhs }).result }).result,
  );
  const sums = compute(
    [powers],
    startingAt(0),
    [whole, row],
    (lhs, rhs) => AddFOp.create(builder, { lhs, rhs }).result,
  );
  const shares = compute([sums], powers, [row, whole], (rhs, lhs) => DivFOp.create(builder, { lhs, rhs }).result);
  for (const memref of [peaks, sums]) if (memref.is(MemRefType)) DeallocOp.create(builder, { memref });
  return shares.is(RankedTensorType) ? [shares] : [];
}
