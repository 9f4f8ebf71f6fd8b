// The rules of gather and scatter, which relate an operand, indices and a tensor of slices in the same way.
import { DYNAMIC, type Operation, type RankedTensorType, type Type } from "ods-ts";
import { formatShape, range } from "ods-ts/authoring";
import {
  GatherDimensionNumbersAttr,
  type GatherOp,
  type ScatterDimensionNumbersAttr,
} from "../../../../generated/dialects/stablehlo.js";
import {
  checkAscending,
  checkAtLeast,
  checkDimensions,
  checkLength,
  checkOneShape,
  checkShapesAgree,
  numbers,
  otherDimensions,
  tensorTypes,
} from "./checks.js";
import { statedSizes } from "./dynamic-shapes.js";
import { checkReducer } from "./reducers.js";
import { checkFitsIn } from "./shapes.js";
import { type Extent, extent, extentsOf, tensorOf } from "./sizes.js";
import type { Rules } from "./types.js";

/** The dimension numbers of a gather or a scatter. "Slices" is the gather's result, or the scatter's updates. */
export interface Indexing {
  /** The dimensions of the slices that run within one slice. */
  readonly window: readonly number[];
  /** The dimensions of the operand that a slice lacks. */
  readonly collapsed: readonly number[];
  readonly operandBatching: readonly number[];
  readonly indexBatching: readonly number[];
  /** The dimension of the operand for each entry of an index vector. */
  readonly indexed: readonly number[];
  readonly vectorDim: number;
}

export function indexingOf(attribute: GatherDimensionNumbersAttr | ScatterDimensionNumbersAttr): Indexing {
  const lists =
    attribute instanceof GatherDimensionNumbersAttr
      ? [
          attribute.offsetDims,
          attribute.collapsedSliceDims,
          attribute.operandBatchingDims,
          attribute.startIndicesBatchingDims,
          attribute.startIndexMap,
        ]
      : [
          attribute.updateWindowDims,
          attribute.insertedWindowDims,
          attribute.inputBatchingDims,
          attribute.scatterIndicesBatchingDims,
          attribute.scatterDimsToOperandDims,
        ];
  const [window, collapsed, operandBatching, indexBatching, indexed] = lists.map(numbers);
  return { window, collapsed, operandBatching, indexBatching, indexed, vectorDim: Number(attribute.indexVectorDim) };
}

/** Checks the dimension numbers, and gives the shape of the slices if each has `sizes`. */
function shapeOfSlices(
  op: Operation,
  indexing: Indexing,
  operand: RankedTensorType,
  indices: RankedTensorType,
  sizes: readonly number[],
): Extent[] {
  const { window, collapsed, operandBatching, indexBatching, indexed, vectorDim } = indexing;
  const dropped = [...collapsed, ...operandBatching];
  checkLength(
    op,
    "its window, collapsed and batching dimensions together",
    window.length + dropped.length,
    operand.rank,
  );
  checkDimensions(op, "'index_vector_dim'", [vectorDim], indices.rank + 1);
  checkShapesAgree(
    op,
    "the length of an index vector and the number of indexed dimensions",
    [indices.shape[vectorDim] ?? 1],
    [indexed.length],
  );
  const batch = extentsOf(indices).filter((_, dim) => dim !== vectorDim);
  const rank = batch.length + window.length;
  checkDimensions(op, "its window dimensions", window, rank);
  checkDimensions(op, "its collapsed and batching dimensions", dropped, operand.rank);
  checkDimensions(op, "its indexed and batching dimensions", [...indexed, ...operandBatching], operand.rank);
  checkDimensions(op, "the batching dimensions of its indices", indexBatching, indices.rank);
  if (indexBatching.includes(vectorDim))
    throw op.error("cannot have 'index_vector_dim' among the batching dimensions of its indices");
  for (const [name, dims] of Object.entries({ window, collapsed, batching: operandBatching }))
    checkAscending(op, `its ${name} dimensions`, dims);
  checkShapesAgree(
    op,
    "the batch sizes of its operand and its indices",
    operandBatching.map((dim) => operand.shape[dim]),
    indexBatching.map((dim) => indices.shape[dim]),
  );
  const within = otherDimensions(operand.rank, dropped).map((dim) => extent(sizes[dim]));
  const across = otherDimensions(rank, window);
  return range(rank).map((dim) => (window.includes(dim) ? within[window.indexOf(dim)] : batch[across.indexOf(dim)]));
}

function inferGather(
  {
    operation,
    operand: { type },
    start_indices,
    dimension_numbers,
  }: Pick<GatherOp, "operation" | "operand" | "start_indices" | "dimension_numbers">,
  sizes: number[],
): Type[] {
  const indexing = indexingOf(dimension_numbers);
  checkLength(operation, "'slice_sizes'", sizes.length, type.rank);
  const shape = shapeOfSlices(operation, indexing, type, start_indices.type, sizes);
  checkFitsIn(operation, sizes, type);
  if ([...indexing.collapsed, ...indexing.operandBatching].some((dim) => sizes[dim] > 1))
    throw operation.error(
      `needs a size of at most 1 in each collapsed or batching dimension, but has ${formatShape(sizes)}`,
    );
  return [tensorOf(shape, type.elementType)];
}

export const indexingRules = {
  GatherOp: {
    inferReturnTypes(op) {
      checkAtLeast(op.operation, "slice sizes", numbers(op.slice_sizes), 0);
      return inferGather(op, numbers(op.slice_sizes));
    },
  },
  DynamicGatherOp: { inferReturnTypes: (op) => inferGather(op, statedSizes(op.operation, op.slice_sizes)) },
  ScatterOp: {
    inferReturnTypes({ operation, inputs, scatter_indices, updates, scatter_dimension_numbers, update_computation }) {
      checkOneShape(operation, "'inputs'", inputs);
      checkOneShape(operation, "'updates'", updates);
      const indexing = indexingOf(scatter_dimension_numbers);
      const [operand, slices] = [inputs[0].type, updates[0].type];
      const shape = shapeOfSlices(
        operation,
        indexing,
        operand,
        scatter_indices.type,
        operand.shape.map(() => DYNAMIC),
      );
      checkShapesAgree(
        operation,
        "the shape that its indices call for and that of its updates",
        shape.map(({ size }) => size),
        slices.shape,
      );
      const windowed = otherDimensions(operand.rank, indexing.collapsed, indexing.operandBatching);
      const sizes = range(operand.rank).map((dim) =>
        windowed.includes(dim) ? slices.shape[indexing.window[windowed.indexOf(dim)]] : 0,
      );
      checkFitsIn(operation, sizes, operand);
      const scalars = updates.map(({ type }) => type.withShape([]));
      const totals = checkReducer(operation, update_computation.entry, tensorTypes(inputs), scalars);
      return inputs.map(({ type }, n) => type.withElementType(totals[n]));
    },
  },
} satisfies Rules;
