// Verifiers of the ops that multiply and combine elements.
import { elementTypeOrSelf, FloatType, index, IntegerType, type OpView, type Type, VectorType } from "ods-ts";
import type {
  CombiningKind,
  ContractionOp,
  MultiDimReductionOp,
  OuterProductOp,
  ReductionOp,
  ScanOp,
} from "../../../generated/dialects/vector.js";
import { loopExtents, loopsOfMap } from "./contractions.js";
import { requireCount, requireType } from "./rules.js";
import { extentsOf, vectorOf, vectorOrScalarOf, extentsWithout } from "./shapes.js";

/** Whether elements of a type can be combined in that way. */
export function canCombine(kind: CombiningKind, type: Type): boolean {
  const isFloatKind = kind.endsWith("f");
  if (type instanceof FloatType) return isFloatKind || kind === "add" || kind === "mul";
  return (type instanceof IntegerType || type === index) && !isFloatKind;
}

function requireKind(op: OpView & { readonly kind: CombiningKind }, type: Type): void {
  if (!canCombine(op.kind, type)) throw op.operation.error(`cannot combine elements of type '${type}' by '${op.kind}'`);
}

function requireDim(op: OpView, dim: bigint, type: VectorType): void {
  if (dim < 0 || dim >= type.rank) throw op.operation.error(`names dimension ${dim}, which '${type}' does not have`);
}

export function verifyReduction(op: ReductionOp): void {
  const { type } = op.vector;
  if (type.rank > 1) throw op.operation.error(`takes at most one dimension, but got '${type}'`);
  requireKind(op, op.dest.type);
}

export function verifyMultiReduction(op: MultiDimReductionOp): void {
  const { type } = op.source;
  for (const dim of op.reduction_dims) requireDim(op, dim, type);
  const kept = extentsWithout(type, op.reduction_dims.map(Number));
  requireType(op, "a result", op.dest.type, vectorOrScalarOf(kept, type.elementType));
}

export function verifyScan(op: ScanOp): void {
  const { type } = op.source;
  requireDim(op, op.reduction_dim, type);
  const slice = vectorOf(extentsWithout(type, [Number(op.reduction_dim)]), type.elementType);
  requireType(op, "an initial value", op.initial_value.type, slice);
  requireKind(op, type.elementType);
}

export function verifyOuterProduct(op: OuterProductOp): void {
  const { operation, lhs, rhs, acc, result } = op;
  const factors = [lhs.type, rhs.type].filter((type) => type instanceof VectorType);
  const stray = factors.find(({ rank }) => rank !== 1);
  if (stray) throw operation.error(`needs factors of one dimension, but got '${stray}'`);
  if (factors.length === 2 && factors[0].isScalable && !factors[1].isScalable) {
    throw operation.error("needs a scalable second factor if the first is scalable");
  }
  const { elementType } = lhs.type;
  if (factors.length === 1) requireType(op, "a vector or a scalar", rhs.type, elementType);
  requireType(op, "a result", result.type, vectorOf(factors.flatMap(extentsOf), elementType));
  if (acc) requireType(op, "an accumulator", acc.type, result.type);
  requireKind(op, elementType);
}

function verifyContractionMaps(op: ContractionOp): void {
  const { operation, indexing_maps: maps, iterator_types: iterators } = op;
  requireCount(op, maps, 3, "indexing map", "one for each operand");
  const extents = loopExtents(op);
  maps.forEach((map, n) => {
    const [loops, { type }] = [loopsOfMap(map), operation.operand(n)];
    const sizes = extentsOf(type).map(({ size }) => size);
    const problem = (text: string): Error => operation.error(`needs indexing map #${n} to ${text}`);
    if (map.symbolCount > 0) throw problem("have no symbols");
    if (map.dimCount !== iterators.length) throw problem("have one dimension for each iterator type");
    if (loops.length !== sizes.length) throw problem(`have one result for each dimension of '${type}'`);
    if (loops.includes(-1) || new Set(loops).size < loops.length) throw problem("give plain dimensions, none twice");
    loops.forEach((loop, dim) => {
      const size = extents[loop]?.size ?? sizes[dim];
      if (size !== sizes[dim]) throw operation.error(`has the sizes ${size} and ${sizes[dim]} for loop ${loop}`);
    });
  });
  const unused = extents.indexOf(undefined);
  if (unused >= 0) throw operation.error(`has no factor that uses loop ${unused}`);
}

export function verifyContraction(op: ContractionOp): void {
  const { operation, lhs, acc, result, iterator_types: iterators } = op;
  const element = lhs.type.elementType;
  if (element instanceof IntegerType && element.signedness !== "signless") {
    throw operation.error(`needs signless integers, but got '${element}'`);
  }
  verifyContractionMaps(op);
  const [left, right] = op.indexing_maps.map(loopsOfMap);
  const summed = left.filter((loop) => iterators[loop] === "reduction" && right.includes(loop));
  if (summed.length === 0) throw operation.error("needs a reduction that both factors use");
  const isScalar = summed.length === iterators.length;
  if (isScalar === result.type instanceof VectorType) {
    throw operation.error(`needs a ${isScalar ? "scalar" : "vector"} as its result, but has '${result.type}'`);
  }
  requireType(op, "an accumulator", acc.type, result.type);
  requireKind(op, isScalar ? result.type : elementTypeOrSelf(result.type));
}
