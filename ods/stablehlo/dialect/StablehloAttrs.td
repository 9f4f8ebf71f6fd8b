// The attributes of the stablehlo dialect.

#ifndef STABLEHLO_DIALECT_STABLEHLO_ATTRS
#define STABLEHLO_DIALECT_STABLEHLO_ATTRS

include "mlir/IR/TensorEncoding.td"
include "stablehlo/dialect/StablehloEnums.td"
include "stablehlo/dialect/StablehloTypes.td"

class StableHLO_Attr<string name, string keyword, string meaning, dag fields, list<Trait> traits = []>
    : AttrDef<StableHLO_Dialect, name, traits> {
  let mnemonic = keyword;
  let summary = meaning;
  let parameters = fields;
}

def StableHLO_Dims : ArrayRefParameter<"int64_t", "a list of dimensions">;

//--- The roles of dimensions. Fields are written in snake case and in any order, and one that is empty or 0 is left out.

let hasCustomAssemblyFormat = 1 in {
  def StableHLO_DotDimensionNumbers : StableHLO_Attr<"DotDimensionNumbers", "dot",
    "the dimensions that a product pairs up, and those that it sums over",
    (ins StableHLO_Dims:$lhsBatchingDimensions, StableHLO_Dims:$rhsBatchingDimensions,
         StableHLO_Dims:$lhsContractingDimensions, StableHLO_Dims:$rhsContractingDimensions)>;

  def StableHLO_GatherDimensionNumbers : StableHLO_Attr<"GatherDimensionNumbers", "gather",
    "how the indices of a gather pick slices, and where those go",
    (ins StableHLO_Dims:$offsetDims, StableHLO_Dims:$collapsedSliceDims, StableHLO_Dims:$operandBatchingDims,
         StableHLO_Dims:$startIndicesBatchingDims, StableHLO_Dims:$startIndexMap, "int64_t":$indexVectorDim)>;

  def StableHLO_ScatterDimensionNumbers : StableHLO_Attr<"ScatterDimensionNumbers", "scatter",
    "how the indices of a scatter place its updates",
    (ins StableHLO_Dims:$updateWindowDims, StableHLO_Dims:$insertedWindowDims, StableHLO_Dims:$inputBatchingDims,
         StableHLO_Dims:$scatterIndicesBatchingDims, StableHLO_Dims:$scatterDimsToOperandDims,
         "int64_t":$indexVectorDim)>;

  def StableHLO_ConvDimensionNumbers : StableHLO_Attr<"ConvDimensionNumbers", "conv",
    "the layouts of a convolution's input, kernel and output, as in `[b, 0, f]x[0, i, o]->[b, 0, f]`",
    !con((ins "int64_t":$inputBatchDimension, "int64_t":$inputFeatureDimension, StableHLO_Dims:$inputSpatialDimensions),
         (ins "int64_t":$kernelInputFeatureDimension, "int64_t":$kernelOutputFeatureDimension,
              StableHLO_Dims:$kernelSpatialDimensions),
         (ins "int64_t":$outputBatchDimension, "int64_t":$outputFeatureDimension,
              StableHLO_Dims:$outputSpatialDimensions))>;
}

//--- Bounds

let hasCustomAssemblyFormat = 1 in {
  def StableHLO_TypeExtensions : StableHLO_Attr<"TypeExtensions", "bounds",
    "the most that each dynamic size of a tensor may be, with `?` where there is no bound",
    (ins StableHLO_Dims:$bounds), [DeclareAttrInterfaceMethods<VerifiableTensorEncoding>, HLO_BoundedAttrInterface]>;

  def StableHLO_LongBounds : StableHLO_Attr<"LongBounds", "type_extensions",
    "an older spelling, which is read as `#stablehlo.bounds`", (ins StableHLO_Dims:$bounds)>;
}

//--- Accuracy

// Each field as `name = $value`, with commas between them.
class StableHLO_Fields<list<list<string>> fields> {
  string text = "`<` " # !interleave(!foreach(pair, fields, "`" # pair[0] # "` `=` " # pair[1]), " `,` ") # " `>`";
}

def StableHLO_DotAlgorithm : StableHLO_Attr<"DotAlgorithm", "dot_algorithm",
    "the types that a product rounds its operands to and sums in",
    (ins "::mlir::Type":$lhsPrecisionType, "::mlir::Type":$rhsPrecisionType, "::mlir::Type":$accumulationType,
         "int64_t":$lhsComponentCount, "int64_t":$rhsComponentCount, "int64_t":$numPrimitiveOperations,
         "bool":$allowImpreciseAccumulation)> {
  let genVerifyDecl = 1;
  let assemblyFormat = StableHLO_Fields<[
    ["lhs_precision_type", "$lhsPrecisionType"], ["rhs_precision_type", "$rhsPrecisionType"],
    ["accumulation_type", "$accumulationType"],
    ["lhs_component_count", "$lhsComponentCount"], ["rhs_component_count", "$rhsComponentCount"],
    ["num_primitive_operations", "$numPrimitiveOperations"],
    ["allow_imprecise_accumulation", "$allowImpreciseAccumulation"],
  ]>.text;
}

