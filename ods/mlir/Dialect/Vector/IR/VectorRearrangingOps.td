// The vector ops that move elements, or their bits, without computing anything.

#ifndef VECTOR_REARRANGING_OPS_TD
#define VECTOR_REARRANGING_OPS_TD

include "mlir/Dialect/Vector/IR/VectorOpBase.td"

class Vector_MovingOp<string mnemonic, list<Trait> traits = []> : Vector_PureOp<mnemonic, traits> {
  let hasFolder = 1;
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
}

class Vector_FromToFormat<string result> {
  string text = "$source attr-dict `:` type($source) `to` type(" # result # ")";
}

// Whole vectors

def Vector_BroadcastOp : Vector_MovingOp<"broadcast", [Vector_KeepsElementsOf<0>]> {
  let summary = "repeats a scalar or a vector to fill a larger shape";
  let description = [{
    The source's dimensions stand for the last ones of the result. Each has the size of its counterpart, or 1.

    ```mlir
    %gains = vector.broadcast %gain : f32 to vector<8xf32>
    %stripes = vector.broadcast %column : vector<3x1xi8> to vector<2x3x5xi8>
    ```
  }];
  let arguments = (ins AnyType:$source);
  let results = (outs AnyVectorOfAnyRank:$vector);
  let assemblyFormat = Vector_FromToFormat<"$vector">.text;
}

def Vector_ShapeCastOp : Vector_MovingOp<"shape_cast"> {
  let summary = "the same elements, in the same row-major order, in another shape";
  let description = [{
    ```mlir
    %flat = vector.shape_cast %tile : vector<3x5xi8> to vector<15xi8>
    ```
  }];
  let arguments = (ins AnyVectorOfAnyRank:$source);
  let results = (outs AnyVectorOfAnyRank:$result);
  let assemblyFormat = Vector_FromToFormat<"$result">.text;
}

def Vector_BitCastOp : Vector_PureOp<"bitcast", [AllRanksMatch<["source", "result"]>]> {
  let summary = "reads the bits of each row as elements of another type";
  let description = [{
    Only the last size may change, and a row keeps its number of bits.

    ```mlir
    %channels = vector.bitcast %pixels : vector<3x2xi32> to vector<3x8xi8>
    ```
  }];
  let arguments = (ins AnyVectorOfAnyRank:$source);
  let results = (outs AnyVectorOfAnyRank:$result);
  let assemblyFormat = Vector_FromToFormat<"$result">.text;
  let hasFolder = 1;
  let hasVerifier = 1;
}

def Vector_TransposeOp : Vector_MovingOp<"transpose", [Vector_KeepsElementsOf<0>]> {
  let summary = "puts the dimensions in another order";
  let description = [{
    Dimension `n` of the result is dimension `permutation[n]` of the operand.

    ```mlir
    %planes = vector.transpose %pixels, [2, 0, 1] : vector<4x5x3xi8> to vector<3x4x5xi8>
    ```
  }];
  let arguments = (ins AnyVectorOfAnyRank:$vector, DenseI64ArrayAttr:$permutation);
  let results = (outs AnyVectorOfAnyRank:$result);
  let assemblyFormat = "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)";
}

def Vector_ShuffleOp : Vector_MovingOp<"shuffle",
    [Vector_KeepsElementsOf<0>, Vector_KeepsElementsOf<1>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let summary = "picks slices of two vectors, in any order";
  let description = [{
    The slices along the first dimension are numbered through `v1` and on through `v2`. The number -1 gives poison. A
    vector without dimensions counts as one element.

    ```mlir
    %rotated = vector.shuffle %old, %new [1, 2, 3] : vector<3xf32>, vector<1xf32>
    ```
  }];
  let arguments = (ins AnyFixedVectorOfAnyRank:$v1, AnyFixedVectorOfAnyRank:$v2, DenseI64ArrayAttr:$mask);
  let results = (outs Vector_Grid:$vector);
  let assemblyFormat = "operands $mask attr-dict `:` type(operands)";
}

def Vector_InterleaveOp : Vector_MovingOp<"interleave",
    [AllTypesMatch<["lhs", "rhs"]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let summary = "takes elements from two vectors in turn";
  let description = [{
    Each row of the result is twice as long, and starts with an element of `lhs`.

    ```mlir
    %stereo = vector.interleave %left, %right : vector<4xi16> -> vector<8xi16>
    ```
  }];
  let arguments = (ins AnyVectorOfAnyRank:$lhs, AnyVectorOfAnyRank:$rhs);
  let results = (outs Vector_Grid:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)";
  let hasVerifier = 0;
}

def Vector_DeinterleaveOp : Vector_PureOp<"deinterleave",
    [AllTypesMatch<["res1", "res2"]>, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let summary = "splits each row into its even and its odd positions";
  let description = [{
    ```mlir
    %left, %right = vector.deinterleave %stereo : vector<8xi16> -> vector<4xi16>
    ```
  }];
  let arguments = (ins Vector_Grid:$source);
  let results = (outs Vector_Grid:$res1, Vector_Grid:$res2);
  let assemblyFormat = "$source attr-dict `:` type($source) `->` type($res1)";
  let hasFolder = 1;
}

// Elements and slices

