import { UnrealizedConversionCastOp } from "../../generated/dialects/builtin.js";
import { ReconcileUnrealizedCastsPass, type ReconcileUnrealizedCastsPassOptions } from "../../generated/passes.js";
import type { Operation, PassFactory } from "../base.js";
import { reconcileCasts } from "../conversion/casts.js";

export function reconcileCastsIn(root: Operation): void {
  const casts: Operation[] = [];
  root.walk((op) => void (op.is(UnrealizedConversionCastOp) && casts.push(op)));
  reconcileCasts(casts);
}

/** Removes the unrealized casts that cancel, and those that nothing needs. */
export const reconcileUnrealizedCasts: PassFactory<ReconcileUnrealizedCastsPassOptions> =
  /* @__PURE__ */ ReconcileUnrealizedCastsPass.implement(reconcileCastsIn);
