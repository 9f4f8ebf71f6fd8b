// Which casts are valid, looking through them, and adding one where a rewrite makes a type more static.
import {
  type Attribute,
  type Builder,
  type ConstantLookup,
  DenseElementsAttr,
  DYNAMIC,
  type FoldResult,
  isRefinementOf,
  RankedTensorType,
  type Rewriter,
  TensorType,
  type Type,
  type Value,
} from "ods-ts";
import { haveCompatibleShapes, isNumericType, mayAllEqual, storageWidth } from "ods-ts/authoring";
import { BitcastOp, CastOp } from "../../../generated/dialects/tensor.js";
import type { Ranked } from "./shapes.js";

/** Whether one tensor could have both types at run time. */
export const canCast = (from: Type, to: Type): boolean =>
  from instanceof TensorType &&
  to instanceof TensorType &&
  from.elementType === to.elementType &&
  haveCompatibleShapes(from, to);

export function canBitcast(from: Type, to: Type): boolean {
  if (!(from instanceof TensorType && to instanceof TensorType) || !haveCompatibleShapes(from, to)) return false;
  const [before, after]: Type[] = [from.elementType, to.elementType];
  return isNumericType(before) && isNumericType(after) && storageWidth(before) === storageWidth(after);
}

/** The tensor under another type. There is a `tensor.cast` only if the type differs. */
export function buildCast<T extends TensorType>(builder: Builder, source: Value<TensorType>, type: T): Value<T> {
  return source.type === type ? source.as(type) : CastOp.create(builder, { source, dest: type }).dest;
}

/** What `value` was cast from, if that has a rank and its type says all that the value's does. */
export function sourceOfGeneralizingCast({ definingOp, type }: Value): Ranked | undefined {
  const source: Value | undefined = definingOp?.tryAs(CastOp)?.source;
  if (!definingOp || !source?.is<RankedTensorType>(RankedTensorType)) return undefined;
  return isRefinementOf(source.type, type, definingOp.context) ? source : undefined;
}

/** An encoding may change how a tensor is stored, so no fold adds, drops or changes one. */
export const encodingOf = (type: Type): Attribute | undefined =>
  type instanceof RankedTensorType ? type.encoding : undefined;

/** The dense constant in the shape of `type`, if that has room for just its elements. */
export function reshapedConstant(constant: Attribute | undefined, type: TensorType): DenseElementsAttr | undefined {
  if (!(constant instanceof DenseElementsAttr) || encodingOf(constant.type) !== encodingOf(type)) return undefined;
  return type.hasStaticShape && constant.elementCount === type.elementCount ? constant.reshape(type) : undefined;
}

export function foldCast(op: CastOp, constantOf: ConstantLookup): FoldResult | undefined {
  const source = op.source.definingOp?.tryAs(CastOp)?.source;
  // Two casts can claim what one cannot: that 4 elements are 8, say.
  if (!source || !canCast(source.type, op.dest.type)) return reshapedConstant(constantOf(op.source), op.dest.type);
  op.source = source;
  return op.dest;
}

export function foldBitcast(op: BitcastOp): Value | undefined {
  const source = op.source.definingOp?.tryAs(BitcastOp)?.source;
  if (!source || !canBitcast(source.type, op.dest.type)) return undefined;
  op.source = source;
  return op.dest;
}

/**
 * Replaces `old` by the value of that shape that `build` makes, cast back to the old type. Does nothing if the shapes
 * contradict each other, as they may in code that never runs, or if a size is too large to be exact.
 */
export function replaceThroughCast(
  rewriter: Rewriter,
  old: Ranked,
  shape: readonly number[],
  build: (type: RankedTensorType) => Ranked,
): boolean {
  if (!old.definingOp || !mayAllEqual(shape, old.type.shape)) return false;
  if (shape.some((size) => size !== DYNAMIC && !(size >= 0 && Number.isSafeInteger(size)))) return false;
  rewriter.replaceOp(old.definingOp, buildCast(rewriter, build(old.type.withShape(shape)), old.type));
  return true;
}
