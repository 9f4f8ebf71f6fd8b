// The ops that make tensors, and those that move elements without changing them. A part of StablehloOps.td.

//--- Sources

def StableHLO_ConstantOp : StableHLO_Op<"constant",
    [Pure, ConstantLike, HLO_Inferred, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "a tensor that is written out";
  let description = "The value of a quantized tensor is given as the integers that are stored.";
  let arguments = (ins ElementsAttr:$value);
  let results = (outs HLO_StaticShapeTensorOrPerAxisQuantizedTensor:$output);
  let hasFolder = 1;
  let hasCustomAssemblyFormat = 1;
}

def StableHLO_IotaOp : StableHLO_Op<"iota", [Pure, StableHLO_IsDimensionOf<"iota_dimension", "output">]> {
  let summary = "each element's own index along one dimension";
  let arguments = (ins StableHLO_Dimension:$iota_dimension);
  let results = (outs HLO_StaticShapeIntFpComplexOrQuantizedTensor:$output);
  let assemblyFormat = "`dim` `=` $iota_dimension attr-dict `:` type($output)";
}

//--- Rearrangements

// `rest` follows the operand, in the arguments and in the format.
class StableHLO_MovingOp<string mnemonic, string meaning, dag rest, string syntax, list<Trait> traits,
                         Type input = HLO_Tensor, Type output = input>
    : StableHLO_PureOp<mnemonic, meaning, traits> {
  let arguments = !con((ins input:$operand), rest);
  let results = (outs output:$result);
  let assemblyFormat = StableHLO_Signature<"$operand " # syntax>.text;
}

defvar StableHLO_KeepsElements = [HLO_Inferred, SameOperandsAndResultElementType];
defvar StableHLO_OperandsElements = AllElementTypesMatch<["operand", "result"]>;
defvar StableHLO_AnyQuantization = HLO_TensorOrPerAxisQuantizedTensor;
defvar StableHLO_KnownShape = HLO_StaticShapeTensorPerAxisQuantizedTensorOrBoundedTensor;

let hasVerifier = 1 in {
  def StableHLO_ReshapeOp : StableHLO_MovingOp<"reshape", "the same elements, in row-major order, in another shape",
    (ins), "", [HLO_CompatibleOperandsAndResultElementType], StableHLO_AnyQuantization, StableHLO_KnownShape>;

  def StableHLO_BroadcastInDimOp : StableHLO_MovingOp<"broadcast_in_dim", "repeats a tensor to fill a larger shape",
      (ins DenseI64ArrayAttr:$broadcast_dimensions), "`,` `dims` `=` $broadcast_dimensions",
      [HLO_CompatibleOperandsAndResultElementType, StableHLO_OnePerDimension<"broadcast_dimensions", "operand">],
      StableHLO_AnyQuantization, StableHLO_KnownShape> {
    let description = "Dimension `n` of the operand becomes `dims[n]` of the result, and has its size or the size 1.";
  }

  def StableHLO_TransposeOp : StableHLO_MovingOp<"transpose", "makes dimension `dims[n]` of the operand dimension `n`",
    (ins DenseI64ArrayAttr:$permutation), "`,` `dims` `=` $permutation",
    [HLO_Inferred, HLO_CompatibleOperandsAndResultElementType], StableHLO_AnyQuantization>;
}

def StableHLO_BroadcastOp : StableHLO_MovingOp<"broadcast", "repeats a tensor along new leading dimensions",
  (ins DenseI64ArrayAttr:$broadcast_sizes), "`,` `sizes` `=` $broadcast_sizes", StableHLO_KeepsElements>;

let assemblyFormat = StableHLO_OneType<"$operand `,` `dims` `=` $dimensions", ["operand", "result"]>.text in
def StableHLO_ReverseOp : StableHLO_MovingOp<"reverse", "runs some dimensions backwards",
  (ins DenseI64ArrayAttr:$dimensions), "", StableHLO_KeepsElements # [SameOperandsAndResultShape]>;

