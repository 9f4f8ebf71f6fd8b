// The rules of the ops that move elements, where the sizes are attributes.
import { DYNAMIC, type Operation, type RankedTensorType, TupleType, type Value } from "ods-ts";
import { formatShape, mayEqual, typesOf } from "ods-ts/authoring";
import { UniformQuantizedPerAxisType } from "ods-ts/dialects/quant";
import { TupleOp } from "../../../../generated/dialects/stablehlo.js";
import { checkAtLeast, checkDimensions, checkLength, numbers, type Tensor } from "./checks.js";
import { checkKeptQuantization } from "./quantization.js";
import { isPerAxis } from "./quantized-types.js";
import { type Extent, extent, extentsAgree, extentsOf, limitOf, narrowest, resized, tensorOf } from "./sizes.js";
import type { Rules } from "./types.js";

const productOf = (sizes: readonly number[]): bigint => sizes.reduce((total, size) => total * BigInt(size), 1n);

export function checkReshape(op: Operation, from: RankedTensorType, to: RankedTensorType): void {
  if (from.hasStaticShape && to.hasStaticShape && productOf(from.shape) !== productOf(to.shape))
    throw op.error(`cannot make ${productOf(to.shape)} elements of ${productOf(from.shape)}`);
  checkKeptQuantization(op, from, to, (before, after) => {
    const leading = [from.shape.slice(0, before), to.shape.slice(0, after)];
    const startsAlike = leading.flat().includes(DYNAMIC) || productOf(leading[0]) === productOf(leading[1]);
    return startsAlike && mayEqual(from.shape[before], to.shape[after]);
  });
}

/** `fits` compares a static size of the operand, other than 1, with the size that it becomes. */
export function checkBroadcast(
  op: Operation,
  from: RankedTensorType,
  to: RankedTensorType,
  dims: readonly number[],
  fits: (from: number, to: number) => boolean,
): void {
  checkDimensions(op, "'dims'", dims, to.rank);
  from.shape.forEach((size, dim) => {
    if (size !== 1 && size !== DYNAMIC && !fits(size, to.shape[dims[dim]]))
      throw op.error(
        `cannot broadcast ${formatShape(from.shape)} to ${formatShape(to.shape)}: dimension ${dim} has neither the size 1 nor the new one`,
      );
  });
  checkKeptQuantization(op, from, to, (before, after) => dims[before] === after);
}

export function paddedExtents(
  op: Operation,
  type: RankedTensorType,
  low: number[],
  high: number[],
  interior: number[],
): Extent[] {
  for (const [name, list] of Object.entries({ low, high, interior }))
    checkLength(op, `'${name}'`, list.length, type.rank);
  checkAtLeast(op, "interior padding", interior, 0);
  return extentsOf(type).map((each, dim) =>
    resized(each, (size) => {
      const padded = low[dim] + size + Math.max(size - 1, 0) * interior[dim] + high[dim];
      if (padded < 0) throw op.error(`removes more than all the elements of dimension ${dim}`);
      return padded;
    }),
  );
}

/** A block of these sizes fits in `type`. */
export function checkFitsIn(op: Operation, sizes: readonly number[], type: RankedTensorType): void {
  if (sizes.some((size, dim) => type.shape[dim] !== DYNAMIC && size > type.shape[dim]))
    throw op.error(`has a block of ${formatShape(sizes)}, which does not fit in ${formatShape(type.shape)}`);
}

function checkStarts(op: Operation, starts: readonly Tensor[]): void {
  if (starts.some(({ type }) => type.elementType !== starts[0].type.elementType))
    throw op.error("needs one type for all of 'start_indices'");
}

function joined(a: Extent, b: Extent): Extent {
  if (a.size !== DYNAMIC && b.size !== DYNAMIC) return extent(a.size + b.size);
  return { size: DYNAMIC, bound: limitOf(a) === DYNAMIC || limitOf(b) === DYNAMIC ? DYNAMIC : limitOf(a) + limitOf(b) };
}

