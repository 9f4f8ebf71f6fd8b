// Sorting, by merging runs of doubling length. That is stable, and takes O(n log n) time for any input.
import { DictionaryAttr, i1, i32, index, IntegerAttr, RankedTensorType, type Region } from "ods-ts";
import { equal, typesOf } from "ods-ts/authoring";
import * as chlo from "ods-ts/dialects/chlo";
import { FuncOp } from "ods-ts/dialects/func";
import * as hlo from "ods-ts/dialects/stablehlo";
import { convert } from "../emit/convert.js";
import { repeat, repeatOver } from "../emit/loops.js";
import { Scalar, Unsupported } from "../emit/scalar.js";
import { generate } from "../emit/structured.js";
import { aroundDimension, Tensor } from "../emit/tensor.js";
import { type Rule, rule, type Translator } from "../translator.js";
import { orderedBits } from "./float-bits.js";

/** Gets an element of each tensor at two positions. */
type GoesFirst = (first: readonly Scalar[], second: readonly Scalar[]) => Scalar;

/** Merges the runs of `width` elements that begin at `start`, in one row. */
function merge(
  sources: readonly Tensor[],
  targets: Tensor[],
  at: (n: Scalar) => Scalar[],
  start: Scalar,
  width: Scalar,
  goesFirst: GoesFirst,
): Tensor[] {
  const length = sources[0].shape[1];
  const middle = start.add(width).min(length);
  const end = middle.add(width).min(length);
  const [, , ...merged] = repeat<readonly [Scalar, Scalar, ...Tensor[]]>(
    start.builder,
    { from: start, to: end },
    [start, middle, ...targets],
    (next, [left, right, ...filled]) => {
      // A run that is used up is still read, so that the loop has no branch.
      const [lefts, rights] = [left, right]
        .map((head) => at(head.min(length - 1)))
        .map((position) => sources.map((source) => source.at(position)));
      const takesRight = left.is("GE", middle).or(right.is("LT", end).and(goesFirst(rights, lefts)));
      const written = filled.map((target, n) => target.with(at(next), takesRight.select(rights[n], lefts[n])));
      return [takesRight.select(left, left.add(1)), takesRight.select(right.add(1), right), ...written];
    },
  );
  return merged;
}

function sorted(inputs: readonly Tensor[], dim: number, goesFirst: GoesFirst): Tensor[] {
  const [{ builder, shape, count }] = inputs;
  if (count === 0) return [...inputs];
  const rows = aroundDimension(shape, dim);
  const results = repeat(
    builder,
    { to: Math.ceil(Math.log2(shape[dim])) },
    inputs.map((input) => input.reshape(rows)),
    (round, sources) => {
      const width = Scalar.of(builder, index, 1).shiftLeft(round);
      const empty = sources.map(({ element }) => Tensor.empty(builder, rows, element));
      return repeatOver(builder, [rows[0], rows[2]], empty, ([outer, inner], before) =>
        repeat(builder, { to: shape[dim], step: width.mul(2) }, before, (start, targets) =>
          merge(sources, targets, (n) => [outer, n, inner], start, width, goesFirst),
        ),
      );
    },
  );
  return results.map((result) => result.reshape(shape));
}

const comparingBy =
  (comparator: Region, translator: Translator): GoesFirst =>
  (first, second) => {
    const answers = translator.applyTo(
      comparator,
      first.flatMap((element, n) => [element, second[n]]),
    );
    if (answers.length !== 1 || answers[0].type !== i1) throw new Unsupported("its comparator must give one boolean");
    return answers[0];
  };

/** The exact result, which is always a valid one. The operands are the tensors to sort, and a filler for each. */
export function approximateTopK(op: hlo.CustomCallOp, translator: Translator): Tensor[] | undefined {
  const { operation, results, called_computations } = op;
  const config = operation.attribute("mhlo.backend_config") ?? op.backend_config;
  const stored = config instanceof DictionaryAttr ? config.get("reduction_dim") : undefined;
  const comparator = called_computations
    .map((name) => translator.symbols.lookup(operation, name))
    .at(0)
    ?.tryAs(FuncOp);
  if (!(stored instanceof IntegerAttr) || !comparator?.body.hasOneBlock) return undefined;
  const dim = Number(stored.value);
  const inputs = translator.tensors(op.inputs.slice(0, op.inputs.length / 2));
  const [first] = operation.resultTypes;
  const count = first instanceof RankedTensorType ? first.shape[dim] : undefined;
  if (count === undefined || count > (inputs.at(0)?.shape[dim] ?? -1)) return undefined;
  const shape = inputs[0].shape.with(dim, count);
  const fits =
    inputs.every((input) => equal(input.shape, inputs[0].shape)) &&
    equal(
      typesOf(results),
      inputs.map(({ element }) => RankedTensorType.get(shape, element)),
    ) &&
    equal(
      translator.argumentTypesOf(comparator.body),
      inputs.flatMap(({ element }) => [element, element]).map((element) => RankedTensorType.get([], element)),
    );
  if (!fits) return undefined;
  return sorted(inputs, dim, comparingBy(comparator.body, translator)).map((each) => each.corner(shape));
}

export const sortRules: readonly Rule[] = [
  rule(hlo.SortOp, ({ inputs, dimension, comparator }, translator) => {
    const { rank } = inputs[0].type;
    return sorted(translator.tensors(inputs), (Number(dimension) + rank) % rank, comparingBy(comparator, translator));
  }),
  rule(chlo.TopKOp, ({ operand, values }, translator) => {
    const input = translator.tensor(operand);
    const last = input.rank - 1;
    const positions = generate(translator.builder, { shape: input.shape, elementType: i32 }, [], (_, counter) =>
      convert(counter(last), i32),
    );
    const key = (x: Scalar): Scalar => (x.kind === "float" ? orderedBits(x) : x);
    const all = sorted([input, positions], last, ([first], [second]) => key(first).is("GT", key(second)));
    return all.map((each) => each.corner(values.type.shape));
  }),
];