def StableHLO_SliceOp : StableHLO_MovingOp<"slice", "every `stride`th element from a start up to a limit",
  (ins DenseI64ArrayAttr:$start_indices, DenseI64ArrayAttr:$limit_indices, DenseI64ArrayAttr:$strides),
  "custom<SliceRanges>($start_indices, $limit_indices, $strides)", StableHLO_KeepsElements>;

def StableHLO_PadOp : StableHLO_MovingOp<"pad", "puts a value before, after and between the elements",
    (ins HLO_ScalarTensor:$padding_value, DenseI64ArrayAttr:$edge_padding_low, DenseI64ArrayAttr:$edge_padding_high,
         DenseI64ArrayAttr:$interior_padding),
    "`,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high"
      # " `,` `interior` `=` $interior_padding",
    StableHLO_KeepsElements> {
  let description = "A negative amount at an edge removes elements, after the interior has been padded.";
}

def StableHLO_ConcatenateOp : StableHLO_PureOp<"concatenate", "joins tensors along one dimension", StableHLO_KeepsElements> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, StableHLO_Dimension:$dimension);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = StableHLO_Signature<"custom<VariadicOperandWithAttribute>($inputs) `dim` `=` $dimension">.text;
}

//--- Slices whose place is known only at run time. A start is moved as far as it takes for the slice to fit.

defvar StableHLO_StartsAt = [HLO_Inferred, StableHLO_OnePerDimension<"start_indices", "operand">];

def StableHLO_DynamicSliceOp : StableHLO_MovingOp<"dynamic_slice", "reads a block of a fixed size",
  (ins Variadic<HLO_ScalarIntTensor>:$start_indices, DenseI64ArrayAttr:$slice_sizes),
  "`,` custom<VariadicOperandWithAttribute>($start_indices) `sizes` `=` $slice_sizes",
  StableHLO_StartsAt # [StableHLO_OperandsElements]>;

let assemblyFormat = StableHLO_Signature<"operands">.text in
def StableHLO_DynamicUpdateSliceOp : StableHLO_MovingOp<"dynamic_update_slice", "a copy with one block replaced",
  (ins HLO_Tensor:$update, Variadic<HLO_ScalarIntTensor>:$start_indices), "",
  StableHLO_StartsAt # [AllElementTypesMatch<["operand", "update", "result"]>, AllRanksMatch<["operand", "update"]>]>;

class StableHLO_GatheringOp<string mnemonic, string meaning, dag middle, list<Trait> traits = []>
    : StableHLO_PureOp<mnemonic, meaning, traits # [HLO_Inferred]> {
  let arguments = !con((ins HLO_Tensor:$operand, HLO_IntTensor:$start_indices), middle,
                       (ins StableHLO_Flag:$indices_are_sorted));
  let results = (outs HLO_Tensor:$result);
}

def StableHLO_GatherOp : StableHLO_GatheringOp<"gather", "reads a slice at each of many places",
    (ins StableHLO_GatherDimensionNumbers:$dimension_numbers, DenseI64ArrayAttr:$slice_sizes), [StableHLO_OperandsElements]> {
  let description = [{
    `start_indices` holds a vector along `index_vector_dim` for each slice, whose entries are starts in the dimensions
    `start_index_map`. In the result, `offset_dims` run within a slice, and the others run over the slices. A slice lacks
    the collapsed and the batching dimensions, and in the latter it starts at its own position among the indices.
  }];
}

def StableHLO_TorchIndexSelectOp : StableHLO_PureOp<"torch_index_select", "picks positions along one dimension"> {
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$index, I64Attr:$dim, I64Attr:$batch_dims);
  let results = (outs HLO_Tensor:$result);
}

//--- Sizes that are known only at run time

def StableHLO_GetDimensionSizeOp : StableHLO_MovingOp<"get_dimension_size", "the size of one dimension",
  (ins StableHLO_Dimension:$dimension), "`,` `dim` `=` $dimension",
  [HLO_Inferred, StableHLO_IsDimensionOf<"dimension", "operand">], StableHLO_AnyQuantization, I32RankedTensor>;

