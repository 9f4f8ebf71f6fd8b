// How a switch op keeps the values of its cases.
import { DenseElementsAttr, IntegerAttr, type IntegerType, VectorType } from "../base.js";

export const caseValuesAttr = (flagType: IntegerType, values: readonly bigint[]): DenseElementsAttr | undefined =>
  values.length === 0 ? undefined : DenseElementsAttr.fromBits(VectorType.get([values.length], flagType), values);

/** Each value is read as unsigned. */
export const caseValuesIn = (values: DenseElementsAttr | undefined): bigint[] =>
  [...(values?.elements() ?? [])].flatMap((element) => (element instanceof IntegerAttr ? element.unsignedValue : []));
