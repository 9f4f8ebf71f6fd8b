// The passes that put tensors into buffers, and free those buffers.

#ifndef MLIR_DIALECT_BUFFERIZATION_TRANSFORMS_PASSES
#define MLIR_DIALECT_BUFFERIZATION_TRANSFORMS_PASSES

include "mlir/Pass/PassBase.td"

defvar Bufferization_MadeDialects = ["arith::ArithDialect", "bufferization::BufferizationDialect",
                                     "cf::ControlFlowDialect", "memref::MemRefDialect", "scf::SCFDialect"];

class Bufferization_LayoutOption<string key, string flag, string fallback, string text>
    : Option<key, flag, "LayoutMapOption", "LayoutMapOption::" # fallback # "LayoutMap", text, [{::llvm::cl::values(
  clEnumValN(LayoutMapOption::IdentityLayoutMap, "identity-layout-map", "Contiguous, at the price of a copy"),
  clEnumValN(LayoutMapOption::InferLayoutMap, "infer-layout-map", "As much as is known, and else any strides"),
  clEnumValN(LayoutMapOption::FullyDynamicLayoutMap, "fully-dynamic-layout-map", "Any strides and any offset"))}]>;

class Bufferization_Switch<string key, string flag, string text, string fallback = "false">
    : Option<key, flag, "bool", fallback, text>;

def OneShotBufferizePass : Pass<"one-shot-bufferize"> {
  let summary = "Turn tensors into memrefs";
  let description = [{
    An op updates the buffer of its operand wherever nothing reads the old
    elements afterwards, and otherwise works on a copy. Nothing is freed.
  }];
  let dependentDialects = Bufferization_MadeDialects;
  let options = [
    Bufferization_Switch<"bufferizeFunctionBoundaries", "bufferize-function-boundaries",
                         "Convert signatures, calls and returns too">,
    Bufferization_LayoutOption<"functionBoundaryTypeConversion", "function-boundary-type-conversion", "Infer",
                               "The layouts in signatures">,
    Bufferization_Switch<"allowUnknownOps", "allow-unknown-ops", "Leave an op that has no model on tensors">,
    ListOption<"dialectFilter", "dialect-filter", "std::string", "Leave the ops of all other dialects on tensors">,
    Bufferization_LayoutOption<"unknownTypeConversion", "unknown-type-conversion", "FullyDynamic",
                               "The layout of a tensor that comes from an op which is left">,
    Bufferization_Switch<"allowReturnAllocsFromLoops", "allow-return-allocs-from-loops",
                         "Let a loop pass another buffer to its next turn than it got", "true">,
    Bufferization_Switch<"copyBeforeWrite", "copy-before-write", "Never update a buffer in place">,
    ListOption<"noAnalysisFuncFilter", "no-analysis-func-filter", "std::string",
               "The functions in which no buffer is updated in place">,
    Option<"bufferAlignment", "buffer-alignment", "uint64_t", "64", "In bytes, for new buffers; 0 for none">,
    Option<"analysisHeuristic", "analysis-heuristic", "std::string", [{"bottom-up"}],
           "Has no effect: there is one analysis">,
  ];
}

def BufferDeallocationPipeline : Pass<"buffer-deallocation-pipeline"> {
  let summary = "Free each heap buffer after its last use";
  let description = [{
    A caller keeps its arguments and owns the results. A buffer that the
    program frees itself, or stores in memory, is left alone.
  }];
  let dependentDialects = Bufferization_MadeDialects;
  let options = [
    Bufferization_Switch<"privateFunctionDynamicOwnership", "private-function-dynamic-ownership",
                         "Has no effect: signatures never change">,
  ];
}

def ConvertBufferizationToMemRefPass : Pass<"convert-bufferization-to-memref"> {
  let summary = "Lower `bufferization.clone` and `dealloc` to memref and scf";
  let dependentDialects = Bufferization_MadeDialects;
}

def BufferizeAndFreePass : Pass<"bufferize-and-free"> {
  let summary = "Turn all tensors into memrefs, and free those after their last use";
  let description = [{
    This is the step of `--lower-to-loops`. Public signatures get the identity
    layout. The memrefs that the program had before are left as they are.
  }];
  let dependentDialects = Bufferization_MadeDialects;
}

#endif // MLIR_DIALECT_BUFFERIZATION_TRANSFORMS_PASSES
