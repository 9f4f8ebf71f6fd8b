// How quantized element types compare.
import type { Type } from "ods-ts";
import { UniformQuantizedPerAxisType, UniformQuantizedType } from "ods-ts/dialects/quant";

export type Quantized = UniformQuantizedType | UniformQuantizedPerAxisType;

export const isPerAxis = (type: Type): type is UniformQuantizedPerAxisType =>
  type instanceof UniformQuantizedPerAxisType;

export const isQuantized = (type: Type): type is Quantized => type instanceof UniformQuantizedType || isPerAxis(type);

/** The type of the numbers that an element stands for. */
export const expressedBy = (type: Type): Type => (isQuantized(type) ? type.expressedType : type);

export const scalesOf = (type: Quantized): readonly number[] => (isPerAxis(type) ? type.scales : [type.scale]);

export const zeroPointsOf = (type: Quantized): readonly bigint[] =>
  isPerAxis(type) ? type.zeroPoints : [type.zeroPoint];

const haveOneStorage = (a: Quantized, b: Quantized): boolean =>
  a.storageType === b.storageType && a.storageTypeMin === b.storageTypeMin && a.storageTypeMax === b.storageTypeMax;

/** Whether two element types are one, apart from scales and zero points. */
export function elementsAgree(a: Type, b: Type): boolean {
  if (a === b || !isQuantized(a) || !isQuantized(b)) return a === b;
  return isPerAxis(a) === isPerAxis(b) && haveOneStorage(a, b) && a.expressedType === b.expressedType;
}
