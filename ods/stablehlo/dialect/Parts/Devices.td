// The ops by which copies of a program talk to each other and to the host. A part of StablehloOps.td.

//--- Tokens and identities

class StableHLO_NullaryOp<string mnemonic, string meaning, dag output> : StableHLO_Op<mnemonic, [Pure, HLO_Inferred]> {
  let summary = meaning;
  let results = output;
  let assemblyFormat = "attr-dict `:` type(results)";
}

def StableHLO_CreateTokenOp : StableHLO_NullaryOp<"create_token", "a token that waits for nothing", (outs HLO_Token:$output)>;
def StableHLO_ReplicaIdOp : StableHLO_NullaryOp<"replica_id", "which replica this is", (outs UI32RankedTensor:$result)>;
def StableHLO_PartitionIdOp : StableHLO_NullaryOp<"partition_id", "which partition this is", (outs UI32RankedTensor:$result)>;

def StableHLO_AfterAllOp : StableHLO_NullaryOp<"after_all", "a token that waits for all of some others", (outs HLO_Token:$result)> {
  let arguments = (ins Variadic<HLO_Token>:$inputs);
  let assemblyFormat = "$inputs attr-dict `:` custom<VariadicSameOperandsAndResultType>(ref($inputs), type($inputs), type($result))";
}

//--- Input and output

foreach name = ["Infeed", "Outfeed", "Send", "Recv"] in
  def StableHLO_ # name # Resource : Resource<"::mlir::stablehlo::side_effects::" # name # "Resource">;

class StableHLO_TransferOp<string mnemonic, string meaning, Resource queue, list<Trait> traits = []>
    : StableHLO_Op<mnemonic, traits # [MemoryEffects<[MemRead<queue>, MemWrite<queue>]>]> {
  let summary = meaning;
}

class StableHLO_OutputOp<string mnemonic, string meaning, Resource queue, dag attributes>
    : StableHLO_TransferOp<mnemonic, meaning, queue, [HLO_Inferred]> {
  let arguments = !con((ins Variadic<HLO_TensorOrPerAxisQuantizedTensor>:$inputs, HLO_Token:$token), attributes);
  let results = (outs HLO_Token:$result);
}

// Its results are the tensors, and then a token.
class StableHLO_InputOp<string mnemonic, string meaning, Resource queue, dag attributes>
    : StableHLO_TransferOp<mnemonic, meaning, queue> {
  let arguments = !con((ins HLO_Token:$token), attributes);
  let results = (outs Variadic<HLO_StaticShapeTensorOrPerAxisQuantizedTensorOrToken>:$results);
  let hasVerifier = 1;
}

defvar StableHLO_Config = DefaultValuedStrAttr<StrAttr, "">;
defvar StableHLO_Route = (ins StableHLO_ChannelHandle:$channel_handle, StableHLO_Flag:$is_host_transfer,
                              OptionalAttr<I64ElementsAttr>:$source_target_pairs);

def StableHLO_OutfeedOp : StableHLO_OutputOp<"outfeed", "puts tensors in the host's queue", StableHLO_OutfeedResource,
                                             (ins StableHLO_Config:$outfeed_config)>;
def StableHLO_InfeedOp : StableHLO_InputOp<"infeed", "takes tensors from the host's queue", StableHLO_InfeedResource,
                                           (ins StableHLO_Config:$infeed_config, OptionalAttr<ArrayAttr>:$layout)>;
def StableHLO_SendOp : StableHLO_OutputOp<"send", "puts tensors in a channel", StableHLO_SendResource, StableHLO_Route>;
def StableHLO_RecvOp : StableHLO_InputOp<"recv", "takes tensors from a channel", StableHLO_RecvResource, StableHLO_Route>;

//--- Collectives. Each row of `replica_groups` lists devices that work together, and -1 fills a short row.

defvar StableHLO_Channel = (ins OptionalAttr<StableHLO_ChannelHandle>:$channel_handle);
defvar StableHLO_GlobalIds = (ins UnitAttr:$use_global_device_ids);

class StableHLO_CollectiveOp<string mnemonic, string meaning, dag before, dag after, list<Trait> traits, dag output>
    : StableHLO_Op<mnemonic, traits # [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = meaning;
  let arguments = !con(before, (ins StableHLO_ReplicaGroups:$replica_groups), StableHLO_Channel, after);
  let results = output;
}

