export type { DumpOptions } from "./dumps.js";
export type { RunOptions } from "./execution.js";
export { PassManager } from "./pass-manager.js";
export type { Pipeline } from "./pipeline.js";
export { Timer } from "./timer.js";
