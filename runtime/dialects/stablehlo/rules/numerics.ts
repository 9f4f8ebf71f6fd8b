// The rules of linear algebra, Fourier transforms, normalization and random numbers.
import { ComplexType, f32, f64, type Operation, RankedTensorType, type Type } from "ods-ts";
import { mayEqual } from "ods-ts/authoring";
import { checkAtLeast, checkOneShape, checkShapesAgree, numbers, type Tensor } from "./checks.js";
import { statedSizes } from "./dynamic-shapes.js";
import { realPartOf } from "./elementwise.js";
import { extent, extentsOf, tensorOf } from "./sizes.js";
import type { Rules } from "./types.js";

function checkSquare(op: Operation, { type }: Tensor): void {
  const { shape, rank } = type;
  if (rank < 2 || !mayEqual(shape[rank - 2], shape[rank - 1]))
    throw op.error(`needs square matrices, but has '${type}'`);
}

interface BatchNorm {
  readonly operation: Operation;
  readonly operand: Tensor;
  readonly feature_index: bigint;
}

/** Gives the operand's type, and twice that of a list with a value for each feature. */
function inferBatchNorm({ operation, operand: { type }, feature_index }: BatchNorm, lists: readonly Tensor[]): Type[] {
  const features = extentsOf(type).slice(Number(feature_index)).slice(0, 1);
  checkOneShape(operation, "its values for each feature", lists);
  for (const list of lists)
    checkShapesAgree(
      operation,
      "the numbers of features",
      features.map(({ size }) => size),
      list.type.shape,
    );
  const perFeature = tensorOf(features, type.elementType);
  return [type, perFeature, perFeature];
}

export const numericRules = {
  CholeskyOp: {
    inferReturnTypes({ operation, a }) {
      checkSquare(operation, a);
      return [a.type];
    },
  },
  TriangularSolveOp: {
    inferReturnTypes({ operation, a, b, left_side, transpose_a }) {
      checkSquare(operation, a);
      const shared = b.type.shape.toSpliced(left_side ? -1 : -2, 1);
      checkShapesAgree(operation, "the sizes that 'a' and 'b' share", a.type.shape.toSpliced(-2, 1), shared);
      if (transpose_a === "TRANSPOSE_INVALID") throw operation.error("cannot have TRANSPOSE_INVALID for 'transpose_a'");
      return [b.type];
    },
  },
  FftOp: {
    inferReturnTypes({ operation, operand: { type }, fft_type, fft_length }) {
      const [lengths, element] = [numbers(fft_length), type.elementType];
      if (lengths.length < 1 || lengths.length > Math.min(3, type.rank))
        throw operation.error(`cannot transform ${lengths.length} dimensions of '${type}'`);
      if (fft_type === "RFFT" ? element !== f32 && element !== f64 : !(element instanceof ComplexType))
        throw operation.error(`cannot take '${element}' for an ${fft_type}`);
      if (fft_type === "FFT" || fft_type === "IFFT") return [type];
      checkAtLeast(operation, "lengths", lengths, 0);
      // The spectrum of real numbers is symmetric, so only half of its last dimension is kept.
      const halved = lengths.map((length, n) =>
        n < lengths.length - 1 || length === 0 ? length : Math.floor(length / 2) + 1,
      );
      const [from, to] = fft_type === "RFFT" ? [lengths, halved] : [halved, lengths];
      checkShapesAgree(
        operation,
        "the operand's last sizes and those that its lengths call for",
        type.shape.slice(-from.length),
        from,
      );
      const extents = extentsOf(type).with(-1, extent(to[to.length - 1]));
      return [tensorOf(extents, fft_type === "RFFT" ? ComplexType.get(element) : realPartOf(element))];
    },
  },
  BatchNormInferenceOp: {
    inferReturnTypes: (op) => inferBatchNorm(op, [op.scale, op.offset, op.mean, op.variance]).slice(0, 1),
  },
  BatchNormTrainingOp: { inferReturnTypes: (op) => inferBatchNorm(op, [op.scale, op.offset]) },
  BatchNormGradOp: {
    inferReturnTypes(op) {
      checkOneShape(op.operation, "'operand' and 'grad_output'", [op.operand, op.grad_output]);
      return inferBatchNorm(op, [op.scale, op.mean, op.variance]);
    },
  },
  RngOp: {
    inferReturnTypes: ({ operation, a, shape }) => [
      RankedTensorType.get(statedSizes(operation, shape), a.type.elementType),
    ],
  },
  RngBitGeneratorOp: {
    verify: ({ operation, initial_state, output_state }) =>
      checkShapesAgree(operation, "the shapes of its two states", initial_state.type.shape, output_state.type.shape),
  },
} satisfies Rules;
