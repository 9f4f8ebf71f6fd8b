// `ods-ts/to-loops`: the pipeline that both back ends begin with. It imports nothing of the llvm dialect.
export { ModuleContents } from "ods-ts/authoring";
export { lowerToLoops } from "./pipeline.js";
export type { LoweringStep } from "./step.js";
