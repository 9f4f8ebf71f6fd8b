// Gather and scatter.
import { range } from "ods-ts/authoring";
import * as hlo from "ods-ts/dialects/stablehlo";
import { clampedIndex } from "../emit/convert.js";
import { repeatOver, updateIf } from "../emit/loops.js";
import { type Operand, Scalar } from "../emit/scalar.js";
import { converted, generate } from "../emit/structured.js";
import { numbers, type Tensor } from "../emit/tensor.js";
import { type Rule, rule } from "../translator.js";

/** Where in the operand the element at `position` of the slices belongs. `startIn` makes an index of a stored one. */
function placeInOperand(
  { window, collapsed, operandBatching, indexBatching, indexed, vectorDim }: hlo.Indexing,
  rank: number,
  indices: Tensor,
  position: readonly Scalar[],
  startIn: (dim: number, stored: Scalar) => Scalar,
): Scalar[] {
  const slice: readonly Operand[] = position.filter((_, dim) => !window.includes(dim));
  const entry = (n: number): readonly Operand[] =>
    vectorDim < indices.rank ? slice.toSpliced(vectorDim, 0, n) : slice;
  const windowed = range(rank).filter((dim) => !collapsed.includes(dim) && !operandBatching.includes(dim));
  return range(rank).map((dim) => {
    if (operandBatching.includes(dim))
      return Scalar.index(indices.builder, entry(0)[indexBatching[operandBatching.indexOf(dim)]]);
    const offset = windowed.includes(dim) ? position[window[windowed.indexOf(dim)]] : 0;
    return indexed.includes(dim)
      ? startIn(dim, indices.at(entry(indexed.indexOf(dim)))).add(offset)
      : Scalar.index(indices.builder, offset);
  });
}

export const indexingRules: readonly Rule[] = [
  rule(hlo.GatherOp, (op, translator) => {
    const [operand, indices] = translator.tensors([op.operand, op.start_indices]);
    const { type } = op.result;
    // A collapsed dimension may have the slice size 0, and then an element is still read.
    const sizes = numbers(op.slice_sizes).map((size) => Math.max(size, 1));
    return generate(translator.builder, type, [], (_, counter) => {
      if (operand.count === 0) return Scalar.of(translator.builder, type.elementType, 0);
      const startIn = (dim: number, stored: Scalar): Scalar => clampedIndex(stored, 0, operand.shape[dim] - sizes[dim]);
      return operand.at(
        placeInOperand(
          hlo.indexingOf(op.dimension_numbers),
          operand.rank,
          indices,
          range(type.rank).map(counter),
          startIn,
        ),
      );
    });
  }),

  rule(hlo.ScatterOp, (op, translator) => {
    const widened = (tensors: readonly Tensor[]): Tensor[] =>
      tensors.map((tensor, n) => converted(tensor, op.results[n].type.elementType));
    const [inputs, updates] = [op.inputs, op.updates].map((values) => widened(translator.tensors(values)));
    const indices = translator.tensor(op.scatter_indices);
    const indexing = hlo.indexingOf(op.scatter_dimension_numbers);
    const [{ shape }] = inputs;
    return repeatOver(translator.builder, updates[0].shape, inputs, (position, results) => {
      // Any start beyond these limits is as far out as they are, and they keep the sums from overflowing.
      const place = placeInOperand(indexing, shape.length, indices, position, (dim, stored) =>
        clampedIndex(stored, -shape[dim], shape[dim]),
      );
      const isInside = indexing.indexed.flatMap((dim) => [place[dim].is("GE", 0), place[dim].is("LT", shape[dim])]);
      return updateIf(isInside, results, () => {
        const elements = [
          ...results.map((result) => result.at(place)),
          ...updates.map((update) => update.at(position)),
        ];
        return translator.applyTo(op.update_computation, elements).map((element, n) => results[n].with(place, element));
      });
    });
  }),
];
