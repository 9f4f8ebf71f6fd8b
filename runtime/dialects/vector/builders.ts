// Builders that work out result types and attributes, and tell the compiler the shapes.
import {
  type Builder,
  FloatType,
  i1,
  IndexType,
  IntegerType,
  InvalidIRError,
  type MayBe,
  type MemRefType,
  type Operation,
  RankedTensorType,
  type Type,
  Value,
  VectorType,
} from "ods-ts";
import { isPermutation, type MixedIndex } from "ods-ts/authoring";
import { buildConstant, type FastMathFlags, indexValue } from "ods-ts/dialects/arith";
import { PoisonOp } from "ods-ts/dialects/ub";
import * as ops from "../../../generated/dialects/vector.js";
import { buildExtractAt, buildInsertAt } from "./positions.js";
import { type MaskType, transposedType } from "./shapes.js";
import { lastDims, mapOfDims, type TransferDims } from "./transfers.js";

/** One entry for each dimension of a shape. */
export type ForEachDim<S extends readonly number[], Entry> = { readonly [Dim in keyof S]: Entry };

/** What is left of a vector of shape `S` once the indices `P` are given. */
export type SliceAt<E extends Type, S extends number[], P extends readonly unknown[]> = number extends
  S["length"] | P["length"]
  ? Type
  : P extends readonly [unknown, ...infer Indices]
    ? S extends [number, ...infer Sizes extends number[]]
      ? SliceAt<E, Sizes, Indices>
      : never
    : S extends []
      ? E
      : VectorType<E, S>;

/** The sizes of `S` that `P` names, in that order. */
export type Permuted<S extends number[], P extends readonly number[]> = Extract<
  { -readonly [N in keyof P]: S[P[N]] },
  number[]
>;

const shaped = <E extends Type, S extends readonly number[]>(shape: S, element: E): VectorType<E, [...S]> =>
  VectorType.get<E, number[]>([...shape], element) as VectorType<E, [...S]>;

const indexValues = (builder: Builder, indices: readonly MixedIndex[]): Value<IndexType>[] =>
  indices.map((each) => indexValue(builder, each));

/** Repeats a scalar or a vector to fill `shape`. */
export function buildBroadcast<E extends Type, const S extends readonly number[]>(
  builder: Builder,
  source: Value<VectorType<E>>,
  shape: S,
): Value<VectorType<E, [...S]>>;
export function buildBroadcast<E extends Type, const S extends readonly number[]>(
  builder: Builder,
  source: Value<E>,
  shape: S,
): Value<VectorType<E, [...S]>>;
export function buildBroadcast(builder: Builder, source: Value, shape: readonly number[]): Value {
  const element = source.type instanceof VectorType ? source.type.elementType : source.type;
  return ops.BroadcastOp.create(builder, { source, vector: VectorType.get(shape, element) }).vector;
}

/** An element, if `position` has an index for each dimension, or else a slice. */
export function buildExtract<E extends Type, S extends number[], const P extends readonly MixedIndex[]>(
  builder: Builder,
  source: Value<VectorType<E, S>>,
  position: P,
): Value<SliceAt<E, S, P>> {
  return buildExtractAt(builder, source, position) as Value<SliceAt<E, S, P>>;
}

/** `dest` with `value` in the place of what `buildExtract` would give. */
export function buildInsert<E extends Type, S extends number[], const P extends readonly MixedIndex[]>(
  builder: Builder,
  value: NoInfer<Value<MayBe<SliceAt<E, S, P>>>>,
  dest: Value<VectorType<E, S>>,
  position: P,
): Value<VectorType<E, S>> {
  return buildInsertAt(builder, value, dest, position);
}

export function buildShapeCast<E extends Type, const S extends readonly number[]>(
  builder: Builder,
  source: Value<VectorType<E>>,
  shape: S,
): Value<VectorType<E, [...S]>> {
  const result = shaped(shape, source.type.elementType);
  return ops.ShapeCastOp.create(builder, { source, result }).result;
}

