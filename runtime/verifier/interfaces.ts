// The rules that come with implementing an interface.
import {
  BranchOpInterface,
  CastOpInterface,
  FunctionOpInterface,
  OffsetSizeAndStrideOpInterface,
  PromotableAliaserInterface,
  PromotableMemOpInterface,
  PromotableOpInterface,
  RegionBranchOpInterface,
  SymbolOpInterface,
  WeightedBranchOpInterface,
  WeightedRegionBranchOpInterface,
} from "../../generated/interfaces.js";
import { invoke, MissingHookError } from "../core/ir/hooks.js";
import type { OpInfo } from "../core/ir/op-info.js";
import type { Operation } from "../core/ir/operation.js";
import { checkBranch, checkBranchWeights, checkRegionBranch, checkRegionWeights } from "./control-flow.js";
import type { Rule } from "./findings.js";
import { checkFunction } from "./functions.js";
import { formatTypeList } from "./messages.js";
import { checkSlice } from "./slices.js";
import { checkSymbol } from "./symbols.js";
import { operandTypes } from "./type-traits.js";

type RuleTable = readonly (readonly [{ readonly name: string }, Rule])[];

const SIGNATURE_RULES: RuleTable = [
  [CastOpInterface, checkCast],
  [WeightedBranchOpInterface, checkBranchWeights],
  [WeightedRegionBranchOpInterface, checkRegionWeights],
];

const OTHER_RULES: RuleTable = [
  [SymbolOpInterface, checkSymbol],
  [FunctionOpInterface, checkFunction],
  [BranchOpInterface, checkBranch],
  [OffsetSizeAndStrideOpInterface, checkSlice],
  [PromotableAliaserInterface, checkAliaser],
];

const rulesIn = (table: RuleTable, info: OpInfo): Rule[] =>
  table.flatMap(([spec, rule]) => (info.implements(spec) ? rule : []));

/** Those that see only an op's types, attributes and counts. */
export const interfaceSignatureRules = (info: OpInfo): Rule[] => rulesIn(SIGNATURE_RULES, info);

/** The others that apply before the hooks of the ops inside. */
export const interfaceRules = (info: OpInfo): Rule[] => rulesIn(OTHER_RULES, info);

/** Those that rely on the ops inside being valid. A user's interface may, so its rule is among them. */
export function interfaceRegionRules(info: OpInfo): Rule[] {
  const rules: Rule[] = info.implements(RegionBranchOpInterface) ? [checkRegionBranch] : [];
  for (const spec of info.spec.interfaces ?? []) {
    if (!spec.verifies) continue;
    const hook = info.context.interfaceDefault(spec.name, "verify");
    const { message } = new MissingHookError(info.dialectName, `interfaces["${spec.name}"].verify`);
    rules.push((op, findings) => (hook ? invoke(hook, op.as(spec)) : findings.leaveUnchecked(op, message)));
  }
  return rules;
}

function checkCast(op: Operation): void {
  const [inputs, outputs] = [operandTypes(op), op.resultTypes];
  if (outputs.length === 0) throw op.error("is a cast, so it needs at least one result");
  if (op.as(CastOpInterface).areCastCompatible(inputs, outputs)) return;
  throw op.error(`cannot cast ${formatTypeList(inputs)} to ${formatTypeList(outputs)}`);
}

function checkAliaser(op: Operation): void {
  if (op.is(PromotableOpInterface) || op.is(PromotableMemOpInterface)) return;
  throw op.error(
    "implements PromotableAliaserInterface, so it needs PromotableOpInterface or PromotableMemOpInterface",
  );
}
