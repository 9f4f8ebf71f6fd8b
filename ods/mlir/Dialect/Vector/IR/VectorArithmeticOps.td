// The vector ops that multiply and combine elements.

#ifndef VECTOR_ARITHMETIC_OPS_TD
#define VECTOR_ARITHMETIC_OPS_TD

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/Dialect/Vector/IR/VectorOpBase.td"

defvar Vector_KindOrAdd = DefaultValuedAttr<Vector_CombiningKindAttr, "::mlir::vector::CombiningKind::ADD">;

def Vector_FMAOp : Vector_PureOp<"fma", [AllTypesMatch<["lhs", "rhs", "acc", "result"]>, ElementwiseMappable]> {
  let summary = "`lhs * rhs + acc` for each element";
  let description = "The product need not be rounded before it is added.";
  defvar floats = VectorOfAnyRankOf<[AnyFloat]>;
  let arguments = (ins floats:$lhs, floats:$rhs, floats:$acc);
  let results = (outs floats:$result);
  let assemblyFormat = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)";
}

def Vector_ReductionOp : Vector_PureOp<"reduction", [
    Vector_KeepsElementsOf<0>, Vector_Maskable, DeclareOpInterfaceMethods<ArithFastMathInterface>,
    OptionalTypesMatchWith<"'acc' has the type of the result", "dest", "acc", "::llvm::cast<::mlir::Type>($_self)">
  ]> {
  let summary = "combines the elements of one row into a scalar";
  let description = [{
    Starts from `acc` if there is one, and goes from the first element to the last. `reassoc` allows another order.

    ```mlir
    %peak = vector.reduction <maxsi>, %samples : vector<8xi16> into i16
    %total = vector.reduction <add>, %prices, %carried : vector<5xf64> into f64
    ```
  }];
  let arguments = (ins
    Vector_CombiningKindAttr:$kind,
    AnyVectorOfAnyRank:$vector,
    Optional<AnyType>:$acc,
    DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath
  );
  let results = (outs AnyType:$dest);
  let assemblyFormat = [{
    $kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)
  }];
  let hasVerifier = 1;
}

def Vector_MultiDimReductionOp : Vector_PureOp<"multi_reduction",
    [AllTypesMatch<["dest", "acc"]>, Vector_KeepsElementsOf<0>, Vector_Maskable]> {
  let summary = "combines elements along some dimensions";
  let description = [{
    The other dimensions remain, in their order; if there are none, the result is a scalar. Each of its elements starts
    from that of `acc`.

    ```mlir
    %columns = vector.multi_reduction <add>, %table, %zeros [0] : vector<6x3xi32> to vector<3xi32>
    ```
  }];
  let arguments = (ins
    Vector_CombiningKindAttr:$kind, Vector_Grid:$source, AnyType:$acc, DenseI64ArrayAttr:$reduction_dims
  );
  let results = (outs AnyType:$dest);
  let assemblyFormat = "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)";
  let hasVerifier = 1;
}

def Vector_ScanOp : Vector_PureOp<"scan",
    [AllTypesMatch<["source", "dest"]>, AllTypesMatch<["initial_value", "accumulated_value"]>]> {
  let summary = "running totals along one dimension";
  let description = [{
    With `inclusive`, each element of `dest` combines those of `source` up to its own position, and `initial_value` is
    not used. Otherwise it combines `initial_value` with those before its position. `accumulated_value` is the last
    slice of `dest`.

    ```mlir
    %starts, %last = vector.scan <add>, %lengths, %zero {inclusive = false, reduction_dim = 0} : vector<6xi32>, vector<i32>
    ```
  }];
  let arguments = (ins
    Vector_CombiningKindAttr:$kind, Vector_Grid:$source, AnyVectorOfAnyRank:$initial_value,
    I64Attr:$reduction_dim, BoolAttr:$inclusive
  );
  let results = (outs Vector_Grid:$dest, AnyVectorOfAnyRank:$accumulated_value);
  let assemblyFormat = "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)";
  let hasVerifier = 1;
}

def Vector_OuterProductOp : Vector_PureOp<"outerproduct",
    [Vector_KeepsElementsOf<0>, Vector_KeepsElementsOf<1>, Vector_Maskable]> {
  let summary = "multiplies each element of one row by each of another, or by a scalar";
  let description = [{
    If `acc` is given, `kind` combines the products with it.

    ```mlir
    %table = vector.outerproduct %down, %across : vector<3xi32>, vector<5xi32>
    %moved = vector.outerproduct %speed, %time, %position : vector<3xf32>, f32
    ```
  }];
  let arguments = (ins Vector_Grid:$lhs, AnyType:$rhs, Optional<Vector_Grid>:$acc, Vector_KindOrAdd:$kind);
  let results = (outs Vector_Grid);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def Vector_ContractionOp : Vector_PureOp<"contract", [
    PredOpTrait<"'lhs' and 'rhs' have one element type", TCopVTEtIsSameAs<0, 1>>,
    Vector_KeepsElementsOf<2>, Vector_Maskable
  ]> {
  let summary = "a matrix product, or any other sum of products";
  let description = [{
    Stands for one loop for each of `iterator_types`. The three maps give the elements of `lhs`, `rhs` and `acc` that a
    turn of those loops works on: it multiplies the first two, and `kind` combines the product with the third. Factors
    that are narrower than `acc` are widened first, integers by their sign.

    ```mlir
    %y = vector.contract {
      indexing_maps = [affine_map<(r, c) -> (r, c)>, affine_map<(r, c) -> (c)>, affine_map<(r, c) -> (r)>],
      iterator_types = ["parallel", "reduction"]
    } %weights, %x, %bias : vector<3x5xf32>, vector<5xf32> into vector<3xf32>
    ```
  }];
  let arguments = (ins
    Vector_Grid:$lhs, Vector_Grid:$rhs, AnyType:$acc,
    AffineMapArrayAttr:$indexing_maps, Vector_IteratorTypeArrayAttr:$iterator_types, Vector_KindOrAdd:$kind
  );
  let results = (outs AnyType);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

#endif // VECTOR_ARITHMETIC_OPS_TD
