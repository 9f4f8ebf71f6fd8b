import { attachInterface, type Dialect, InlinerInterface } from "ods-ts";
import { UbDialect, UnreachableOp } from "../../../generated/dialects/ub.js";
import { materializePoison } from "./poison.js";

export * from "../../../generated/dialects/ub.js";
export { isPoison, materializePoison } from "./poison.js";

export const ub: Dialect = UbDialect.withHooks({
  attachments: [
    attachInterface(InlinerInterface, "ub", { neverReturns: (terminator) => terminator.is(UnreachableOp) }),
  ],
  materializeConstant: materializePoison,
  PoisonOp: { fold: (op) => op.value },
});
