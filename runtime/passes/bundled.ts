import { isPassFactory, type PassFactory } from "../core/ir/pass.js";
import * as exported from "./index.js";

/** The passes that ods-opt offers: every one that `ods-ts/passes` exports. */
export const bundledPasses: readonly PassFactory[] = Object.values<unknown>(exported).filter(isPassFactory);
