// Accesses whose lanes find their places at run time.
import { type Builder, index, MemRefType, type Value, type VectorType } from "ods-ts";
import type { IndexValue, MixedIndex } from "ods-ts/authoring";
import { addIndices, indexValue, multiplyIndices } from "ods-ts/dialects/arith";
import * as memref from "ods-ts/dialects/memref";
import type * as vector from "ods-ts/dialects/vector";
import { Emitter, type Site } from "./emitter.js";
import { branch, select, elementCountOf, toIndex } from "./values.js";

type Place = Pick<memref.LoadOp, "memref" | "indices">;

/** Gives the element that is some steps further in the last dimension, even past the end of its row. */
function placesAfter(b: Builder, base: Value<MemRefType>, start: readonly IndexValue[]): (steps: MixedIndex) => Place {
  if (start.length <= 1)
    return (steps) => ({ memref: base, indices: start.map((from) => indexValue(b, addIndices(b, from, steps))) });
  const { base_buffer: source, offset, sizes, strides } = memref.ExtractStridedMetadataOp.create(b, { source: base });
  const distance = (indices: readonly MixedIndex[], first: MixedIndex): MixedIndex =>
    indices.reduce((sum, each, dim) => addIndices(b, sum, multiplyIndices(b, each, strides[dim])), first);
  const span = distance(
    sizes.map((size) => addIndices(b, size, -1)),
    1,
  );
  const { result } = memref.buildReinterpretCast(b, { source, offset, sizes: [span], strides: [1] });
  const first = distance(start, 0);
  return (steps) => ({
    memref: result,
    indices: [indexValue(b, addIndices(b, first, multiplyIndices(b, steps, strides[start.length - 1])))],
  });
}

/** Gives the place of a lane. It is asked once for each, in order. */
type Addressing = (position: MixedIndex, isOn: Value) => Place;

function byIndices(emit: Emitter, base: Value<MemRefType>, op: vector.GatherOp | vector.ScatterOp): Addressing {
  const [after, steps] = [placesAfter(emit.b, base, op.offsets), emit.read(op.indices)];
  return (position) => after(toIndex(emit.b, steps.get(position)));
}

function byCounting(emit: Emitter, op: vector.ExpandLoadOp | vector.CompressStoreOp): Addressing {
  const { b } = emit;
  const [after, count] = [placesAfter(b, op.base, op.indices), emit.change(indexValue(b, 0))];
  return (_, isOn) => {
    const steps = count.get(0).as(index);
    count.set(0, select(b, isOn, indexValue(b, addIndices(b, steps, 1)), steps));
    return after(steps);
  };
}

function readLanes(emit: Emitter, op: vector.GatherOp | vector.ExpandLoadOp, placeOf: Addressing): Value[] {
  const { type } = op.result;
  const [flags, others] = [emit.read(op.mask), emit.read(op.pass_thru)];
  const lane = (_: unknown, position: MixedIndex): Value => {
    const isOn = flags.get(position);
    const place = placeOf(position, isOn);
    const load = (): Value[] => [memref.LoadOp.create(emit.b, place).result];
    return branch(emit.b, isOn, [type.elementType], load, () => [others.get(position)])[0];
  };
  return [emit.generate(type, lane)];
}

function writeLanes(emit: Emitter, op: { mask: Value; valueToStore: Value<VectorType> }, placeOf: Addressing): Value[] {
  const [flags, elements] = [emit.read(op.mask), emit.read(op.valueToStore)];
  emit.forEach([elementCountOf(op.mask)], ([position]) => {
    const isOn = flags.get(position);
    const place = placeOf(position, isOn);
    branch(emit.b, isOn, [], () => void memref.StoreOp.create(emit.b, { ...place, value: elements.get(position) }));
  });
  return [];
}

export function lowerGather(op: vector.GatherOp, site: Site): Value[] | undefined {
  const [{ base }, emit] = [op, new Emitter(site, elementCountOf(op.mask))];
  return base.is<MemRefType>(MemRefType) ? readLanes(emit, op, byIndices(emit, base, op)) : undefined;
}

export function lowerScatter(op: vector.ScatterOp, site: Site): Value[] | undefined {
  const [{ base }, emit] = [op, new Emitter(site, elementCountOf(op.mask))];
  return base.is<MemRefType>(MemRefType) ? writeLanes(emit, op, byIndices(emit, base, op)) : undefined;
}

export function lowerExpandLoad(op: vector.ExpandLoadOp, site: Site): Value[] {
  const emit = new Emitter(site, elementCountOf(op.mask));
  return readLanes(emit, op, byCounting(emit, op));
}

export function lowerCompressStore(op: vector.CompressStoreOp, site: Site): Value[] {
  const emit = new Emitter(site, elementCountOf(op.mask));
  return writeLanes(emit, op, byCounting(emit, op));
}
