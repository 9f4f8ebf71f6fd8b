// The rules of the ops whose sizes are operands. Where those are constants, they are checked as attributes would be.
import { DYNAMIC, i32, type Operation, type RankedTensorType } from "ods-ts";
import { mayEqual } from "ods-ts/authoring";
import {
  checkAtLeast,
  checkDimensions,
  checkLength,
  checkShapesAgree,
  integersIn,
  MAX_RANK,
  numbers,
  type Tensor,
} from "./checks.js";
import { elementsAgree } from "./quantized-types.js";
import { checkBroadcast, checkReshape, paddedExtents } from "./shapes.js";
import { type Extent, extent, extentsOf, limitOf, scalarOf, tensorOf } from "./sizes.js";
import type { Rules } from "./types.js";

/** The sizes that a list of static length stands for. */
export function statedSizes(op: Operation, shape: Tensor): number[] {
  const [length] = shape.type.shape;
  if (length > MAX_RANK) throw op.error(`has a shape of ${length} sizes, but the limit is ${MAX_RANK}`);
  const sizes = integersIn(shape);
  checkAtLeast(op, "sizes", sizes ?? [], 0);
  return sizes ?? Array<number>(length).fill(DYNAMIC);
}

/** The result's type, with all that the shape operand tells of it. */
function statedType(op: Operation, shape: Tensor, { type }: Tensor): RankedTensorType {
  const sizes = statedSizes(op, shape);
  checkShapesAgree(op, "its shape operand and its result", sizes, type.shape);
  return tensorOf(
    sizes.map((size, dim) => extent(size === DYNAMIC ? type.shape[dim] : size)),
    type.elementType,
  );
}

function checkElements(op: Operation, operand: Tensor, result: Tensor): void {
  const [from, to] = [operand.type.elementType, result.type.elementType];
  if (!elementsAgree(from, to)) throw op.error(`cannot change the element type from '${from}' to '${to}'`);
}

export const dynamicShapeRules = {
  GetDimensionSizeOp: { inferReturnTypes: () => [scalarOf(i32)] },
  SetDimensionSizeOp: {
    inferReturnTypes({ operation, operand: { type }, size, dimension }) {
      const [known] = integersIn(size) ?? [];
      checkAtLeast(operation, "a size", [known ?? 0], 0);
      const shortened = (old: Extent): Extent =>
        known === undefined ? { size: DYNAMIC, bound: limitOf(old) } : extent(known);
      return [
        tensorOf(
          extentsOf(type).map((each, dim) => (dim === Number(dimension) ? shortened(each) : each)),
          type.elementType,
        ),
      ];
    },
  },
  DynamicIotaOp: { verify: ({ operation, output_shape, result }) => void statedType(operation, output_shape, result) },
  DynamicReshapeOp: {
    verify({ operation, operand, output_shape, result }) {
      checkElements(operation, operand, result);
      checkReshape(operation, operand.type, statedType(operation, output_shape, result));
    },
  },
  DynamicBroadcastInDimOp: {
    verify(op) {
      const { operation, operand, result } = op;
      checkElements(operation, operand, result);
      const type = statedType(operation, op.output_dimensions, result);
      checkBroadcast(operation, operand.type, type, numbers(op.broadcast_dimensions), mayEqual);
      const known = [...(op.known_expanding_dimensions ?? []), ...(op.known_nonexpanding_dimensions ?? [])];
      checkDimensions(
        operation,
        "the dimensions that are known to expand or not to",
        numbers(known),
        operand.type.rank,
      );
    },
  },
  RealDynamicSliceOp: {
    verify: ({ operation, operand, start_indices }) =>
      checkShapesAgree(operation, "the number of starts and the operand's rank", start_indices.type.shape, [
        operand.type.rank,
      ]),
  },
  DynamicPadOp: {
    verify({ operation, operand: { type }, edge_padding_low, edge_padding_high, interior_padding, result }) {
      checkLength(operation, "its amounts", edge_padding_low.type.shape[0], type.rank);
      const [low, high, interior] = [edge_padding_low, edge_padding_high, interior_padding].map(integersIn);
      checkAtLeast(operation, "interior padding", interior ?? [], 0);
      if (!low || !high || !interior) return;
      const padded = paddedExtents(operation, type, low, high, interior).map(({ size }) => size);
      checkShapesAgree(operation, "the padded shape and its result", padded, result.type.shape);
    },
  },
} satisfies Rules;
