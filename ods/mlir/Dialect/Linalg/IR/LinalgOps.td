// The ops of linalg that are not nests of loops themselves.

#ifndef LINALG_OPS
#define LINALG_OPS

include "mlir/Dialect/Linalg/IR/LinalgBase.td"
include "mlir/Dialect/Linalg/IR/LinalgInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// Not used here, but a file that includes this one may count on these.
#ifndef ODS_BUNDLING
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/TilingInterface.td"
include "mlir/Interfaces/ViewLikeInterface.td"
#endif

class Linalg_Op<string mnemonic, list<Trait> traits = []> : Op<Linalg_Dialect, mnemonic, traits> {
  let hasVerifier = true;
}

def Linalg_YieldOp : Linalg_Op<"yield", [Terminator, ReturnLike, Pure]> {
  let summary = "ends the body of a structured op";
  let description = "Gives the new element of each output.";
  let arguments = (ins Variadic<AnyType>:$values);
  let hasCustomAssemblyFormat = true;
}

// Equal ops with this trait give different results in different regions, so `--cse` does not merge those.
def Linalg_DependsOnParent : NativeOpTrait<"ResultsDependOnParent">;

def Linalg_IndexOp : Linalg_Op<"index", [Pure, Linalg_DependsOnParent]> {
  let summary = "the counter of a loop of the enclosing structured op";
  let description = "Loop 0 is the outermost. The op must stand directly in the body.";
  let arguments = (ins ConfinedAttr<I64Attr, [IntMinValue<0>]>:$dim);
  let results = (outs Index:$result);
  let assemblyFormat = "$dim attr-dict `:` type($result)";
  let hasFolder = true;
}

// `attr-dict setting(...) ins(...) outs(...)`.
class Linalg_InsAndOuts<string setting, string input> {
  string format = "attr-dict `" # setting # "` `(` $" # setting # " `)` `ins` `(` $" # input # " `:` type($" # input
                  # ") `)` `outs` `(` $output `:` type($output) `)` ";
}

def Linalg_SoftmaxOp : Linalg_Op<"softmax", [
    AllElementTypesMatch<["input", "output"]>, AggregatedOpInterface, DestinationStyleOpInterface,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>
  ]> {
  let summary = "exponentials that are scaled to sum to 1 along a dimension";
  let description = [{
    The largest element along `dimension` is subtracted first, so that no exponential overflows.

    ```mlir
    %chances = linalg.softmax dimension(1) ins(%scores : tensor<8x10xf32>) outs(%empty : tensor<8x10xf32>) -> tensor<8x10xf32>
    ```
  }];
  let arguments = (ins AnyShaped:$input, AnyShaped:$output, I64Attr:$dimension);
  let results = (outs Variadic<AnyRankedTensor>:$result);
  let assemblyFormat = Linalg_InsAndOuts<"dimension", "input">.format # "(`->` type($result)^)?";
  let hasFolder = true;
}

// Winograd's F(m, r) finds m by m outputs of an r by r convolution with a by a products, where a is m + r - 1.
class Linalg_WinogradOp<string part, string input, int inputRank, int outputRank>
    : Linalg_Op<"winograd_" # part # "_transform",
                [DestinationStyleOpInterface, AllElementTypesMatch<[input, "output"]>, NoMemoryEffect]> {
  defvar Output = TensorRankOf<[AnyType], [outputRank]>;
  let arguments = !con(!dag(ins, [TensorRankOf<[AnyType], [inputRank]>], [input]),
                       (ins Output:$output, WinogradConv2DFmr:$fmr));
  let results = (outs Output:$result);
  let assemblyFormat = Linalg_InsAndOuts<"fmr", input>.format # "`->` type($result)";
}

def Linalg_WinogradFilterTransformOp : Linalg_WinogradOp<"filter", "filter", 4, 4> {
  let summary = "prepares the filter of a Winograd convolution";
  let description = [{
    For `F_m_r`, a filter of shape `F x r x r x C` becomes one of `a x a x C x F`, where `a` is `m + r - 1`. A height or
    width of 1 stays 1.
  }];
}

def Linalg_WinogradInputTransformOp : Linalg_WinogradOp<"input", "input", 4, 6> {
  let summary = "prepares the image of a Winograd convolution";
  let description = [{
    For `F_m_r`, an image of shape `N x H x W x C` is cut into tiles of side `a = m + r - 1`, which start `m` apart. The
    result has the shape `a x a x rows x columns x N x C`.
  }];
}

def Linalg_WinogradOutputTransformOp : Linalg_WinogradOp<"output", "value", 6, 4> {
  let summary = "finishes a Winograd convolution";
  let description = [{
    For `F_m_r`, each tile of the products, whose shape is `a x a x rows x columns x N x F`, gives `m` by `m` elements.
    They are added to the output, whose shape is `N x H x W x F`.
  }];
}

#endif // LINALG_OPS
