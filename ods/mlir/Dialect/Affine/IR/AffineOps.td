// The affine dialect.

#ifndef AFFINE_OPS
#define AFFINE_OPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// Not used here, but a file that includes this one may count on these.
#ifndef ODS_BUNDLING
include "mlir/Dialect/Affine/IR/AffineMemoryOpInterfaces.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
#endif

def Affine_Dialect : Dialect {
  let name = "affine";
  let summary = "loops and subscripts that are affine functions";
  let description = [{
    Bounds, conditions and subscripts are affine expressions over _dimensions_ and _symbols_. A symbol keeps its value
    throughout the nearest affine scope, such as a function. A dimension may also vary with the counters of affine loops.
  }];
  let cppNamespace = "::mlir::affine";
  let dependentDialects = ["arith::ArithDialect", "memref::MemRefDialect"];
  let hasConstantMaterializer = 1;
}

class Affine_Op<string mnemonic, list<Trait> traits = []> : Op<Affine_Dialect, mnemonic, traits>;

// An op that holds a map or a set, into which canonicalization composes what defines its operands.
class Affine_MappedOp<string mnemonic, list<Trait> traits = []> : Affine_Op<mnemonic, traits> {
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
  let hasCustomAssemblyFormat = 1;
}

// Computing indices

// Such an op may divide by a value, and must not then run ahead of the test that guards it.
defvar Affine_MayDivide = [NoMemoryEffect, ConditionallySpeculatable];

def AffineApplyOp : Affine_MappedOp<"apply", Affine_MayDivide> {
  let summary = "evaluates an affine expression";
  let description = [{
    The map has one result. Its dimensions are in parentheses, and its symbols in brackets.

    ```mlir
    %cell = affine.apply affine_map<(row, column)[width] -> (row * width + column)>(%y, %x)[%width]
    ```
  }];
  let results = (outs Index);
  let arguments = (ins AffineMapAttr:$map, Variadic<Index>:$mapOperands);
  let hasFolder = 1;
}

class AffineMinMaxOpBase<string mnemonic, list<Trait> traits = []> : Affine_MappedOp<mnemonic, traits> {
  let results = (outs Index);
  let arguments = (ins AffineMapAttr:$map, Variadic<Index>:$operands);
  let hasFolder = 1;
}

def AffineMinOp : AffineMinMaxOpBase<"min", Affine_MayDivide> {
  let summary = "the least of a map's results";
  let description = [{
    ```mlir
    %chunk = affine.min affine_map<(start)[length] -> (length - start, 16)>(%start)[%length]
    ```
  }];
}

def AffineMaxOp : AffineMinMaxOpBase<"max", Affine_MayDivide> {
  let summary = "the greatest of a map's results";
}

defvar Affine_Basis = [{custom<DynamicIndexList>($dynamic_basis, $static_basis, "{}", "::mlir::AsmParser::Delimiter::Paren")}];

class Affine_RadixOp<string mnemonic, list<Trait> traits> : Affine_Op<mnemonic, traits> {
  let hasFolder = 1;
  let hasVerifier = 1;
}

def AffineDelinearizeIndexOp : Affine_RadixOp<"delinearize_index", Affine_MayDivide> {
  let summary = "splits a number into digits of mixed radix";
  let description = [{
    The basis has the radix of each digit, and may leave out the first. The first digit takes all that is left over.

    ```mlir
    %hours, %minutes, %seconds = affine.delinearize_index %time into (60, 60) : index, index, index
    ```
  }];
  let hasCanonicalizer = 1;
  let results = (outs Variadic<Index>:$multi_index);
  let arguments = (ins Index:$linear_index, Variadic<Index>:$dynamic_basis, DenseI64ArrayAttr:$static_basis);
  let assemblyFormat = !strconcat("$linear_index `into` ", Affine_Basis, " attr-dict `:` type($multi_index)");
}

