// The generated options go by MLIR's names for the passes. Here each is named after its function.
export type {
  CanonicalizerOptions as CanonicalizeOptions,
  ArithToLLVMConversionPassOptions as ConvertArithToLLVMOptions,
  ConvertControlFlowToLLVMPassOptions as ConvertCFToLLVMOptions,
  ConvertFuncToLLVMPassOptions as ConvertFuncToLLVMOptions,
  SCFToControlFlowPassOptions as ConvertSCFToCFOptions,
  UBToLLVMConversionPassOptions as ConvertUBToLLVMOptions,
  FinalizeMemRefToLLVMConversionPassOptions as FinalizeMemRefToLLVMOptions,
  LowerToLLVMPassOptions as LowerToLLVMOptions,
  Mem2RegOptions,
} from "../../generated/passes.js";
export { canonicalize } from "../transforms/canonicalize.js";
export { cse } from "../transforms/cse.js";
export { mem2reg } from "../transforms/mem2reg/index.js";
export { finalizeMemRefToLLVM } from "../lowerings/memref-to-llvm/index.js";
export { reconcileUnrealizedCasts } from "../transforms/reconcile-casts.js";
export { convertSCFToCF } from "../lowerings/scf-to-cf/index.js";
export { convertArithToLLVM } from "../lowerings/arith-to-llvm/index.js";
export { convertCFToLLVM } from "../lowerings/cf-to-llvm/index.js";
export { RankedDescriptor, UnrankedDescriptor } from "../lowerings/to-llvm/descriptors.js";
export { convertFuncToLLVM } from "../lowerings/func-to-llvm/index.js";
export { type LoweringExtension, lowerModuleToLLVM, lowerToLLVM } from "../lowerings/to-llvm/pipeline.js";
export { LLVMTypeConverter, type LLVMTypeOptions } from "../lowerings/to-llvm/type-converter.js";
export { convertUBToLLVM } from "../lowerings/ub-to-llvm/index.js";
