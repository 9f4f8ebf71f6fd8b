// The vector ops that make masks and apply them.

#ifndef VECTOR_MASK_OPS_TD
#define VECTOR_MASK_OPS_TD

include "mlir/Dialect/Vector/IR/VectorOpBase.td"
include "mlir/Dialect/Vector/Interfaces/MaskingOpInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

class Vector_CornerOp<string mnemonic, string sizes> : Vector_PureOp<mnemonic> {
  let results = (outs VectorOfAnyRankOf<[I1]>);
  let assemblyFormat = "$" # sizes # " attr-dict `:` type(results)";
  let hasVerifier = 1;
}

def Vector_CreateMaskOp : Vector_CornerOp<"create_mask", "operands"> {
  let summary = "a mask that is true in one corner, whose sizes are values";
  let description = [{
    An element is true if each of its indices is below the size for that dimension. A size may be negative or too
    large. A vector without dimensions takes one size, and is true if that is positive.

    ```mlir
    %tail = vector.create_mask %remaining : vector<16xi1>
    ```
  }];
  let arguments = (ins Variadic<Index>:$operands);
  let hasCanonicalizer = 1;
}

def Vector_ConstantMaskOp : Vector_CornerOp<"constant_mask", "mask_dim_sizes"> {
  let summary = "a mask that is true in one corner, whose sizes are numbers";
  let description = [{
    Like `vector.create_mask`, but each size fits its dimension, and if one is 0 then all are. A scalable dimension is
    taken whole or not at all.

    ```mlir
    %corner = vector.constant_mask [1, 5] : vector<2x8xi1>
    ```
  }];
  let arguments = (ins DenseI64ArrayAttr:$mask_dim_sizes);
  let hasFolder = 1;
}

def Vector_MaskOp : Vector_Op<"mask", [
    DeclareOpInterfaceMethods<MaskingOpInterface>, NoRegionArguments, RecursiveMemoryEffects,
    SingleBlockImplicitTerminator<"YieldOp">
  ]> {
  let summary = "runs one op on only some of its lanes";
  let description = [{
    A lane that is off touches no memory and adds nothing to a reduction. Where it would give an element of the result,
    that comes from `passthru`, if there is one.

    ```mlir
    %sum = vector.mask %tail { vector.reduction <add>, %chunk : vector<16xi32> into i32 } : vector<16xi1> -> i32
    ```
  }];
  let arguments = (ins Vector_Mask:$mask, Optional<AnyType>:$passthru);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$maskRegion);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
  let hasCanonicalizer = 1;
}

def Vector_YieldOp : Vector_PureOp<"yield", [ReturnLike, Terminator]> {
  let summary = "ends the region of a `vector.mask`";
  let description = "It is not written where it passes on the results of the one op before it.";
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
}

#endif // VECTOR_MASK_OPS_TD
