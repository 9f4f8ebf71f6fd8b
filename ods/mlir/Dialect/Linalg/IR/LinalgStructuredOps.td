// The structured ops of linalg whose syntax is their own.

#ifndef LINALG_STRUCTURED_OPS
#define LINALG_STRUCTURED_OPS

include "mlir/Dialect/Linalg/IR/LinalgBase.td"
include "mlir/Dialect/Linalg/IR/LinalgInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class LinalgStructuredBase_Op<string mnemonic, list<Trait> props> : Op<Linalg_Dialect, mnemonic, props # [
    LinalgStructuredInterface, SingleBlockImplicitTerminator<"YieldOp">, RecursiveMemoryEffects,
    DeclareOpInterfaceMethods<ConditionallySpeculatable>, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>
  ]> {
  // A user's op may append its own C++ to this.
  code structuredOpsBaseDecls = "";
}

class Linalg_StructuredOp<string mnemonic, list<Trait> traits> : LinalgStructuredBase_Op<mnemonic, traits> {
  let hasCustomAssemblyFormat = true;
  let hasFolder = true;
}

// An op with any number of inputs and outputs. `settings` are its attributes.
class Linalg_InsOutsOp<string mnemonic, dag settings, list<Trait> traits = []>
    : Linalg_StructuredOp<mnemonic, [AttrSizedOperandSegments] # traits> {
  let arguments = !con((ins Variadic<AnyType>:$inputs, Variadic<AnyShaped>:$outputs), settings);
  let results = (outs Variadic<AnyRankedTensor>:$result_tensors);
  let regions = (region AnyRegion:$region);
}

def GenericOp : Linalg_InsOutsOp<"generic",
    (ins AffineMapArrayAttr:$indexing_maps, IteratorTypeArrayAttr:$iterator_types, OptionalAttr<StrAttr>:$doc,
         OptionalAttr<StrAttr>:$library_call),
    [DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let summary = "any perfect nest of loops over arrays";
  let description = [{
    Each loop must be the whole index of some dimension, whose size is then its extent. An input may be a scalar, whose
    map has no results. `doc` and `library_call` are kept, and mean nothing here.

    ```mlir
    %norms = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
                             iterator_types = ["parallel", "reduction"]}
        ins(%rows : tensor<4x8xf32>) outs(%zeros : tensor<4xf32>) {
    ^bb0(%element: f32, %sum: f32):
      %size = math.absf %element : f32
      %next = arith.addf %sum, %size : f32
      linalg.yield %next : f32
    } -> tensor<4xf32>
    ```
  }];
}

//--- Ops whose results follow from their inits

def TensorOrMemref : AnyTypeOf<[AnyRankedTensor, AnyMemRef], "ranked tensor or memref", "::mlir::ShapedType">;

class Linalg_InitOp<string mnemonic, list<string> names = [], list<Trait> traits = []>
    : Linalg_StructuredOp<mnemonic,
                          traits # [DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"] # names>]> {
  let results = (outs Variadic<AnyTensor>:$result);
  let hasVerifier = true;
}

def MapOp : Linalg_InitOp<"map", ["getAsmBlockArgumentNames"]> {
  let summary = "computes each element from those in the same place";
  let description = [{
    All operands have one shape. A body of one op, which takes the inputs in order, is written as that op's name.

    ```mlir
    %gaps = linalg.map { arith.subf } ins(%ends, %starts : tensor<5xf32>, tensor<5xf32>) outs(%empty : tensor<5xf32>)
    ```
  }];
  let arguments = (ins Variadic<TensorOrMemref>:$inputs, TensorOrMemref:$init);
  let regions = (region SizedRegion<1>:$mapper);
}

