// The rules for quantized operands and results.
import {
  DYNAMIC,
  elementTypeOrSelf,
  FloatType,
  type Operation,
  type RankedTensorType,
  ShapedType,
  type Type,
} from "ods-ts";
import { equal, floatFromNumber, floatToNumber, largestFiniteBits } from "ods-ts/authoring";
import type { Tensor } from "./checks.js";
import { expressedBy, isPerAxis, isQuantized, scalesOf, zeroPointsOf } from "./quantized-types.js";

function whyInvalid(type: Type): string | undefined {
  if (!(type instanceof ShapedType) || !isQuantized(type.elementType)) return undefined;
  const element = type.elementType;
  const { expressedType, storageType, storageTypeMin, storageTypeMax } = element;
  if (![2, 4, 8, 16, 32].includes(storageType.width) || storageType.signedness === "signed")
    return "a storage type other than a signless or unsigned integer of 2, 4, 8, 16 or 32 bits";
  if (zeroPointsOf(element).some((point) => point < storageTypeMin || point > storageTypeMax))
    return "a zero point that it cannot store";
  if (expressedType instanceof FloatType) {
    const { format } = expressedType;
    const largest = floatToNumber(format, largestFiniteBits(format));
    const isHeld = (scale: number): boolean =>
      scale <= largest && floatToNumber(format, floatFromNumber(format, scale)) > 0;
    if (!scalesOf(element).every(isHeld)) return `a scale that '${expressedType}' cannot hold`;
  }
  if (!isPerAxis(element) || !type.hasRank) return undefined;
  const size = type.shape.at(element.quantizedDimension);
  if (size === undefined) return "no dimension to be quantized along";
  return size === DYNAMIC || size === element.scales.length
    ? undefined
    : "not one scale for each position along its axis";
}

export function checkQuantizedTypes(op: Operation): void {
  for (const { type } of [...op.operands, ...op.results]) {
    const reason = whyInvalid(type);
    if (reason) throw op.error(`uses the type '${type}', which has ${reason}`);
  }
}

export function checkQuantizedSum(op: Operation): void {
  const elements = [...op.operands, ...op.results].map(({ type }) => elementTypeOrSelf(type));
  if (!elements.every(isQuantized)) throw op.error("needs its operands and result to be all quantized, or none");
  const [lhs, rhs, result] = elements;
  if (
    [lhs, rhs].some(
      (each) =>
        each.storageType !== result.storageType ||
        each.isSigned !== result.isSigned ||
        each.expressedType !== result.expressedType,
    )
  )
    throw op.error("needs one storage type and one expressed type for its operands and result");
  const axes = [lhs, rhs].filter(isPerAxis).map(({ quantizedDimension }) => quantizedDimension);
  const keepsAxis = isPerAxis(result)
    ? axes.length > 0 && axes.every((axis) => axis === result.quantizedDimension)
    : axes.length === 0;
  if (!keepsAxis) throw op.error("needs its result to be quantized along the same axis as its operands");
}

/**
 * An op that only moves elements keeps their scales and zero points. `isSameAxis` says whether an axis of the operand
 * becomes one of the result. Where that axis is broadcast, its one scale is repeated.
 */
export function checkKeptQuantization(
  op: Operation,
  from: RankedTensorType,
  to: RankedTensorType,
  isSameAxis: (from: number, to: number) => boolean,
): void {
  const [before, after] = [from.elementType, to.elementType];
  if (!isQuantized(before) || !isQuantized(after)) return;
  if (isPerAxis(before) && isPerAxis(after) && !isSameAxis(before.quantizedDimension, after.quantizedDimension))
    throw op.error("needs its result to be quantized along the dimension that the operand's axis becomes");
  const isKept = <Item>(old: readonly Item[], now: readonly Item[]): boolean =>
    old.length === 1 ? now.every((item) => item === old[0]) : equal(old, now);
  if (!isKept(scalesOf(before), scalesOf(after)) || !isKept(zeroPointsOf(before), zeroPointsOf(after)))
    throw op.error("cannot change scales or zero points");
}

/** Either all three are quantized, or only the weights in `rhs` are. */
export function checkQuantizedProduct(
  op: Operation,
  ...tensors: readonly [lhs: Tensor, rhs: Tensor, result: Tensor]
): void {
  const [lhs, rhs, result] = tensors.map(({ type }) => type.elementType);
  if (![lhs, rhs, result].some(isQuantized)) return;
  if (!isQuantized(rhs) || isQuantized(lhs) !== isQuantized(result))
    throw op.error("needs 'rhs' to be quantized, and with it both 'lhs' and the result or neither");
  if (expressedBy(lhs) !== rhs.expressedType || expressedBy(result) !== rhs.expressedType)
    throw op.error("needs its operands and result to express one type");
  if (isQuantized(lhs) && lhs.storageType !== rhs.storageType)
    throw op.error("needs one storage type for its operands");
  if (isPerAxis(result) && !isPerAxis(rhs))
    throw op.error("may have a result that is quantized per axis only if 'rhs' is");
}
