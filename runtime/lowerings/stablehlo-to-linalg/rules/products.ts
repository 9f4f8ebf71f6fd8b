// Dot products and convolutions. Their operands are brought into one order first, so that the loops read along rows.
import {
  type AffineExpr,
  affineDim,
  ComplexType,
  FloatType,
  IntegerType,
  type RankedTensorType,
  type Type,
} from "ods-ts";
import { range } from "ods-ts/authoring";
import * as hlo from "ods-ts/dialects/stablehlo";
import { atLeastSingle, convert, inDouble } from "../emit/convert.js";
import { Scalar } from "../emit/scalar.js";
import {
  type Access,
  converted,
  counters,
  FIRST,
  loopNest,
  reversed,
  spread,
  stepped,
  transposed,
} from "../emit/structured.js";
import { numbers, product, Tensor } from "../emit/tensor.js";
import { type Rule, rule, type Translator } from "../translator.js";
import { paddingOf } from "./reductions.js";

/** The type that products are summed in: the result's, unless that would lose what the operands have. */
function sumType(result: Type, ...operands: readonly Type[]): Type {
  const rankOf = (type: Type): number => {
    if (type instanceof ComplexType) return 2000 + rankOf(type.elementType);
    return type instanceof FloatType ? 1000 + type.width : type instanceof IntegerType ? type.width : 0;
  };
  return atLeastSingle(operands.reduce((widest, type) => (rankOf(type) > rankOf(widest) ? type : widest), result));
}

/** A longer sum of floats is made in `f64`, since its last terms would lose most of their digits to the total. */
const MAX_SINGLE_PRECISION_TERMS = 2 ** 16;

/** The first loops are the dimensions of the result, and the others are summed over. */
function sumOfProducts(shape: readonly number[], summed: readonly number[], lhs: Access, rhs: Access): Tensor {
  const [{ builder, element }] = lhs;
  const type = product(summed) > MAX_SINGLE_PRECISION_TERMS ? inDouble(element) : element;
  const zeros = Tensor.filled(Scalar.of(builder, type, 0), shape);
  return loopNest([...shape, ...summed], [lhs, rhs], [spread(zeros, shape)], ([x, y], [sum]) => [
    sum.add(convert(x.mul(y), type)),
  ])[0];
}

function operandsOf(op: hlo.DotOp | hlo.DotGeneralOp | hlo.ConvolutionOp, translator: Translator): Tensor[] {
  const operands = translator.tensors([op.lhs, op.rhs]);
  const type = sumType(op.result.type.elementType, ...operands.map(({ element }) => element));
  return operands.map((operand) => converted(operand, type));
}

/** Any dot product is a batch of matrix products, once dimensions of one role are made one. */
function dot([lhs, rhs]: readonly Tensor[], dims: hlo.DotDimensions, { shape, elementType }: RankedTensorType): Tensor {
  const rolesOf = ({ rank }: Tensor, side: "lhs" | "rhs"): number[][] => {
    const [batch, summed] = [dims[`${side}BatchingDimensions`], dims[`${side}ContractingDimensions`]].map(numbers);
    return [batch, range(rank).filter((dim) => !batch.includes(dim) && !summed.includes(dim)), summed];
  };
  const [left, right] = [rolesOf(lhs, "lhs"), rolesOf(rhs, "rhs")];
  const sizeOf = (tensor: Tensor, role: readonly number[]): number => product(role.map((dim) => tensor.shape[dim]));
  const sizes = {
    batch: sizeOf(lhs, left[0]),
    row: sizeOf(lhs, left[1]),
    column: sizeOf(rhs, right[1]),
    sum: sizeOf(lhs, left[2]),
  };
  type Role = keyof typeof sizes;
  const loops = (["batch", "row", "column", "sum"] as const).filter((role) => sizes[role] !== 1);
  const arranged = (tensor: Tensor, roles: Partial<Record<Role, number[]>>): Access => {
    const present = loops
      .filter((role) => role in roles)
      .sort((a, b) => Object.keys(roles).indexOf(a) - Object.keys(roles).indexOf(b));
    const matrices = transposed(tensor, Object.values(roles).flat()).reshape(present.map((role) => sizes[role]));
    return [matrices, counters(present.map((role) => loops.indexOf(role)))];
  };
  const sums = sumOfProducts(
    loops.filter((role) => role !== "sum").map((role) => sizes[role]),
    loops.includes("sum") ? [sizes.sum] : [],
    arranged(lhs, { batch: left[0], row: left[1], sum: left[2] }),
    arranged(rhs, { batch: right[0], sum: right[2], column: right[1] }),
  );
  return converted(sums.reshape(shape), elementType);
}

