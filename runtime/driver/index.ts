// What `ods-opt` and `ods-run` do, for any platform.
export { bundledDialects, bundledPasses } from "../../generated/registry/index.js";
export { type BytesInput, type Input, loadInput } from "./input.js";
export { type Opened, openInput, type OpenOptions } from "./open-input.js";
export { printToChunks } from "./output.js";
export { buildPipeline, type PassFlag } from "./pipelines.js";
export { runInput, type RunInputOptions, type RunOutcome } from "./run-input.js";
export { type Host, type Outcome, processInput, type ProcessOptions } from "./process-input.js";
