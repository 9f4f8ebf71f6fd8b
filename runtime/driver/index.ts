// What `ods-opt` does, for any platform.
export { bundledDialects, bundledPasses } from "../../generated/registry/index.js";
export { buildPipeline, type PassFlag } from "./pipelines.js";
export { type Host, type Outcome, processInput, type ProcessOptions } from "./process-input.js";
