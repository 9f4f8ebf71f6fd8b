import { invoke } from "../core/ir/hooks.js";
import type { OpInfo } from "../core/ir/op-info.js";
import type { Operation } from "../core/ir/operation.js";
import type { Type } from "../core/types/index.js";
import type { Rule } from "./findings.js";
import { formatTypeList } from "./messages.js";

const COMPATIBLE = "isCompatibleReturnTypes";

export function checkInferredTypes(op: Operation): void {
  compareResults(op, op.info.inferReturnTypes(op));
}

/**
 * With SameOperandsAndResultType, the results are inferred from the first single operand. That is stricter than
 * the trait's own rule, which lets dynamic sizes differ.
 */
export function impliedInferenceRules({ traits, operands, results, spec }: OpInfo): Rule[] {
  const source = operands.groups.findIndex(({ arity }) => !arity);
  if (!traits.has("SameOperandsAndResultType") || source < 0 || results.variableCount > 0) return [];
  if (spec.hooks?.includes("inferReturnTypes")) return [];
  return [
    (op) => {
      const { type } = op.operand(operands.start(source, op.operandCount, op.slots));
      for (let index = 0; index < op.results.length; index++) {
        if (op.results[index].type !== type) return compareResults(op, op.resultTypes.fill(type));
      }
    },
  ];
}

function compareResults(op: Operation, inferred: readonly Type[]): void {
  const { info, resultTypes } = op;
  const hook = info.method(COMPATIBLE);
  if (hook) {
    if (invoke(hook, inferred, resultTypes)) return;
  } else if (inferred.length === resultTypes.length && inferred.every((type, index) => type === resultTypes[index])) {
    return;
  } else if (info.spec.hooks?.includes(COMPATIBLE)) {
    throw info.missing(COMPATIBLE);
  }
  throw op.error(`has the result types ${formatTypeList(resultTypes)}, but ${formatTypeList(inferred)} are inferred`);
}
