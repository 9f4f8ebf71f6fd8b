import { hookIn, invoke } from "../core/ir/hooks.js";
import type { Use, Value } from "../core/ir/value.js";
import { DiagnosticError } from "../core/syntax/index.js";
import { InvalidIRError } from "../core/types/index.js";

/**
 * Sets an operand to an equal value, unless the op's `verify` hook then objects. A hook may reject a constant that
 * does no harm while it is hidden, such as the step 0 of a loop that never runs.
 */
export function trySetOperand(use: Use, value: Value): boolean {
  const { owner, value: former } = use;
  const verify = hookIn(owner.info.hooks, "verify");
  use.set(value);
  try {
    if (verify) invoke(verify, owner.view);
    return true;
  } catch (error) {
    use.set(former);
    if (error instanceof DiagnosticError || error instanceof InvalidIRError) return false;
    throw error;
  }
}
