import type { InlinerMethods } from "ods-ts";
import { ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp } from "../../../generated/dialects/scf.js";

export const inlinerMethods: InlinerMethods = {
  acceptsManyBlocks: ({ parentOp }) => parentOp?.is(ExecuteRegionOp) ?? false,
  howRegionRuns({ parentOp }) {
    if (parentOp?.is(IfOp) || parentOp?.is(IndexSwitchOp) || parentOp?.is(ExecuteRegionOp)) return "once";
    return parentOp?.is(ForOp) || parentOp?.is(WhileOp) ? "repeatedly" : undefined;
  },
};
