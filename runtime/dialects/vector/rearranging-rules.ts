// Verifiers and result types of the ops that move elements.
import { InvalidIRError, type OpView, type Type, VectorType } from "ods-ts";
import { counted, DYNAMIC_ENTRY, equal, isPermutation } from "ods-ts/authoring";
import type {
  BitCastOp,
  BroadcastOp,
  ExtractOp,
  ExtractStridedSliceOp,
  InsertOp,
  InsertStridedSliceOp,
  ShapeCastOp,
  ShuffleOp,
  TransposeOp,
} from "../../../generated/dialects/vector.js";
import { bitsOf, requireCount, requireType } from "./rules.js";
import {
  type Extent,
  extentsOf,
  fixed,
  isBroadcastable,
  sliceType,
  transposedType,
  vectorOf,
  withLastSizeTimes,
} from "./shapes.js";
import { POISON_INDEX } from "./positions.js";

export function verifyBroadcast({ operation, source, vector }: BroadcastOp): void {
  if (isBroadcastable(source.type, vector.type)) return;
  throw operation.error(`cannot repeat '${source.type}' to fill '${vector.type}'`);
}

export function verifyShapeCast({ operation, source: { type: from }, result: { type: to } }: ShapeCastOp): void {
  const differ = (what: string): Error => operation.error(`needs '${from}' and '${to}' to have the same ${what}`);
  const count = ({ shape }: VectorType): bigint => shape.reduce((product, size) => product * BigInt(size), 1n);
  const scalableCount = ({ scalableDims }: VectorType): number => scalableDims.filter(Boolean).length;
  if (from.elementType !== to.elementType) throw differ("element type");
  if (count(from) !== count(to)) throw differ("number of elements");
  if (scalableCount(from) !== scalableCount(to)) throw differ("number of scalable dimensions");
}

export function verifyBitCast(op: BitCastOp): void {
  const [from, to] = [op.source.type, op.result.type];
  const rowBits = ({ shape, elementType }: VectorType): number => (shape.at(-1) ?? 1) * bitsOf(op, elementType);
  if (!equal(from.shape.slice(0, -1), to.shape.slice(0, -1))) throw op.operation.error("can change only the last size");
  if (rowBits(from) !== rowBits(to)) {
    throw op.operation.error(`cannot turn rows of ${rowBits(from)} bits into rows of ${rowBits(to)}`);
  }
}

export function verifyTranspose(op: TransposeOp): void {
  const [permutation, { type }] = [op.permutation.map(Number), op.vector];
  if (!isPermutation(permutation, type.rank)) {
    throw op.operation.error(`needs a permutation of the dimensions of '${type}', but has [${permutation.join(", ")}]`);
  }
  // MLIR compares only the sizes, so the result may differ in which dimensions are scalable.
  const wanted = transposedType(type, permutation);
  if (!equal(wanted.shape, op.result.type.shape)) requireType(op, "a result", op.result.type, wanted);
}

function requireIndex(op: OpView, index: bigint, size: number): void {
  if (index >= POISON_INDEX && index < size) return;
  throw op.operation.error(`needs an index from 0 to ${size - 1}, or -1 for poison, but has ${index}`);
}

export function shuffledType({ v1: { type }, mask }: Pick<ShuffleOp, "v1" | "mask">): VectorType {
  if (mask.length === 0) throw new InvalidIRError("needs at least one index");
  return vectorOf([fixed(mask.length), ...extentsOf(type).slice(1)], type.elementType);
}

export function verifyShuffle(op: ShuffleOp): void {
  const [first, second] = [op.v1.type, op.v2.type];
  if (first.rank !== second.rank || !equal(first.shape.slice(1), second.shape.slice(1))) {
    throw op.operation.error(`needs '${first}' and '${second}' to differ in nothing but their first size`);
  }
  for (const index of op.mask) requireIndex(op, index, (first.shape.at(0) ?? 1) + (second.shape.at(0) ?? 1));
}

export function halvedType(type: VectorType): VectorType {
  if ((type.shape.at(-1) ?? 1) % 2 !== 0) throw new InvalidIRError(`needs an even last size, but got '${type}'`);
  return withLastSizeTimes(type, 0.5);
}

