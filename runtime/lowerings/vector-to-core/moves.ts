// The ops that only move elements or their bits.
import { type Builder, DataLayout, index, IntegerType, type OpView, type Type, type Value, VectorType } from "ods-ts";
import type { MixedIndex } from "ods-ts/authoring";
import { IndexCastOp, indexValue, MinUIOp } from "ods-ts/dialects/arith";
import * as vector from "ods-ts/dialects/vector";
import { Emitter, isLarge, repeatedScalar, type Site } from "./emitter.js";
import { elementCountOf, flatten, isIntegers, poison, reshape, shuffle, splat } from "./values.js";

/** Each place that a walk over a shape meets, in order. */
export const placesOf = (shape: readonly number[], { offset, strides }: vector.Walk): number[] =>
  shape.reduce(
    (places, size, dim) => places.flatMap((place) => Array.from({ length: size }, (_, n) => place + n * strides[dim])),
    [offset],
  );

/** The copies have at most two sources between them. */
function copyByShuffle(b: Builder, copies: readonly vector.Copy[], type: Type): Value {
  const mask = new Array<number>(vector.countOf(vector.shapeOf(type))).fill(-1);
  copies.forEach(({ shape, from, to }, n) => {
    const [origins, start] = [placesOf(shape, from), n === 0 ? 0 : elementCountOf(copies[0].source)];
    placesOf(shape, to).forEach((place, turn) => (mask[place] = start + origins[turn]));
  });
  const [first, second] = copies.map(({ source }) => flatten(b, source));
  return reshape(b, shuffle(b, mask, first, second), type);
}

function copyByLoops(site: Site, copies: readonly vector.Copy[], type: Type): Value {
  const emit = new Emitter(site);
  const result = emit.write(type);
  for (const { source, shape, from, to } of copies) {
    const elements = emit.read(source);
    emit.forEach(shape, (indices) => result.set(emit.along(to, indices), elements.get(emit.along(from, indices))));
  }
  return result.finish();
}

function copy(site: Site, copies: readonly vector.Copy[], type: Type): Value {
  const { b } = site;
  if (copies.length === 0) return poison(b, type);
  const scalar = copies.length === 1 && repeatedScalar(b, copies[0].source);
  if (scalar) return splat(b, scalar, type);
  const isSmall = !isLarge({ type }) && !copies.some(({ source }) => isLarge(source));
  return isSmall ? copyByShuffle(b, copies, type) : copyByLoops(site, copies, type);
}

/** A vector of `type` whose dimensions step through `source` by `strides`. */
export function rearrange(site: Site, source: Value, strides: readonly number[], type: VectorType): Value {
  const to = { offset: 0, strides: vector.stridesOf(type.shape) };
  if (source.type === type && strides.every((stride, dim) => stride === to.strides[dim])) return source;
  return copy(site, [{ source, shape: type.shape, from: { offset: 0, strides }, to }], type);
}

export const lowerMove = ({ operation }: OpView, site: Site): Value[] =>
  operation.results.map((result) => copy(site, vector.copiesOf(result) ?? [], result.type));

export const lowerBroadcast = (op: vector.BroadcastOp, site: Site): Value[] | undefined =>
  op.source.type instanceof VectorType ? lowerMove(op, site) : undefined;

export const lowerShapeCast = (op: vector.ShapeCastOp, site: Site): Value[] | undefined =>
  isLarge(op.source) ? lowerMove(op, site) : undefined;

/** An index that is out of range gives poison, so any element will do, but no memory beside the buffer. */
function placeOf(emit: Emitter, op: vector.ExtractOp | vector.InsertOp, { shape }: VectorType): MixedIndex {
  const clamp = (lhs: MixedIndex, dim: number): MixedIndex =>
    typeof lhs === "object" ? MinUIOp.create(emit.b, { lhs, rhs: indexValue(emit.b, shape[dim] - 1) }).result : lhs;
  return emit.positionIn(shape, vector.positionOf(op).map(clamp));
}

export function lowerExtract(op: vector.ExtractOp, site: Site): Value[] | undefined {
  const { source, static_position: position, result } = op;
  if (position.includes(-1n)) return [poison(site.b, result.type)];
  if (op.dynamic_position.length > 0 || (isLarge(source) && site.buffers.homeOf(site.op, source))) {
    const emit = new Emitter(site);
    return [emit.read(source).get(placeOf(emit, op, source.type), result.type)];
  }
  if (vector.shapeOf(result.type).length === source.type.rank - position.length) return undefined;
  return [reshape(site.b, vector.buildExtract(site.b, source, position), result.type)];
}

export function lowerInsert(op: vector.InsertOp, site: Site): Value[] | undefined {
  if (op.static_position.includes(-1n)) return [poison(site.b, op.result.type)];
  if (op.dynamic_position.length === 0) return undefined;
  const emit = new Emitter(site);
  const result = emit.change(op.dest);
  result.set(placeOf(emit, op, op.dest.type), op.valueToStore);
  return [result.finish()];
}

export function lowerShuffle({ v1, v2, mask, vector: { type } }: vector.ShuffleOp, { b }: Site): Value[] | undefined {
  if (v1.type.rank === 1) return undefined;
  if (v1.type.rank === 0) return [shuffle(b, mask.map(Number), flatten(b, v1), flatten(b, v2))];
  const [boundary] = v1.type.shape;
  const pick = (dest: Value<VectorType>, slice: number, n: number): Value<VectorType> => {
    if (slice < 0) return dest;
    const value =
      slice < boundary ? vector.buildExtract(b, v1, [slice]) : vector.buildExtract(b, v2, [slice - boundary]);
    return vector.buildInsert(b, value, dest, [n]);
  };
  return [mask.map(Number).reduce(pick, poison(b, type).as(type))];
}

/** The width of `index` depends on the target, so its bits are taken from an integer. */
export function lowerBitCast({ operation, source, result }: vector.BitCastOp, { b }: Site): Value[] | undefined {
  if (source.type.elementType !== index && result.type.elementType !== index) return undefined;
  const integer = IntegerType.get(DataLayout.of(operation).indexBitwidth);
  const fixed = (type: VectorType): VectorType => (type.elementType === index ? type.withElementType(integer) : type);
  const cast = (value: Value, out: VectorType): Value<VectorType> =>
    (value.type !== out && isIntegers(out) ? IndexCastOp.create(b, { in: value.as(isIntegers), out }).out : value).as(
      VectorType,
    );
  const bits = vector.BitCastOp.create(b, { source: cast(source, fixed(source.type)), result: fixed(result.type) });
  return [cast(bits.result, result.type)];
}
