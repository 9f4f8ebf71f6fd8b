// Where the ops that only move elements take each one from. Folds and lowerings both read this.
import { type OpClass, type OpView, type Type, type Value, VectorType } from "ods-ts";
import { POISON_INDEX } from "./positions.js";
import * as ops from "../../../generated/dialects/vector.js";

/** Places in a vector, as row-major positions: `offset`, plus each loop's counter times its stride. */
export interface Walk {
  readonly offset: number;
  readonly strides: readonly number[];
}

/** A nest of loops, with the sizes `shape`, that copies elements of `source`. */
export interface Copy {
  readonly source: Value;
  readonly shape: readonly number[];
  readonly from: Walk;
  /** Its strides decrease, and it meets no place twice. */
  readonly to: Walk;
}

/** One element of a vector, by its row-major position. A scalar is its own element 0. */
export interface Element {
  readonly source: Value;
  readonly position: number;
}

/** Gives the origin of each element of a value, or undefined for one that is poison. */
export type Origins = (position: number) => Element | undefined;

export const shapeOf = (type: Type): readonly number[] => (type instanceof VectorType ? type.shape : []);

export const countOf = (shape: readonly number[]): number => shape.reduce((count, size) => count * size, 1);

export const stridesOf = (shape: readonly number[]): number[] => shape.map((_, dim) => countOf(shape.slice(dim + 1)));

/** Walks the last `rank` dimensions of a value, from the indices `start` on. */
function walk({ type }: Value, start: readonly bigint[] = [], rank: number = shapeOf(type).length): Walk {
  const strides = stridesOf(shapeOf(type));
  const offset = start.reduce((sum, index, dim) => sum + Number(index) * strides[dim], 0);
  return { offset, strides: strides.slice(strides.length - rank) };
}

/** Fills `result` in row-major order. */
const filling = (result: Value, source: Value, from: Walk): Copy => ({
  source,
  shape: shapeOf(result.type),
  from,
  to: walk(result),
});

const run = (source: Value, count: number, from: Walk, to: Walk): Copy => ({ source, shape: [count], from, to });

const every = (stride: number, offset: number = 0): Walk => ({ offset, strides: [stride] });

const elementCountOf = ({ type }: Value): number => countOf(shapeOf(type));

function overwriting(dest: Value, source: Value, start: readonly bigint[]): Copy[] {
  const shape = shapeOf(source.type);
  return [
    run(dest, elementCountOf(dest), every(1), every(1)),
    { source, shape, from: walk(source), to: walk(dest, start, shape.length) },
  ];
}

function broadcasting({ source, vector }: ops.BroadcastOp): Copy[] {
  const shape = shapeOf(source.type);
  const own = stridesOf(shape).map((stride, dim) => (shape[dim] === 1 ? 0 : stride));
  const strides = [...vector.type.shape.slice(shape.length).map(() => 0), ...own];
  return [filling(vector, source, { offset: 0, strides })];
}

function transposing({ vector, permutation, result }: ops.TransposeOp): Copy[] {
  const { strides } = walk(vector);
  return [filling(result, vector, { offset: 0, strides: permutation.map((dim) => strides[Number(dim)]) })];
}

/** Undefined if an index is a value, and no copy if one gives poison. */
function atPosition(op: ops.ExtractOp | ops.InsertOp, copies: () => Copy[]): Copy[] | undefined {
  if (op.static_position.includes(POISON_INDEX)) return [];
  return op.dynamic_position.length > 0 ? undefined : copies();
}

type Rule = (result: Value) => Copy[] | undefined;

function rule<Op extends OpView>(
  kind: OpClass<Op>,
  copies: (op: Op, result: Value) => Copy[] | undefined,
): [string, Rule] {
  return [kind.operationName, (result) => result.definingOp && copies(result.definingOp.as(kind), result)];
}

const RULES: ReadonlyMap<string, Rule> = new Map([
  rule(ops.BroadcastOp, broadcasting),
  rule(ops.TransposeOp, transposing),
  rule(ops.ShapeCastOp, ({ source }) => [run(source, elementCountOf(source), every(1), every(1))]),
  rule(ops.ExtractOp, (op, result) =>
    atPosition(op, () => [
      run(op.source, elementCountOf(result), every(1, walk(op.source, op.static_position).offset), every(1)),
    ]),
  ),
  rule(ops.InsertOp, (op) => atPosition(op, () => overwriting(op.dest, op.valueToStore, op.static_position))),
  rule(ops.ExtractStridedSliceOp, ({ source, offsets }, result) => [filling(result, source, walk(source, offsets))]),
  rule(ops.InsertStridedSliceOp, ({ dest, valueToStore, offsets }) => overwriting(dest, valueToStore, offsets)),
  rule(ops.InterleaveOp, ({ lhs, rhs }) =>
    [lhs, rhs].map((each, n) => run(each, elementCountOf(each), every(1), every(2, n))),
  ),
  rule(ops.DeinterleaveOp, ({ source, res1 }, result) => [
    run(source, elementCountOf(result), every(2, result === res1 ? 0 : 1), every(1)),
  ]),
]);

const isFixed = ({ type }: Value): boolean => !(type instanceof VectorType && type.isScalable);

/**
 * The copies that make a value, of which a later one overwrites an earlier. What none reaches is poison. Undefined
 * unless the value comes from an op that moves the elements of fixed-size vectors in a regular way.
 */
export function copiesOf(value: Value): Copy[] | undefined {
  const copies = RULES.get(value.definingOp?.name ?? "")?.(value);
  return isFixed(value) && copies?.every(({ source }) => isFixed(source)) ? copies : undefined;
}

function originIn({ source, shape, from, to }: Copy, target: number): Element | undefined {
  let [rest, position] = [target - to.offset, from.offset];
  if (rest < 0) return undefined;
  for (let dim = 0; dim < shape.length; dim++) {
    const counter = Math.floor(rest / to.strides[dim]);
    if (counter >= shape[dim]) return undefined;
    rest -= counter * to.strides[dim];
    position += counter * from.strides[dim];
  }
  return rest === 0 ? { source, position } : undefined;
}

function shuffleOrigins({ v1, v2, mask, vector }: ops.ShuffleOp): Origins {
  const [slice, boundary] = [countOf(vector.type.shape.slice(1)), elementCountOf(v1)];
  return (target) => {
    const position = Number(mask[Math.floor(target / slice)]) * slice + (target % slice);
    if (position < 0) return undefined;
    return position < boundary ? { source: v1, position } : { source: v2, position: position - boundary };
  };
}

/** Undefined unless the value comes from an op that only moves the elements of fixed-size vectors. */
export function originsOf(value: Value): Origins | undefined {
  const op = value.definingOp;
  if (op?.dialectName !== "vector") return undefined;
  if (op.is(ops.ShuffleOp)) return shuffleOrigins(op.as(ops.ShuffleOp));
  if (op.is(ops.FromElementsOp)) {
    const { operands } = op;
    return (position) => ({ source: operands[position], position: 0 });
  }
  const copies = copiesOf(value);
  return (
    copies &&
    ((position) => copies.reduce<Element | undefined>((found, copy) => originIn(copy, position) ?? found, undefined))
  );
}
