// Sizes of buffers, and loops over their elements.
import { BaseMemRefType, type Builder, DYNAMIC, MemRefType, type ShapedType, Value } from "ods-ts";
import { type IndexValue, mergeMixedList, type MixedIndex } from "ods-ts/authoring";
import { indexValue } from "ods-ts/dialects/arith";
import { AllocOp, CastOp, DimOp, StoreOp } from "ods-ts/dialects/memref";
import { buildLoopNest } from "ods-ts/dialects/scf";
import type { Buffer } from "../../transforms/bufferization/index.js";

export type Ranked = Value<MemRefType>;

export const isRanked = (value: Value): value is Ranked => value.type instanceof MemRefType;

export const asBuffer = (value: Value): Buffer => value.as<BaseMemRefType>(BaseMemRefType);

/** The buffer before any casts, as far back as it has a rank. */
export function skipCasts(buffer: Buffer): Buffer {
  let original = buffer;
  for (;;) {
    const source: Buffer | undefined = original.definingOp?.tryAs(CastOp)?.source;
    if (!source?.type.hasRank) return original;
    original = source;
  }
}

/** The buffer must have that dimension. */
export const buildDim = (builder: Builder, buffer: Buffer, index: IndexValue): IndexValue =>
  DimOp.create(builder, { source: buffer as Ranked, index }).result;

/** It does not refer to a buffer that was just allocated, which may then turn out not to be needed. */
export function sizeOf(builder: Builder, buffer: Ranked, dim: number): MixedIndex {
  const original = skipCasts(buffer);
  const known = [buffer, original].map(({ type }) => type.shape[dim]).find((size) => size !== DYNAMIC);
  if (known !== undefined) return known;
  const allocation = original.definingOp?.tryAs(AllocOp);
  if (allocation) return mergeMixedList(original.type.shape, allocation.dynamicSizes, DYNAMIC)[dim];
  return buildDim(builder, original, indexValue(builder, dim));
}

export const sizesOf = (builder: Builder, buffer: Ranked): MixedIndex[] =>
  buffer.type.shape.map((_, dim) => sizeOf(builder, buffer, dim));

/** One value for each `?` in the type. */
export const dynamicSizes = (builder: Builder, type: ShapedType, sizeAt: (dim: number) => MixedIndex): IndexValue[] =>
  type.shape.flatMap((size, dim) => (size === DYNAMIC ? indexValue(builder, sizeAt(dim)) : []));

/** Builds a nest of loops, with the last size innermost. */
export function forEachIndex(
  builder: Builder,
  sizes: readonly MixedIndex[],
  body: (indices: IndexValue[]) => void,
): void {
  const ranges = sizes.map((upperBound) => ({ upperBound }));
  buildLoopNest(builder, ranges, (_, counters) => body([...counters]));
}

export function fill(builder: Builder, memref: Ranked, elementAt: (indices: IndexValue[]) => Value): void {
  forEachIndex(builder, sizesOf(builder, memref), (indices) => {
    StoreOp.create(builder, { value: elementAt(indices), memref, indices });
  });
}