/** Dimension `n` of the result is dimension `permutation[n]` of `vector`. */
export function buildTranspose<E extends Type, S extends number[], const P extends ForEachDim<S, number>>(
  builder: Builder,
  vector: Value<VectorType<E, S>>,
  permutation: P,
): Value<VectorType<E, Permuted<S, P>>> {
  if (!isPermutation(permutation, vector.type.rank)) {
    throw new InvalidIRError(`[${permutation.join(", ")}] is not a permutation of the dimensions of '${vector.type}'`);
  }
  const result = transposedType(vector.type, permutation) as VectorType<E, Permuted<S, P>>;
  return ops.TransposeOp.create(builder, { vector, permutation, result }).result;
}

/** Combines the elements of one row, after `acc` if that is given. */
export function buildReduction<E extends Type>(
  builder: Builder,
  kind: ops.CombiningKind,
  vector: Value<MayBe<VectorType<E, [number]>> & VectorType<E>>,
  options: { readonly acc?: NoInfer<Value<E>>; readonly fastmath?: readonly FastMathFlags[] } = {},
): Value<E> {
  return ops.ReductionOp.create(builder, { kind, vector, ...options, dest: vector.type.elementType }).dest;
}

/** The dimensions that `indexing` names with one letter each, for the two factors and the result. */
function lettersOf(indexing: string): string[][] {
  const parts = /^([a-z]+),([a-z]+)->([a-z]*)$/i.exec(indexing.replaceAll(" ", ""));
  if (!parts) throw new InvalidIRError(`expected indexing such as "mk,kn->mn", but got "${indexing}"`);
  const [left, right, result] = parts.slice(1).map((part) => [...part]);
  const stray = result.find((letter) => !left.includes(letter) && !right.includes(letter));
  if (stray) throw new InvalidIRError(`neither factor of "${indexing}" has the dimension '${stray}'`);
  return [left, right, result];
}

/** A `vector.contract` from letters, as in "mk,kn->mn". It sums over those that the result does not have. */
export function buildContract<T extends Type>(
  builder: Builder,
  indexing: `${string},${string}->${string}`,
  args: { lhs: Value<VectorType>; rhs: Value<VectorType>; acc: Value<T>; kind?: ops.CombiningKind },
): Value<T> {
  const [left, right, kept] = lettersOf(indexing);
  const loops = [...new Set([...kept, ...left, ...right])];
  return ops.ContractionOp.create(builder, {
    ...args,
    indexing_maps: [left, right, kept].map((letters) =>
      mapOfDims(
        loops.length,
        letters.map((each) => loops.indexOf(each)),
      ),
    ),
    iterator_types: loops.map((letter) => (kept.includes(letter) ? "parallel" : "reduction")),
    result: args.acc.type,
  }).result;
}

/** Where a transfer of a vector of shape `S` reads or writes, in a base of shape `B`. */
export interface TransferPlace<B extends readonly number[], S extends readonly number[]> {
  readonly indices: NoInfer<ForEachDim<B, MixedIndex>>;
  /** The dimension of the base along which each one of the vector runs; the last ones, if absent. */
  readonly dims?: NoInfer<ForEachDim<S, number | "broadcast">>;
  /** A promise, for all dimensions of the vector or for each, that it ends within the base. */
  readonly inBounds?: boolean | NoInfer<ForEachDim<S, boolean>>;
  readonly mask?: Value<MaskType>;
}

function transferArguments(
  builder: Builder,
  { type }: Value<MemRefType | RankedTensorType>,
  rank: number,
  { indices, dims, inBounds = false, mask }: TransferPlace<number[], number[]>,
): Pick<ops.TransferReadOp, "indices" | "permutation_map" | "in_bounds" | "mask"> {
  if (!dims && rank > type.rank) throw new InvalidIRError(`a transfer of ${rank} dimensions on '${type}' needs 'dims'`);
  const along: TransferDims = dims?.map((dim) => (dim === "broadcast" ? undefined : dim)) ?? lastDims(type.rank, rank);
  return {
    indices: indexValues(builder, indices),
    permutation_map: mapOfDims(type.rank, along),
    in_bounds: typeof inBounds === "boolean" ? along.map((dim) => inBounds || dim === undefined) : inBounds,
    mask,
  };
}

