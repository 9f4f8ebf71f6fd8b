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
export { canonicalize } from "./canonicalize.js";
export { cse } from "./cse.js";
export { mem2reg } from "./mem2reg/index.js";
export { finalizeMemRefToLLVM } from "./to-llvm/memref/index.js";
export { reconcileUnrealizedCasts } from "./reconcile-casts.js";
export { convertSCFToCF } from "./scf-to-cf/index.js";
export { convertArithToLLVM } from "./to-llvm/arith/index.js";
export { convertCFToLLVM } from "./to-llvm/cf.js";
export { RankedDescriptor, UnrankedDescriptor } from "./to-llvm/descriptors.js";
export { convertFuncToLLVM } from "./to-llvm/func/index.js";
export { type LoweringExtension, lowerModuleToLLVM, lowerToLLVM } from "./to-llvm/pipeline.js";
export { LLVMTypeConverter, type LLVMTypeOptions } from "./to-llvm/type-converter.js";
export { convertUBToLLVM } from "./to-llvm/ub.js";
