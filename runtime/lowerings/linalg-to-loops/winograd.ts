// Turns the Winograd transforms into products with constant matrices, which follow from the Toom-Cook construction.
import { type Builder, FloatType, RankedTensorType, type Value } from "ods-ts";
import { AddFOp, buildConstant, MulFOp } from "ods-ts/dialects/arith";
import {
  buildFill,
  buildGeneric,
  type WinogradFilterTransformOp,
  type WinogradInputTransformOp,
  type WinogradOutputTransformOp,
  winogradSizes,
} from "ods-ts/dialects/linalg";
import { floatElementOf } from "./softmax.js";

type Tensor = Value<RankedTensorType>;
type Matrix = readonly (readonly number[])[];
type WinogradOp = WinogradFilterTransformOp | WinogradInputTransformOp | WinogradOutputTransformOp;

/** Polynomials are evaluated at the first `alpha - 1` of these, and at infinity. */
const POINTS = [0, 1, -1, 2, -2];

/** For each point, its first `count` powers. At infinity only the highest counts. */
function powers(alpha: number, count: number): number[][] {
  const exponents = Array.from({ length: count }, (_, exponent) => exponent);
  const finite = POINTS.slice(0, alpha - 1).map((point) => exponents.map((exponent) => point ** exponent));
  return [...finite, exponents.map((exponent) => Number(exponent === count - 1))];
}

const otherPoints = (alpha: number, row: number): number[] =>
  POINTS.slice(0, alpha - 1).filter((_, other) => other !== row);

const filterMatrix = (alpha: number, r: number): Matrix =>
  powers(alpha, r).map((entries, row) => {
    const scale =
      row === alpha - 1 ? 1 : otherPoints(alpha, row).reduce((all, point) => all * (POINTS[row] - point), 1);
    return entries.map((entry) => entry / scale);
  });

/** Each row has the coefficients of the polynomial whose roots are the other finite points. */
const inputMatrix = (alpha: number): Matrix =>
  Array.from({ length: alpha }, (_, row) =>
    otherPoints(alpha, row).reduce(
      (terms, root) => terms.map((term, degree) => (degree > 0 ? terms[degree - 1] : 0) - root * term),
      Array.from({ length: alpha }, (_, degree) => Number(degree === 0)),
    ),
  );

function outputMatrix(alpha: number, m: number): Matrix {
  const columns = powers(alpha, m);
  return Array.from({ length: m }, (_, row) => columns.map((column) => column[row]));
}

/** Adds to `init` the product of `source` with `matrix` along both axes, but for one whose tiles have the side 1. */
function transform(
  builder: Builder,
  op: WinogradOp,
  [source, init]: Tensor[],
  matrix: Matrix,
  sides: readonly number[],
  maps: string,
): Tensor {
  const float = floatElementOf(op, source);
  const [left, right] = sides.slice(0, 2).map((side) => {
    const rows = side === 1 ? [[1]] : matrix;
    return buildConstant(builder, RankedTensorType.get([rows.length, rows[0].length], float), rows.flat());
  });
  return buildGeneric(builder, { inputs: [left, source, right], outputs: [init], maps }, (_, ...elements) => {
    const [a, x, b, sum] = elements.map((element) => element.as(FloatType));
    const weight = MulFOp.create(builder, { lhs: a, rhs: b }).result;
    return [AddFOp.create(builder, { lhs: sum, rhs: MulFOp.create(builder, { lhs: weight, rhs: x }).result }).result];
  })[0];
}

const zeroed = (builder: Builder, op: WinogradOp): Tensor =>
  buildFill(builder, {
    value: buildConstant(builder, floatElementOf(op, op.output), 0),
    output: op.output.as(RankedTensorType),
  });

export function decomposeWinogradFilter(builder: Builder, op: WinogradFilterTransformOp): Tensor {
  const { r, alpha } = winogradSizes(op.fmr);
  const sides = op.filter.type.shape.slice(1);
  return transform(
    builder,
    op,
    [op.filter, zeroed(builder, op)],
    filterMatrix(alpha, r),
    sides,
    "ap, fpqc, bq -> abcf",
  );
}

export function decomposeWinogradInput(builder: Builder, op: WinogradInputTransformOp): Tensor {
  const { m, alpha } = winogradSizes(op.fmr);
  const sides = op.output.type.shape;
  const [down, across] = sides.map((side) => (side === 1 ? 1 : m));
  const maps = `ap, n[${down}h+p][${across}w+q]c, bq -> abhwnc`;
  return transform(builder, op, [op.input, zeroed(builder, op)], inputMatrix(alpha), sides, maps);
}

export function decomposeWinogradOutput(builder: Builder, op: WinogradOutputTransformOp): Tensor {
  const { m, alpha } = winogradSizes(op.fmr);
  const sides = op.value.type.shape;
  const [down, across] = sides.map((side) => (side === 1 ? 1 : m));
  const maps = `pa, abhwnf, qb -> n[${down}h+p][${across}w+q]f`;
  return transform(builder, op, [op.value, op.output], outputMatrix(alpha, m), sides, maps);
}
