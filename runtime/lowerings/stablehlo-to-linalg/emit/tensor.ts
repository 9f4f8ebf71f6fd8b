// One tensor of the lowered program, with a static shape.
import { type Builder, index, type IndexType, RankedTensorType, type Type, type Value } from "ods-ts";
import { equal, type MixedIndex } from "ods-ts/authoring";
import { buildFill } from "ods-ts/dialects/linalg";
import {
  buildCollapseShape,
  buildEmpty,
  buildExpandShape,
  buildExtractSlice,
  buildInsertSlice,
  ExtractOp,
  FromElementsOp,
  InsertOp,
} from "ods-ts/dialects/tensor";
import { type Operand, Scalar, signless } from "./scalar.js";

export const product = (sizes: readonly number[]): number => sizes.reduce((total, size) => total * size, 1);

/** The shape as three sizes: that of all the dimensions before `dim`, its own, and that of all after it. */
export const aroundDimension = (shape: readonly number[], dim: number): number[] => [
  product(shape.slice(0, dim)),
  shape[dim],
  product(shape.slice(dim + 1)),
];
export const numbers = (list: readonly bigint[]): number[] => list.map(Number);

const mixed = (position: Operand): MixedIndex => (position instanceof Scalar ? position.value.as(index) : position);

/** How one dimension is padded. An amount at an edge may be negative. */
export interface Padding {
  readonly low: number;
  readonly high: number;
  /** The distance between neighbours, which is 1 without interior padding. */
  readonly step: number;
}

/** Cuts two shapes with as many elements into runs of dimensions that have as many elements too. */
function matchingRuns(from: readonly number[], to: readonly number[]): [from: number[], to: number[]][] {
  const runs: [number[], number[]][] = [];
  let [left, right, i, j] = [1, 1, 0, 0];
  while (i < from.length || j < to.length) {
    // Once either shape is used up, all that is left has the size 1, and joins the last run.
    const startsRun = left === right && i < from.length && j < to.length;
    if (startsRun) runs.push([[], []]);
    const [sources, targets] = runs[runs.length - 1];
    const takesSource = startsRun || left < right || j === to.length;
    if (takesSource) {
      sources.push(i);
      left *= from[i++];
    }
    if (startsRun || !takesSource) {
      targets.push(j);
      right *= to[j++];
    }
  }
  return runs;
}

export class Tensor {
  readonly builder: Builder;
  /** At rank 0 this is the number itself, so that counters and the like need no memory. */
  readonly value: Value;
  readonly shape: readonly number[];
  /** As StableHLO has it. */
  readonly element: Type;

  private constructor(builder: Builder, value: Value, shape: readonly number[], element: Type) {
    this.builder = builder;
    this.value = value;
    this.shape = shape;
    this.element = element;
  }

  /** Takes a tensor or, for rank 0, a number too. */
  static of(builder: Builder, value: Value, element: Type): Tensor {
    if (!value.is(RankedTensorType)) return new Tensor(builder, value, [], element);
    const { shape } = value.type;
    return new Tensor(
      builder,
      shape.length > 0 ? value : ExtractOp.create(builder, { tensor: value, indices: [] }).result,
      shape,
      element,
    );
  }

  /** Its elements are yet to be set. */
  static empty(builder: Builder, shape: readonly number[], element: Type): Tensor {
    if (shape.length === 0) return Tensor.filled(Scalar.of(builder, element, 0), shape);
    return Tensor.of(builder, buildEmpty(builder, shape, signless(element)), element);
  }

  static filled({ builder, value, type }: Scalar, shape: readonly number[] = []): Tensor {
    if (shape.length === 0) return Tensor.of(builder, value, type);
    return Tensor.of(builder, buildFill(builder, { value, output: Tensor.empty(builder, shape, type).whole() }), type);
  }

  get rank(): number {
    return this.shape.length;
  }

  get count(): number {
    return product(this.shape);
  }

  holding(value: Value): Tensor {
    return Tensor.of(this.builder, value, this.element);
  }

  /** The value with a tensor type, at any rank. */
  whole(): Value<RankedTensorType> {
    const { builder, value } = this;
    if (value.is(RankedTensorType)) return value;
    return FromElementsOp.create(builder, { elements: [value], result: RankedTensorType.get([], value.type) }).result;
  }

  #indices(position: readonly Operand[]): Value<IndexType>[] {
    return position.map((each) => Scalar.index(this.builder, each).value.as(index));
  }

  /** The element at a position, or else the first. */
  at(position: readonly Operand[] = this.shape.map(() => 0)): Scalar {
    const { builder, rank, element } = this;
    const value =
      rank === 0
        ? this.value
        : ExtractOp.create(builder, { tensor: this.whole(), indices: this.#indices(position) }).result;
    return new Scalar(builder, value, element);
  }

  /** A copy with one element replaced. */
  with(position: readonly Operand[], element: Scalar): Tensor {
    if (this.rank === 0) return Tensor.filled(element);
    return this.holding(
      InsertOp.create(this.builder, { scalar: element.value, dest: this.whole(), indices: this.#indices(position) })
        .result,
    );
  }

  reshape(shape: readonly number[]): Tensor {
    const { builder } = this;
    if (equal(shape, this.shape)) return this;
    if (this.count === 0) return Tensor.empty(builder, shape, this.element);
    if (this.count === 1) return Tensor.filled(this.at(), shape);
    const runs = matchingRuns(this.shape, shape);
    let src = this.whole();
    if (runs.length < this.rank) src = buildCollapseShape(builder, { src, reassociation: runs.map(([from]) => from) });
    if (runs.length < shape.length)
      src = buildExpandShape(builder, { src, reassociation: runs.map(([, to]) => to), output_shape: shape });
    return this.holding(src);
  }

  /** The block must lie within the tensor. */
  slice(starts: readonly Operand[], sizes: readonly number[], strides?: readonly number[]): Tensor {
    if (equal(sizes, this.shape)) return this;
    if (product(sizes) === 0) return Tensor.empty(this.builder, sizes, this.element);
    return this.holding(
      buildExtractSlice(this.builder, { source: this.whole(), offsets: starts.map(mixed), sizes, strides }),
    );
  }

  /** The block that starts at the first element. */
  corner(sizes: readonly number[]): Tensor {
    return this.slice(
      sizes.map(() => 0),
      sizes,
    );
  }

  /** A copy with one block replaced. */
  withSlice(starts: readonly Operand[], block: Tensor, strides?: readonly number[]): Tensor {
    if (equal(block.shape, this.shape)) return block;
    if (block.count === 0) return this;
    return this.holding(
      buildInsertSlice(this.builder, {
        source: block.whole(),
        dest: this.whole(),
        offsets: starts.map(mixed),
        strides,
      }),
    );
  }

  pad(padding: readonly Padding[], filler: Scalar): Tensor {
    if (padding.every(({ low, high, step }) => low === 0 && high === 0 && step === 1)) return this;
    const axes = padding.map(({ low, high, step }, dim) => {
      const size = this.shape[dim];
      const [skipped, cut] = [low, high].map((amount) => Math.ceil(Math.max(-amount, 0) / step));
      // The window of a convolution may find less than nothing.
      const length = Math.max(low + (size === 0 ? 0 : (size - 1) * step + 1) + high, 0);
      return { length, skipped, kept: Math.max(size - skipped - cut, 0), start: low + skipped * step, step };
    });
    const each = (field: keyof (typeof axes)[number]): number[] => axes.map((axis) => axis[field]);
    return Tensor.filled(filler, each("length")).withSlice(
      each("start"),
      this.slice(each("skipped"), each("kept")),
      each("step"),
    );
  }
}
