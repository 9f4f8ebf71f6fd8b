// Builders for the ops without regions whose `create` says less than it could.
import {
  type Builder,
  DenseElementsAttr,
  type DenseValue,
  DYNAMIC,
  type i1,
  InvalidIRError,
  type MayBe,
  parseAttribute,
  RankedTensorType,
  type Value,
} from "ods-ts";
import * as ops from "../../../../generated/dialects/stablehlo.js";
import { layoutsOf } from "../rules/products.js";
import { paddingAttr } from "../syntax/convolution.js";
import {
  type AsMatrix,
  type AsPermutation,
  type MustBeAMatrixWithRows,
  type MustPermuteTheDimensionsOf,
  type Permuted,
  type TensorValue,
  typed,
  type Unless,
} from "./shapes.js";

export type Scalar = number | bigint | boolean;

/** The element types that StableHLO has. */
export type Element = ops.AddOp["lhs"]["type"]["elementType"];

/** An element type that is not quantized per axis. */
export type PlainElement = ops.MulOp["lhs"]["type"]["elementType"];

/** Takes one value for all the elements, or each in row-major order. A complex number is a pair. */
export function buildConstant<E extends Element, S extends number[]>(
  builder: Builder,
  type: RankedTensorType<E, S>,
  value: Scalar | Iterable<DenseValue>,
): TensorValue<E, S> {
  const elements = typeof value === "object" ? [...value] : [value];
  return typed(
    ops.ConstantOp.create(builder, { value: DenseElementsAttr.get<RankedTensorType>(type, elements) }).output,
  );
}

export function buildConvert<E extends ops.ConvertOp["result"]["type"]["elementType"], S extends number[]>(
  builder: Builder,
  input: TensorValue<ops.ConvertOp["operand"]["type"]["elementType"], S>,
  elementType: E,
): TensorValue<E, S> {
  const operand: ops.ConvertOp["operand"] = input;
  const result: typeof operand.type = operand.type.withElementType(elementType);
  return typed(ops.ConvertOp.create(builder, { operand, result }).result);
}

/** `pred` has the shape of the others, or rank 0. */
export function buildSelect<T extends RankedTensorType<PlainElement>>(
  builder: Builder,
  pred: TensorValue<typeof i1>,
  onTrue: Value<T>,
  onFalse: NoInfer<Value<MayBe<T>>>,
): Value<T> {
  const [on_true, on_false] = typed<TensorValue<PlainElement>[]>([onTrue, onFalse]);
  return typed(ops.SelectOp.create(builder, { pred, on_true, on_false }).result);
}

export function buildReshape<E extends Element, const S extends readonly number[]>(
  builder: Builder,
  input: TensorValue<E>,
  shape: S,
): TensorValue<E, [...S]> {
  const operand: TensorValue<Element> = input;
  const result = RankedTensorType.get<Element>([...shape], operand.type.elementType);
  return typed(ops.ReshapeOp.create(builder, { operand, result }).result);
}

/** Makes a `broadcast_in_dim`. The input's dimensions become `dims`, or else the last ones. */
export function buildBroadcast<E extends Element, const S extends readonly number[]>(
  builder: Builder,
  input: TensorValue<E>,
  shape: S,
  dims: readonly number[] = input.type.shape.map((_, dim) => shape.length - input.type.rank + dim),
): TensorValue<E, [...S]> {
  const operand: TensorValue<Element> = input;
  const result = RankedTensorType.get<Element>([...shape], operand.type.elementType);
  return typed(ops.BroadcastInDimOp.create(builder, { operand, broadcast_dimensions: dims, result }).result);
}

/** Dimension `n` of the result is dimension `order[n]` of the input. */
export function buildTranspose<E extends Element, S extends number[], const Order extends readonly number[]>(
  builder: Builder,
  input: TensorValue<E, S>,
  order: Order & Unless<AsPermutation<S, Order>, MustPermuteTheDimensionsOf<S>>,
): TensorValue<E, [...Permuted<S, Order>]> {
  const operand: TensorValue<Element> = input;
  return typed(ops.TransposeOp.create(builder, { operand, permutation: order }).result);
}

/** Pairs of dimensions: one of `lhs`, and one of `rhs`. */
export interface DotOptions {
  readonly contracting: readonly (readonly [lhs: number, rhs: number])[];
  readonly batching?: readonly (readonly [lhs: number, rhs: number])[];
  readonly precision?: ops.Precision;
}

