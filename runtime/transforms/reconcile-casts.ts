import type { Operation, PassFactory } from "ods-ts";
import { reconcileCasts } from "ods-ts/authoring";
import { UnrealizedConversionCastOp } from "ods-ts/dialects/builtin";
import {
  ReconcileUnrealizedCastsPass,
  type ReconcileUnrealizedCastsPassOptions,
} from "../../generated/passes/reconcile-unrealized-casts.js";

export function reconcileCastsIn(root: Operation): void {
  const casts: Operation[] = [];
  root.walk((op) => void (op.is(UnrealizedConversionCastOp) && casts.push(op)));
  reconcileCasts(casts);
}

/** Removes the unrealized casts that cancel, and those that nothing needs. */
export const reconcileUnrealizedCasts: PassFactory<ReconcileUnrealizedCastsPassOptions> =
  /* @__PURE__ */ ReconcileUnrealizedCastsPass.implement(reconcileCastsIn);
