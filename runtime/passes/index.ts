export * from "../../generated/registry/pass-exports.js";
export { RankedDescriptor, UnrankedDescriptor } from "../lowerings/to-llvm/descriptors.js";
export { type LoweringExtension, lowerModuleToLLVM } from "../lowerings/to-llvm/pipeline.js";
export { LLVMTypeConverter, type LLVMTypeOptions } from "../lowerings/to-llvm/type-converter.js";
