import type { Dialect } from "ods-ts";
import { TestDialect } from "../../../generated/dialects/test.js";
import { castAliasHooks, partialAliasHooks, transparentAliasHooks } from "./aliases.js";
import { allocatorHooks } from "./allocator.js";
import { owningAccessHooks } from "./owning-access.js";

export * from "../../../generated/dialects/test.js";

export const test: Dialect = TestDialect.withHooks({
  TestConstant: { fold: (op) => op.value },
  TestMultiSlotAlloca: allocatorHooks,
  TestTransparentAlias: transparentAliasHooks,
  TestTransparentCastAlias: castAliasHooks,
  TestTransparentDualAlias: castAliasHooks,
  TestPartialAlias: partialAliasHooks,
  TestOwningAccess: owningAccessHooks,
});
