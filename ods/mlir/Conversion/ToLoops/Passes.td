// The pipeline that takes a program down to loops over memrefs, and its last steps.

#ifndef MLIR_CONVERSION_TOLOOPS_PASSES
#define MLIR_CONVERSION_TOLOOPS_PASSES

include "mlir/Pass/PassBase.td"

class IndexSizeOption
    : Option<"indexBitwidth", "index-bitwidth", "unsigned", "0",
             "The width of `index`; 0 for that of the data layout">;

def LowerToLoopsPass : Pass<"lower-to-loops", "ModuleOp"> {
  let summary = "Lower tensors and structured ops to loops over memrefs";
  let description = [{
    Applies the patterns that dialects give through `LowerToLoopsInterface`, and
    then each bundled step that finds work in the module. What is left is ready
    for the llvm dialect or for WebAssembly.
  }];
  let options = [IndexSizeOption<>];
}

def LowerAffinePass : Pass<"lower-affine"> {
  let summary = "Lower affine to scf, memref, arith and vector";
  let description = [{
    Maps and sets become arithmetic. A division or a remainder by a power of two
    becomes a shift or a mask.
  }];
  let dependentDialects = ["arith::ArithDialect", "memref::MemRefDialect", "scf::SCFDialect", "ub::UBDialect",
                           "vector::VectorDialect"];
}

def SCFForallToForLoop : Pass<"scf-forall-to-for"> {
  let summary = "Turn each scf.forall into a nest of scf.for";
  let description = "A loop with shared outputs must be bufferized first.";
  let dependentDialects = ["arith::ArithDialect", "scf::SCFDialect"];
}

def ConvertIndexToArithPass : Pass<"convert-index-to-arith"> {
  let summary = "Replace the ops of index by those of arith";
  let dependentDialects = ["arith::ArithDialect"];
  let options = [IndexSizeOption<>];
}

def ConvertIndexToLLVMPass : Pass<"convert-index-to-llvm"> {
  let summary = "Lower index to the llvm dialect";
  let dependentDialects = ["arith::ArithDialect", "LLVM::LLVMDialect"];
  let options = [IndexSizeOption<>];
}

#endif // MLIR_CONVERSION_TOLOOPS_PASSES