/** `vector.extract` may give a row of one element as a scalar, and the other way round. */
export function isCompatibleSlice(inferred: readonly Type[], actual: readonly Type[]): boolean {
  const unwrapped = (type: Type): Type =>
    type instanceof VectorType && equal(type.shape, [1]) ? type.elementType : type;
  if (actual.length !== 1) return false;
  return inferred[0] === actual[0] || unwrapped(inferred[0]) === actual[0] || inferred[0] === unwrapped(actual[0]);
}

function verifyPosition(op: ExtractOp | InsertOp, { shape }: VectorType): void {
  const position = op.static_position;
  if (position.length > shape.length) {
    throw op.operation.error(`has ${position.length} indices for a vector of rank ${shape.length}`);
  }
  const gaps = position.filter((index) => index === DYNAMIC_ENTRY);
  requireCount(op, op.dynamic_position, gaps.length, "index operand", "one for each dynamic entry of the position");
  position.forEach((index, dim) => index === DYNAMIC_ENTRY || requireIndex(op, index, shape[dim]));
}

export const verifyExtract = (op: ExtractOp): void => verifyPosition(op, op.source.type);

export function verifyInsert(op: InsertOp): void {
  verifyPosition(op, op.dest.type);
  requireType(op, "a value", op.valueToStore.type, sliceType(op.dest.type, op.static_position.length));
}

/** `block` has an entry for each of the first dimensions of `type`. */
function verifyBlock(op: ExtractStridedSliceOp | InsertStridedSliceOp, type: VectorType, block: Extent[]): void {
  const { operation, offsets, strides } = op;
  if (strides.some((stride) => stride !== 1n)) throw operation.error("needs every stride to be 1");
  block.forEach(({ size }, dim) => {
    if (offsets[dim] >= 0 && size > 0 && Number(offsets[dim]) + size <= type.shape[dim]) return;
    throw operation.error(
      `cannot fit ${counted(size, "element")} from ${offsets[dim]} on in dimension ${dim} of '${type}'`,
    );
  });
}

function requireScalableWhole(op: OpView, part: VectorType, whole: VectorType): void {
  extentsOf(part).forEach(({ size, isScalable }, n) => {
    const dim = n + whole.rank - part.rank;
    if (isScalable === whole.scalableDims[dim] && (!isScalable || size === whole.shape[dim])) return;
    throw op.operation.error(`needs '${part}' to have the scalable dimensions of '${whole}', whole, and no others`);
  });
}

export function verifyExtractSlice(op: ExtractStridedSliceOp): void {
  const { offsets, sizes, strides, source, result } = op;
  requireCount(op, sizes, offsets.length, "size", "one for each offset");
  requireCount(op, strides, offsets.length, "stride", "one for each offset");
  if (offsets.length > source.type.rank)
    throw op.operation.error(`has more offsets than '${source.type}' has dimensions`);
  const extents = extentsOf(source.type).map((extent, dim) => ({
    ...extent,
    size: Number(sizes.at(dim) ?? extent.size),
  }));
  verifyBlock(op, source.type, extents.slice(0, sizes.length));
  requireType(op, "a result", result.type, vectorOf(extents, source.type.elementType));
  requireScalableWhole(op, result.type, source.type);
}

export function verifyInsertSlice(op: InsertStridedSliceOp): void {
  const [part, whole] = [op.valueToStore.type, op.dest.type];
  if (part.rank > whole.rank)
    throw op.operation.error(`cannot fit '${part}' in '${whole}', which has fewer dimensions`);
  requireCount(op, op.offsets, whole.rank, "offset", `one for each dimension of '${whole}'`);
  requireCount(op, op.strides, part.rank, "stride", `one for each dimension of '${part}'`);
  verifyBlock(op, whole, [...whole.shape.slice(part.rank).map(() => fixed(1)), ...extentsOf(part)]);
  requireScalableWhole(op, part, whole);
}

export function verifyRunPosition(op: OpView & { readonly pos: bigint }, run: VectorType): void {
  if (op.pos % BigInt(run.elementCount) === 0n) return;
  throw op.operation.error(`needs a position that is a multiple of ${run.elementCount}, but has ${op.pos}`);
}
