// The strategies that MLIR's own lowerings of vector ops choose from, for files that take one as an attribute.

#ifndef VECTOR_TRANSFORMS_BASE_TD
#define VECTOR_TRANSFORMS_BASE_TD

include "mlir/IR/EnumAttr.td"

// Each case is a name and its keyword. They are numbered from 0.
class Vector_Strategies<string name, string summary, list<list<string>> cases>
    : I32EnumAttr<name, summary, !foreach(n, !range(cases), I32EnumAttrCase<cases[n][0], n, cases[n][1]>)> {
  let cppNamespace = "::mlir::vector";
}

def VectorContractLoweringAttr : Vector_Strategies<"VectorContractLowering", "what a contraction becomes",
    !foreach(name, ["Dot", "LLVMIntr", "OuterProduct", "ParallelArith"], [name, !tolower(name)])>;

def VectorMultiReductionLoweringAttr : Vector_Strategies<"VectorMultiReductionLowering",
    "which dimensions of a reduction go innermost",
    !foreach(name, ["InnerParallel", "InnerReduction"], [name, !tolower(name)])>;

def VectorTransposeLoweringAttr : Vector_Strategies<"VectorTransposeLowering", "what a transposition becomes",
    [["EltWise", "eltwise"], ["LLVMIntr", "llvmintr"], ["Shuffle1D", "shuffle_1d"], ["Shuffle16x16", "shuffle_16x16"]]>;

def VectorTransferSplitAttr : Vector_Strategies<"VectorTransferSplit", "what serves a transfer that may pass the end",
    [["None", "none"], ["VectorTransfer", "vector-transfer"], ["LinalgCopy", "linalg-copy"],
     ["ForceInBounds", "force-in-bounds"]]>;

#endif // VECTOR_TRANSFORMS_BASE_TD
