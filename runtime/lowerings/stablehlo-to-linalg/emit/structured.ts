// Loop nests over whole tensors, as `linalg.generic`.
import {
  affineAdd,
  affineConstant,
  affineDim,
  type AffineExpr,
  AffineMap,
  affineMul,
  type Builder,
  i1,
  type Type,
} from "ods-ts";
import { range } from "ods-ts/authoring";
import { buildGeneric, buildIndex } from "ods-ts/dialects/linalg";
import { buildEmpty } from "ods-ts/dialects/tensor";
import { convert } from "./convert.js";
import { Scalar } from "./scalar.js";
import { Tensor } from "./tensor.js";

/** A tensor, and where the loops' counters find an element of it. */
export type Access = readonly [tensor: Tensor, position: readonly AffineExpr[]];

export const FIRST: AffineExpr = affineConstant(0);

export const counters = (dims: readonly number[]): AffineExpr[] => dims.map((dim) => affineDim(dim));

/** `base + counter * factor`. */
export const stepped = (base: AffineExpr, counter: AffineExpr, factor: number): AffineExpr =>
  affineAdd(base, affineMul(counter, affineConstant(factor)));

/** Reads a tensor whose dimensions run along `dims` of a larger shape. One of the size 1 is repeated. */
export const spread = (
  tensor: Tensor,
  shape: readonly number[],
  dims: readonly number[] = range(tensor.rank),
): Access => [tensor, dims.map((dim, n) => (tensor.shape[n] === shape[dim] ? affineDim(dim) : FIRST))];

/** Gets an element of each input and of each output, and the counter of any loop. Gives the outputs' new elements. */
export type Body = (elements: Scalar[], totals: Scalar[], counter: (loop: number) => Scalar) => readonly Scalar[];

/** Runs loops of these sizes. Those that index no output are reductions. */
export function loopNest(
  sizes: readonly number[],
  inputs: readonly Access[],
  outputs: readonly Access[],
  body: Body,
): Tensor[] {
  const [[{ builder }]] = outputs;
  if (sizes.includes(0)) return outputs.map(([tensor]) => tensor);
  const counter = (loop: number): Scalar => new Scalar(builder, buildIndex(builder, loop));
  if (sizes.length === 0) {
    const [elements, totals] = [inputs, outputs].map((accesses) => accesses.map(([tensor]) => tensor.at()));
    return body(elements, totals, counter).map((element) => Tensor.filled(element));
  }
  // The body uses the number in a tensor of rank 0 directly.
  const read = inputs.filter(([tensor]) => tensor.rank > 0);
  const operands = [...read, ...outputs].map(([tensor, position]) => ({ value: tensor.whole(), position }));
  // A loop takes its size from an operand that it indexes by itself, so one that has none gets a stand-in.
  const unsized = range(sizes.length).filter(
    (loop) => !operands.some(({ position }) => position.includes(affineDim(loop))),
  );
  if (unsized.length > 0)
    operands.splice(read.length, 0, {
      value: buildEmpty(
        builder,
        unsized.map((loop) => sizes[loop]),
        i1,
      ),
      position: counters(unsized),
    });
  const values = operands.map(({ value }) => value);
  const maps = operands.map(({ position }) => AffineMap.get(sizes.length, 0, position));
  const parts = { inputs: values.slice(0, -outputs.length), outputs: values.slice(-outputs.length), maps };
  const results = buildGeneric(builder, parts, (_, ...args) => {
    const elements = inputs.map((access) =>
      read.includes(access) ? new Scalar(builder, args[read.indexOf(access)], access[0].element) : access[0].at(),
    );
    const totals = args.slice(-outputs.length).map((total, n) => new Scalar(builder, total, outputs[n][0].element));
    return body(elements, totals, counter).map(({ value }) => value);
  });
  return outputs.map(([tensor], n) => tensor.holding(results[n]));
}

/** The shape and the element type of a tensor that is to be made. */
export interface Wanted {
  readonly shape: readonly number[];
  readonly elementType: Type;
}

/** Makes a tensor element by element, with one loop for each of its dimensions. */
export function generate(
  builder: Builder,
  { shape, elementType }: Wanted,
  inputs: readonly Access[],
  element: (elements: Scalar[], counter: (dim: number) => Scalar) => Scalar,
): Tensor {
  const output = spread(Tensor.empty(builder, shape, elementType), shape);
  return loopNest(shape, inputs, [output], (elements, _, counter) => [element(elements, counter)])[0];
}

/** Moves or repeats the elements of one tensor. */
export function rearranged(shape: readonly number[], access: Access): Tensor {
  const [{ builder, element }] = access;
  return generate(builder, { shape, elementType: element }, [access], ([each]) => each);
}

export function transposed(tensor: Tensor, order: readonly number[]): Tensor {
  const shape = order.map((dim) => tensor.shape[dim]);
  const moving = order.filter((dim) => tensor.shape[dim] !== 1);
  if (moving.every((dim, n) => n === 0 || dim > moving[n - 1])) return tensor.reshape(shape);
  return rearranged(shape, [tensor, counters(order.map((_, dim) => order.indexOf(dim)))]);
}

export function reversed(tensor: Tensor, dims: readonly number[]): Tensor {
  if (dims.length === 0) return tensor;
  const position = tensor.shape.map((size, dim) =>
    dims.includes(dim) ? stepped(affineConstant(size - 1), affineDim(dim), -1) : affineDim(dim),
  );
  return rearranged(tensor.shape, [tensor, position]);
}

export function mapped(tensor: Tensor, elementType: Type, element: (each: Scalar) => Scalar): Tensor {
  const { builder, shape } = tensor;
  return generate(builder, { shape, elementType }, [spread(tensor, shape)], ([each]) => element(each));
}

export const converted = (tensor: Tensor, to: Type): Tensor =>
  tensor.element === to ? tensor : mapped(tensor, to, (each) => convert(each, to));