function paddingValue(builder: Builder, type: Type, padding: Value | number | bigint | undefined): Value {
  if (padding instanceof Value) return padding;
  if (padding === undefined) return PoisonOp.create(builder, { result: type }).result;
  if (type instanceof FloatType) return buildConstant(builder, type, Number(padding));
  if (type instanceof IntegerType || type instanceof IndexType) return buildConstant(builder, type, padding);
  throw new InvalidIRError(`padding of type '${type}' must be a value`);
}

/** Reads a vector of `shape`. Without `padding`, the elements that are not read are poison. */
export function buildTransferRead<E extends Type, B extends number[], const S extends readonly number[]>(
  builder: Builder,
  base: Value<MemRefType<E, B> | RankedTensorType<E, B>>,
  args: TransferPlace<B, S> & { readonly shape: S; readonly padding?: NoInfer<Value<E>> | number | bigint },
): Value<VectorType<E, [...S]>> {
  const { elementType } = base.type;
  const vector = shaped<E, S>(args.shape, elementType);
  const place = transferArguments(builder, base, vector.rank, args as TransferPlace<number[], number[]>);
  const padding = paddingValue(builder, elementType, args.padding);
  return ops.TransferReadOp.create(builder, { base, ...place, padding, vector }).vector;
}

/** Writes a vector into a memref, or gives a tensor with the vector written into it. */
export function buildTransferWrite<E extends Type, B extends number[], S extends number[]>(
  builder: Builder,
  value: Value<VectorType<NoInfer<E>, S>>,
  base: Value<RankedTensorType<E, B>>,
  place: TransferPlace<B, S>,
): Value<RankedTensorType<E, B>>;
export function buildTransferWrite<E extends Type, B extends number[], S extends number[]>(
  builder: Builder,
  value: Value<VectorType<NoInfer<E>, S>>,
  base: Value<MemRefType<E, B>>,
  place: TransferPlace<B, S>,
): void;
export function buildTransferWrite(
  builder: Builder,
  valueToStore: Value<VectorType>,
  base: Value<MemRefType | RankedTensorType>,
  place: TransferPlace<number[], number[]>,
): Value | undefined {
  const result = base.type instanceof RankedTensorType ? base.type : undefined;
  const args = transferArguments(builder, base, valueToStore.type.rank, place);
  return ops.TransferWriteOp.create(builder, { valueToStore, base, ...args, result }).result;
}

/** A mask of `shape` that is true where each index is below its entry of `sizes`. */
export function buildCornerMask<const S extends readonly number[]>(
  builder: Builder,
  shape: S,
  sizes: NoInfer<ForEachDim<S, MixedIndex>>,
): Value<VectorType<IntegerType<1, "signless">, [...S]>> {
  const result = shaped(shape, i1);
  return ops.CreateMaskOp.create(builder, { operands: indexValues(builder, sizes), result }).result;
}

/** Puts a `vector.mask` around the op that `build` makes last, and gives what stands for the value that it returns. */
export function buildMasked<Result extends Value | void>(
  builder: Builder,
  mask: Value<MaskType>,
  build: (builder: Builder) => Result,
  options: { readonly passthru?: Value } = {},
): Result {
  const lastOp = (): Operation | undefined =>
    builder.insertionPoint ? builder.insertionPoint.previous : builder.block?.last;
  const before = lastOp();
  const value = build(builder);
  const inner = lastOp();
  if (!inner || inner === before || (value && value.definingOp !== inner)) {
    throw new InvalidIRError("the callback must end by making the op to be masked, in a block");
  }
  const maskRegion = (inside: Builder): void => {
    const { operation } = ops.YieldOp.create(inside, { operands: inner.results });
    inner.moveBefore(operation);
  };
  const { results } = ops.MaskOp.create(builder, { mask, ...options, results: inner.resultTypes, maskRegion });
  return results.at(0) as Result;
}
