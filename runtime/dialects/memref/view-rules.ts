// The rules for the ops that give another view of the same memory.
import { DYNAMIC, type MemRefType, type Operation, type Type } from "ods-ts";
import {
  checkOutputShape,
  checkRegrouping,
  checkSizeCount,
  equal,
  findOverrun,
  formatDimension,
  groupsOf,
  sliceOf,
  staticSlice,
} from "ods-ts/authoring";
import type {
  CollapseShapeOp,
  ExpandShapeOp,
  ReinterpretCastOp,
  ReshapeOp,
  SubViewOp,
  TransposeOp,
  ViewOp,
} from "../../../generated/dialects/memref.js";
import {
  collapsedType,
  droppedDims,
  expandedType,
  layoutNumbers,
  sliceType,
  stridedLayout,
  transposedType,
} from "./layouts.js";
import { checkIdentityLayouts, checkKeeps } from "./memory-rules.js";

const wrongResult = (op: Operation, expected: Type, alternative = ""): Error =>
  op.error(`must give '${expected}'${alternative}, but gives '${op.results[0].type}'`);

export function verifySubView(op: SubViewOp): void {
  const { operation, source, result } = op;
  checkKeeps(operation, source.type, result.type, "elementType", "memorySpace");
  if (!source.type.stridesAndOffset()) throw operation.error(`needs a strided source, but has '${source.type}'`);
  const slice = staticSlice(sliceOf(op));
  const full = sliceType(source.type, slice);
  if (result.type.stridesAndOffset()?.offset !== stridedLayout(full).offset || !droppedDims(full, result.type)) {
    throw wrongResult(operation, full, ", or that less dimensions of size 1");
  }
  const overrun = findOverrun(source.type.shape, slice);
  if (overrun) throw operation.error(overrun);
}

/** Where the result's type has a number, the op must give that number. */
function checkStated(
  op: Operation,
  noun: string,
  stated: readonly number[],
  given: readonly (number | bigint)[],
): void {
  const wrong = stated.findIndex((entry, n) => entry !== DYNAMIC && entry !== Number(given[n]));
  if (wrong < 0) return;
  const found = formatDimension(Number(given[wrong]));
  throw op.error(`has ${found} as ${noun} #${wrong}, but '${op.results[0].type}' has ${stated[wrong]}`);
}

export function verifyReinterpretCast(op: ReinterpretCastOp): void {
  const { operation, source, result } = op;
  checkKeeps(operation, source.type, result.type, "elementType", "memorySpace");
  const { strides, offset } = stridedLayout(result.type);
  checkStated(operation, "size", result.type.shape, op.static_sizes);
  checkStated(operation, "offset", [offset], op.static_offsets);
  checkStated(operation, "stride", strides, op.static_strides);
}

export function verifyCollapseShape(op: CollapseShapeOp): void {
  const { operation, src, result } = op;
  const groups = groupsOf(op);
  checkRegrouping(operation, groups, src.type, result.type);
  const expected = collapsedType(src.type, groups);
  if (!expected) throw operation.error(`merges dimensions that are not contiguous in '${src.type}'`);
  if (result.type !== expected) throw wrongResult(operation, expected);
}

export function verifyExpandShape(op: ExpandShapeOp): void {
  const { operation, src, result } = op;
  const groups = groupsOf(op);
  checkRegrouping(operation, groups, result.type, src.type);
  const expected = expandedType(src.type, groups, result.type.shape);
  if (result.type !== expected) throw wrongResult(operation, expected);
  checkOutputShape(op);
  const sizes = op.static_output_shape.map(Number);
  const negative = sizes.find((size) => size < 0 && size !== DYNAMIC);
  if (negative !== undefined) throw operation.error(`has the negative size ${negative}`);
  checkStated(operation, "size", expected.shape, sizes);
}

export function verifyReshape({ operation, source, shape, result }: ReshapeOp): void {
  checkKeeps(operation, source.type, result.type, "elementType");
  checkIdentityLayouts(operation, source.type, result.type);
  if (!result.type.hasRank || shape.type.shape[0] === result.type.rank) return;
  throw operation.error(`needs a shape of length ${result.type.rank} for '${result.type}', but has '${shape.type}'`);
}

/** Whether the types differ at most in how they spell one layout. */
function areEquivalentTypes(type: MemRefType, strided: MemRefType): boolean {
  const numbers = layoutNumbers(strided);
  // The identity layout promises that there are no gaps, which a dynamic stride does not.
  if (!type.layout && numbers?.includes(DYNAMIC)) return false;
  return equal(type.shape, strided.shape) && equal(layoutNumbers(type), numbers);
}

export function verifyTranspose({ operation, in: source, permutation, result }: TransposeOp): void {
  if (!permutation.isPermutation || permutation.dimCount !== source.type.rank) {
    throw operation.error(`needs a permutation of the dimensions of '${source.type}', but has ${permutation}`);
  }
  checkKeeps(operation, source.type, result.type, "elementType", "memorySpace");
  const expected = transposedType(source.type, permutation);
  if (!areEquivalentTypes(result.type, expected)) throw wrongResult(operation, expected);
}

export function verifyView({ operation, source, sizes, result }: ViewOp): void {
  checkIdentityLayouts(operation, source.type, result.type);
  checkKeeps(operation, source.type, result.type, "memorySpace");
  checkSizeCount(operation, result.type, sizes.length);
}