function convolution(op: hlo.ConvolutionOp, translator: Translator): Tensor {
  const [lhs, rhs] = operandsOf(op, translator);
  const { input, kernel, output } = hlo.layoutsOf(op.dimension_numbers);
  const window = hlo.convolutionWindow(op);
  const [featureGroups, batchGroups] = [Number(op.feature_group_count), Number(op.batch_group_count)];
  const groups = featureGroups * batchGroups;
  const { shape, elementType } = op.result.type;

  // The loops are those of [batch, ...places, group, output feature], and then [...window, input feature].
  const sizes: number[] = [];
  const loop = (size: number): AffineExpr => (size === 1 ? FIRST : affineDim(sizes.push(size) - 1));
  const [batch, ...places] = [output.batch, ...output.spatial].map((dim) => loop(shape[dim]));
  const [group, produced] = [groups, shape[output.feature] / groups].map(loop);
  const keptCount = sizes.length;
  const offsets = window.map(({ size }) => loop(size));
  const read = loop(rhs.shape[kernel.feature]);

  const none = { low: 0, high: 0, step: 1 };
  const padded = transposed(lhs, [input.batch, ...input.spatial, input.feature]).pad(
    [none, ...window.map(paddingOf), none],
    Scalar.of(lhs.builder, lhs.element, 0),
  );
  const images = padded.reshape([
    batchGroups,
    shape[output.batch],
    ...padded.shape.slice(1, -1),
    featureGroups,
    rhs.shape[kernel.feature],
  ]);
  const under = window.map(({ stride, dilation }, n) =>
    stepped(stepped(FIRST, places[n], stride), offsets[n], dilation),
  );
  const flipped = reversed(
    rhs,
    kernel.spatial.filter((_, n) => op.window_reversal?.[n]),
  );
  const ordered = transposed(flipped, [...kernel.spatial, kernel.feature, kernel.batch]);
  const weights = ordered.reshape([...ordered.shape.slice(0, -1), groups, shape[output.feature] / groups]);

  const sums = sumOfProducts(
    sizes.slice(0, keptCount),
    sizes.slice(keptCount),
    trimmed(
      [images, [batchGroups > 1 ? group : FIRST, batch, ...under, featureGroups > 1 ? group : FIRST, read]],
      sizes,
    ),
    [weights, [...offsets, read, group, produced]],
  );
  const order = [output.batch, ...output.spatial, output.feature];
  const result = transposed(
    sums.reshape(order.map((dim) => shape[dim])),
    order.map((_, dim) => order.indexOf(dim)),
  );
  return converted(result, elementType);
}

/** A dimension that one loop indexes by itself must have just that loop's size, and strides may leave some of it over. */
function trimmed([tensor, position]: Access, sizes: readonly number[]): Access {
  const shape = position.map((index, dim) => (index.kind === "dim" ? sizes[index.position] : tensor.shape[dim]));
  return [tensor.corner(shape), position];
}

export const productRules: readonly Rule[] = [
  rule(hlo.DotOp, (op, translator) =>
    dot(operandsOf(op, translator), hlo.plainDotDimensions(op.lhs.type), op.result.type),
  ),
  rule(hlo.DotGeneralOp, (op, translator) => dot(operandsOf(op, translator), op.dot_dimension_numbers, op.result.type)),
  rule(hlo.ConvolutionOp, convolution),
];