def ReduceOp : Linalg_InitOp<"reduce", ["getAsmBlockArgumentNames"], [SameVariadicOperandSize]> {
  let summary = "combines the elements along some dimensions";
  let description = [{
    The inits lack those dimensions, and hold the values to start from. A body of one op, which takes the running value
    and then the element, is written as that op's name.

    ```mlir
    %peaks = linalg.reduce { arith.maxsi } ins(%rows : tensor<3x7xi8>) outs(%lowest : tensor<3xi8>) dimensions = [1]
    ```
  }];
  defvar Increasing = ConfinedAttr<DenseI64ArrayAttr, [DenseArrayStrictlySorted<DenseI64ArrayAttr>]>;
  let arguments = (ins Variadic<TensorOrMemref>:$inputs, Variadic<TensorOrMemref>:$inits, Increasing:$dimensions);
  let results = (outs Variadic<AnyTensor>);
  let regions = (region SizedRegion<1>:$combiner);
}

// An op that only moves elements, as a list of dimensions says.
class Linalg_RearrangingOp<string mnemonic, dag dimensions> : Linalg_InitOp<mnemonic> {
  let arguments = !con((ins TensorOrMemref:$input, TensorOrMemref:$init), dimensions);
  let regions = (region SizedRegion<1>:$region);
}

def TransposeOp : Linalg_RearrangingOp<"transpose", (ins DenseI64ArrayAttr:$permutation)> {
  let summary = "copies elements with the dimensions in another order";
  let description = "Dimension `n` of the init is dimension `permutation[n]` of the input.";
}

def BroadcastOp : Linalg_RearrangingOp<"broadcast", (ins DenseI64ArrayAttr:$dimensions)> {
  let summary = "repeats its input along new dimensions";
  let description = "`dimensions` lists those of the init that the input lacks.";
}

//--- Ops whose body follows from their name and types, and is not written

class Linalg_NamedOp<string mnemonic, string text, dag settings = (ins), list<Trait> traits = []>
    : Linalg_InsOutsOp<mnemonic, settings, traits> {
  let summary = text;
  let hasVerifier = true;
}

// How the inputs are converted to the element type of the output.
defvar Linalg_Cast = (ins DefaultValuedOptionalAttr<TypeFnAttr, "TypeFn::cast_signed">:$cast);
defvar Linalg_OwnMaps = (ins OptionalAttr<AffineMapArrayAttr>:$indexing_maps);

def ElementwiseOp : Linalg_NamedOp<"elementwise", "applies a function of scalars to each element",
                                   !con((ins ElementwiseKindAttr:$kind), Linalg_OwnMaps)> {
  let description = "`indexing_maps` may transpose or broadcast the inputs. If it is not written, each is the identity.";
}

class Linalg_MatmulOp<string mnemonic, string text>
    : Linalg_NamedOp<mnemonic, text, !con(Linalg_OwnMaps, Linalg_Cast), [LinalgContractionOpInterface]> {
  let description = [{
    The inputs are converted to the output's element type first. `indexing_maps` may transpose the matrices of an
    input, or leave out any of its dimensions but the one that both inputs sum over.
  }];
}

def MatmulOp : Linalg_MatmulOp<"matmul", "adds the product of two matrices to a third">;
def BatchMatmulOp : Linalg_MatmulOp<"batch_matmul", "a `matmul` for each index of the first dimension">;
def BatchReduceMatmulOp
    : Linalg_MatmulOp<"batch_reduce_matmul", "adds the products of many pairs of matrices to one matrix">;

def ContractOp : Linalg_NamedOp<"contract", "adds up products of two inputs, as its maps say",
                                !con((ins AffineMapArrayAttr:$indexing_maps), Linalg_Cast),
                                [LinalgContractionOpInterface]> {
  let description = [{
    Each map lists some loops, each at most once. A loop that does not index the output is summed over, and must index
    both inputs. There must be such a loop.
  }];
  let results = (outs Variadic<AnyShaped>:$result_tensors);
  let regions = (region SizedRegion<1>:$combiner);
}

include "mlir/Dialect/Linalg/IR/LinalgNamedOps.td"

#endif // LINALG_STRUCTURED_OPS
