// The ops that put a tensor's elements into tiles, and take them out again.

#ifndef LINALG_RELAYOUT_OPS
#define LINALG_RELAYOUT_OPS

include "mlir/Dialect/Linalg/IR/LinalgBase.td"
include "mlir/Dialect/Linalg/IR/LinalgInterfaces.td"
include "mlir/Dialect/Linalg/IR/RelayoutOpInterface.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Linalg_RelayoutOp<string mnemonic, list<Trait> traits = [], dag padding = (ins), string paddingFormat = "">
    : Op<Linalg_Dialect, mnemonic, traits # [
        AllTypesMatch<["dest", "result"]>, NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>,
        LinalgRelayoutOpInterface, DestinationStyleOpInterface,
        DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>
      ]> {
  defvar tiling = (ins DefaultValuedOptionalAttr<DenseI64ArrayAttr, "{}">:$outer_dims_perm,
                       DenseI64ArrayAttr:$inner_dims_pos, Variadic<Index>:$inner_tiles,
                       DenseI64ArrayAttr:$static_inner_tiles);
  let arguments = !con((ins AnyRankedTensor:$source, AnyRankedTensor:$dest), padding, tiling);
  let results = (outs AnyRankedTensor:$result);
  let hasVerifier = true;
  let hasFolder = true;
  let hasCanonicalizeMethod = true;
  let assemblyFormat = "$source " # paddingFormat # [{
    (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
    `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles)
    `into` $dest attr-dict `:` type($source) `->` type($dest)
  }];
}

def Linalg_PackOp : Linalg_RelayoutOp<"pack", [AttrSizedOperandSegments], (ins Optional<AnyType>:$padding_value),
                                      "(`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?"> {
  let summary = "cuts a tensor into tiles";
  let description = [{
    Dimension `inner_dims_pos[n]` is cut into pieces of `inner_tiles[n]` elements. The result's first dimensions choose
    a tile, in the order of `outer_dims_perm`, and its last ones an element of it. Without a `padding_value` to fill up
    the last tiles, each size must be a multiple of its tile's.

    ```mlir
    %tiles = linalg.pack %image padding_value(%zero : f32) inner_dims_pos = [0, 1] inner_tiles = [4, 4] into %empty
        : tensor<10x12xf32> -> tensor<3x3x4x4xf32>
    ```
  }];
}

def Linalg_UnPackOp : Linalg_RelayoutOp<"unpack"> {
  let summary = "joins tiles into a tensor";
  let description = "Undoes a `linalg.pack` that has the same attributes. What lies beyond the sizes of `dest` is dropped.";
}

#endif // LINALG_RELAYOUT_OPS
