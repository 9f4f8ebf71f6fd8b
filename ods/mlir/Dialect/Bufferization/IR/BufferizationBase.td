// The bufferization dialect.

#ifndef BUFFERIZATION_BASE
#define BUFFERIZATION_BASE

include "mlir/IR/OpBase.td"

def Bufferization_Dialect : Dialect {
  let name = "bufferization";
  let cppNamespace = "::mlir::bufferization";
  let summary = "Where tensors meet memrefs";
  let description = [{
    Crosses between tensors and the buffers that hold them, and frees buffers whose ownership is known only at run time.

    | Attribute                           | On                        | Says                                          |
    | ----------------------------------- | ------------------------- | --------------------------------------------- |
    | `bufferization.writable`            | A function's argument     | Whether the body may write into its buffer.   |
    | `bufferization.access`              | A declaration's argument  | `"none"`, `"read"`, `"write"`, `"read-write"` |
    | `bufferization.buffer_layout`       | A function's argument     | The layout of its memref.                     |
    | `bufferization.manual_deallocation` | An allocation or its free | That no pass is to free the buffer.           |
  }];
  let dependentDialects = ["arith::ArithDialect", "memref::MemRefDialect", "tensor::TensorDialect"];
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
}

#endif // BUFFERIZATION_BASE