def AffineLinearizeIndexOp : Affine_RadixOp<"linearize_index", [AttrSizedOperandSegments, Pure]> {
  let summary = "joins digits of mixed radix into a number";
  let description = [{
    The basis is as for `affine.delinearize_index`. `disjoint` promises that each digit is at least zero and below its radix.

    ```mlir
    %time = affine.linearize_index disjoint [%hours, %minutes, %seconds] by (24, 60, 60) : index
    ```
  }];
  let results = (outs Index:$linear_index);
  let arguments = (ins Variadic<Index>:$multi_index, Variadic<Index>:$dynamic_basis, DenseI64ArrayAttr:$static_basis,
                       UnitProp:$disjoint);
  let assemblyFormat = !strconcat("(`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by` ", Affine_Basis,
                                  " attr-dict `:` type($linear_index)");
}

// Control flow

def AffineYieldOp : Affine_Op<"yield", [Terminator, ReturnLike, Pure, MemRefsNormalizable]> {
  let summary = "ends the body of an affine loop or conditional";
  let description = "It has one operand for each result of the op around it, and need not be written if there are none.";
  let hasVerifier = 1;
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
}

def ImplicitAffineTerminator : SingleBlockImplicitTerminator<"AffineYieldOp">;

class Affine_RegionOp<string mnemonic, list<Trait> traits>
    : Affine_MappedOp<mnemonic, traits # [ImplicitAffineTerminator, RecursiveMemoryEffects, ConditionallySpeculatable]> {
  let results = (outs Variadic<AnyType>:$results);
}

class Affine_LoopOp<string mnemonic, list<string> queries, list<Trait> traits>
    : Affine_RegionOp<mnemonic, traits # [AutomaticAllocationScope, DeclareOpInterfaceMethods<LoopLikeOpInterface, queries>]> {
  let regions = (region SizedRegion<1>:$region);
}