export const shapeRules = {
  ReshapeOp: { verify: ({ operation, operand, result }) => checkReshape(operation, operand.type, result.type) },
  BroadcastInDimOp: {
    verify: ({ operation, operand, result, broadcast_dimensions }) =>
      checkBroadcast(operation, operand.type, result.type, numbers(broadcast_dimensions), (from, to) => from === to),
  },
  BroadcastOp: {
    inferReturnTypes({ operation, operand: { type }, broadcast_sizes }) {
      checkAtLeast(operation, "sizes", numbers(broadcast_sizes), 0);
      return [tensorOf([...broadcast_sizes.map(extent), ...extentsOf(type)], type.elementType)];
    },
  },
  TransposeOp: {
    inferReturnTypes({ operation, operand: { type }, permutation }) {
      const [dims, extents, element] = [numbers(permutation), extentsOf(type), type.elementType];
      checkLength(operation, "'dims'", dims.length, type.rank);
      checkDimensions(operation, "'dims'", dims, type.rank);
      const moved = isPerAxis(element)
        ? UniformQuantizedPerAxisType.get({ ...element, quantizedDimension: dims.indexOf(element.quantizedDimension) })
        : element;
      return [
        tensorOf(
          dims.map((dim) => extents[dim]),
          moved,
        ),
      ];
    },
    verify: ({ operation, operand, result, permutation }) =>
      checkKeptQuantization(
        operation,
        operand.type,
        result.type,
        (before, after) => Number(permutation[after]) === before,
      ),
  },
  ReverseOp: {
    inferReturnTypes({ operation, operand: { type }, dimensions }) {
      checkDimensions(operation, "'dims'", numbers(dimensions), type.rank);
      return [type];
    },
  },
  SliceOp: {
    inferReturnTypes({ operation, operand: { type }, start_indices, limit_indices, strides }) {
      const [starts, limits, steps] = [start_indices, limit_indices, strides].map(numbers);
      for (const list of [starts, limits, steps]) checkLength(operation, "its ranges", list.length, type.rank);
      checkAtLeast(operation, "strides", steps, 1);
      const sizes = extentsOf(type).map((each, dim) => {
        const [start, limit, most] = [starts[dim], limits[dim], limitOf(each)];
        if (start < 0 || start > limit || (most !== DYNAMIC && limit > most))
          throw operation.error(`has the range ${start}:${limit}, which does not lie in dimension ${dim} of '${type}'`);
        return extent(Math.ceil((limit - start) / steps[dim]));
      });
      return [tensorOf(sizes, type.elementType)];
    },
  },
  PadOp: {
    inferReturnTypes({ operation, operand: { type }, edge_padding_low, edge_padding_high, interior_padding }) {
      const [low, high, interior] = [edge_padding_low, edge_padding_high, interior_padding].map(numbers);
      return [tensorOf(paddedExtents(operation, type, low, high, interior), type.elementType)];
    },
  },
  ConcatenateOp: {
    inferReturnTypes({ operation, inputs, dimension }) {
      if (inputs.length === 0) throw operation.error("needs at least one operand");
      const [axis, { type: first }] = [Number(dimension), inputs[0]];
      checkDimensions(operation, "'dim'", [axis], first.rank);
      const extents = inputs.slice(1).reduce((sofar, { type }) => {
        const next = extentsOf(type);
        if (next.length !== sofar.length || sofar.some((each, dim) => dim !== axis && !extentsAgree(each, next[dim])))
          throw operation.error(`cannot join '${first}' and '${type}' along dimension ${axis}`);
        return sofar.map((each, dim) => (dim === axis ? joined : narrowest)(each, next[dim]));
      }, extentsOf(first));
      return [tensorOf(extents, first.elementType)];
    },
  },
  DynamicSliceOp: {
    inferReturnTypes({ operation, operand: { type }, start_indices, slice_sizes }) {
      const sizes = numbers(slice_sizes);
      checkStarts(operation, start_indices);
      checkLength(operation, "'sizes'", sizes.length, type.rank);
      checkAtLeast(operation, "sizes", sizes, 0);
      checkFitsIn(operation, sizes, type);
      return [tensorOf(sizes.map(extent), type.elementType)];
    },
  },
  DynamicUpdateSliceOp: {
    inferReturnTypes({ operation, operand, update, start_indices }) {
      checkStarts(operation, start_indices);
      checkFitsIn(operation, update.type.shape, operand.type);
      return [operand.type];
    },
  },
  TupleOp: { inferReturnTypes: ({ val }) => [TupleType.get(typesOf(val))] },
  GetTupleElementOp: {
    inferReturnTypes({ operation, operand: { type }, index }) {
      if (index >= type.types.length)
        throw operation.error(`asks for item ${index} of a tuple of ${type.types.length}`);
      return [type.types[index]];
    },
    fold({ operand: { definingOp }, index, result }): Value | undefined {
      const item = definingOp?.tryAs(TupleOp)?.val[index];
      return item?.type === result.type ? item : undefined;
    },
  },
} satisfies Rules;