defvar StableHLO_OneResult = (outs HLO_Tensor:$result);
defvar StableHLO_ManyResults = (outs StableHLO_Tensors:$results);

let hasVerifier = 1 in
def StableHLO_AllGatherOp : StableHLO_CollectiveOp<"all_gather", "gives each device the group's tensors, joined",
  (ins StableHLO_Tensors:$operands, StableHLO_Dimension:$all_gather_dim), StableHLO_GlobalIds,
  [HLO_PairwiseSameOperandAndResultElementType], StableHLO_ManyResults>;

def StableHLO_AllToAllOp : StableHLO_CollectiveOp<"all_to_all", "cuts tensors up, deals the pieces out, and joins those that arrive",
  (ins StableHLO_Tensors:$operands, StableHLO_Dimension:$split_dimension, StableHLO_Dimension:$concat_dimension,
       StableHLO_Count:$split_count), (ins),
  [HLO_Inferred, HLO_PairwiseSameOperandAndResultElementType], StableHLO_ManyResults>;

def StableHLO_CollectiveBroadcastOp : StableHLO_CollectiveOp<"collective_broadcast", "gives each device the tensors of its group's first",
  (ins StableHLO_Tensors:$operands), (ins), [HLO_Inferred], StableHLO_ManyResults> {
  // The attribute is not declared, since that would add a property that JAX's bytecode does not have yet.
  let description = "With the unit attribute `has_dynamic_root`, a last operand says which device each tensor comes from.";
}

let regions = (region StableHLO_Block:$computation) in {
  def StableHLO_AllReduceOp : StableHLO_CollectiveOp<"all_reduce", "gives each device the group's tensors, combined",
    (ins StableHLO_Tensors:$operands), StableHLO_GlobalIds, [HLO_Inferred, StableHLO_EndsInReturn], StableHLO_ManyResults>;

  def StableHLO_CollectiveReduceOp : StableHLO_CollectiveOp<"collective_reduce", "gives one device the group's tensors, combined",
    (ins StableHLO_Tensors:$operands), !con(StableHLO_GlobalIds, (ins UnitAttr:$has_dynamic_root)),
    [HLO_Inferred, StableHLO_EndsInReturn], StableHLO_ManyResults>;

  let hasRegionVerifier = 1 in
  def StableHLO_ReduceScatterOp : StableHLO_CollectiveOp<"reduce_scatter", "`all_reduce`, of which each device keeps one piece",
    (ins HLO_Tensor:$operand, StableHLO_Dimension:$scatter_dimension), StableHLO_GlobalIds,
    [AllRanksMatch<["operand", "result"]>, StableHLO_IsDimensionOf<"scatter_dimension", "operand">], StableHLO_OneResult>;
}

def StableHLO_CollectivePermuteOp : StableHLO_Op<"collective_permute", [HLO_Inferred, SameOperandsAndResultElementType]> {
  let summary = "moves a tensor from each source to its target; a device that is no target gets zeros";
  let arguments = !con((ins HLO_Tensor:$operand, I64ElementsAttr:$source_target_pairs), StableHLO_Channel);
  let results = StableHLO_OneResult;
}

def StableHLO_CrossReplicaSumOp : StableHLO_PureOp<"cross-replica-sum", "`all_reduce` that adds", [HLO_CompatibleOperandsAndResultType]> {
  let arguments = (ins HLO_Tensor:$operand, I64ElementsAttr:$replica_groups);
  let results = StableHLO_OneResult;
}

//--- Work in the background

def StableHLO_AsyncStartOp : StableHLO_Op<"async_start", [HLO_Inferred, StableHLO_EndsInReturn, IsolatedFromAbove]> {
  let summary = "starts the one collective or slice in its region";
  let arguments = (ins StableHLO_Tensors:$operands);
  let results = (outs HLO_Future:$result);
  let regions = (region StableHLO_Block:$body);
}

def StableHLO_AsyncDoneOp : StableHLO_Op<"async_done", [HLO_Inferred]> {
  let summary = "waits for what `async_start` began";
  let arguments = (ins HLO_Future:$operand);
  let results = StableHLO_OneResult;
}
