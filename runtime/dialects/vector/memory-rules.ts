// Verifiers of the ops that read and write memrefs and tensors.
import {
  affineConstant,
  elementTypeOrSelf,
  MemRefType,
  type OpView,
  RankedTensorType,
  type ShapedType,
  type Value,
  VectorType,
} from "ods-ts";
import { counted, equal } from "ods-ts/authoring";
import { hasIdentityLayout } from "ods-ts/dialects/memref";
import type {
  CompressStoreOp,
  ExpandLoadOp,
  GatherOp,
  LoadOp,
  MaskedLoadOp,
  MaskedStoreOp,
  ScatterOp,
  StoreOp,
  TransferReadOp,
  TransferWriteOp,
  TypeCastOp,
} from "../../../generated/dialects/vector.js";
import { bitsOf, requireCount, requireResults, requireType } from "./rules.js";
import { extentsOf } from "./shapes.js";
import { dimsOfMap, transferMaskType, type TransferOp, transferRank, transferredVector } from "./transfers.js";

type Access = OpView & { readonly base: Value<ShapedType> };

function verifyAddress(op: Access, indices: readonly Value[]): void {
  const { type } = op.base;
  if (!(type instanceof MemRefType || type instanceof RankedTensorType)) {
    throw op.operation.error(`needs a ranked memref or tensor, but got '${type}'`);
  }
  if (indices.length === type.rank) return;
  throw op.operation.error(`needs one index for each dimension of '${type}', but has ${indices.length}`);
}

function verifyElements({ operation, base }: Access, vector: VectorType): void {
  if (elementTypeOrSelf(base.type.elementType) === vector.elementType) return;
  throw operation.error(`needs '${base.type}' and '${vector}' to have the same element type`);
}

/** A tensor that is written gives a result, and a memref none. */
const verifyWritten = (op: Access): void =>
  requireResults(op, op.base.type instanceof RankedTensorType ? [op.base.type] : []);

function verifyTransferMap(op: TransferOp, vector: VectorType): void {
  const { operation, permutation_map: map, base } = op;
  const problem = (text: string): Error => operation.error(`needs its permutation map to ${text}`);
  const rank = transferRank(base.type, vector);
  if (rank < 0) throw operation.error(`needs '${vector}' to have at least the rank of the elements of '${base.type}'`);
  if (map.symbolCount > 0) throw problem("have no symbols");
  if (map.dimCount !== base.type.rank) throw problem(`have the dimensions of '${base.type}'`);
  if (map.results.length !== rank) throw problem(`have ${counted(rank, "result")}, but it has ${map.results.length}`);
  const dims = map.results.filter((expr) => expr !== affineConstant(0));
  if (dims.some(({ kind }) => kind !== "dim")) throw problem("give only plain dimensions and 0");
  if (new Set(dims).size < dims.length) throw problem("give no dimension twice");
}

function verifyTransfer(op: TransferOp): void {
  const { operation, base, mask, permutation_map: map } = op;
  const [vector, element] = [transferredVector(op).type, base.type.elementType];
  verifyAddress(op, op.indices);
  if (operation.attribute("masked")) throw operation.error("takes 'in_bounds' in place of 'masked'");
  const rowBits = ({ shape, elementType }: VectorType): number => (shape.at(-1) ?? 1) * bitsOf(op, elementType);
  const isWhole =
    element === vector.elementType ||
    rowBits(vector) % (element instanceof VectorType ? rowBits(element) : bitsOf(op, element)) === 0;
  if (!isWhole) throw operation.error(`needs each row of '${vector}' to hold whole elements of '${base.type}'`);
  verifyTransferMap(op, vector);
  requireCount(op, op.in_bounds, map.results.length, "'in_bounds' flag", "one for each result of the map");
  if (mask && element instanceof VectorType) throw operation.error("takes no mask where the base holds vectors");
  if (mask) requireType(op, "a mask", mask.type, transferMaskType(vector, map));
}

export function verifyTransferRead(op: TransferReadOp): void {
  verifyTransfer(op);
  const { elementType } = op.base.type;
  if (!elementTypeOrSelf(elementType).implementsInterface("mlir::VectorElementTypeInterface")) {
    throw op.operation.error(`cannot put elements of type '${elementType}' in a vector`);
  }
  requireType(op, "padding", op.padding.type, elementType);
}

export function verifyTransferWrite(op: TransferWriteOp): void {
  verifyTransfer(op);
  if (dimsOfMap(op.permutation_map).includes(undefined)) throw op.operation.error("cannot repeat elements");
  verifyWritten(op);
}

export function verifyPlainAccess(op: LoadOp | StoreOp, vector: VectorType): void {
  const { type } = op.base;
  const isOneElement = vector.elementCount === 1 && !vector.isScalable;
  const strides = type.stridesAndOffset()?.strides;
  if (!isOneElement && (!strides || (strides.at(-1) ?? 1) !== 1)) {
    throw op.operation.error(`needs a last stride of 1, but got '${type}'`);
  }
  if (type.rank < vector.rank) throw op.operation.error(`needs '${type}' to have at least the rank of '${vector}'`);
  if (type.elementType instanceof VectorType) requireType(op, "a vector", vector, type.elementType);
  verifyElements(op, vector);
  verifyAddress(op, op.indices);
}

function requireShape(op: OpView, what: string, { type }: Value<VectorType>, vector: VectorType): void {
  if (equal(type.shape, vector.shape)) return;
  throw op.operation.error(`needs ${what} with the shape of '${vector}', but has '${type}'`);
}

type MaskedRead = MaskedLoadOp | ExpandLoadOp | GatherOp;
type MaskedWrite = MaskedStoreOp | CompressStoreOp | ScatterOp;

function verifyMaskedAccess(op: MaskedRead | MaskedWrite, vector: VectorType): void {
  requireType(op, "a base with elements", op.base.type.elementType, vector.elementType);
  requireShape(op, "a mask", op.mask, vector);
  if (!("offsets" in op)) return verifyAddress(op, op.indices);
  verifyAddress(op, op.offsets);
  requireShape(op, "indices", op.indices, vector);
}

export function verifyMaskedRead(op: MaskedRead): void {
  verifyMaskedAccess(op, op.result.type);
  requireType(op, "a pass-through value", op.pass_thru.type, op.result.type);
}

export function verifyMaskedWrite(op: MaskedWrite): void {
  verifyMaskedAccess(op, op.valueToStore.type);
  verifyWritten(op);
}

export function verifyTypeCast({ operation, memref: { type: from }, result: { type: to } }: TypeCastOp): void {
  const differ = (what: string): Error => operation.error(`needs '${from}' and '${to}' to have the same ${what}`);
  const sizes = ({ shape, elementType }: MemRefType): number[] => [
    ...shape,
    ...extentsOf(elementType).map(({ size }) => size),
  ];
  const isDense = (): boolean => {
    const [actual, wanted] = [from, MemRefType.get(from.shape, from.elementType)].map((type) =>
      type.stridesAndOffset(),
    );
    return actual?.offset === 0 && equal(actual.strides, wanted?.strides ?? []);
  };
  if (!hasIdentityLayout(to) || !(hasIdentityLayout(from) || isDense())) {
    throw operation.error("needs memrefs with the identity layout");
  }
  if (from.memorySpace !== to.memorySpace) throw differ("memory space");
  if (elementTypeOrSelf(from.elementType) !== elementTypeOrSelf(to.elementType)) throw differ("scalar type");
  if (!equal(sizes(from), sizes(to))) throw differ("sizes, counting those of their elements");
}
