import { attachInterface, DataLayoutDialectInterface, type Dialect, InlinerInterface } from "ods-ts";
import { PtrDialect } from "../../../generated/dialects/ptr.js";
import { accessHooks } from "./accesses.js";
import { addressHooks } from "./addresses.js";
import { definitionHooks } from "./definitions.js";
import { layoutMethods } from "./layout.js";

export * from "../../../generated/dialects/ptr.js";

export const ptr: Dialect = PtrDialect.withHooks({
  ...definitionHooks,
  ...addressHooks,
  ...accessHooks,
  attachments: [
    attachInterface(InlinerInterface, "ptr", {}),
    attachInterface(DataLayoutDialectInterface, "ptr", layoutMethods),
  ],
});
