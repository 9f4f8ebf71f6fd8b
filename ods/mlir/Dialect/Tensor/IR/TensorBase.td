// The tensor dialect, without its ops.

#ifndef TENSOR_BASE
#define TENSOR_BASE

include "mlir/IR/OpBase.td"

def Tensor_Dialect : Dialect {
  let name = "tensor";
  let cppNamespace = "::mlir::tensor";
  let summary = "Arrays as values";
  let description = [{
    Makes tensors, takes them apart and rearranges them, whatever their elements are. No op changes its operand: one
    that inserts gives a new tensor, and bufferization decides later whether that needs a copy.
  }];
  let dependentDialects = ["arith::ArithDialect", "complex::ComplexDialect"];
  let hasConstantMaterializer = 1;
}

#endif // TENSOR_BASE
