// The ops that combine elements through a region.
import { affineDim, FloatType, i1, RankedTensorType, type Region, type Value } from "ods-ts";
import { range } from "ods-ts/authoring";
import * as hlo from "ods-ts/dialects/stablehlo";
import { convert, inDouble } from "../emit/convert.js";
import { repeat, repeatOver, updateIf } from "../emit/loops.js";
import { Scalar } from "../emit/scalar.js";
import { type Access, converted, counters, FIRST, loopNest, spread, stepped } from "../emit/structured.js";
import { aroundDimension, numbers, type Padding, product, Tensor } from "../emit/tensor.js";
import { type Rule, rule, type Translator } from "../translator.js";

/** Applies a region to elements, which first take the types of its arguments. */
const combining =
  (translator: Translator, region: Region) =>
  (...elements: Scalar[]): Scalar[] =>
    translator.applyTo(
      region,
      elements.map((element, n) => convert(element, region.entry.arguments[n].as(RankedTensorType).type.elementType)),
    );

const filledLike = (initial: Scalar, { type }: Value<RankedTensorType>): Tensor =>
  Tensor.filled(convert(initial, type.elementType), type.shape);

export const paddingOf = ({ low, high, baseDilation }: hlo.WindowAxis): Padding => ({ low, high, step: baseDilation });

/** The dimension along which each window holds all the elements up to its own, or all from its own on. */
function cumulativeDimension(window: readonly hlo.WindowAxis[], shape: readonly number[]): number | undefined {
  const dim = window.findIndex(({ size }) => size > 1);
  const isCumulative = window.every(
    ({ size, low, high, stride, dilation, baseDilation }, n) =>
      size === (n === dim ? shape[n] : 1) &&
      low + high === size - 1 &&
      low * high === 0 &&
      stride * dilation * baseDilation === 1,
  );
  return dim >= 0 && isCumulative ? dim : undefined;
}

/** JAX writes running totals as windows, which would take quadratic time. */
function runningTotals(op: hlo.ReduceWindowOp, translator: Translator, dim: number, isBackwards: boolean): Tensor[] {
  const { builder } = translator;
  const { shape } = op.results[0].type;
  const rows = aroundDimension(shape, dim);
  const inputs = translator.tensors(op.inputs).map((input) => input.reshape(rows));
  const combine = combining(translator, op.body);
  const initial = op.init_values.map((value, n) => convert(translator.scalar(value), op.results[n].type.elementType));
  const empty = initial.map(({ type }) => Tensor.empty(builder, rows, type));
  const filled = repeatOver(builder, [rows[0], rows[2]], empty, ([outer, inner], before) =>
    repeat<readonly (Tensor | Scalar)[]>(builder, { to: rows[1] }, [...before, ...initial], (step, state) => {
      const position = [outer, isBackwards ? step.neg().add(rows[1] - 1) : step, inner];
      const [totals, elements] = [
        state.filter((each) => each instanceof Scalar),
        inputs.map((input) => input.at(position)),
      ];
      const next = isBackwards ? combine(...elements, ...totals) : combine(...totals, ...elements);
      return [
        ...state.filter((each) => each instanceof Tensor).map((result, n) => result.with(position, next[n])),
        ...next,
      ];
    }).filter((each) => each instanceof Tensor),
  );
  return filled.map((result) => result.reshape(shape));
}

function reduceWindow(op: hlo.ReduceWindowOp, translator: Translator): Tensor[] {
  const window = hlo.windowOf(op.operation, numbers(op.window_dimensions), op);
  const cumulative = cumulativeDimension(window, op.inputs[0].type.shape);
  if (cumulative !== undefined) return runningTotals(op, translator, cumulative, window[cumulative].high > 0);
  const { shape } = op.results[0].type;
  const sizes = [...shape];
  const position = window.map(({ size, stride, dilation }, dim) => {
    const start = stepped(FIRST, affineDim(dim), stride);
    return size === 1 ? start : stepped(start, affineDim(sizes.push(size) - 1), dilation);
  });
  const initial = op.init_values.map((value) => translator.scalar(value));
  const inputs = translator
    .tensors(op.inputs)
    .map((input, n): Access => [input.pad(window.map(paddingOf), convert(initial[n], input.element)), position]);
  const outputs = op.results.map((result, n) => spread(filledLike(initial[n], result), shape));
  return loopNest(sizes, inputs, outputs, (elements, totals) => combining(translator, op.body)(...totals, ...elements));
}

