import { type Block, type Builder, IntegerAttr, type IntegerType, type Value } from "ods-ts";
import { caseValuesAttr } from "ods-ts/authoring";
import { SwitchOp } from "../../../generated/dialects/cf.js";

/** A block to jump to, with the values for its arguments. */
export interface BranchTarget {
  readonly dest: Block;
  readonly operands?: readonly Value[];
}

export interface SwitchCase extends BranchTarget {
  readonly value: number | bigint;
}

export interface SwitchTable {
  readonly flag: Value<IntegerType>;
  readonly cases: readonly SwitchCase[];
  readonly default: BranchTarget;
}

/** Builds a `cf.switch` from a list of cases. Refuses a case value that the flag's type cannot hold. */
export function buildSwitch(builder: Builder, { flag, cases, default: fallback }: SwitchTable): SwitchOp {
  const values = cases.map(({ value }) => IntegerAttr.get(flag.type, value).value);
  return SwitchOp.create(builder, {
    flag,
    defaultDestination: fallback.dest,
    defaultOperands: fallback.operands,
    case_values: caseValuesAttr(flag.type, values),
    caseDestinations: cases.map(({ dest }) => dest),
    caseOperands: cases.map(({ operands }) => operands ?? []),
  });
}
