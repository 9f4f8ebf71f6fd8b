import { BuiltinDialect } from "../../../generated/dialects/builtin.js";
import { attachInterface, bySignature, type Dialect, InlinerInterface } from "../../base.js";
import { foldCast } from "./casts.js";

export * from "../../../generated/dialects/builtin.js";
export { buildUnrealizedCast } from "./casts.js";

export const builtin: Dialect = BuiltinDialect.withHooks({
  attachments: [attachInterface(InlinerInterface, "builtin", {})],
  ModuleOp: {
    getDefaultDialect: () => "builtin",
    verify({ operation }) {
      for (const name of operation.discardableAttributes.keys()) {
        if (!name.includes(".")) throw operation.error(`attribute '${name}' needs a dialect prefix`);
      }
    },
  },
  UnrealizedConversionCastOp: {
    fold: foldCast,
    verify: bySignature(({ operation }) => {
      if (operation.results.length === 0) throw operation.error("needs at least one result");
    }),
  },
});
