// The cases of a switch, as the op stores them.
import { DenseElementsAttr, IntegerAttr, type IntegerType, VectorType } from "ods-ts";
import type { SwitchOp } from "../../../generated/dialects/cf.js";

export const caseValuesAttr = (flagType: IntegerType, values: readonly bigint[]): DenseElementsAttr | undefined =>
  values.length === 0 ? undefined : DenseElementsAttr.fromBits(VectorType.get([values.length], flagType), values);

/** Each value is read as unsigned. */
export const caseValuesIn = (values: DenseElementsAttr | undefined): bigint[] =>
  [...(values?.elements() ?? [])].flatMap((element) => (element instanceof IntegerAttr ? element.unsignedValue : []));

export function verifySwitch({
  operation,
  flag,
  case_values,
  caseDestinations,
  case_operand_segments,
}: SwitchOp): void {
  const { length } = caseDestinations;
  const valueCount = case_values?.elementCount ?? 0;
  if (case_values && case_values.type.elementType !== flag.type) {
    throw operation.error(`has a flag of type '${flag.type}', but cases of type '${case_values.type.elementType}'`);
  }
  if (valueCount !== length) throw operation.error(`has ${valueCount} case value(s) for ${length} destination(s)`);
  if (case_operand_segments.length < length) {
    throw operation.error(`has ${case_operand_segments.length} list(s) of operands for ${length} case(s)`);
  }
}
