// The rules that a switch must keep, and where it goes.
import { type Attribute, type Block, IntegerAttr } from "ods-ts";
import { caseValuesIn } from "ods-ts/authoring";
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

/** Where the switch goes if its flag is that constant. */
export function switchTarget(op: SwitchOp, flag: Attribute | undefined): Block | undefined {
  if (!(flag instanceof IntegerAttr)) return undefined;
  const position = caseValuesIn(op.case_values).indexOf(BigInt.asUintN(op.flag.type.width, flag.value));
  return position < 0 ? op.defaultDestination : op.caseDestinations[position];
}
