// The part of Shardy's dialect that JAX writes into its exports.

#ifndef SDY_EXPORTED_OPS
#define SDY_EXPORTED_OPS

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinOps.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Sdy_Dialect : Dialect {
  let name = "sdy";
  let cppNamespace = "::mlir::sdy";
  let summary = "how tensors are spread over a grid of devices";
  let description = [{
    JAX writes these into an export even for one device, as soon as an argument is a random key or has been placed. Only
    what it writes is here, and none of the ops that Shardy's own passes make.
  }];
  let useDefaultAttributePrinterParser = 1;
}

//--- Attributes

class Sdy_Attr<string name, string keyword, string meaning, dag fields, string format = ""> : AttrDef<Sdy_Dialect, name> {
  let mnemonic = keyword;
  let summary = meaning;
  let parameters = fields;
  let assemblyFormat = !if(!empty(format), ?, format);
  let hasCustomAssemblyFormat = !empty(format);
}

def Sdy_MeshAxis : Sdy_Attr<"MeshAxis", "mesh_axis", "one axis of a grid",
  (ins StringRefParameter<>:$name, "int64_t":$size), "`` $name `` `=` `` $size">;

def Sdy_Mesh : Sdy_Attr<"Mesh", "mesh", "a grid of devices, which are in their own order unless they are listed",
  (ins OptionalArrayRefParameter<"MeshAxisAttr">:$axes, OptionalArrayRefParameter<"int64_t">:$device_ids),
  "`<` `[` (`]`) : ($axes^ `]`)? (`,` `device_ids` `` `=` `` `[` $device_ids^ `]`)? `>`">;

def Sdy_SubAxisInfo : Sdy_Attr<"SubAxisInfo", "sub_axis_info", "a factor of an axis, and the product of those before it",
  (ins "int64_t":$pre_size, "int64_t":$size), "`(` $pre_size `)` `` $size">;

def Sdy_AxisRef : Sdy_Attr<"AxisRef", "axis_ref", "names an axis, or a factor of one",
  (ins StringRefParameter<>:$name, OptionalParameter<"SubAxisInfoAttr">:$sub_axis_info),
  "`` $name (`` `:` `` $sub_axis_info^)?">;

def Sdy_DimensionSharding : Sdy_Attr<"DimensionSharding", "dimension_sharding",
  "the axes that one dimension is cut along; after a `?`, a compiler may add more",
  (ins ArrayRefParameter<"AxisRefAttr">:$axes, "bool":$is_closed, OptionalParameter<"std::optional<int64_t>">:$priority)>;

def Sdy_TensorSharding : Sdy_Attr<"TensorSharding", "sharding", "how each dimension of a tensor is cut, over a grid",
  (ins "::mlir::Attribute":$mesh_or_ref, ArrayRefParameter<"DimensionShardingAttr">:$dim_shardings,
       ArrayRefParameter<"AxisRefAttr">:$replicated_axes, ArrayRefParameter<"AxisRefAttr">:$unreduced_axes)>;

def Sdy_TensorShardingPerValue : Sdy_Attr<"TensorShardingPerValue", "sharding_per_value", "a sharding for each of some values",
  (ins OptionalArrayRefParameter<"TensorShardingAttr">:$shardings), "`<` `[` (`]`) : ($shardings^ `]`)? `>`">;

def Sdy_ManualAxes : Sdy_Attr<"ManualAxes", "manual_axes", "the axes along which a region sees only its own pieces",
  (ins ArrayRefParameter<"::mlir::StringAttr">:$value)>;

defvar Sdy_Numbers = ArrayRefParameter<"int64_t">;

def Sdy_DimMapping : Sdy_Attr<"DimMapping", "dim_mapping", "the factors whose product is one dimension",
  (ins Sdy_Numbers:$factor_indices)>;

def Sdy_TensorMapping : Sdy_Attr<"TensorMapping", "tensor_mapping", "the factors of each dimension of a tensor",
  (ins ArrayRefParameter<"DimMappingAttr">:$dim_mappings)>;

def Sdy_OpShardingRule : Sdy_Attr<"OpShardingRule", "op_sharding_rule",
  "which dimensions of an op's operands and results go together, as products of common factors",
  (ins Sdy_Numbers:$factor_sizes, ArrayRefParameter<"TensorMappingAttr">:$operand_mappings,
       ArrayRefParameter<"TensorMappingAttr">:$result_mappings, Sdy_Numbers:$reduction, Sdy_Numbers:$need_replication,
       Sdy_Numbers:$permutation, Sdy_Numbers:$blocked_propagation, "bool":$is_custom_rule)>;

//--- Ops

def Sdy_MeshOp : Op<Sdy_Dialect, "mesh", [Symbol, HasParent<"::mlir::ModuleOp">]> {
  let summary = "gives a grid of devices a name";
  let arguments = (ins SymbolNameAttr:$sym_name, Sdy_Mesh:$mesh);
  let assemblyFormat = "$sym_name `=` $mesh attr-dict";
}

class Sdy_ShardingOp<string mnemonic, string meaning, list<Trait> traits = []>
    : Op<Sdy_Dialect, mnemonic, traits # [SameOperandsAndResultType, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = meaning;
  let arguments = (ins AnyType:$input, Sdy_TensorSharding:$sharding);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$input $sharding attr-dict `:` type($result)";
}

def Sdy_ShardingConstraintOp : Sdy_ShardingOp<"sharding_constraint", "gives its operand back, and asks for a sharding of it">;
def Sdy_ReshardOp : Sdy_ShardingOp<"reshard", "gives its operand back, with another sharding", [Pure]>;

def Sdy_ShardingGroupOp : Op<Sdy_Dialect, "sharding_group"> {
  let summary = "asks that the tensors of one group be sharded alike";
  let arguments = (ins AnyRankedTensor:$input, I64Attr:$group_id);
  let assemblyFormat = "$input `group_id` `` `=` `` $group_id attr-dict `:` type($input)";
}

def Sdy_ManualComputationOp : Op<Sdy_Dialect, "manual_computation",
                                 [RecursiveMemoryEffects, IsolatedFromAbove, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "runs a region on each device, with that device's pieces of the operands";
  let arguments = (ins Variadic<AnyType>:$tensors, Sdy_TensorShardingPerValue:$in_shardings,
                       Sdy_TensorShardingPerValue:$out_shardings, Sdy_ManualAxes:$manual_axes);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    `(` $tensors `)` `in_shardings` `` `=` `` custom<Shardings>($in_shardings)
    `out_shardings` `` `=` `` custom<Shardings>($out_shardings) `manual_axes` `` `=` `` $manual_axes
    custom<BodyWithArguments>($body) attr-dict `:` functional-type($tensors, results)
  }];
}

def Sdy_ReturnOp : Op<Sdy_Dialect, "return", [Pure, Terminator]> {
  let summary = "ends a region";
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

#endif // SDY_EXPORTED_OPS
