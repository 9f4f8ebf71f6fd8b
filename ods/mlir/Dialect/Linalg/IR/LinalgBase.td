// The linalg dialect and its attributes, without its ops.

#ifndef LINALG_BASE
#define LINALG_BASE

include "mlir/Dialect/Linalg/IR/LinalgEnums.td"
include "mlir/Dialect/Utils/StructuredOpsUtils.td"

def Linalg_Dialect : Dialect {
  let name = "linalg";
  let cppNamespace = "::mlir::linalg";
  let summary = "whole-array computations, described by their loops";
  let description = [{
    A structured op stands for a perfect nest of loops. An affine map for each operand says which of its elements a turn
    touches, and the region computes the new elements of the outputs. The operands' sizes give the loops their extents.

    On memrefs, an op updates its outputs in place. On tensors, it has one result for each output, which starts as a
    copy of that output.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::complex::ComplexDialect",
                           "::mlir::math::MathDialect", "::mlir::memref::MemRefDialect",
                           "::mlir::tensor::TensorDialect"];
  let hasCanonicalizer = true;
  let hasConstantMaterializer = true;
  let hasOperationAttrVerify = true;
  let useDefaultAttributePrinterParser = true;
}

class Linalg_EnumAttr<EnumInfo cases, string mnemonic> : EnumAttr<Linalg_Dialect, cases, mnemonic> {
  let assemblyFormat = "`<` $value `>`";
}

def IteratorTypeEnum : Linalg_EnumAttr<IteratorType, "iterator_type">;
def IteratorTypeArrayAttr : TypedArrayAttrBase<IteratorTypeEnum, "array of iterator types">;
def TypeFnAttr : Linalg_EnumAttr<TypeFn, "type_fn">;
def ElementwiseKindAttr : Linalg_EnumAttr<ElementwiseKind, "elementwise_kind">;
def UnaryFnAttr : Linalg_EnumAttr<UnaryFn, "unary_fn">;
def BinaryFnAttr : Linalg_EnumAttr<BinaryFn, "binary_fn">;
def TernaryFnAttr : Linalg_EnumAttr<TernaryFn, "ternary_fn">;

#endif // LINALG_BASE
