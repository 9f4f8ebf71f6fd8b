// Control flow, calls, and the ops that apply a region to elements. A part of StablehloOps.td.

defvar StableHLO_Carried = Variadic<HLO_TensorOrPerAxisQuantizedTensorOrTokenOrBuffer>;
defvar StableHLO_Tensors = Variadic<HLO_Tensor>;
defvar StableHLO_Block = SizedRegion<1>;

def StableHLO_ReturnOp : StableHLO_Op<"return", [Terminator, Pure]> {
  let summary = "ends a region, and hands values to the op that holds it";
  let arguments = (ins StableHLO_Carried:$results);
  let assemblyFormat = "$results attr-dict (`:` type($results)^)?";
}

//--- Control flow

class StableHLO_BranchingOp<string mnemonic, string meaning, dag choice, dag choices>
    : StableHLO_RegionOp<mnemonic, meaning, [StableHLO_EndsInReturn, NoRegionArguments,
                                             StableHLO_IsScalar<!getdagname(choice, 0)>]> {
  let arguments = choice;
  let regions = choices;
  let results = (outs Variadic<HLO_TensorOrPerAxisQuantizedTensorOrToken>:$results);
}

def StableHLO_IfOp : StableHLO_BranchingOp<"if", "runs one of two regions", (ins HLO_PredTensor:$pred),
  (region StableHLO_Block:$true_branch, StableHLO_Block:$false_branch)>;

def StableHLO_CaseOp : StableHLO_BranchingOp<"case", "runs the region of a number, or the last if there is no such region",
  (ins I32RankedTensor:$index), (region VariadicRegion<StableHLO_Block>:$branches)>;

def StableHLO_WhileOp : StableHLO_RegionOp<"while", "replaces values by what `body` makes of them, for as long as `cond` holds",
    [StableHLO_EndsInReturn, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let arguments = (ins StableHLO_Carried:$operand);
  let results = (outs StableHLO_Carried:$results);
  let regions = (region StableHLO_Block:$cond, StableHLO_Block:$body);
  let hasCustomAssemblyFormat = 1;
}

def StableHLO_OptimizationBarrierOp : StableHLO_Op<"optimization_barrier",
                                                   [Pure, HLO_Inferred, HLO_PairwiseSameOperandAndResultType]> {
  let summary = "gives its operands back, once all of them are computed";
  let arguments = (ins Variadic<HLO_TensorOrToken>:$operand);
  let results = (outs Variadic<HLO_TensorOrToken>:$result);
  let assemblyFormat = "attr-dict ($operand^ `:` custom<PairwiseOpType>(type($operand), type($result))) : (`(` `)`)?";
}

//--- Regions that work on single elements. Where one combines values, it may do so in a wider type of their kind.

class StableHLO_ReducingOp<string mnemonic, string meaning, dag attributes>
    : StableHLO_RegionOp<mnemonic, meaning, [StableHLO_EndsInReturn, SameVariadicOperandSize]> {
  let arguments = !con((ins StableHLO_Tensors:$inputs, StableHLO_Tensors:$init_values), attributes);
  let results = (outs StableHLO_Tensors:$results);
  let regions = (region StableHLO_Block:$body);
}

def StableHLO_ReduceOp : StableHLO_ReducingOp<"reduce", "combines all the elements along some dimensions",
                                              (ins DenseI64ArrayAttr:$dimensions)> {
  let description = "`body` takes the totals so far, and then an element of each input. The order is left to the compiler.";
  let hasCustomAssemblyFormat = 1;
}

def StableHLO_ReduceWindowOp : StableHLO_ReducingOp<"reduce_window", "`reduce` over each place of a sliding window",
    (ins DenseI64ArrayAttr:$window_dimensions, StableHLO_OptionalList:$window_strides, StableHLO_OptionalList:$base_dilations,
         StableHLO_OptionalList:$window_dilations, OptionalAttr<I64ElementsAttr>:$padding)> {
  let description = "The inputs are dilated and then padded with their initial values.";
}

