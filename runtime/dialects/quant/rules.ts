// The rules of the quantized types, and of the tensors that hold them.
import {
  DYNAMIC,
  elementTypeOrSelf,
  FloatAttr,
  type FloatType,
  InvalidIRError,
  type Operation,
  RankedTensorType,
  TensorType,
  type Type,
} from "ods-ts";
import {
  counted,
  equal,
  floatToNumber,
  formatDimension,
  largestFiniteBits,
  mayAllEqual,
  mayEqual,
} from "ods-ts/authoring";
import {
  CalibratedQuantizedType,
  type StorageCastOp,
  UniformQuantizedPerAxisType,
  UniformQuantizedSubChannelType,
  type UniformQuantizedType,
} from "../../../generated/dialects/quant.js";
import { checkStorage, isQuantized } from "./storage.js";

function checkScales(expressedType: FloatType, scales: Iterable<number>): void {
  const { format } = expressedType;
  // In a format that has no zero, the least number has no bit set.
  const least = floatToNumber(format, 0n) || floatToNumber(format, 1n) || Number.MIN_VALUE;
  const most = Math.min(floatToNumber(format, largestFiniteBits(format)), Number.MAX_VALUE);
  for (const scale of scales) {
    if (!(scale >= least && scale <= most)) {
      throw new InvalidIRError(
        `a scale must be a positive number in the range of '${expressedType}', but one is ${scale}`,
      );
    }
  }
}

function checkDimension(dimension: number): void {
  if (dimension < 0) throw new InvalidIRError(`the quantized dimension ${dimension} is negative`);
}

export function checkUniform(type: UniformQuantizedType): void {
  checkStorage(type);
  checkScales(type.expressedType, [type.scale]);
}

export function checkPerAxis(type: UniformQuantizedPerAxisType): void {
  const { scales, zeroPoints } = type;
  checkStorage(type);
  checkDimension(type.quantizedDimension);
  if (scales.length === 0 || scales.length !== zeroPoints.length) {
    throw new InvalidIRError(
      `there must be one or more scales, each with a zero point, but there are ${scales.length} and ${zeroPoints.length}`,
    );
  }
  checkScales(type.expressedType, scales);
}

export function checkSubChannel(type: UniformQuantizedSubChannelType): void {
  const { scales, zeroPoints, quantizedDimensions, blockSizes, expressedType, storageType } = type;
  checkStorage(type);
  quantizedDimensions.forEach(checkDimension);
  if (blockSizes.length !== quantizedDimensions.length || blockSizes.some((size) => size <= 0)) {
    throw new InvalidIRError(
      `each quantized dimension needs a positive block size, but they are [${blockSizes.join(", ")}]`,
    );
  }
  const isGrid = scales.type.rank > 0 && scales.elementCount > 0 && equal(scales.type.shape, zeroPoints.type.shape);
  if (!isGrid || scales.type.elementType !== expressedType || zeroPoints.type.elementType !== storageType) {
    throw new InvalidIRError(
      `there must be scales of '${expressedType}' and zero points of '${storageType}' in one shape, but they are '${scales.type}' and '${zeroPoints.type}'`,
    );
  }
  for (const scale of scales.splatValue ? [scales.splatValue] : scales.elements()) {
    if (scale instanceof FloatAttr && !(scale.value > 0 && scale.value < Infinity))
      checkScales(expressedType, [scale.value]);
  }
}

export function checkCalibrated({ min, max }: CalibratedQuantizedType): void {
  if (!(min < max)) throw new InvalidIRError(`the calibrated range must rise, but is <${min}:${max}>`);
}

function whyAxisMisfits(
  { quantizedDimension: dim, scales }: UniformQuantizedPerAxisType,
  holder: Type,
): string | undefined {
  if (!(holder instanceof TensorType)) return "has a scale for each index, so it must be in a tensor";
  if (!holder.hasRank) return undefined;
  if (dim >= holder.rank) return `is quantized along dimension ${dim}, but the rank is ${holder.rank}`;
  const size = holder.shape[dim];
  return mayEqual(size, scales.length)
    ? undefined
    : `has ${counted(scales.length, "scale")} for a dimension of size ${size}`;
}

function whyBlocksMisfit(
  { quantizedDimensions, blockSizes, scales }: UniformQuantizedSubChannelType,
  holder: Type,
): string | undefined {
  if (!(holder instanceof RankedTensorType)) return "has a scale for each block, so it must be in a ranked tensor";
  if (holder.shape.includes(0)) return "has a scale for each block, so its tensor cannot be empty";
  const counts = holder.shape.map(() => 1);
  for (const [n, dim] of quantizedDimensions.entries()) {
    if (dim >= holder.rank) return `is quantized along dimension ${dim}, but the rank is ${holder.rank}`;
    const size = holder.shape[dim];
    counts[dim] = size === DYNAMIC ? DYNAMIC : size / Number(blockSizes[n]);
    if (!Number.isInteger(counts[dim])) return `has blocks of ${blockSizes[n]}, which do not divide the size ${size}`;
  }
  if (mayAllEqual(counts, scales.type.shape)) return undefined;
  return `has ${scales.type.shape.join("x")} scales for ${counts.map(formatDimension).join("x")} blocks`;
}

/** Why the scales of a quantized type do not suit the tensor that holds it, or its standing alone. Undefined if they do. */
export function whyScalesMisfit(holder: Type): string | undefined {
  const element = elementTypeOrSelf(holder);
  if (element instanceof UniformQuantizedPerAxisType) return whyAxisMisfits(element, holder);
  return element instanceof UniformQuantizedSubChannelType ? whyBlocksMisfit(element, holder) : undefined;
}

/** `plain` must hold the expressed or the storage type of what `quantized` holds. */
export function checkCast(op: Operation, quantized: Type, plain: Type, role: "expressed" | "storage"): void {
  const [element, found] = [elementTypeOrSelf(quantized), elementTypeOrSelf(plain)];
  if (!isQuantized(element)) return;
  const storageType = element instanceof CalibratedQuantizedType ? undefined : element.storageType;
  const wanted = role === "expressed" ? element.expressedType : storageType;
  if (!wanted) throw op.error(`needs a quantized type that has its ${role} type`);
  if (wanted !== found) throw op.error(`needs the ${role} type '${wanted}' on its other side, but has '${found}'`);
  const reason = whyScalesMisfit(quantized);
  if (reason) throw op.error(`has a quantized type that ${reason}`);
}

export function verifyStorageCast({ operation, input, result }: StorageCastOp): void {
  checkCast(operation, input.type, result.type, "storage");
  checkCast(operation, result.type, input.type, "storage");
}
