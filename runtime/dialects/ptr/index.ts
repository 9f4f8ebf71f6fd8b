import type { Dialect } from "ods-ts";
import { PtrDialect } from "../../../generated/dialects/ptr.js";
import { accessHooks } from "./accesses.js";
import { addressHooks } from "./addresses.js";
import { definitionHooks } from "./definitions.js";

export * from "../../../generated/dialects/ptr.js";

export const ptr: Dialect = PtrDialect.withHooks({ ...definitionHooks, ...addressHooks, ...accessHooks });
