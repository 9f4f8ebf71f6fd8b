// The rules of dot products and convolutions.
import { DYNAMIC, type Operation, type ShapedType, type Type, Value } from "ods-ts";
import {
  type ConvDimensionNumbersAttr,
  type ConvolutionOp,
  type DotDimensionNumbersAttr,
  type DotOp,
  type DynamicConvOp,
} from "../../../../generated/dialects/stablehlo.js";
import { checkDimensions, checkLength, checkShapesAgree, integersIn, numbers, otherDimensions } from "./checks.js";
import { compareShapesAlone } from "./elementwise.js";
import { checkQuantizedProduct } from "./quantization.js";
import { elementsAgree, isPerAxis, isQuantized, zeroPointsOf } from "./quantized-types.js";
import { type Extent, extent, extentsOf, narrowest, resized, tensorOf } from "./sizes.js";
import type { Rules } from "./types.js";
import { placesOf, type WindowAxis, windowOf } from "./windows.js";

export type DotDimensions = Pick<DotDimensionNumbersAttr, `${"lhs" | "rhs"}${"Batching" | "Contracting"}Dimensions`>;

/** Checks the dimensions of a product, and gives the three parts of its result's shape. */
export function dotExtents(
  op: Operation,
  lhs: ShapedType,
  rhs: ShapedType,
  dims: DotDimensions,
): Record<"batch" | "lhs" | "rhs", Extent[]> {
  const [left, right] = (["lhs", "rhs"] as const).map((side) => {
    const type = side === "lhs" ? lhs : rhs;
    const [batching, contracting] = [dims[`${side}BatchingDimensions`], dims[`${side}ContractingDimensions`]].map(
      numbers,
    );
    checkDimensions(
      op,
      `the batching and contracting dimensions of '${side}'`,
      [...batching, ...contracting],
      type.rank,
    );
    const extents = extentsOf(type);
    const [batch, summed, free] = [batching, contracting, otherDimensions(type.rank, batching, contracting)].map(
      (list) => list.map((dim) => extents[dim]),
    );
    return { batch, summed, free };
  });
  const sizes = (extents: readonly Extent[]): number[] => extents.map(({ size }) => size);
  checkShapesAgree(op, "the batch sizes of its operands", sizes(left.batch), sizes(right.batch));
  checkShapesAgree(op, "the sizes that it sums over", sizes(left.summed), sizes(right.summed));
  return { batch: left.batch.map((each, n) => narrowest(each, right.batch[n])), lhs: left.free, rhs: right.free };
}

function inferDot({ operation, lhs, rhs }: Pick<DotOp, "operation" | "lhs" | "rhs">, dims: DotDimensions): Type[] {
  const parts = dotExtents(operation, lhs.type, rhs.type, dims);
  return [tensorOf([...parts.batch, ...parts.lhs, ...parts.rhs], lhs.type.elementType)];
}

/** What `dot` sums over: the last dimension of `lhs`, and the first of `rhs`. */
export const plainDotDimensions = (lhs: ShapedType): DotDimensions => ({
  lhsBatchingDimensions: [],
  rhsBatchingDimensions: [],
  lhsContractingDimensions: [BigInt(lhs.rank - 1)],
  rhsContractingDimensions: [0n],
});

function checkPrecisions({ operation, precision_config = [] }: Pick<DotOp, "operation" | "precision_config">): void {
  if (precision_config.length > 2) throw operation.error(`has ${precision_config.length} precisions for two operands`);
}

/** The dimensions of one tensor of a convolution. For a kernel, `batch` is its output feature. */
export interface Layout {
  readonly batch: number;
  readonly feature: number;
  readonly spatial: readonly number[];
}

export function layoutsOf(dims: ConvDimensionNumbersAttr): Record<"input" | "kernel" | "output", Layout> {
  const layout = (batch: bigint, feature: bigint, spatial: readonly bigint[]): Layout => ({
    batch: Number(batch),
    feature: Number(feature),
    spatial: numbers(spatial),
  });
  return {
    input: layout(dims.inputBatchDimension, dims.inputFeatureDimension, dims.inputSpatialDimensions),
    kernel: layout(dims.kernelOutputFeatureDimension, dims.kernelInputFeatureDimension, dims.kernelSpatialDimensions),
    output: layout(dims.outputBatchDimension, dims.outputFeatureDimension, dims.outputSpatialDimensions),
  };
}

export type Convolving = Omit<ConvolutionOp, "result"> | Omit<DynamicConvOp, "result">;

/** The padding of a `dynamic_conv` is left as 0. */
export function convolutionWindow(op: Convolving): WindowAxis[] {
  const sizes = layoutsOf(op.dimension_numbers).kernel.spatial.map((dim) => op.rhs.type.shape[dim]);
  return windowOf(op.operation, sizes, {
    window_strides: op.window_strides,
    base_dilations: op.lhs_dilation,
    window_dilations: op.rhs_dilation,
    padding: op.padding instanceof Value ? undefined : op.padding,
  });
}