def Vector_FromElementsOp
    : Vector_MovingOp<"from_elements", [ShapedTypeMatchesElementCountAndTypes<"dest", "elements">]> {
  let summary = "makes a vector of scalars, given in row-major order";
  let description = [{
    ```mlir
    %rotation = vector.from_elements %cos, %minus_sin, %sin, %cos : vector<2x2xf64>
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs AnyFixedVectorOfAnyRank:$dest);
  let assemblyFormat = "$elements attr-dict `:` type($dest)";
  let hasVerifier = 0;
}

def Vector_ToElementsOp : Vector_PureOp<"to_elements", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let summary = "takes a vector apart into scalars, in row-major order";
  let description = [{
    ```mlir
    %x, %y, %z = vector.to_elements %point : vector<3xf32>
    ```
  }];
  let arguments = (ins AnyVectorOfAnyRank:$source);
  let results = (outs Variadic<AnyType>:$elements);
  let assemblyFormat = "$source attr-dict `:` type($source)";
  let hasFolder = 1;
}

defvar Vector_Position = (ins Variadic<Index>:$dynamic_position, DenseI64ArrayAttr:$static_position);

class Vector_PositionFormat<string before, string types> {
  string text = before # " custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict `:` " # types;
}

def Vector_ExtractOp : Vector_MovingOp<"extract", [Vector_KeepsElementsOf<0>, InferTypeOpAdaptorWithIsCompatible]> {
  let summary = "one element or slice of a vector";
  let description = [{
    The position has an index for each of the first dimensions, or for all. The number -1, or a value that is out of
    range, gives poison.

    ```mlir
    %row = vector.extract %tile[%y] : vector<5xi8> from vector<3x5xi8>
    %corner = vector.extract %tile[2, 4] : i8 from vector<3x5xi8>
    ```
  }];
  let arguments = !con((ins AnyVectorOfAnyRank:$source), Vector_Position);
  let results = (outs AnyType:$result);
  let assemblyFormat = Vector_PositionFormat<"$source ``", "type($result) `from` type($source)">.text;
}

def Vector_InsertOp : Vector_MovingOp<"insert", [Vector_KeepsElementsOf<0>, AllTypesMatch<["dest", "result"]>]> {
  let summary = "a vector with one element or slice replaced";
  let description = [{
    The position is like that of `vector.extract`.

    ```mlir
    %marked = vector.insert %white, %tile[1, %x] : i8 into vector<3x5xi8>
    ```
  }];
  let arguments = !con((ins AnyType:$valueToStore, AnyVectorOfAnyRank:$dest), Vector_Position);
  let results = (outs AnyVectorOfAnyRank:$result);
  let assemblyFormat = Vector_PositionFormat<"$valueToStore `,` $dest", "type($valueToStore) `into` type($dest)">.text;
}

def Vector_ExtractStridedSliceOp : Vector_MovingOp<"extract_strided_slice", [Vector_KeepsElementsOf<0>]> {
  let summary = "a block of a vector";
  let description = [{
    The lists are for the first dimensions, and the others are taken whole. Every stride is 1.

    ```mlir
    %inner = vector.extract_strided_slice %tile {offsets = [1, 1], sizes = [1, 3], strides = [1, 1]}
      : vector<3x5xi8> to vector<1x3xi8>
    ```
  }];
  let arguments = (ins Vector_Grid:$source, I64ArrayAttr:$offsets, I64ArrayAttr:$sizes, I64ArrayAttr:$strides);
  let results = (outs Vector_Grid);
  let assemblyFormat = Vector_FromToFormat<"results">.text;
}

def Vector_InsertStridedSliceOp
    : Vector_MovingOp<"insert_strided_slice", [Vector_KeepsElementsOf<0>, AllTypesMatch<["dest", "result"]>]> {
  let summary = "a vector with one block replaced";
  let description = [{
    `offsets` has an entry for each dimension of `dest`, and the block runs along the last of those. `strides` has a 1
    for each dimension of the block.

    ```mlir
    %lined = vector.insert_strided_slice %dash, %tile {offsets = [2, 1], strides = [1]} : vector<3xi8> into vector<3x5xi8>
    ```
  }];
  let arguments = (ins Vector_Grid:$valueToStore, Vector_Grid:$dest, I64ArrayAttr:$offsets, I64ArrayAttr:$strides);
  let results = (outs Vector_Grid:$result);
  let assemblyFormat = "$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)";
}

// Parts of scalable vectors

defvar Vector_Row = VectorOfRank<[1]>;
defvar Vector_ScalableRow = ScalableVectorOfRank<[1]>;

let hasVerifier = 1 in {
  def Vector_ScalableExtractOp : Vector_PureOp<"scalable.extract", [AllElementTypesMatch<["source", "result"]>]> {
    let summary = "a run of elements of a scalable vector";
    let description = "`pos` is a multiple of the result's size. If the result is scalable too, so is the position.";
    let arguments = (ins Vector_ScalableRow:$source, I64Attr:$pos);
    let results = (outs Vector_Row:$result);
    let assemblyFormat = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)";
  }

  def Vector_ScalableInsertOp : Vector_PureOp<"scalable.insert",
      [AllTypesMatch<["dest", "result"]>, AllElementTypesMatch<["valueToStore", "dest"]>]> {
    let summary = "a scalable vector with a run of elements replaced";
    let description = "`pos` is a multiple of the run's size. If the run is scalable too, so is the position.";
    let arguments = (ins Vector_Row:$valueToStore, Vector_ScalableRow:$dest, I64Attr:$pos);
    let results = (outs Vector_ScalableRow:$result);
    let assemblyFormat = "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)";
  }
}

#endif // VECTOR_REARRANGING_OPS_TD
