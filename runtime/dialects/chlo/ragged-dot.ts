import { DYNAMIC, ShapedType, type Type, UnrankedTensorType } from "ods-ts";
import { areCompatible, dotExtents, tensorOf } from "ods-ts/dialects/stablehlo";
import type { ChloHooks, RaggedDotOp } from "../../../generated/dialects/chlo.js";

function inferReturnTypes({
  operation,
  lhs,
  rhs,
  group_sizes,
  ragged_dot_dimension_numbers: dims,
}: RaggedDotOp): Type[] {
  if (!lhs.type.hasRank || !rhs.type.hasRank) return [UnrankedTensorType.get(lhs.type.elementType)];
  const parts = dotExtents(operation, lhs.type, rhs.type, dims);
  const [ragged, ...more] = dims.lhsRaggedDimensions;
  if (ragged === undefined || more.length > 0 || ragged < 0 || ragged >= lhs.type.rank)
    throw operation.error("needs exactly one ragged dimension of 'lhs'");
  const freeIn = (type: ShapedType, ...taken: (readonly bigint[])[]): bigint[] =>
    type.shape.map((_, dim) => BigInt(dim)).filter((dim) => !taken.flat().includes(dim));
  const { lhsBatchingDimensions: batching, lhsContractingDimensions: contracting, rhsGroupDimensions: grouped } = dims;
  const free = freeIn(lhs.type, batching, contracting);
  const rhsFree = freeIn(rhs.type, dims.rhsBatchingDimensions, dims.rhsContractingDimensions);
  if (grouped.length !== (free.includes(ragged) ? 1 : 0) || grouped.some((dim) => !rhsFree.includes(dim)))
    throw operation.error("needs a group dimension of its own in 'rhs' if the ragged one is kept, and otherwise none");

  // The groups' sizes may differ along the batch, and along the dimensions of the ragged one's kind that come before it.
  const order = [...batching, ...(contracting.includes(ragged) ? contracting : free)];
  const { shape } = group_sizes.type;
  const count = grouped.length > 0 ? rhs.type.shape[Number(grouped[0])] : DYNAMIC;
  const leading =
    shape.length === 1 ? [] : order.slice(0, order.indexOf(ragged)).map((dim) => lhs.type.shape[Number(dim)]);
  const wanted = group_sizes.type.withShape([...leading, count]);
  if (!areCompatible(wanted, group_sizes.type)) throw operation.error(`needs 'group_sizes' of the type '${wanted}'`);

  const groups = contracting.includes(ragged) ? [{ size: shape[shape.length - 1], bound: DYNAMIC }] : [];
  const kept = parts.rhs.filter((_, n) => !grouped.includes(rhsFree[n]));
  return [tensorOf([...groups, ...parts.batch, ...parts.lhs, ...kept], lhs.type.elementType)];
}

export const raggedDotHooks: ChloHooks["RaggedDotOp"] = {
  inferReturnTypes,
  isCompatibleReturnTypes: ([inferred], [given]) =>
    inferred instanceof ShapedType &&
    given instanceof ShapedType &&
    areCompatible(inferred.withElementType(given.elementType), given),
};
