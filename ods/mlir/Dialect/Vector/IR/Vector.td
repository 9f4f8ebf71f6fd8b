// The vector dialect, and the base class of its ops.

#ifndef VECTOR_DIALECT_TD
#define VECTOR_DIALECT_TD

include "mlir/IR/OpBase.td"

def Vector_Dialect : Dialect {
  let name = "vector";
  let cppNamespace = "::mlir::vector";
  let summary = "Values that hold a grid of numbers";
  let description = [{
    Rearranges, reduces and multiplies vectors of any rank, and moves them to and from memrefs and tensors. Arithmetic
    element by element belongs to `arith` and `math`.
  }];
  let dependentDialects = ["arith::ArithDialect", "memref::MemRefDialect", "ub::UBDialect"];
  let hasConstantMaterializer = 1;
  let useDefaultAttributePrinterParser = 1;
}

class Vector_Op<string mnemonic, list<Trait> traits = []> : Op<Vector_Dialect, mnemonic, traits>;

#endif // VECTOR_DIALECT_TD
