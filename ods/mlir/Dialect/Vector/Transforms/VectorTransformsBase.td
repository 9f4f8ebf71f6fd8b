// The strategies that MLIR's own lowerings of vector ops choose from, for files that take one as an attribute.

#ifndef VECTOR_TRANSFORMS_BASE_TD
#define VECTOR_TRANSFORMS_BASE_TD

include "mlir/IR/EnumAttr.td"

class Vector_Strategies<string name, string summary, list<I32EnumAttrCase> cases> : I32EnumAttr<name, summary, cases> {
  let cppNamespace = "::mlir::vector";
}

def VectorContractLowering_Dot : I32EnumAttrCase<"Dot", 0, "dot">;
def VectorContractLowering_LLVMIntr : I32EnumAttrCase<"LLVMIntr", 1, "llvmintr">;
def VectorContractLowering_OuterProduct : I32EnumAttrCase<"OuterProduct", 2, "outerproduct">;
def VectorContractLowering_ParallelArith : I32EnumAttrCase<"ParallelArith", 3, "parallelarith">;
def VectorContractLoweringAttr : Vector_Strategies<"VectorContractLowering",
    "what a contraction becomes", [
  VectorContractLowering_Dot,
  VectorContractLowering_LLVMIntr,
  VectorContractLowering_OuterProduct,
  VectorContractLowering_ParallelArith
]>;

def VectorMultiReductionLowering_InnerParallel : I32EnumAttrCase<"InnerParallel", 0, "innerparallel">;
def VectorMultiReductionLowering_InnerReduction : I32EnumAttrCase<"InnerReduction", 1, "innerreduction">;
def VectorMultiReductionLoweringAttr : Vector_Strategies<"VectorMultiReductionLowering",
    "which dimensions of a reduction go innermost", [
  VectorMultiReductionLowering_InnerParallel,
  VectorMultiReductionLowering_InnerReduction
]>;

def VectorTransposeLowering_Elementwise : I32EnumAttrCase<"EltWise", 0, "eltwise">;
def VectorTransposeLowering_LLVMIntr : I32EnumAttrCase<"LLVMIntr", 1, "llvmintr">;
def VectorTransposeLowering_Shuffle1D : I32EnumAttrCase<"Shuffle1D", 2, "shuffle_1d">;
def VectorTransposeLowering_Shuffle16x16 : I32EnumAttrCase<"Shuffle16x16", 3, "shuffle_16x16">;
def VectorTransposeLoweringAttr : Vector_Strategies<"VectorTransposeLowering",
    "what a transposition becomes", [
  VectorTransposeLowering_Elementwise,
  VectorTransposeLowering_LLVMIntr,
  VectorTransposeLowering_Shuffle1D,
  VectorTransposeLowering_Shuffle16x16
]>;

def VectorTransferSplit_None : I32EnumAttrCase<"None", 0, "none">;
def VectorTransferSplit_VectorTransfer : I32EnumAttrCase<"VectorTransfer", 1, "vector-transfer">;
def VectorTransferSplit_LinalgCopy : I32EnumAttrCase<"LinalgCopy", 2, "linalg-copy">;
def VectorTransferSplit_ForceInBounds : I32EnumAttrCase<"ForceInBounds", 3, "force-in-bounds">;
def VectorTransferSplitAttr : Vector_Strategies<"VectorTransferSplit",
    "what serves a transfer that may pass the end", [
  VectorTransferSplit_None,
  VectorTransferSplit_VectorTransfer,
  VectorTransferSplit_LinalgCopy,
  VectorTransferSplit_ForceInBounds
]>;

#endif // VECTOR_TRANSFORMS_BASE_TD
