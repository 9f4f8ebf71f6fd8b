// The type and attribute interfaces of MLIR 22, and all that its C++ attaches them to.
import type { CppFacts, InterfaceFact } from "../model/index.js";

const words = (text: string): string[] => text.trim().split(/\s+/);

/** Only the definitions that list one of these have it. */
const NEVER_ATTACHED = words(`
  BlobAttr DLTIQueryInterface DataLayoutEntryInterface DataLayoutSpecInterface DataLayoutTypeInterface
  DeviceMappingAttrInterface DeviceMaskingAttrInterface ElementsAttr FloatType MemRefElementTypeInterface
  MemRefLayoutAttrInterface OpAsmAttrInterface OpAsmTypeInterface PtrLikeTypeInterface ShapedType
  SymbolUserAttrInterface TargetDeviceSpecInterface TargetSystemSpecInterface TypedAttr VectorElementTypeInterface
  VerifiableTensorEncoding LLVM::DIRecursiveTypeAttrInterface LLVM::LLVMAddrSpaceAttrInterface
  LLVM::PointerElementTypeInterface LLVM::TargetAttrInterface gpu::TargetAttrVerifyInterface
  ptr::MemorySpaceAttrInterface transform::TransformParamTypeInterface transform::TransformValueHandleTypeInterface
  ub::PoisonAttrInterface xegpu::DistributeLayoutAttr`);

/** The C++ namespace of each is `mlir::` and its name. */
const DIALECTS = words(`
  acc affine amdgpu amx arith arm_neon arm_sme arm_sve async bufferization cf complex emitc func gpu index irdl linalg
  math memref ml_program mpi nvgpu omp pdl pdl_interp ptr quant scf shape shard smt sparse_tensor spirv tensor tosa
  transform ub vcix vector wasmssa x86vector xegpu xevm`);

const MEMREFS = ["builtin.memref", "builtin.unranked_memref"];

const open = (...attachedTo: string[]): InterfaceFact => ({ attachedTo, open: true });

export const MLIR_INTERFACES: CppFacts = {
  interfaces: {
    ...Object.fromEntries(NEVER_ATTACHED.map((name) => [`mlir::${name}`, { isListed: true }])),
    // The bundled memref dialect attaches this one to ranked memrefs.
    "mlir::DestructurableTypeInterface": { isListed: true },
    "mlir::transform::TransformHandleTypeInterface": { attachedTo: ["pdl.operation"], isListed: true },

    "mlir::ConvertToLLVMAttrInterface": open("nvvm.target"),
    "mlir::acc::MappableType": open(),
    "mlir::acc::PointerLikeType": open(...MEMREFS, "llvm.ptr"),
    "mlir::bufferization::BufferLikeType": open(...MEMREFS),
    "mlir::bufferization::TensorLikeType": open("builtin.tensor", "builtin.unranked_tensor"),
    "mlir::gpu::OffloadingLLVMTranslationAttrInterface": open("gpu.select_object"),
    "mlir::gpu::TargetAttrInterface": open("nvvm.target", "rocdl.target", "spirv.target_env", "xevm.target"),
    "mlir::omp::PointerLikeType": open("builtin.memref", "llvm.ptr"),
  },
  completeDialects: {
    ...Object.fromEntries(DIALECTS.map((name) => [name, `mlir::${name}`])),
    builtin: "mlir",
    dlti: "mlir",
    llvm: "mlir::LLVM",
    nvvm: "mlir::NVVM",
    rocdl: "mlir::ROCDL",
  },
};
