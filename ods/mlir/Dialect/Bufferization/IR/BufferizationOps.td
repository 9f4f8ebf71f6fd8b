// The ops of the bufferization dialect.

#ifndef BUFFERIZATION_OPS
#define BUFFERIZATION_OPS

include "mlir/Dialect/Bufferization/IR/BufferizationBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Dialect/Bufferization/IR/BufferizationTypeInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

// Not used here, but a file that includes this one may count on these.
#ifndef ODS_BUNDLING
include "mlir/Interfaces/SubsetOpInterface.td"
include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.td"
include "mlir/Dialect/Bufferization/IR/BufferViewFlowOpInterface.td"
include "mlir/Dialect/Bufferization/IR/AllocationOpInterface.td"
#endif

class Bufferization_Op<string mnemonic, list<Trait> traits = []> : Op<Bufferization_Dialect, mnemonic, traits>;

// `.syntax` is the keywords of some unit attributes.
class Bufferization_Flags<list<string> names> {
  dag members = !dag(ins, !listsplat(UnitAttr, !size(names)), names);
  string syntax = !interleave(!foreach(name, names, " (`" # name # "` $" # name # "^)? "), "");
}
defvar Bufferization_Promises = Bufferization_Flags<["restrict", "writable"]>;

// Between tensors and buffers

class Bufferization_CrossingOp<string mnemonic, string from, string to, Bufferization_Flags flags, list<Trait> traits = []>
    : Bufferization_Op<mnemonic, traits # [SameOperandsAndResultElementType, SameOperandsAndResultShape]> {
  let assemblyFormat = from # flags.syntax # "attr-dict `:` type(" # from # ") `to` type(" # to # ")";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Bufferization_ToTensorOp : Bufferization_CrossingOp<"to_tensor", "$buffer", "$result", Bufferization_Promises> {
  let summary = "the contents of a buffer as a tensor";
  let description = [{
    `restrict` promises that nothing else touches the memory while the tensor is in use, so that it need not be copied.
    `writable` lets updates of the tensor go into that memory.

    ```mlir
    %samples = bufferization.to_tensor %ring restrict writable : memref<128xi16> to tensor<128xi16>
    ```
  }];
  let arguments = !con(
    (ins Arg<Bufferization_BufferLikeTypeInterface, "the buffer read", [MemReadAt<0, FullEffect>]>:$buffer),
    Bufferization_Promises.members);
  let results = (outs Bufferization_TensorLikeTypeInterface:$result);
}

defvar Bufferization_ReadOnly = Bufferization_Flags<["read_only"]>;

def Bufferization_ToBufferOp : Bufferization_CrossingOp<"to_buffer", "$tensor", "$buffer", Bufferization_ReadOnly, [Pure]> {
  let summary = "a buffer that holds a tensor";
  let description = [{
    With `read_only`, nothing may write to the buffer, and other users of the tensor can then share it.

    ```mlir
    %ring = bufferization.to_buffer %samples read_only : tensor<128xi16> to memref<128xi16>
    ```
  }];
  let arguments = !con((ins Bufferization_TensorLikeTypeInterface:$tensor), Bufferization_ReadOnly.members);
  let results = (outs Bufferization_BufferLikeTypeInterface:$buffer);
}

def Bufferization_MaterializeInDestinationOp : Bufferization_Op<"materialize_in_destination", [
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface, ["getEffects"]>,
    DeclareOpInterfaceMethods<DestinationStyleOpInterface>,
    AllElementTypesMatch<["source", "dest"]>
  ]> {
  let summary = "puts a tensor into a chosen buffer";
  let description = [{
    A memref as `dest` must be marked `writable`, and gets the elements of `source`. A tensor as `dest` gives its buffer
    to the result, which equals `source`.

    ```mlir
    bufferization.materialize_in_destination %samples in writable %ring : (tensor<128xi16>, memref<128xi16>) -> ()
    ```
  }];
  let arguments = !con((ins AnyTensor:$source, AnyShaped:$dest), Bufferization_Promises.members);
  let results = (outs Optional<AnyTensor>:$result);
  defvar promises = Bufferization_Promises.syntax;
  let assemblyFormat = "$source `in`" # promises
      # "$dest attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

// The life of a tensor's buffer

def Bufferization_AllocTensorOp : Bufferization_Op<"alloc_tensor", [AttrSizedOperandSegments]> {
  let summary = "a tensor in a buffer of its own";
  let description = [{
    It either starts as a `copy` of a tensor of the same type, or is undefined and takes one size for each `?`.
    `size_hint` guesses how many elements will not be zero.

    ```mlir
    %scratch = bufferization.alloc_tensor(%n) {memory_space = 3} : tensor<?x3xf16>
    ```
  }];
  defvar sizes = (ins Variadic<Index>:$dynamic_sizes);
  defvar hints = (ins Optional<Index>:$size_hint, OptionalAttr<AnyAttr>:$memory_space);
  let arguments = !con(sizes, (ins Optional<AnyTensor>:$copy), hints);
  let results = (outs AnyTensor:$result);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
  let hasCanonicalizer = 1;
}

def Bufferization_DeallocTensorOp : Bufferization_Op<"dealloc_tensor"> {
  let summary = "gives up a tensor's buffer";
  let description = "Nothing may use the tensor afterwards.";
  let arguments = (ins AnyTensor:$tensor);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
}

// The life of a memref

defvar Bufferization_Buffer = AnyRankedOrUnrankedMemRef;

def Bufferization_CloneOp : Bufferization_Op<"clone"> {
  let summary = "a new buffer with the same elements";
  let description = [{
    Neither of the two buffers may be written afterwards.

    ```mlir
    %kept = bufferization.clone %ring : memref<128xi16> to memref<128xi16>
    ```
  }];
  let arguments = (ins Arg<Bufferization_Buffer, "the original", [MemRead]>:$input);
  let results = (outs Res<Bufferization_Buffer, "the copy", [MemAlloc<DefaultResource>, MemWrite]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
  let hasFolder = 1;
}

def Bufferization_DeallocOp : Bufferization_Op<"dealloc",
    [DeclareOpInterfaceMethods<InferTypeOpInterface>, AttrSizedOperandSegments]> {
  let summary = "frees buffers, except those that are still wanted";
  let description = [{
    Frees each of `memrefs` whose condition holds, once even if it is listed again, unless one of `retained` lies in the
    same allocation. For each of `retained`, a result tells whether it spared a buffer, which its user then has to free.

    ```mlir
    %mine = bufferization.dealloc (%old : memref<9xi8>) if (%owned) retain (%next : memref<9xi8>)
    ```
  }];
  defvar buffers = Variadic<Bufferization_Buffer>;
  let arguments = (ins buffers:$memrefs, Variadic<I1>:$conditions, buffers:$retained);
  let results = (outs Variadic<I1>:$updatedConditions);
  defvar freed = "` ` `` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`";
  defvar spared = "`retain` ` ` `(` $retained^ `:` type($retained) `)`";
  let assemblyFormat = "(" # freed # ")? (" # spared # ")? attr-dict";
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
}

#endif // BUFFERIZATION_OPS
