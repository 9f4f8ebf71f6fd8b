// Arithmetic on sizes, strides and offsets. It builds an op only where the answer is not known.
import { type Builder, index, type IndexType, Value } from "ods-ts";
import { constantOfEntry, type MixedIndex, valuesIn, withConstants } from "ods-ts/authoring";
import { AddIOp, MulIOp } from "../../../generated/dialects/arith.js";
import { buildConstant } from "./builders.js";

/** The entry as a value. A number becomes an `arith.constant`. */
export const indexValue = (builder: Builder, entry: MixedIndex): Value<IndexType> =>
  entry instanceof Value ? entry : buildConstant(builder, index, entry);

export function addIndices(builder: Builder, lhs: MixedIndex, rhs: MixedIndex): MixedIndex {
  const [left, right] = [lhs, rhs].map(constantOfEntry);
  if (left !== undefined && right !== undefined) return BigInt.asIntN(64, left + right);
  if (left === 0n || right === 0n) return left === 0n ? rhs : lhs;
  return AddIOp.create(builder, { lhs: indexValue(builder, lhs), rhs: indexValue(builder, rhs) }).result;
}

export function multiplyIndices(builder: Builder, lhs: MixedIndex, rhs: MixedIndex): MixedIndex {
  const [left, right] = [lhs, rhs].map(constantOfEntry);
  if (left !== undefined && right !== undefined) return BigInt.asIntN(64, left * right);
  if (left === 0n || right === 0n) return 0n;
  if (left === 1n || right === 1n) return left === 1n ? rhs : lhs;
  return MulIOp.create(builder, { lhs: indexValue(builder, lhs), rhs: indexValue(builder, rhs) }).result;
}

/** The product of any number of sizes, with the constant ones gathered into one factor. */
export function productOfSizes(builder: Builder, sizes: readonly MixedIndex[]): MixedIndex {
  if (sizes.length === 1) return sizes[0];
  const factors = withConstants(sizes);
  const unknown = valuesIn(factors);
  const known = BigInt.asUintN(
    63,
    factors.reduce<bigint>((product, size) => (typeof size === "bigint" ? product * size : product), 1n),
  );
  if (unknown.length === 0) return known;
  const product = unknown.reduce((lhs, rhs) => MulIOp.create(builder, { lhs, rhs }).result);
  if (known === 1n) return product;
  const rhs = buildConstant(builder, index, known);
  return MulIOp.create(builder, { lhs: product, rhs }).result;
}
