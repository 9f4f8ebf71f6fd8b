// The free functions that the .td files of MLIR 22's dialects call.
import type { CppFacts } from "../model/index.js";

const I1 = "$_builder.getI1Type()";
const IS_RANGE = 'ods::isNamed($0, "pdl.range")';
const POINTER_WIDE = '"emitc.size_t", "emitc.ssize_t", "emitc.ptrdiff_t"';
const SMT_VALUES = '"smt.bool", "smt.int", "smt.bv", "smt.array", "smt.sort"';

/** The shape of a value's type, where having no rank is as having rank 0. */
const shapeOf = (value: string): string => `ods::shapeOrEmpty(${value}.getType())`;

export const MLIR_FUNCTIONS: CppFacts = {
  functions: {
    // Several dialects have a copy of this one, each outside any namespace.
    getI1SameShape: `ods::withElementType($0, ${I1})`,

    "mlir::bufferization::detail::typesMatchAfterBufferization": `
      isa<TensorType>($1.getType())
        ? isa<BaseMemRefType>($2.getType()) && ${shapeOf("$1")} == ${shapeOf("$2")} &&
          getElementTypeOrSelf($1) == getElementTypeOrSelf($2)
        : ods::askOtherProjects("typesMatchAfterBufferization", $1.getType(), $2.getType())`,

    "mlir::emitc::isIntegerIndexOrOpaqueType": `ods::isEmitCInteger($0) || ods::isNamed($0, "builtin.index", "emitc.opaque", ${POINTER_WIDE})`,
    "mlir::emitc::isPointerWideType": `ods::isNamed($0, ${POINTER_WIDE})`,
    "mlir::emitc::isSupportedEmitCType": "ods::isEmitCType($0)",
    "mlir::emitc::isSupportedFloatType": "ods::isEmitCFloat($0)",
    "mlir::emitc::isSupportedIntegerType": "ods::isEmitCInteger($0)",

    "mlir::LLVM::getVectorNumElements": "cast<VectorType>($0).getNumElements()",
    "mlir::LLVM::isCompatibleFloatingPointType": "ods::isLlvmFloat($0)",
    "mlir::LLVM::isCompatibleOuterType": "ods::isLlvmOuterType($0)",
    "mlir::LLVM::isCompatibleVectorType": "isa<VectorType>($0) && ods::isLlvmVector($0)",
    "mlir::LLVM::isScalableVectorType": "cast<VectorType>($0).isScalable()",

    "mlir::pdl::getRangeElementTypeOrSelf": `${IS_RANGE} ? Type(cast<RangeType>($0).getElementType()) : Type($0)`,
    "mlir::pdl_interp::getGetValueTypeOpValueType": `${IS_RANGE} ? Type(pdl::RangeType::get(pdl::ValueType::get())) : Type(pdl::ValueType::get())`,

    "mlir::smt::isAnyNonFuncSMTValueType": `ods::isNamed($0, ${SMT_VALUES})`,
    "mlir::smt::isAnySMTValueType": `ods::isNamed($0, ${SMT_VALUES}, "smt.func")`,

    "mlir::sparse_tensor::getSparseTensorEncoding": "ods::seenAs<SparseTensorEncodingAttr>(ods::sparseEncoding($0))",

    "mlir::spirv::getUnaryOpResultType": `isa<VectorType>($0) ? Type(VectorType::get({cast<VectorType>($0).getNumElements()}, ${I1})) : Type(${I1})`,
    "mlir::spirv::isDirectInModuleLikeOp": "ods::isSymbolTable($0)",
    "mlir::spirv::isNestedInFunctionOpInterface": 'ods::isWithin($0, "mlir::FunctionOpInterface")',
    "mlir::spirv::isNestedInGraphARMOpInterface": 'ods::isWithin($0, "spirv.ARM.Graph")',

    "mlir::tosa::isa_tosa_shape_type": 'ods::isNamed($0, "tosa.shape")',
  },
  runtimeFunctions: {
    isEmitCFloat: { signature: "bool(Type)" },
    isEmitCInteger: { signature: "bool(Type)" },
    isEmitCType: { signature: "bool(MLIRContext *, Type)" },
    isLlvmFloat: { signature: "bool(Type)" },
    isLlvmOuterType: { signature: "bool(Type)" },
    isLlvmVector: { signature: "bool(Type)" },
    isSymbolTable: { signature: "bool(std::optional<Operation *>)" },
    isWithin: { signature: "bool(std::optional<Operation *>, StringRef)" },
    sparseEncoding: { signature: "std::optional<Attribute>(Type)" },
  },
};
