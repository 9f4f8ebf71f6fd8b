// Arithmetic on sizes, strides and offsets. It builds an op only where the answer is not known.
import { type Builder, index, type IndexType, Value } from "ods-ts";
import { constantOfEntry } from "ods-ts/authoring";
import { AddIOp, buildConstant, MulIOp } from "ods-ts/dialects/arith";
import type { MixedIndex } from "ods-ts/dialects/memref";

export const indexValue = (builder: Builder, entry: MixedIndex): Value<IndexType> =>
  entry instanceof Value ? entry : buildConstant(builder, index, entry);

export function add(builder: Builder, lhs: MixedIndex, rhs: MixedIndex): MixedIndex {
  const [left, right] = [lhs, rhs].map(constantOfEntry);
  if (left !== undefined && right !== undefined) return BigInt.asIntN(64, left + right);
  if (left === 0n || right === 0n) return left === 0n ? rhs : lhs;
  return AddIOp.create(builder, { lhs: indexValue(builder, lhs), rhs: indexValue(builder, rhs) }).result;
}

export function multiply(builder: Builder, lhs: MixedIndex, rhs: MixedIndex): MixedIndex {
  const [left, right] = [lhs, rhs].map(constantOfEntry);
  if (left !== undefined && right !== undefined) return BigInt.asIntN(64, left * right);
  if (left === 0n || right === 0n) return 0n;
  if (left === 1n || right === 1n) return left === 1n ? rhs : lhs;
  return MulIOp.create(builder, { lhs: indexValue(builder, lhs), rhs: indexValue(builder, rhs) }).result;
}
