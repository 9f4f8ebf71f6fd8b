import type { Operation } from "../core/ir/operation.js";
import { SymbolTableCache } from "../core/ir/symbol-table.js";
import { Findings } from "./findings.js";
import { planOf } from "./plan.js";
import { symbolUseRules } from "./symbols.js";

/** Whether all the rules of these ops are known and hold. The ops inside them are not visited. */
export function areSurelyValid(ops: Iterable<Operation>): boolean {
  const findings = new Findings();
  const symbolRules = symbolUseRules(new SymbolTableCache());
  for (const op of ops) {
    const { declared, beforeRegions, afterRegions } = planOf(op.info);
    const rules = [...declared, ...beforeRegions, ...afterRegions, ...symbolRules];
    if (!op.isRegistered || !findings.apply(rules, op) || findings.undecidedCount > 0) return false;
  }
  return true;
}