def StableHLO_ResultAccuracyAttr : StableHLO_Attr<"ResultAccuracy", "result_accuracy",
    "the error that is allowed in a function's result",
    (ins "double":$atol, "double":$rtol, "int64_t":$ulps, StableHLO_ResultAccuracyModeAttr:$mode)> {
  let genVerifyDecl = 1;
  let hasCustomAssemblyFormat = 1;
  let constBuilderCall = [{
    ::mlir::stablehlo::ResultAccuracyAttr::get($_builder.getContext(), 0.0, 0.0, 0,
        ::mlir::stablehlo::ResultAccuracyModeAttr::get($_builder.getContext(), $0))
  }];
}

//--- Custom calls

def StableHLO_OutputOperandAlias : StableHLO_Attr<"OutputOperandAlias", "output_operand_alias",
    "says that a part of a custom call's results reuses the memory of a part of an operand",
    (ins StableHLO_Dims:$outputTupleIndices, "int64_t":$operandIndex, StableHLO_Dims:$operandTupleIndices)> {
  let assemblyFormat = StableHLO_Fields<[
    ["output_tuple_indices", "custom<Dims>($outputTupleIndices)"], ["operand_index", "$operandIndex"],
    ["operand_tuple_indices", "custom<Dims>($operandTupleIndices)"],
  ]>.text;
}

def StableHLO_LayoutAttr : ConfinedAttr<IndexElementsAttr, [AttrConstraint<
    CPred<"::llvm::cast<::mlir::DenseIntElementsAttr>($_self).getType().getRank() == 1">, "of rank 1">]>;
def StableHLO_ArrayOfLayoutAttr : TypedArrayAttrBase<StableHLO_LayoutAttr, "list of orders of dimensions">;

let constBuilderCall = "$_builder.getArrayAttr($0)" in {
  def StableHLO_FlatSymbolRefArrayAttr : TypedArrayAttrBase<FlatSymbolRefAttr, "list of functions">;
  def StableHLO_AliasArrayAttr : TypedArrayAttrBase<StableHLO_OutputOperandAlias, "list of aliases">;
}

//--- Devices

let assemblyFormat = "`<` struct(params) `>`" in {
  def StableHLO_ChannelHandle : StableHLO_Attr<"ChannelHandle", "channel_handle",
    "a channel's number, and its kind: 1 between devices, 2 to the host, 3 from the host",
    (ins "int64_t":$handle, "int64_t":$type)>;

  def StableHLO_MeshAxis : StableHLO_Attr<"MeshAxis", "mesh_axis", "one axis of a grid of devices",
    (ins StringRefParameter<>:$name, "int64_t":$size)>;

  def StableHLO_AxisRef : StableHLO_Attr<"AxisRef", "axis_ref", "names an axis of a grid of devices, or a part of one",
    (ins StringRefParameter<>:$name, OptionalParameter<"SubAxisInfoAttr">:$sub_axis_info)>;

  let genVerifyDecl = 1 in
  def StableHLO_ReplicaGroupMeshAxes : StableHLO_Attr<"ReplicaGroupMeshAxes", "replica_group_mesh_axes",
    "groups the devices that differ only along some axes of a grid",
    (ins "::mlir::Attribute":$mesh, "::mlir::ArrayAttr":$axes)>;
}

let assemblyFormat = "`(` $pre_size `)` `` $size" in
def StableHLO_SubAxisInfo : StableHLO_Attr<"SubAxisInfo", "sub_axis_info",
  "a factor of an axis, and the product of the factors before it", (ins "int64_t":$pre_size, "int64_t":$size)>;

def StableHLO_Mesh : StableHLO_Attr<"Mesh", "mesh", "a grid of devices",
    (ins ArrayRefParameter<"MeshAxisAttr">:$axes, OptionalParameter<"::mlir::DenseIntElementsAttr">:$device_ids)> {
  let assemblyFormat = "`<` `axes` `` `=` `` `[` $axes `]` (`,` `device_ids` `` `=` `` $device_ids^)? `>`";
}

def StableHLO_ReplicaGroups : AnyAttrOf<[I64ElementsAttr, StableHLO_ReplicaGroupMeshAxes]>;

#endif // STABLEHLO_DIALECT_STABLEHLO_ATTRS