export function buildDotGeneral<E extends PlainElement>(
  builder: Builder,
  left: TensorValue<E>,
  right: NoInfer<TensorValue<E>>,
  { contracting, batching = [], precision }: DotOptions,
): TensorValue<E> {
  const [lhs, rhs]: TensorValue<PlainElement>[] = [left, right];
  const dot_dimension_numbers = ops.DotDimensionNumbersAttr.get({
    lhsBatchingDimensions: batching.map(([dim]) => dim),
    rhsBatchingDimensions: batching.map(([, dim]) => dim),
    lhsContractingDimensions: contracting.map(([dim]) => dim),
    rhsContractingDimensions: contracting.map(([, dim]) => dim),
  });
  return typed(
    ops.DotGeneralOp.create(builder, {
      lhs,
      rhs,
      dot_dimension_numbers,
      precision_config: precision && [precision, precision],
    }).result,
  );
}

/** The product of two matrices, as a `dot_general`. */
export function buildMatmul<E extends PlainElement, Left extends number[], Right extends number[]>(
  builder: Builder,
  lhs: TensorValue<E, Left> & Unless<AsMatrix<Left, number>, MustBeAMatrixWithRows<number>>,
  rhs: TensorValue<NoInfer<E>, Right> & Unless<AsMatrix<Right, Left[1]>, MustBeAMatrixWithRows<Left[1]>>,
): TensorValue<E, [Left[0], Right[1]]> {
  if (lhs.type.rank !== 2 || rhs.type.rank !== 2)
    throw new InvalidIRError(`expected two matrices, but got '${lhs.type}' and '${rhs.type}'`);
  return typed(buildDotGeneral<E>(builder, lhs, rhs, { contracting: [[1, 0]] }));
}

/** Each list has an entry for each spatial dimension. */
export interface ConvolutionOptions {
  /** As in the op's text, such as `"[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]"`. That order is the default, for any rank. */
  readonly layout?: string;
  readonly strides?: readonly number[];
  /** "same" gives one output for each stride of the input. None, if absent. */
  readonly padding?: "same" | readonly (readonly [before: number, after: number])[];
  readonly inputDilation?: readonly number[];
  readonly kernelDilation?: readonly number[];
  readonly featureGroups?: number;
  readonly batchGroups?: number;
  readonly precision?: ops.Precision;
}

function samePadding(
  input: RankedTensorType,
  kernel: RankedTensorType,
  dims: ops.ConvDimensionNumbersAttr,
  options: ConvolutionOptions,
): number[][] {
  const layouts = layoutsOf(dims);
  return layouts.input.spatial.map((dim, n) => {
    const [size, width] = [input.shape[dim], kernel.shape[layouts.kernel.spatial[n]]];
    if (size === DYNAMIC || width === DYNAMIC) throw new InvalidIRError('the padding "same" needs static sizes');
    const length = (size - 1) * (options.inputDilation?.[n] ?? 1) + 1;
    const [stride, reach] = [options.strides?.[n] ?? 1, (width - 1) * (options.kernelDilation?.[n] ?? 1) + 1];
    const total = Math.max((Math.ceil(length / stride) - 1) * stride + reach - length, 0);
    // A wrong layout or stride gives no number, and the op's own rules then say what is wrong.
    return Number.isFinite(total) ? [Math.floor(total / 2), Math.ceil(total / 2)] : [0, 0];
  });
}

export function buildConvolution<E extends PlainElement>(
  builder: Builder,
  input: TensorValue<E>,
  kernel: NoInfer<TensorValue<E>>,
  options: ConvolutionOptions = {},
): TensorValue<E> {
  const [lhs, rhs]: TensorValue<PlainElement>[] = [input, kernel];
  const spatial = lhs.type.shape
    .slice(2)
    .map((_, n) => `${n}, `)
    .join("");
  const { layout = `[b, ${spatial}f]x[${spatial}i, o]->[b, ${spatial}f]`, padding, precision } = options;
  const dims = parseAttribute(builder.context, `#stablehlo.conv<${layout}>`);
  if (!(dims instanceof ops.ConvDimensionNumbersAttr))
    throw new InvalidIRError(`"${layout}" is not the layout of a convolution`);
  const op = ops.ConvolutionOp.create(builder, {
    lhs,
    rhs,
    dimension_numbers: dims,
    window_strides: options.strides,
    padding: padding && paddingAttr(padding === "same" ? samePadding(lhs.type, rhs.type, dims, options) : padding),
    lhs_dilation: options.inputDilation,
    rhs_dilation: options.kernelDilation,
    feature_group_count: options.featureGroups ?? 1,
    batch_group_count: options.batchGroups ?? 1,
    precision_config: precision && [precision, precision],
  });
  return typed(op.result);
}
