import type { SomeHooks } from "ods-ts";
import type { StablehloHooks } from "../../../../generated/dialects/stablehlo.js";

/** The hooks of some ops, less those that all ops share. */
export type Rules = SomeHooks<StablehloHooks>;
