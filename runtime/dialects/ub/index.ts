import type { Dialect } from "ods-ts";
import { UbDialect } from "../../../generated/dialects/ub.js";
import { materializePoison } from "./poison.js";

export * from "../../../generated/dialects/ub.js";
export { isPoison, materializePoison } from "./poison.js";

export const ub: Dialect = UbDialect.withHooks({
  materializeConstant: materializePoison,
  PoisonOp: { fold: (op) => op.value },
});