def AffineForOp : Affine_LoopOp<"for", [
    "getLoopInductionVars", "getLoopLowerBounds", "getLoopUpperBounds", "getLoopSteps", "getStaticTripCount",
    "getInitsMutable", "getRegionIterArgs", "getYieldedValuesMutable", "getLoopResults", "promoteIfSingleIteration"
  ], [AttrSizedOperandSegments, DeclareOpInterfaceMethods<RegionBranchOpInterface, ["getEntrySuccessorOperands"]>]> {
  let summary = "counts between affine bounds";
  let description = [{
    The counter starts at the greatest result of one map, and stays below the least result of another. The step is a
    positive constant. Each iteration yields the `iter_args` of the next, and the last yields the results.

    ```mlir
    %total = affine.for %day = 0 to %days step 7 iter_args(%sum = %zero) -> (f32) {
      %rain = affine.load %record[%day] : memref<?xf32>
      %more = arith.addf %sum, %rain : f32
      affine.yield %more : f32
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$lowerBoundOperands, Variadic<Index>:$upperBoundOperands, Variadic<AnyType>:$inits,
                       AffineMapAttr:$lowerBoundMap, AffineMapAttr:$upperBoundMap, IndexAttr:$step);
}

def AffineParallelOp : Affine_LoopOp<"parallel", [], [MemRefsNormalizable]> {
  let summary = "runs its body for each point of a box, in any order";
  let description = [{
    A bound is one expression, or a `max` (below) or `min` (above) of several; the groups say how many results of the
    map belong to each counter. Each result combines what all the iterations yield, in the way that `reduce` names.

    ```mlir
    %peak = affine.parallel (%y, %x) = (0, 0) to (symbol(%height), 8) reduce ("maximumf") -> (f32) {
      %level = affine.load %image[%y, %x] : memref<?x8xf32>
      affine.yield %level : f32
    }
    ```
  }];
  let arguments = (ins TypedArrayAttrBase<AtomicRMWKindAttr, "a list of ways to combine values">:$reductions,
                       AffineMapAttr:$lowerBoundsMap, I32ElementsAttr:$lowerBoundsGroups,
                       AffineMapAttr:$upperBoundsMap, I32ElementsAttr:$upperBoundsGroups,
                       I64SmallVectorArrayAttr:$steps, Variadic<Index>:$mapOperands);
}

def AffineIfOp : Affine_RegionOp<"if", [DeclareOpInterfaceMethods<RegionBranchOpInterface>, NoRegionArguments]> {
  let summary = "runs a region if a point lies in an integer set";
  let description = [{
    Otherwise it runs the `else` region, which only an op without results may leave out.

    ```mlir
    affine.if affine_set<(x)[width] : (width - x - 2 >= 0)>(%x)[%width] {
      affine.store %ink, %row[%x + 1] : memref<?xf32>
    }
    ```
  }];
  let regions = (region SizedRegion<1>:$thenRegion, AnyRegion:$elseRegion);
  let arguments = (ins Variadic<AnyType>:$operands, IntegerSetAttr:$condition);
}

// Memory

class Affine_AccessOp<string mnemonic, list<Trait> traits = []>
    : Affine_MappedOp<mnemonic, traits # [MemRefsNormalizable]> {
  let hasFolder = 1;
}

class Affine_Element<list<OpVariableDecorator> effects> {
  dag place = (ins Arg<AnyMemRef, "the buffer", effects>:$memref, Variadic<Index>:$indices, AffineMapAttr:$map);
}

class AffineLoadOpBase<string mnemonic, list<Trait> traits = []> : Affine_AccessOp<mnemonic, traits> {
  let arguments = Affine_Element<[MemRead]>.place;
}

class AffineStoreOpBase<string mnemonic, list<Trait> traits = []> : Affine_AccessOp<mnemonic, traits>;

def AffineLoadOp : AffineLoadOpBase<"load"> {
  let summary = "reads an element at affine subscripts";
  let description = [{
    ```mlir
    %mirrored = affine.load %row[symbol(%width) - %x - 1] : memref<?xf32>
    ```
  }];
  let results = (outs AnyType:$result);
}

def AffineStoreOp : AffineStoreOpBase<"store"> {
  let summary = "writes an element at affine subscripts";
  let arguments = !con((ins AnyType:$value), Affine_Element<[MemWrite]>.place);
}

def AffineVectorLoadOp : AffineLoadOpBase<"vector_load"> {
  let summary = "reads a vector that starts at affine subscripts";
  let description = [{
    The vector's dimensions run along the last ones of the memref.

    ```mlir
    %pixel = affine.vector_load %bytes[%n * 4] : memref<?xi8>, vector<4xi8>
    ```
  }];
  let results = (outs AnyVectorOfNonZeroRank:$result);
}

def AffineVectorStoreOp : AffineStoreOpBase<"vector_store"> {
  let summary = "writes a vector that starts at affine subscripts";
  let arguments = !con((ins AnyVectorOfNonZeroRank:$value), Affine_Element<[MemWrite]>.place);
}

def AffinePrefetchOp : Affine_AccessOp<"prefetch"> {
  let summary = "`memref.prefetch` with affine subscripts";
  let description = [{
    ```mlir
    affine.prefetch %row[%x + 32], read, locality<1>, data : memref<?xf32>
    ```
  }];
  let arguments = (ins AnyMemRef:$memref, Variadic<Index>:$indices, BoolAttr:$isWrite,
                       ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint, BoolAttr:$isDataCache,
                       AffineMapAttr:$map);
}

// MLIR has no records for these two, so it keeps their maps among the discardable attributes. Declaring the maps would
// make them properties, which are printed and saved differently.
class Affine_DmaOp<string mnemonic> : Affine_Op<mnemonic, [MemRefsNormalizable]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def AffineDmaStartOp : Affine_DmaOp<"dma_start"> {
  let summary = "`memref.dma_start` with affine subscripts";
  let description = [{
    The attributes `src_map`, `dst_map` and `tag_map` hold the maps, whose operands follow each memref. Then comes the
    number of elements, and perhaps a stride and the number of elements in each.

    ```mlir
    affine.dma_start %far[%page * 32], %near[0], %tag[0], %count : memref<256xf32>, memref<32xf32, 1>, memref<1xi32>
    ```
  }];
}

def AffineDmaWaitOp : Affine_DmaOp<"dma_wait"> {
  let summary = "`memref.dma_wait` with affine subscripts";
  let description = [{
    ```mlir
    affine.dma_wait %tag[0], %count : memref<1xi32>
    ```
  }];
}

#endif // AFFINE_OPS