def StableHLO_SelectAndScatterOp : StableHLO_RegionOp<"select_and_scatter", "the gradient of pooling"> {
  let description = [{
    In each place of a window over `operand`, `select` finds one element: it says whether the choice so far stands against
    the next. `scatter` then combines that place's element of `source` into the result, which starts as `init_value`.
  }];
  let arguments = !con((ins HLO_Tensor:$operand, HLO_Tensor:$source, HLO_Tensor:$init_value),
                       (ins StableHLO_OptionalList:$window_dimensions, StableHLO_OptionalList:$window_strides,
                            OptionalAttr<I64ElementsAttr>:$padding));
  let results = (outs HLO_Tensor:$result);
  let regions = (region StableHLO_Block:$select, StableHLO_Block:$scatter);
}

def StableHLO_ScatterOp : StableHLO_RegionOp<"scatter", "combines updates into many places of a copy", [SameVariadicOperandSize]> {
  let description = [{
    The counterpart of `gather`. The region takes the elements that are there, and then those of the updates. An update
    whose place is out of bounds is dropped.
  }];
  let arguments = (ins StableHLO_Tensors:$inputs, RankedTensorOf<[AnyInteger, Index]>:$scatter_indices,
                       StableHLO_Tensors:$updates, StableHLO_ScatterDimensionNumbers:$scatter_dimension_numbers,
                       StableHLO_Flag:$indices_are_sorted, StableHLO_Flag:$unique_indices);
  let results = (outs StableHLO_Tensors:$results);
  let regions = (region StableHLO_Block:$update_computation);
}

def StableHLO_SortOp : StableHLO_RegionOp<"sort", "sorts tensors together along one dimension", [SameOperandsAndResultShape]> {
  let description = "`comparator` takes two elements of each input in turn, and says whether the first ones go before the second.";
  let arguments = (ins StableHLO_Tensors:$inputs, DefaultValuedOptionalAttr<I64Attr, "-1">:$dimension, StableHLO_Flag:$is_stable);
  let results = (outs StableHLO_Tensors:$results);
  let regions = (region StableHLO_Block:$comparator);
}

def StableHLO_MapOp : StableHLO_RegionOp<"map", "applies a region to the elements at each position",
                                         [StableHLO_EndsInReturn, SameOperandsAndResultShape]> {
  let arguments = (ins StableHLO_Tensors:$inputs, DenseI64ArrayAttr:$dimensions);
  let results = (outs HLO_Tensor:$result);
  let regions = (region StableHLO_Block:$computation);
}

//--- Calls

def StableHLO_CompositeOp : StableHLO_Op<"composite", [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "a call of `decomposition`, under a name that a compiler may know a faster way for";
  defvar passed = Variadic<HLO_TensorOrPerAxisQuantizedTensorOrTokenOrTuple>;
  let arguments = (ins passed:$inputs, StrAttr:$name, DefaultValuedOptionalAttr<DictionaryAttr, "{}">:$composite_attributes,
                       FlatSymbolRefAttr:$decomposition, DefaultValuedOptionalAttr<I32Attr, "0">:$version);
  let results = (outs passed:$results);
  let regions = (region VariadicRegion<AnyRegion>:$composite_regions);
  let assemblyFormat = StableHLO_Signature<"$name $inputs (` ` `(` $composite_regions^ `)`)?">.text;
  let hasVerifier = 1;
}

def StableHLO_CustomCallOp : StableHLO_Op<"custom_call", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "calls something that the program's host supplies";
  let description = "It is taken to have effects, unless `has_side_effect = false` is written out.";
  let arguments = !con(
    (ins Variadic<HLO_CustomCallValue>:$inputs, StrAttr:$call_target_name, StableHLO_Flag:$has_side_effect),
    (ins OptionalAttr<AnyAttrOf<[StrAttr, DictionaryAttr]>>:$backend_config,
         DefaultValuedOptionalAttr<StableHLO_CustomCallApiVersionAttr,
                                   "::mlir::stablehlo::CustomCallApiVersion::API_VERSION_ORIGINAL">:$api_version,
         DefaultValuedOptionalAttr<StableHLO_FlatSymbolRefArrayAttr, "{}">:$called_computations),
    (ins OptionalAttr<StableHLO_ArrayOfLayoutAttr>:$operand_layouts, OptionalAttr<StableHLO_ArrayOfLayoutAttr>:$result_layouts,
         DefaultValuedOptionalAttr<StableHLO_AliasArrayAttr, "{}">:$output_operand_aliases));
  let results = (outs Variadic<HLO_CustomCallValue>:$results);
  let assemblyFormat = StableHLO_Signature<"custom<CustomCallTarget>($call_target_name) `(` $inputs `)`">.text;
  let hasVerifier = 1;
}
