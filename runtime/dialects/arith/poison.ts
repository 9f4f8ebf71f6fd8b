// Tells where arith's ops may give poison although their operands are not.
import { constantOf, integerConstantOf, type Operation, type Value } from "ods-ts";
import { isPoison } from "ods-ts/dialects/ub";
import * as ops from "../../../generated/dialects/arith.js";
import { elementWidthOf } from "./folds/elementwise.js";

/** A longer computation is not searched, and counts as one that may give poison. */
const MAX_SEARCHED_VALUES = 64;

function mayMakePoison(op: Operation): boolean {
  const { view } = op;
  if (view instanceof ops.FPToSIOp || view instanceof ops.FPToUIOp) return true;
  if ("isExact" in view && view.isExact) return true;
  if ("overflowFlags" in view && Array.isArray(view.overflowFlags) && view.overflowFlags.length > 0) return true;
  if ("fastmath" in view && Array.isArray(view.fastmath) && view.fastmath.length > 0) return true;
  const shift = op.tryAs(ops.ShLIOp) ?? op.tryAs(ops.ShRSIOp) ?? op.tryAs(ops.ShRUIOp);
  return shift !== undefined && (integerConstantOf(shift.rhs)?.unsignedValue ?? Infinity) >= elementWidthOf(shift.rhs);
}

/** Whether an op among those that compute `value` may give poison. The search ends at block arguments. */
export function mayComputePoison(value: Value): boolean {
  const sources = new Set([value]);
  for (const source of sources) {
    const op = source.definingOp;
    if (!op) continue;
    if (sources.size > MAX_SEARCHED_VALUES || isPoison(constantOf(source)) || mayMakePoison(op)) return true;
    for (const operand of op.operands) sources.add(operand);
  }
  return false;
}
