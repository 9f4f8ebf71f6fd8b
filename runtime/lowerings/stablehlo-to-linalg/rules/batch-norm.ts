// Batch normalization and its gradient.
import { affineDim, type Operation, RankedTensorType } from "ods-ts";
import * as math from "ods-ts/dialects/math";
import * as hlo from "ods-ts/dialects/stablehlo";
import { atLeastSingle } from "../emit/convert.js";
import { type Formula, Scalar } from "../emit/scalar.js";
import { type Access, converted, generate, loopNest, mapped, spread } from "../emit/structured.js";
import { Tensor } from "../emit/tensor.js";
import { type Rule, rule, type Translator } from "../translator.js";

/** Applies formulas to tensors that have the whole shape of a batch, or one value for each feature. */
class Batch {
  readonly operands: readonly Tensor[];
  /** How many elements each feature has. */
  readonly count: number;
  readonly #op: { readonly operation: Operation; readonly epsilon: number };
  readonly #feature: number;

  constructor(op: hlo.BatchNormInferenceOp | hlo.BatchNormTrainingOp | hlo.BatchNormGradOp, translator: Translator) {
    this.operands = translator
      .tensors(op.operation.operands)
      .map((tensor) => converted(tensor, atLeastSingle(tensor.element)));
    this.#op = op;
    this.#feature = Number(op.feature_index);
    this.count = this.operands[0].count / this.operands[0].shape[this.#feature];
  }

  #accesses(tensors: readonly Tensor[]): Access[] {
    const [{ shape, rank }] = this.operands;
    return tensors.map((tensor) => spread(tensor, shape, tensor.rank === rank ? undefined : [this.#feature]));
  }

  each(tensors: readonly Tensor[], formula: Formula): Tensor {
    const [{ builder, shape, element }] = this.operands;
    return generate(builder, { shape, elementType: element }, this.#accesses(tensors), (elements) =>
      formula(...elements),
    );
  }

  sum(tensors: readonly Tensor[], formula: Formula): Tensor {
    const [{ builder, shape, element }] = this.operands;
    const zeros = Tensor.filled(Scalar.of(builder, element, 0), [shape[this.#feature]]);
    return loopNest(shape, this.#accesses(tensors), [[zeros, [affineDim(this.#feature)]]], (elements, [total]) => [
      total.add(formula(...elements)),
    ])[0];
  }

  mean(tensors: readonly Tensor[], formula: Formula): Tensor {
    const sums = this.sum(tensors, formula);
    return mapped(sums, sums.element, (total) => total.div(this.count));
  }

  deviation(variance: Tensor): Tensor {
    return mapped(variance, variance.element, (each) => each.add(this.#op.epsilon).apply(math.SqrtOp));
  }

  normalized(mean: Tensor, variance: Tensor): Tensor {
    const [input, scale, offset] = this.operands;
    return this.each([input, mean, this.deviation(variance), scale, offset], (x, middle, width, factor, shift) =>
      x.sub(middle).div(width).mul(factor).add(shift),
    );
  }

  results(...tensors: readonly Tensor[]): Tensor[] {
    return tensors.map((tensor, n) =>
      converted(tensor, this.#op.operation.results[n].as(RankedTensorType).type.elementType),
    );
  }
}

export const batchNormRules: readonly Rule[] = [
  rule(hlo.BatchNormInferenceOp, (op, translator) => {
    const batch = new Batch(op, translator);
    const [mean, variance] = batch.operands.slice(3);
    return batch.results(batch.normalized(mean, variance));
  }),
  rule(hlo.BatchNormTrainingOp, (op, translator) => {
    const batch = new Batch(op, translator);
    const [input] = batch.operands;
    const mean = batch.mean([input], (x) => x);
    const variance = batch.mean([input, mean], (x, middle) => x.sub(middle).mul(x.sub(middle)));
    return batch.results(batch.normalized(mean, variance), mean, variance);
  }),
  rule(hlo.BatchNormGradOp, (op, translator) => {
    const batch = new Batch(op, translator);
    const [input, scale, mean, variance, gradient] = batch.operands;
    const deviation = batch.deviation(variance);
    const normal = batch.each([input, mean, deviation], (x, middle, width) => x.sub(middle).div(width));
    const [ofScale, ofOffset] = [batch.sum([gradient, normal], (g, x) => g.mul(x)), batch.sum([gradient], (g) => g)];
    const ofInput = batch.each(
      [gradient, normal, ofScale, ofOffset, scale, deviation],
      (g, x, alongX, total, factor, width) => g.sub(x.mul(alongX).add(total).div(batch.count)).mul(factor.div(width)),
    );
    return batch.results(ofInput, ofScale, ofOffset);
  }),
];