function selectAndScatter(op: hlo.SelectAndScatterOp, translator: Translator): readonly Tensor[] {
  const { builder } = translator;
  const [operand, source] = translator.tensors([op.operand, op.source]);
  const window = hlo.windowOf(op.operation, numbers(op.window_dimensions ?? []), op);
  const nothing = [
    Scalar.of(builder, i1, 0),
    Scalar.of(builder, operand.element, 0),
    ...window.map(() => Scalar.index(builder, 0)),
  ];
  return repeatOver(
    builder,
    source.shape,
    [filledLike(translator.scalar(op.init_value), op.result)],
    (place, [result]) => {
      const [isFound, , ...chosen] = repeatOver(
        builder,
        window.map(({ size }) => size),
        nothing,
        (offsets, choice) => {
          const position = window.map(({ stride, low }, dim) => place[dim].mul(stride).add(offsets[dim]).sub(low));
          const padded = range(operand.rank).filter((dim) => window[dim].low > 0 || window[dim].high > 0);
          const isInside = padded.flatMap((dim) => [
            position[dim].is("GE", 0),
            position[dim].is("LT", operand.shape[dim]),
          ]);
          return updateIf(isInside, choice, () => {
            const [hasChoice, best] = choice;
            const element = operand.at(position);
            const stays = hasChoice.and(combining(translator, op.select)(best, element)[0]);
            return [hasChoice.like(1), element, ...position].map((candidate, n) => stays.select(choice[n], candidate));
          });
        },
      );
      return updateIf([isFound], [result], () => [
        result.with(chosen, combining(translator, op.scatter)(result.at(chosen), source.at(place))[0]),
      ]);
    },
  );
}

/** Added one by one in their own type, more terms than this would each lose much of their precision to the total. */
function isLongSum({ body: { entry }, inputs, dimensions, results }: hlo.ReduceOp): boolean {
  const sum = entry.terminator?.operands[0]?.definingOp;
  if (results.length > 1 || entry.operations.length > 2 || !sum?.is(hlo.AddOp)) return false;
  if (!entry.arguments.every((argument) => sum.operands.includes(argument))) return false;
  const { elementType } = results[0].type;
  const most = elementType instanceof FloatType && elementType.width < 32 ? 32 : 4096;
  return product(numbers(dimensions).map((dim) => inputs[0].type.shape[dim])) > most;
}

function reduce(op: hlo.ReduceOp, translator: Translator): Tensor[] {
  const { shape, rank } = op.inputs[0].type;
  const kept = counters(range(rank).filter((dim) => !op.dimensions.includes(BigInt(dim))));
  const inputs = translator.tensors(op.inputs).map((input) => spread(input, shape));
  const initial = op.init_values.map((value) => translator.scalar(value));
  if (isLongSum(op)) {
    const { type } = op.results[0];
    const zeros = Tensor.filled(convert(initial[0], inDouble(type.elementType)), type.shape);
    const [sums] = loopNest(shape, inputs, [[zeros, kept]], ([term], [sum]) => [sum.add(convert(term, sum.type))]);
    return [converted(sums, type.elementType)];
  }
  const outputs = op.results.map((result, n): Access => [filledLike(initial[n], result), kept]);
  return loopNest(shape, inputs, outputs, (elements, totals) => combining(translator, op.body)(...totals, ...elements));
}

export const reductionRules: readonly Rule[] = [
  rule(hlo.ReduceOp, reduce),
  rule(hlo.ReduceWindowOp, reduceWindow),
  rule(hlo.SelectAndScatterOp, selectAndScatter),
];