def StableHLO_SetDimensionSizeOp : StableHLO_MovingOp<"set_dimension_size", "shortens one dimension, whose old size is its bound",
  (ins I32RankedTensor:$size, StableHLO_Dimension:$dimension), "`,` $size `,` `dim` `=` $dimension",
  [HLO_Inferred, StableHLO_IsDimensionOf<"dimension", "operand">, StableHLO_IsScalar<"size">]>;

def StableHLO_DynamicGatherOp : StableHLO_GatheringOp<"dynamic_gather", "`gather`, with the slice's sizes as an operand",
  (ins HLO_Static1DIntTensor:$slice_sizes, StableHLO_GatherDimensionNumbers:$dimension_numbers)>;

let hasVerifier = 1 in {
  def StableHLO_DynamicIotaOp : StableHLO_PureOp<"dynamic_iota", "`iota`, with the shape as an operand",
                                                 [StableHLO_IsDimensionOf<"iota_dimension", "result">]> {
    let arguments = (ins HLO_StaticDimensionTensor:$output_shape, StableHLO_Dimension:$iota_dimension);
    let results = (outs HLO_Tensor:$result);
    let assemblyFormat = StableHLO_Signature<"$output_shape `,` `dim` `=` $iota_dimension">.text;
  }

  def StableHLO_DynamicReshapeOp : StableHLO_MovingOp<"dynamic_reshape", "`reshape`, with the shape as an operand",
    (ins HLO_StaticDimensionTensor:$output_shape), "`,` $output_shape", [], StableHLO_AnyQuantization>;

  def StableHLO_DynamicBroadcastInDimOp : StableHLO_MovingOp<"dynamic_broadcast_in_dim",
    "`broadcast_in_dim`, with the shape as an operand",
    (ins HLO_StaticDimensionTensor:$output_dimensions, DenseI64ArrayAttr:$broadcast_dimensions,
         StableHLO_OptionalList:$known_expanding_dimensions, StableHLO_OptionalList:$known_nonexpanding_dimensions),
    "`,` $output_dimensions `,` `dims` `=` $broadcast_dimensions",
    [StableHLO_OnePerDimension<"broadcast_dimensions", "operand">], StableHLO_AnyQuantization>;

  def StableHLO_RealDynamicSliceOp : StableHLO_MovingOp<"real_dynamic_slice", "`slice`, with the ranges as operands",
    (ins HLO_DimensionTensor:$start_indices, HLO_DimensionTensor:$limit_indices, HLO_DimensionTensor:$strides),
    "`,` $start_indices `,` $limit_indices `,` $strides",
    [StableHLO_OperandsElements, AllTypesMatch<["start_indices", "limit_indices", "strides"]>]>;

  def StableHLO_DynamicPadOp : StableHLO_MovingOp<"dynamic_pad", "`pad`, with the amounts as operands",
    (ins HLO_ScalarTensor:$padding_value, HLO_StaticDimensionTensor:$edge_padding_low,
         HLO_StaticDimensionTensor:$edge_padding_high, HLO_StaticDimensionTensor:$interior_padding),
    "`,` $padding_value `,` $edge_padding_low `,` $edge_padding_high `,` $interior_padding",
    [AllRanksMatch<["operand", "result"]>, AllElementTypesMatch<["operand", "padding_value", "result"]>,
     AllTypesMatch<["edge_padding_low", "edge_padding_high", "interior_padding"]>]>;
}

//--- Tuples

defvar StableHLO_TupleItem = HLO_TensorOrPerAxisQuantizedTensorOrTokenOrTupleOrBuffer;

def StableHLO_TupleOp : StableHLO_Op<"tuple", [Pure, HLO_Inferred]> {
  let summary = "packs values into one";
  let arguments = (ins Variadic<StableHLO_TupleItem>:$val);
  let results = (outs HLO_Tuple:$result);
  let assemblyFormat = "$val attr-dict `:` custom<TupleOpType>(type($val), type($result))";
}

let hasFolder = 1 in
def StableHLO_GetTupleElementOp : StableHLO_MovingOp<"get_tuple_element", "one of the values in a tuple",
  (ins ConfinedAttr<I32Attr, [IntNonNegative]>:$index), "`[` $index `]`", [HLO_Inferred], HLO_Tuple, StableHLO_TupleItem>;
