// Folds for the ops that only move elements.
import {
  type Attribute,
  constantOf,
  DenseElementsAttr,
  FloatAttr,
  type FoldResult,
  IntegerAttr,
  isTypedAttr,
  OpResult,
  type OpView,
  scalarConstantOf,
  type Type,
  type Value,
  VectorType,
} from "ods-ts";
import { isNumericType } from "ods-ts/authoring";
import { isPoison, PoisonAttr } from "ods-ts/dialects/ub";
import * as ops from "../../../generated/dialects/vector.js";
import { MAX_FOLDED_ELEMENTS } from "./limits.js";
import { countOf, type Element, originsOf, shapeOf } from "./moves.js";
import { isWhole, movedOperands, selectionsOf } from "./selections.js";

type Scalar = IntegerAttr | FloatAttr;

const isScalar = (attribute: Attribute | undefined): attribute is Scalar =>
  attribute instanceof IntegerAttr || attribute instanceof FloatAttr;

/** `arith.constant` has no scalars of signed or unsigned types, but the fold is then simply dropped. */
const constantOfType = (type: Type, elements: readonly Scalar[]): Attribute =>
  type instanceof VectorType ? DenseElementsAttr.get(type, elements) : elements[0];

/** The constant of a value, unless it has another type than the value, as that of `llvm.mlir.constant` may. */
function exactConstantOf(value: Value): Attribute | undefined {
  const constant = constantOf(value);
  return constant && isTypedAttr(constant) && constant.type !== value.type ? undefined : constant;
}

function constantElement({ source, position }: Element): Scalar | undefined {
  const constant = exactConstantOf(source);
  const element = constant instanceof DenseElementsAttr ? constant.elementAt(position) : constant;
  return isScalar(element) ? element : undefined;
}

/** If all elements that go in are the same constant, so are those that come out, whatever the sizes. */
function foldUniform(op: OpView, { type }: Value): Attribute | undefined {
  const constants = movedOperands(op).map(exactConstantOf);
  if (constants.every(isPoison)) return constants[0];
  const splat = scalarConstantOf(constants[0]);
  if (!isScalar(splat) || constants.some((each) => scalarConstantOf(each) !== splat)) return undefined;
  return constantOfType(type, [splat]);
}

function foldConstants(value: Value): Attribute | undefined {
  const [origins, count] = [originsOf(value), countOf(shapeOf(value.type))];
  if (!origins || count > MAX_FOLDED_ELEMENTS) return undefined;
  const elements: (Scalar | undefined)[] = [];
  for (let position = 0; position < count; position++) {
    const origin = origins(position);
    const element = origin && constantElement(origin);
    if (origin && !element && !isPoison(constantOf(origin.source))) return undefined;
    elements.push(element);
  }
  // Poison may become any value.
  const filler = elements.find(Boolean);
  if (!filler) return PoisonAttr.get();
  return constantOfType(
    value.type,
    elements.map((element) => element ?? filler),
  );
}

export function foldMove(op: OpView, result: Value = op.operation.results[0]): FoldResult | undefined {
  const constant = foldUniform(op, result) ?? foldConstants(result);
  if (constant) return constant;
  for (const selection of selectionsOf(result)) {
    if (selection.source.type === result.type && selection.source !== result && isWhole(selection))
      return selection.source;
  }
  return undefined;
}

/** For an op that changes nothing if its result has the type of its operand. */
export const foldConversion = (op: OpView & { readonly source: Value }): FoldResult | undefined =>
  op.source.type === op.operation.results[0].type ? op.source : foldMove(op);

export const foldTranspose = (op: ops.TransposeOp): FoldResult | undefined =>
  op.vector.type === op.result.type && op.permutation.every((dim, n) => Number(dim) === n) ? op.vector : foldMove(op);

export function foldDeinterleave(op: ops.DeinterleaveOp): FoldResult[] | undefined {
  const [even, odd] = [foldMove(op, op.res1), foldMove(op, op.res2)];
  return even && odd && [even, odd];
}

export function foldToElements({ source, elements }: ops.ToElementsOp): FoldResult[] | undefined {
  const origins = originsOf(source);
  const folded: FoldResult[] = [];
  for (let position = 0; position < elements.length; position++) {
    const origin = origins?.(position) ?? { source, position };
    const element = origin.source.type instanceof VectorType ? constantElement(origin) : origin.source;
    if (!element) return undefined;
    folded.push(element);
  }
  return folded;
}

export function foldFromElements(op: ops.FromElementsOp): FoldResult | undefined {
  const { elements, dest } = op;
  const parts = elements[0].definingOp?.tryAs(ops.ToElementsOp);
  const isInOrder = elements.every(
    (each, n) => each instanceof OpResult && each.definingOp === parts?.operation && each.index === n,
  );
  return isInOrder && parts?.source.type === dest.type ? parts.source : foldMove(op);
}

export function foldBitCast(op: ops.BitCastOp): FoldResult | undefined {
  const { source, result } = op;
  if (source.type === result.type) return source;
  const earlier = source.definingOp?.tryAs(ops.BitCastOp)?.source;
  if (earlier?.type === result.type) return earlier;
  const constant = exactConstantOf(source);
  if (isPoison(constant)) return constant;
  const [from, to] = [source.type.elementType, result.type.elementType];
  const splat = scalarConstantOf(constant);
  if (!isScalar(splat) || !isNumericType(from) || !isNumericType(to) || !("width" in from && "width" in to))
    return undefined;
  if (to.width % from.width !== 0) return undefined;
  // Every part of a wider element is the same, so the byte order does not matter.
  const part = BigInt.asUintN(from.width, splat instanceof FloatAttr ? splat.bits : splat.value);
  const bits = BigInt(
    `0b${part
      .toString(2)
      .padStart(from.width, "0")
      .repeat(to.width / from.width)}`,
  );
  return DenseElementsAttr.fromBits(result.type, [bits]);
}
