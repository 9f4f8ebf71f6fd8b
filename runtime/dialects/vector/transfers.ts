// What `vector.transfer_read` and `vector.transfer_write` have in common.
import { affineConstant, affineDim, AffineMap, i1, type ShapedType, type Value, VectorType } from "ods-ts";
import { TransferReadOp, type TransferWriteOp } from "../../../generated/dialects/vector.js";
import { extentsOf, fixed, type MaskType, vectorOf } from "./shapes.js";

export type TransferOp = TransferReadOp | TransferWriteOp;

/** For each dimension of a vector, that of the base along which it runs; undefined where it repeats the elements. */
export type TransferDims = readonly (number | undefined)[];

export const transferredVector = (op: TransferOp): Value<VectorType> =>
  op instanceof TransferReadOp ? op.vector : op.valueToStore;

export const dimsOfMap = (map: AffineMap): TransferDims =>
  map.results.map((expr) => (expr.kind === "dim" ? expr.position : undefined));

export const mapOfDims = (rank: number, dims: TransferDims): AffineMap =>
  AffineMap.get(
    rank,
    0,
    dims.map((dim) => (dim === undefined ? affineConstant(0) : affineDim(dim))),
  );

export const lastDims = (rank: number, count: number): number[] =>
  Array.from({ length: count }, (_, n) => rank - count + n);

export const isMinorIdentity = (map: AffineMap): boolean =>
  map.dimCount >= map.results.length && map === mapOfDims(map.dimCount, lastDims(map.dimCount, map.results.length));

/** How many dimensions of the vector run along the base. The others are those of the base's elements. */
export const transferRank = ({ elementType }: ShapedType, vector: VectorType): number =>
  vector.rank - (elementType instanceof VectorType ? elementType.rank : 0);

/** The map of a transfer that states none, if the ranks allow one. */
export function defaultTransferMap(base: ShapedType, vector: VectorType): AffineMap | undefined {
  const count = transferRank(base, vector);
  return count >= 0 && count <= base.rank ? mapOfDims(base.rank, lastDims(base.rank, count)) : undefined;
}

/** For each dimension of a transfer's mask, that of the vector which it switches. */
export const maskedDims = (dims: TransferDims): number[] =>
  dims
    .flatMap((baseDim, dim) => (baseDim === undefined ? [] : [{ baseDim, dim }]))
    .sort((first, second) => first.baseDim - second.baseDim)
    .map(({ dim }) => dim);

/** A mask has at least one dimension, so one that switches a single element has the size 1. */
export function transferMaskType(vector: VectorType, map: AffineMap): MaskType {
  const extents = extentsOf(vector);
  const masked = maskedDims(dimsOfMap(map)).map((dim) => extents[dim]);
  return vectorOf(masked.length > 0 ? masked : [fixed(1)], i1);
}
