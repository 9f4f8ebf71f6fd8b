import type { PassFactory } from "../core/ir/pass.js";
import { canonicalize } from "../transforms/canonicalize.js";
import { cse } from "../transforms/cse.js";
import { mem2reg } from "../transforms/mem2reg/index.js";

/** The bundled passes that work on any dialect, and bring in none. */
export const genericPasses: readonly PassFactory[] = [canonicalize, cse, mem2reg];
