// Applies a function on bit patterns to constants: scalars, splats and whole arrays alike.
import {
  type Attribute,
  constantOf,
  DenseElementsAttr,
  elementTypeOrSelf,
  FloatAttr,
  FloatType,
  type FoldResult,
  index,
  IntegerAttr,
  ShapedType,
  SparseElementsAttr,
  type Type,
  type Value,
} from "ods-ts";
import {
  fitsSigned,
  indexBitwidthAt,
  elementLayoutOf,
  type FloatFormat,
  isNumericType,
  ScalarBuffer,
  storageWidth,
} from "ods-ts/authoring";
import { isPoison } from "ods-ts/dialects/ub";
import { MAX_EXPANDED_ELEMENTS } from "../limits.js";

export type Folded = FoldResult | undefined;

export interface BinaryOp {
  readonly lhs: Value;
  readonly rhs: Value;
  readonly result: Value;
}

/** The bits in one element of a value. For `index`, the data layout says how many. */
export function elementWidthOf(value: Value): number {
  const element = elementTypeOrSelf(value.type);
  if (isNumericType(element)) return element === index ? indexBitwidthAt(value) : storageWidth(element);
  throw new TypeError(`'${value.type}' does not hold numbers`);
}

export function floatFormatOf(type: Type): FloatFormat {
  const element = elementTypeOrSelf(type);
  if (element instanceof FloatType) return element.format;
  throw new TypeError(`'${type}' does not hold floats`);
}

function denseBits(constant: DenseElementsAttr): bigint[] | undefined {
  const layout = elementLayoutOf(constant.type.elementType);
  const count = constant.isSplat ? 1 : constant.elementCount;
  const buffer = layout && ScalarBuffer.fromRaw(layout, constant.toBytes(), count);
  return buffer && Array.from({ length: count }, (_, position) => buffer.get(position));
}

function sparseBits({ type, indices, values }: SparseElementsAttr): bigint[] | undefined {
  if (type.elementCount > MAX_EXPANDED_ELEMENTS) return undefined;
  const coordinates = denseBits(indices);
  const stored = denseBits(values);
  if (!coordinates || !stored) return undefined;
  const bits = new Array<bigint>(type.elementCount).fill(0n);
  // Backwards, since the first of two entries for one place counts.
  for (let entry = values.elementCount - 1; entry >= 0; entry--) {
    const position = type.shape.reduce(
      (outer, size, dim) => outer * size + Number(at(coordinates, entry * type.rank + dim)),
      0,
    );
    bits[position] = at(stored, entry);
  }
  return bits;
}

/** The unsigned bits of each element, or of one that stands for all. */
function bitsOf(constant: Attribute | undefined): readonly bigint[] | undefined {
  if (constant instanceof IntegerAttr) return [constant.unsignedValue];
  if (constant instanceof FloatAttr) return [constant.bits];
  if (constant instanceof DenseElementsAttr) return denseBits(constant);
  return constant instanceof SparseElementsAttr ? sparseBits(constant) : undefined;
}

/** An attribute holds 64 bits of an `index`, whatever the width of the value. */
function atOwnWidth(value: Value, bits: readonly bigint[] | undefined): readonly bigint[] | undefined {
  if (!bits || elementTypeOrSelf(value.type) !== index) return bits;
  const width = indexBitwidthAt(value);
  return bits.map((held) => BigInt.asUintN(width, BigInt.asIntN(storageWidth(index), held)));
}

function at(bits: readonly bigint[], position: number): bigint {
  return bits[bits.length === 1 ? 0 : position];
}

/** Integers wrap to the width of the type. No constant has a dynamic shape. */
function constantFrom(type: Type, bits: readonly bigint[]): Attribute | undefined {
  if (type instanceof ShapedType) return type.hasStaticShape ? DenseElementsAttr.fromBits(type, bits) : undefined;
  if (type instanceof FloatType) return FloatAttr.fromBits(type, bits[0]);
  return isNumericType(type) && !(type instanceof FloatType) ? IntegerAttr.wrap(type, bits[0]) : undefined;
}

/** The constant whose elements all have these bits. */
export function splat(type: Type, bits: bigint | boolean): Attribute | undefined {
  return constantFrom(type, [BigInt(bits)]);
}

/** Poison if an operand is. Otherwise all must be constants, and `compute` must have an answer for every element. */
export function foldElements(
  type: Type,
  operands: readonly Value[],
  compute: (...bits: bigint[]) => bigint | boolean | undefined,
): Attribute | undefined {
  const constants = operands.map(constantOf);
  const poison = constants.find(isPoison);
  if (poison || constants.includes(undefined)) return poison;
  const inputs = constants.map((constant, position) => atOwnWidth(operands[position], bitsOf(constant)));
  if (!inputs.every((bits) => bits !== undefined)) return undefined;

  const count = inputs.find((bits) => bits.length !== 1)?.length ?? 1;
  const results: bigint[] = [];
  for (let position = 0; position < count; position++) {
    const result = compute(...inputs.map((bits) => at(bits, position)));
    if (result === undefined) return undefined;
    results.push(BigInt(result));
  }
  if (elementTypeOrSelf(type) !== index) return constantFrom(type, results);
  const width = indexBitwidthAt(operands[0]);
  const numbers = results.map((bits) => BigInt.asIntN(width, bits));
  return numbers.every((number) => fitsSigned(storageWidth(index), number)) ? constantFrom(type, numbers) : undefined;
}

export type IntegerOperation = (a: bigint, b: bigint, width: number) => bigint | boolean | undefined;

export function foldUnsigned({ lhs, rhs, result }: BinaryOp, compute: IntegerOperation): Folded {
  const width = elementWidthOf(lhs);
  return foldElements(result.type, [lhs, rhs], (a, b) => compute(a, b, width));
}

export function foldSigned(op: BinaryOp, compute: IntegerOperation): Folded {
  return foldUnsigned(op, (a, b, width) => compute(BigInt.asIntN(width, a), BigInt.asIntN(width, b), width));
}