function checkGroups(op: Convolving, input: Layout, kernel: Layout): void {
  const { operation, lhs, rhs } = op;
  const [features, batches] = [Number(op.feature_group_count), Number(op.batch_group_count)];
  if (features > 1 && batches > 1) throw operation.error("may group its features or its batch, but not both");
  const share = (what: string, size: number, groups: number): number => {
    if (size !== DYNAMIC && size % groups !== 0)
      throw operation.error(`cannot cut ${size} ${what} into ${groups} groups`);
    return size === DYNAMIC ? size : size / groups;
  };
  share("inputs", lhs.type.shape[input.batch], batches);
  share("output features", rhs.type.shape[kernel.batch], features * batches);
  const perGroup = share("input features", lhs.type.shape[input.feature], features);
  checkShapesAgree(
    operation,
    "the input features of a group and those of the kernel",
    [perGroup],
    [rhs.type.shape[kernel.feature]],
  );
}

/** Undefined where the padding is an operand that is not constant, so that nothing is known of the window's places. */
function knownWindow(op: Convolving): WindowAxis[] | undefined {
  const { operation, padding, lhs } = op;
  const window = convolutionWindow(op);
  if (!(padding instanceof Value)) return window;
  checkShapesAgree(operation, "the shape of its padding and the one that its window needs", padding.type.shape, [
    lhs.type.rank - 2,
    2,
  ]);
  const amounts = integersIn(padding);
  return amounts && window.map((axis, n) => ({ ...axis, low: amounts[2 * n], high: amounts[2 * n + 1] }));
}

function inferConvolution(op: Convolving): Type[] {
  const { operation, lhs, rhs, window_reversal = [] } = op;
  const { rank } = lhs.type;
  if (rank < 2 || rhs.type.rank !== rank)
    throw operation.error(`needs operands of one rank, at least 2, but has '${lhs.type}' and '${rhs.type}'`);
  const layouts = layoutsOf(op.dimension_numbers);
  for (const [name, { batch, feature, spatial }] of Object.entries(layouts)) {
    checkLength(operation, `the layout of its ${name}`, spatial.length + 2, rank);
    checkDimensions(operation, `the layout of its ${name}`, [batch, feature, ...spatial], rank);
  }
  const { input, kernel, output } = layouts;
  checkGroups(op, input, kernel);
  if (window_reversal.length > 0) checkLength(operation, "'reverse'", window_reversal.length, rank - 2);
  const window = knownWindow(op);
  const from = extentsOf(lhs.type);
  const extents = Array<Extent>(rank);
  extents[output.batch] = resized(from[input.batch], (size) => Math.floor(size / Number(op.batch_group_count)));
  extents[output.feature] = extent(rhs.type.shape[kernel.batch]);
  output.spatial.forEach(
    (dim, n) => (extents[dim] = window ? placesOf(from[input.spatial[n]], window[n]) : extent(DYNAMIC)),
  );
  return [tensorOf(extents, lhs.type.elementType)];
}

const convolutionRules = {
  ...compareShapesAlone,
  inferReturnTypes: inferConvolution,
  verify(op: ConvolutionOp | DynamicConvOp): void {
    const { operation, lhs, rhs, result } = op;
    checkPrecisions(op);
    checkQuantizedProduct(operation, lhs, rhs, result);
    const [left, right, produced] = [lhs, rhs, result].map(({ type }) => type.elementType);
    if (!isQuantized(right) && !elementsAgree(left, right))
      throw operation.error(`needs one element type for its operands, but has '${left}' and '${right}'`);
    const { kernel, output } = layoutsOf(op.dimension_numbers);
    if (
      (isPerAxis(right) && right.quantizedDimension !== kernel.batch) ||
      (isPerAxis(produced) && produced.quantizedDimension !== output.feature)
    )
      throw operation.error("may be quantized per axis only along its output features");
  },
};

export const productRules = {
  DotOp: {
    ...compareShapesAlone,
    verify: checkPrecisions,
    inferReturnTypes(op) {
      if ([op.lhs, op.rhs].some(({ type }) => type.rank < 1 || type.rank > 2))
        throw op.operation.error("takes only vectors and matrices");
      return inferDot(op, plainDotDimensions(op.lhs.type));
    },
  },
  DotGeneralOp: {
    ...compareShapesAlone,
    inferReturnTypes: (op) => inferDot(op, op.dot_dimension_numbers),
    verify(op) {
      const { operation, rhs } = op;
      checkPrecisions(op);
      if (op.algorithm && op.precision_config?.some((precision) => precision !== "DEFAULT"))
        throw operation.error("cannot have both an algorithm and a precision other than DEFAULT");
      checkQuantizedProduct(operation, op.lhs, rhs, op.result);
      const weights = rhs.type.elementType;
      if (isQuantized(weights) && zeroPointsOf(weights).some((point) => point !== 0n))
        throw operation.error("needs the zero point 0 for 'rhs'");
      if (
        isPerAxis(weights) &&
        numbers(op.dot_dimension_numbers.rhsContractingDimensions).includes(weights.quantizedDimension)
      )
        throw operation.error("cannot sum over the axis that 'rhs' is quantized along");
    },
  },
  ConvolutionOp: convolutionRules,
  DynamicConvOp: convolutionRules,
} satisfies Rules;
