// The types, attributes and ops of MLIR 22's dialects that have no .td, or whose .td other dialects do not include.
import type { ClassFact, CppFacts } from "../model/index.js";

const INNER_TYPE = "ods::typeInText($_self)";

const enumAt = (enumName: string, index: number): string => `ods::enumInText<${enumName}>($_self, ${index})`;

const quantized = (form: string): ClassFact => ({
  typeTest: ["isQuantizedAs", form],
  methodsOf: "mlir::quant::QuantizedType",
});

export const MLIR_CLASSES: CppFacts = {
  classes: {
    "mlir::gpu::AsyncTokenType": { type: "gpu.async.token" },
    "mlir::gpu::MMAMatrixType": { type: "gpu.mma_matrix", methods: { getElementType: INNER_TYPE } },
    "mlir::gpu::SparseDnTensorHandleType": { type: "gpu.sparse.dntensor_handle" },
    "mlir::gpu::SparseSpGEMMOpHandleType": { type: "gpu.sparse.spgemmop_handle" },
    "mlir::gpu::SparseSpMatHandleType": { type: "gpu.sparse.spmat_handle" },

    "mlir::LLVM::LLVMArrayType": { type: "llvm.array" },
    "mlir::LLVM::LLVMFunctionType": { type: "llvm.func" },
    "mlir::LLVM::LLVMLabelType": { type: "llvm.label" },
    "mlir::LLVM::LLVMMetadataType": { type: "llvm.metadata" },
    "mlir::LLVM::LLVMPointerType": { type: "llvm.ptr", methods: { getAddressSpace: "ods::llvmAddressSpace($_self)" } },
    "mlir::LLVM::LLVMPPCFP128Type": { type: "llvm.ppc_fp128" },
    "mlir::LLVM::LLVMStructType": { type: "llvm.struct", methods: { getBody: "ods::llvmStructBody($_self)" } },
    "mlir::LLVM::LLVMTargetExtType": { type: "llvm.target" },
    "mlir::LLVM::LLVMTokenType": { type: "llvm.token" },
    "mlir::LLVM::LLVMVoidType": { type: "llvm.void" },
    "mlir::LLVM::LLVMX86AMXType": { type: "llvm.x86_amx" },

    "mlir::quant::QuantizedType": {
      typeTest: ["isQuantizedType"],
      methods: {
        getStorageType: "ods::quantizedStorage($_self)",
        getStorageTypeIntegralWidth: "ods::quantizedWidth($_self)",
        isSigned: "ods::isSignedQuantized($_self)",
      },
    },
    "mlir::quant::AnyQuantizedType": quantized("any"),
    "mlir::quant::CalibratedQuantizedType": quantized("calibrated"),
    "mlir::quant::UniformQuantizedType": quantized("uniform"),
    "mlir::quant::UniformQuantizedPerAxisType": quantized("perAxis"),
    "mlir::quant::UniformQuantizedSubChannelType": quantized("subChannel"),

    "mlir::sparse_tensor::SparseTensorEncodingAttr": {
      attribute: "sparse_tensor.encoding",
      methods: { isSlice: "ods::isSparseSlice($_self)" },
    },

    "mlir::spirv::ArrayType": { type: "spirv.array", methods: { getElementType: INNER_TYPE } },
    "mlir::spirv::CooperativeMatrixType": {
      type: "spirv.coopmatrix",
      methods: {
        getElementType: INNER_TYPE,
        getScope: enumAt("Scope", 1),
        getUse: enumAt("CooperativeMatrixUseKHR", 2),
      },
    },
    "mlir::spirv::ImageType": {
      type: "spirv.image",
      methods: {
        getElementType: INNER_TYPE,
        getDim: enumAt("Dim", 1),
        getDepthInfo: enumAt("ImageDepthInfo", 2),
        getArrayedInfo: enumAt("ImageArrayedInfo", 3),
        getSamplingInfo: enumAt("ImageSamplingInfo", 4),
        getSamplerUseInfo: enumAt("ImageSamplerUseInfo", 5),
        getImageFormat: enumAt("ImageFormat", 6),
      },
    },
    "mlir::spirv::MatrixType": {
      type: "spirv.matrix",
      methods: {
        getColumnType: INNER_TYPE,
        getElementType: `cast<::mlir::VectorType>(${INNER_TYPE}).getElementType()`,
      },
    },
    "mlir::spirv::PointerType": {
      type: "spirv.ptr",
      methods: { getPointeeType: INNER_TYPE, getStorageClass: enumAt("StorageClass", 1) },
    },
    "mlir::spirv::RuntimeArrayType": { type: "spirv.rtarray", methods: { getElementType: INNER_TYPE } },
    "mlir::spirv::SampledImageType": { type: "spirv.sampled_image", methods: { getImageType: INNER_TYPE } },
    "mlir::spirv::StructType": { type: "spirv.struct" },
    "mlir::spirv::TensorArmType": { type: "spirv.arm.tensor", methods: { getElementType: INNER_TYPE } },
    "mlir::spirv::InterfaceVarABIAttr": { attribute: "spirv.interface_var_abi" },
    "mlir::spirv::TargetEnvAttr": { attribute: "spirv.target_env" },
    "mlir::spirv::VerCapExtAttr": { attribute: "spirv.vce" },
  },
  functions: {
    "mlir::gpu::AsyncTokenType::get": 'ods::parseType("!gpu.async.token")',
    "mlir::gpu::SparseDnTensorHandleType::get": 'ods::parseType("!gpu.sparse.dntensor_handle")',
    "mlir::gpu::SparseSpGEMMOpHandleType::get": 'ods::parseType("!gpu.sparse.spgemmop_handle")',
    "mlir::gpu::SparseSpMatHandleType::get": 'ods::parseType("!gpu.sparse.spmat_handle")',
    "mlir::LLVM::LLVMPointerType::get": ["ods::llvmPointerType(0)", "ods::llvmPointerType($0)"],
    "mlir::LLVM::LLVMStructType::getLiteral": "ods::llvmStructType($0)",
    "mlir::LLVM::LLVMTokenType::get": "ods::llvmTokenType()",
  },
  undeclaredOps: {
    "mlir::affine": ["affine.dma_start", "affine.dma_wait"],
  },
  wrappers: {
    "mlir::async::ValueType": { parameter: "valueType" },
    "mlir::pdl::RangeType": { parameter: "elementType", omitsDialect: true },
  },
  runtimeFunctions: {
    isQuantizedAs: { signature: "bool(Type, StringRef)" },
    isQuantizedType: { signature: "bool(Type)" },
    isSignedQuantized: { signature: "bool(Type)", mayFail: true },
    isSparseSlice: { signature: "bool(Attribute)" },
    llvmAddressSpace: { signature: "size_t(Type)", mayFail: true },
    llvmPointerType: { signature: "Type(MLIRContext *, size_t)", mayFail: true },
    llvmStructBody: { signature: "TypeRange(Type)", mayFail: true },
    llvmStructType: { signature: "Type(MLIRContext *, TypeRange)", mayFail: true },
    llvmTokenType: { signature: "Type(MLIRContext *)", mayFail: true },
    quantizedStorage: { signature: "Type(Type)", mayFail: true },
    quantizedWidth: { signature: "size_t(Type)", mayFail: true },
  },
};
