import type { PassFactory } from "ods-ts";
import { reconcileCastsIn } from "ods-ts/authoring";
import {
  ReconcileUnrealizedCastsPass,
  type ReconcileUnrealizedCastsPassOptions,
} from "../../generated/passes/reconcile-unrealized-casts.js";

/** Removes the unrealized casts that cancel, and those that nothing needs. */
export const reconcileUnrealizedCasts: PassFactory<ReconcileUnrealizedCastsPassOptions> =
  /* @__PURE__ */ ReconcileUnrealizedCastsPass.implement(reconcileCastsIn);
