// The passes that lower the vector dialect.

#ifndef VECTOR_PASSES_TD
#define VECTOR_PASSES_TD

include "mlir/Pass/PassBase.td"

defvar Vector_LoopDialects = ["arith::ArithDialect", "memref::MemRefDialect", "scf::SCFDialect", "ub::UBDialect"];

def Vector_ReassociateOption : Option<"reassociateFPReductions", "reassociate-fp-reductions", "bool", "false",
                                      "Let every `vector.reduction` of floats change their order">;

def LowerVectorMaskPass : Pass<"lower-vector-mask"> {
  let summary = "Give transfers and gathers the mask of the `vector.mask` around them";
  let description = [{
    A mask that the op has already is kept too. Around a reduction or a product, the `vector.mask` stays until that op
    is lowered.
  }];
  let dependentDialects = ["arith::ArithDialect"];
}

def ConvertVectorToSCF : Pass<"convert-vector-to-scf"> {
  let summary = "Lower vector transfers and the printing of vectors to loops";
  let description = [{
    A transfer of neighbouring elements becomes one `vector.load` or `vector.store`, behind a test if it may pass the
    end. Any other goes element by element. Transfers on tensors and of scalable vectors stay.
  }];
  let dependentDialects = Vector_LoopDialects;
  let options = [
    Option<"fullUnroll", "full-unroll", "bool", "false", "Write no loop for a transfer of up to 65,536 elements">,
  ];
}

def LowerVectorToCorePass : Pass<"lower-vector-to-core"> {
  let summary = "Rewrite the vector dialect into the few ops that a back end must know";
  let description = [{
    Does all that `lower-vector-mask` and `convert-vector-to-scf` do. Other ops become shuffles and arithmetic, or
    loops over buffers if their vectors are large. Ops on tensors and on scalable vectors stay.
  }];
  let dependentDialects = Vector_LoopDialects;
  let options = [Vector_ReassociateOption];
}

def ConvertVectorToLLVMPass : Pass<"convert-vector-to-llvm"> {
  let summary = "Lower vector to the llvm dialect";
  let description = [{
    Begins with `lower-vector-to-core`, so it also makes ops of arith, memref, scf and ub. Where the module has no scf
    op before, its loops become cf at once. `vector.print` calls MLIR's runner utilities.
  }];
  let dependentDialects = Vector_LoopDialects # ["cf::ControlFlowDialect", "LLVM::LLVMDialect"];
  let options = [Vector_ReassociateOption];
}

#endif // VECTOR_PASSES_TD
