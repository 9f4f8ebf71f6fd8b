// The analysis and the driver of bufferization. The models of ops, and the ops that it builds, are handed to it.
export {
  appendSender,
  branchChannelsOf,
  type Channel,
  eraseChannels,
  findSoleValues,
  type RegionFlow,
  regionFlowOf,
} from "./channels.js";
export { anyLayoutType, bufferType, commonType } from "./layouts.js";
export { appendTo } from "./lists.js";
export { pickSameSlice } from "./places.js";
export { type Contract, type Convention, type Plan, planBuffers, prepare } from "./plan.js";
export { applyPlan, type Buffer, type BufferOps, type BufferSignature } from "./rewriting.js";
export { isIsolated, isTensor, type Model, type Selection } from "./steps.js";
