// The ops of the tensor dialect.

#ifndef TENSOR_OPS
#define TENSOR_OPS

include "mlir/Dialect/Tensor/IR/TensorBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/ShapedOpInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

// Not used here, but a file that includes this one may count on these.
#ifndef ODS_BUNDLING
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/TilingInterface.td"
#endif

class Tensor_Op<string mnemonic, list<Trait> traits = []> : Op<Tensor_Dialect, mnemonic, traits>;

// Results print with a name, such as `%padded`, and not with a number.
defvar Tensor_NamesResults = DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>;

class Tensor_PureOp<string mnemonic, list<Trait> traits = []>
    : Tensor_Op<mnemonic, [Pure, Tensor_NamesResults] # traits>;

class Tensor_IsElement<string value, string tensor>
    : TypesMatchWith<"'" # value # "' has the element type of '" # tensor # "'", tensor, value,
                     "::llvm::cast<::mlir::TensorType>($_self).getElementType()">;

// The result is `dest` with something changed.
defvar Tensor_Updates = [AllTypesMatch<["dest", "result"]>, DeclareOpInterfaceMethods<DestinationStyleOpInterface>];

// Lists of numbers and values. An entry of `static_x` is a number, or marks the place of the next operand in `x`.
class Tensor_MixedLists<list<string> names> {
  dag members = !con(
    !dag(ins, !listsplat(Variadic<Index>, !size(names)), names),
    !dag(ins, !listsplat(DenseI64ArrayAttr, !size(names)), !foreach(name, names, "static_" # name)));
  list<string> syntax = !foreach(name, names, " custom<DynamicIndexList>($" # name # ", $static_" # name # ") ");
}

// Making a tensor

def Tensor_EmptyOp : Tensor_Op<"empty", [Pure]> {
  let summary = "a tensor of which only the shape matters";
  let description = [{
    Its elements are unspecified, so it serves as the destination of an op that writes them all. Each `?` in the type
    takes one operand.

    ```mlir
    %canvas = tensor.empty(%height) : tensor<?x640xi8>
    ```
  }];
  let arguments = (ins Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "`(` $dynamicSizes `)` attr-dict `:` type($result)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def Tensor_SplatOp : Tensor_PureOp<"splat", [Tensor_IsElement<"input", "aggregate">]> {
  let summary = "one value in every place";
  let description = [{
    The sizes that the type leaves open follow in square brackets.

    ```mlir
    %grey = tensor.splat %level[%height] : tensor<?x640xi8>
    ```
  }];
  let arguments = (ins AnyType:$input, Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$aggregate);
  let assemblyFormat = "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Tensor_FromElementsOp : Tensor_PureOp<"from_elements", [
    TypesMatchWith<"'elements' has one value for each element of 'result', of its element type", "result", "elements",
                   "SmallVector<Type, 2>(cast<ShapedType>($_self).getNumElements(), "
                       # "cast<ShapedType>($_self).getElementType())">
  ]> {
  let summary = "a tensor whose elements are listed";
  let description = [{
    The operands fill a static shape, the last dimension running fastest.

    ```mlir
    %turn = tensor.from_elements %cos, %minus_sin, %sin, %cos : tensor<2x2xf64>
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs AnyStaticShapeTensor:$result);
  let assemblyFormat = "$elements attr-dict `:` type($result)";
  let hasFolder = 1;
}

defvar Tensor_HasElementBody = SingleBlockImplicitTerminator<"::mlir::tensor::YieldOp">;

def Tensor_GenerateOp : Tensor_Op<"generate", [RecursiveMemoryEffects, Tensor_NamesResults, Tensor_HasElementBody]> {
  let summary = "a tensor whose elements are computed from their indices";
  let description = [{
    The body runs for each place, in no particular order, and yields what goes there. Each `?` in the type takes one
    operand.

    ```mlir
    %diagonal = tensor.generate %side, %side {
    ^bb0(%row: index, %column: index):
      %same = arith.cmpi eq, %row, %column : index
      tensor.yield %same : i1
    } : tensor<?x?xi1>
    ```
  }];
  let arguments = (ins Variadic<Index>:$dynamicExtents);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$dynamicExtents $body attr-dict `:` type($result)";
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
  let hasCanonicalizer = 1;
}

def Tensor_YieldOp : Tensor_Op<"yield",
    [Pure, Terminator, ReturnLike, ParentOneOf<["::mlir::tensor::GenerateOp", "::mlir::tensor::PadOp"]>]> {
  let summary = "ends the body of `tensor.generate` or `tensor.pad`";
  let description = "Gives one element.";
  let arguments = (ins AnyType:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

// Making a larger tensor

def Tensor_ConcatOp : Tensor_PureOp<"concat"> {
  let summary = "joins tensors end to end";
  let description = [{
    The sizes along `dim` add up. All other sizes must agree, at run time where the types leave them open.

    ```mlir
    %spread = tensor.concat dim(1) %left, %right : (tensor<48x20xi8>, tensor<48x?xi8>) -> tensor<48x?xi8>
    ```
  }];
  let arguments = (ins I64Attr:$dim, Variadic<AnyRankedTensor>:$inputs);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def Tensor_PadOp : Tensor_Op<"pad", [
    RecursivelySpeculatable, RecursiveMemoryEffects, AttrSizedOperandSegments, Tensor_NamesResults,
    Tensor_HasElementBody
  ]> {
  let summary = "puts a border around a tensor";
  let description = [{
    Each dimension gains `low` elements at its start and `high` at its end. The body yields each new element, from its
    indices in the result. With `nofold`, the op stays even if it adds nothing, and so asks for a copy.

    ```mlir
    %framed = tensor.pad %picture low[2, 2] high[2, %margin] {
    ^bb0(%row: index, %column: index):
      tensor.yield %white : i8
    } : tensor<48x20xi8> to tensor<52x?xi8>
    ```
  }];
  defvar lists = Tensor_MixedLists<["low", "high"]>;
  let arguments = !con((ins AnyRankedTensor:$source), lists.members, (ins UnitAttr:$nofold));
  let results = (outs AnyRankedTensor:$result);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$source (`nofold` $nofold^)? `low` ``" # lists.syntax[0] # "`high` ``" # lists.syntax[1]
      # "$region attr-dict `:` type($source) `to` type($result)";
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
  let hasCanonicalizer = 1;
}

// Single elements

def Tensor_ExtractOp : Tensor_PureOp<"extract", [Tensor_IsElement<"result", "tensor">]> {
  let summary = "reads one element";
  let description = [{
    Takes one index for each dimension, all within bounds.

    ```mlir
    %pixel = tensor.extract %picture[%row, %column] : tensor<48x20xi8>
    ```
  }];
  let arguments = (ins AnyRankedTensor:$tensor, Variadic<Index>:$indices);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Tensor_InsertOp : Tensor_PureOp<"insert", Tensor_Updates # [Tensor_IsElement<"scalar", "dest">]> {
  let summary = "replaces one element";
  let description = [{
    The result differs from `dest` in one place, which must be within bounds.

    ```mlir
    %dotted = tensor.insert %black into %picture[%row, %column] : tensor<48x20xi8>
    ```
  }];
  let arguments = (ins AnyType:$scalar, AnyRankedTensor:$dest, Variadic<Index>:$indices);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

// Slices

defvar Tensor_Slice = Tensor_MixedLists<["offsets", "sizes", "strides"]>;
defvar Tensor_SliceSyntax = " ``" # !interleave(Tensor_Slice.syntax, "") # "attr-dict `:` type($source) ";

class Tensor_OpWithOffsetSizesAndStrides<string mnemonic, list<Trait> traits = []>
    : Tensor_Op<mnemonic, [AttrSizedOperandSegments, OffsetSizeAndStrideOpInterface] # traits> {
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def Tensor_ExtractSliceOp : Tensor_OpWithOffsetSizesAndStrides<"extract_slice", [Pure, Tensor_NamesResults]> {
  let summary = "reads a rectangular part";
  let description = [{
    In each dimension, takes `size` elements that start at `offset` and lie `stride` apart, all within bounds. The
    result's type may leave out dimensions of size 1.

    ```mlir
    %even = tensor.extract_slice %picture[%row, 0] [1, 10] [1, 2] : tensor<48x20xi8> to tensor<10xi8>
    ```
  }];
  let arguments = !con((ins AnyRankedTensor:$source), Tensor_Slice.members);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = !strconcat("$source", Tensor_SliceSyntax, "`to` type($result)");
  let hasFolder = 1;
}

class Tensor_SliceInsertionOp<string mnemonic, list<Trait> traits>
    : Tensor_OpWithOffsetSizesAndStrides<mnemonic, traits> {
  let arguments = !con((ins AnyRankedTensor:$source, AnyRankedTensor:$dest), Tensor_Slice.members);
  let assemblyFormat = !strconcat("$source `into` $dest", Tensor_SliceSyntax, "`into` type($dest)");
}

def Tensor_InsertSliceOp : Tensor_SliceInsertionOp<"insert_slice", [Pure, Tensor_NamesResults] # Tensor_Updates> {
  let summary = "replaces a rectangular part";
  let description = [{
    The result is `dest` with `source` in the places that `tensor.extract_slice` would read, given the same lists.

    ```mlir
    %striped = tensor.insert_slice %even into %picture[%row, 0] [1, 10] [1, 2] : tensor<10xi8> into tensor<48x20xi8>
    ```
  }];
  let results = (outs AnyRankedTensor:$result);
  let hasFolder = 1;
}

// It declares no effects, so that it is not erased for having no result.
def Tensor_ParallelInsertSliceOp : Tensor_SliceInsertionOp<"parallel_insert_slice",
    [DeclareOpInterfaceMethods<ParallelCombiningOpInterface>]> {
  let summary = "gives one thread's part of a shared tensor";
  let description = [{
    Like `tensor.insert_slice`, but it stands in the terminator of a parallel loop, and the change shows in the loop's
    result. Where the parts of two threads overlap, the outcome is undefined.

    ```mlir
    %lined = scf.forall (%row) in (48) shared_outs(%page = %picture) -> (tensor<48x20xi8>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %even into %page[%row, 0] [1, 10] [1, 2] : tensor<10xi8> into tensor<48x20xi8>
      }
    }
    ```
  }];
}

// Parts at listed places

defvar Tensor_Coordinates = RankedTensorOf<[AnySignlessIntegerOrIndex]>;

class Tensor_IndexedOp<string mnemonic, dag tensors, string tensorSyntax> : Tensor_PureOp<mnemonic> {
  defvar dims = mnemonic # "_dims";
  let arguments = !con(tensors, !dag(ins, [Tensor_Coordinates], ["indices"]), !dag(ins, [DenseI64ArrayAttr], [dims]),
                       (ins UnitAttr:$unique));
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = tensorSyntax # " `[` $indices `]` `" # dims # "` `(` $" # dims # " `)` (`unique` $unique^)? "
      # "attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def Tensor_GatherOp : Tensor_IndexedOp<"gather", (ins AnyRankedTensor:$source), "$source"> {
  let summary = "reads the parts at listed places";
  let description = [{
    The last dimension of `indices` holds one coordinate for each of `gather_dims`, and the other dimensions of `source`
    are taken whole. The result's shape is that of `indices` less its last size, then that of `source` with all the
    gathered sizes either 1 or left out. `unique` promises that no place is listed twice.

    ```mlir
    %colours = tensor.gather %palette[%codes] gather_dims([0]) : (tensor<256x3xf32>, tensor<20x1xi16>) -> tensor<20x3xf32>
    ```
  }];
  let hasFolder = 1;
}

def Tensor_ScatterOp : Tensor_IndexedOp<"scatter", (ins AnyRankedTensor:$source, AnyRankedTensor:$dest),
                                        "$source `into` $dest"> {
  let summary = "replaces the parts at listed places";
  let description = [{
    The result is `dest` with `source` in the places that `tensor.gather` would read. None may be listed twice, and the
    op must say so with `unique`.

    ```mlir
    %retouched = tensor.scatter %colours into %palette[%codes] scatter_dims([0]) unique
        : (tensor<20x3xf32>, tensor<256x3xf32>, tensor<20x1xi16>) -> tensor<256x3xf32>
    ```
  }];
}

// The same elements under another type

class Tensor_TypeCastOp<string mnemonic, Type tensor, list<Trait> traits = []>
    : Tensor_Op<mnemonic, [Pure, DeclareOpInterfaceMethods<CastOpInterface>] # traits> {
  let arguments = (ins tensor:$source);
  let results = (outs tensor:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasFolder = 1;
}

def Tensor_CastOp : Tensor_TypeCastOp<"cast", AnyTensor, [Tensor_NamesResults]> {
  let summary = "changes how much a tensor's type tells";
  let description = [{
    Trades a static size for `?`, or a rank for `*`, or the other way round. What the new type claims must be true at
    run time.

    ```mlir
    %any = tensor.cast %picture : tensor<48x20xi8> to tensor<?x?xi8>
    ```
  }];
  let hasCanonicalizer = 1;
}

def Tensor_BitcastOp : Tensor_TypeCastOp<"bitcast", TensorOf<[AnyInteger, AnyFloat]>> {
  let summary = "reads the bits of each element as another type";
  let description = [{
    Both element types have one width, and the shapes must be able to agree.

    ```mlir
    %raw = tensor.bitcast %samples : tensor<?xbf16> to tensor<?xi16>
    ```
  }];
}

// `reassociation` has one group for each dimension of the lower rank: the run of dimensions that it stands for.
class Tensor_RegroupOp<string mnemonic, dag shape = (ins), string shapeSyntax = ""> : Tensor_PureOp<mnemonic> {
  let arguments = !con((ins AnyRankedTensor:$src, IndexListArrayAttr:$reassociation), shape);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$src $reassociation " # shapeSyntax # " attr-dict `:` type($src) `into` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Tensor_CollapseShapeOp : Tensor_RegroupOp<"collapse_shape"> {
  let summary = "merges neighbouring dimensions";
  let description = [{
    Each group becomes one dimension, whose size is dynamic if any in the group is.

    ```mlir
    %pixels = tensor.collapse_shape %photo [[0, 1], [2]] : tensor<48x20x3xi8> into tensor<960x3xi8>
    ```
  }];
}

defvar Tensor_OutputShape = Tensor_MixedLists<["output_shape"]>;

def Tensor_ExpandShapeOp : Tensor_RegroupOp<"expand_shape", Tensor_OutputShape.members,
                                            !strconcat("`output_shape`", Tensor_OutputShape.syntax[0])> {
  let summary = "splits dimensions";
  let description = [{
    Each dimension becomes a group whose sizes multiply to its own. `output_shape` lists all the new sizes.

    ```mlir
    %stereo = tensor.expand_shape %samples [[0, 1]] output_shape [%frames, 2] : tensor<?xbf16> into tensor<?x2xbf16>
    ```
  }];
}

def Tensor_ReshapeOp : Tensor_PureOp<"reshape"> {
  let summary = "gives a tensor a shape that is itself a tensor";
  let description = [{
    The elements keep their number and their order. The length of `shape` is the result's rank, so a dynamic length
    calls for an unranked result.

    ```mlir
    %grid = tensor.reshape %samples(%sizes) : (tensor<?xbf16>, tensor<2xindex>) -> tensor<?x?xbf16>
    ```
  }];
  let arguments = (ins AnyTensor:$source, TensorRankOf<[AnySignlessInteger, Index], [1]>:$shape);
  let results = (outs AnyTensor:$result);
  let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

// Questions about a shape

def Tensor_RankOp : Tensor_PureOp<"rank"> {
  let summary = "the number of dimensions";
  let description = "For an unranked tensor, the answer is known only at run time.";
  let arguments = (ins AnyTensor:$tensor);
  let results = (outs Index);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
  let hasFolder = 1;
}

def Tensor_DimOp : Tensor_Op<"dim", [
    NoMemoryEffect, Tensor_NamesResults, DeclareOpInterfaceMethods<ConditionallySpeculatable>,
    DeclareOpInterfaceMethods<ShapedDimOpInterface>
  ]> {
  let summary = "the size of one dimension";
  let description = [{
    Dimensions count from 0. Asking for one that is not there is undefined behaviour.

    ```mlir
    %height = tensor.dim %canvas, %zero : tensor<?x640xi8>
    ```
  }];
  let arguments = (ins AnyNon0RankedOrUnrankedTensor:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

#endif // TENSOR_OPS
