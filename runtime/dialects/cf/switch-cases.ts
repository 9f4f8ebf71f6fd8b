// The rules that a switch must keep.
import type { SwitchOp } from "../../../generated/dialects/cf.js";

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
