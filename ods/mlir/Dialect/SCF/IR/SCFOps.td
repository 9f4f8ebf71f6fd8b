// The scf dialect.

#ifndef SCF_OPS_TD
#define SCF_OPS_TD

include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// Not used here, but a file that includes this one may count on these.
#ifndef ODS_BUNDLING
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/ViewLikeInterface.td"
#endif

def SCF_Dialect : Dialect {
  let name = "scf";
  let cppNamespace = "::mlir::scf";
  let summary = "Loops and conditionals with nested bodies";
  let description = "Control flow as regions. A body sees the values around it, and its terminator gives the results.";
  let dependentDialects = ["arith::ArithDialect", "cf::ControlFlowDialect"];
}

class SCF_Op<string mnemonic, list<Trait> traits = []> : Op<SCF_Dialect, mnemonic, traits>;

// An op that runs its regions, and has no effects but theirs. `overrides` are of RegionBranchOpInterface.
class SCF_RegionOp<string mnemonic, list<Trait> traits = [], list<string> overrides = []>
    : SCF_Op<mnemonic,
             traits # [RecursiveMemoryEffects, DeclareOpInterfaceMethods<RegionBranchOpInterface, overrides>,
                       DeclareOpInterfaceMethods<PromotableRegionOpInterface>]> {
  let results = (outs Variadic<AnyType>:$results);
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

// What a loop tells through LoopLikeOpInterface, besides its regions.
defvar SCF_Counts = ["getLoopInductionVars", "getLoopLowerBounds", "getLoopUpperBounds", "getLoopSteps",
                     "getStaticTripCount"];
defvar SCF_Carries = ["getInitsMutable", "getRegionIterArgs"];
class SCF_LoopLike<list<string> methods> : DeclareOpInterfaceMethods<LoopLikeOpInterface, methods>;

class SCF_CountedLoopOp<string mnemonic, string terminator, list<Trait> traits, list<string> overrides = []>
    : SCF_RegionOp<mnemonic, traits # [AutomaticAllocationScope, SingleBlockImplicitTerminator<terminator>],
                   overrides> {
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
}

def YieldOp : SCF_Op<"yield",
    [Pure, Terminator, ReturnLike, ParentOneOf<["ExecuteRegionOp", "ForOp", "IfOp", "IndexSwitchOp", "WhileOp"]>]> {
  let summary = "ends a region and hands values on";
  let description = [{
    The operands go to the next iteration of a loop, or become the results of the enclosing op. In `scf.for` and
    `scf.if`, a yield of nothing need not be written.
  }];
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

// Running a region at most once

def IfOp : SCF_RegionOp<"if", [
    NoRegionArguments, SingleBlockImplicitTerminator<"YieldOp">, RecursivelySpeculatable,
    DeclareOpInterfaceMethods<InferTypeOpInterface>
  ], ["getEntrySuccessorRegions"]> {
  let summary = "runs one of two regions";
  let description = [{
    The results are what the chosen region yields. Only an op without results may leave out `else`.

    ```mlir
    %magnitude = scf.if %negative -> (f32) {
      %flipped = arith.negf %x : f32
      scf.yield %flipped : f32
    } else {
      scf.yield %x : f32
    }
    ```
  }];
  let arguments = (ins I1:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion);
  let hasFolder = 1;
  let hasCustomAssemblyFormat = 1;
}

def IndexSwitchOp : SCF_RegionOp<"index_switch", [SingleBlockImplicitTerminator<"YieldOp">],
    ["getEntrySuccessorRegions"]> {
  let summary = "runs the region chosen by an index";
  let description = [{
    Runs the case whose value equals `arg`, or else the default, and gives what that yields. No two cases share a value.

    ```mlir
    %chosen = scf.index_switch %mode -> f32
    case 0 {
      scf.yield %first : f32
    }
    default {
      scf.yield %other : f32
    }
    ```
  }];
  let arguments = (ins Index:$arg, DenseI64ArrayAttr:$cases);
  let regions = (region SizedRegion<1>:$defaultRegion, VariadicRegion<SizedRegion<1>>:$caseRegions);
  let assemblyFormat = "$arg attr-dict (`->` type($results)^)? "
      # "custom<SwitchCases>($cases, $caseRegions) `\\n` `` `default` $defaultRegion";
}

def ExecuteRegionOp : SCF_RegionOp<"execute_region"> {
  let summary = "runs a region once";
  let description = [{
    The region takes no arguments and may have many blocks, so this op brings branches to places that allow only one
    block. `no_inline` asks that it not be merged into its parent.

    ```mlir
    %least = scf.execute_region -> i32 {
      cf.cond_br %less, ^left, ^right
    ^left:
      scf.yield %a : i32
    ^right:
      scf.yield %b : i32
    }
    ```
  }];
  let arguments = (ins UnitAttr:$no_inline);
  let results = (outs Variadic<AnyType>);
  let regions = (region AnyRegion:$region);
  let hasCustomAssemblyFormat = 1;
}

// Sequential loops

def ForOp : SCF_CountedLoopOp<"for", "YieldOp",
    [AllTypesMatch<["lowerBound", "upperBound", "step"]>, DeclareOpInterfaceMethods<ConditionallySpeculatable>,
     SCF_LoopLike<SCF_Counts # SCF_Carries # ["getYieldedValuesMutable", "getLoopResults", "promoteIfSingleIteration"]>],
    ["getEntrySuccessorOperands", "getEntrySuccessorRegions"]> {
  let summary = "a counted loop";
  let description = [{
    Counts from `lowerBound` by a positive `step` while below `upperBound`, comparing as signed unless `unsignedCmp` is
    set. The body receives the counter and then the carried values, which start as `initArgs` and are replaced by each
    yield. The results are their last values.

    ```mlir
    %fibonacci:2 = scf.for %i = %from to %to step %one iter_args(%older = %seed, %newer = %seed) -> (i64, i64) {
      %newest = arith.addi %older, %newer : i64
      scf.yield %newer, %newest : i64, i64
    }
    ```
  }];
  defvar counter = AnySignlessIntegerOrIndex;
  let arguments = (ins
    counter:$lowerBound, counter:$upperBound, counter:$step, Variadic<AnyType>:$initArgs, UnitAttr:$unsignedCmp);
}

def WhileOp : SCF_RegionOp<"while", [SingleBlock, SCF_LoopLike<SCF_Carries # ["getYieldedValuesMutable"]>],
    ["getEntrySuccessorOperands"]> {
  let summary = "a loop that runs while a condition holds";
  let description = [{
    `before` runs first, on `inits`, and ends in `scf.condition`. While that is true, `after` runs on the values it
    passes, and yields the next arguments of `before`. Once it is false, those values are the results.

    ```mlir
    %power = scf.while (%n = %one) : (i32) -> i32 {
      %small = arith.cmpi ult, %n, %limit : i32
      scf.condition(%small) %n : i32
    } do {
    ^bb0(%m: i32):
      %twice = arith.addi %m, %m : i32
      scf.yield %twice : i32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$inits);
  let regions = (region SizedRegion<1>:$before, SizedRegion<1>:$after);
  let hasCustomAssemblyFormat = 1;
}

def ConditionOp : SCF_Op<"condition",
    [Pure, Terminator, HasParent<"WhileOp">,
     DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface, ["getSuccessorRegions"]>]> {
  let summary = "decides whether an `scf.while` goes on";
  let description = "`args` go to the loop's `after` region if the condition is true, and to its results if not.";
  let arguments = (ins I1:$condition, Variadic<AnyType>:$args);
  let assemblyFormat = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
}

// Parallel loops

def ParallelOp : SCF_CountedLoopOp<"parallel", "ReduceOp",
    [AttrSizedOperandSegments, HasParallelRegion, SCF_LoopLike<SCF_Counts>]> {
  let summary = "a nest of loops whose iterations may run in any order";
  let description = [{
    Has bounds and a positive step for each of one or more dimensions. Each result starts as its `init` value, and the
    closing `scf.reduce` merges into it one value from every iteration.

    ```mlir
    %parity = scf.parallel (%i) = (%from) to (%to) step (%one) init (%zero) -> i8 {
      %byte = memref.load %packet[%i] : memref<?xi8>
      scf.reduce(%byte : i8) {
      ^bb0(%some: i8, %others: i8):
        %both = arith.xori %some, %others : i8
        scf.reduce.return %both : i8
      }
    }
    ```
  }];
  let arguments = (ins
    Variadic<Index>:$lowerBound, Variadic<Index>:$upperBound, Variadic<Index>:$step, Variadic<AnyType>:$initVals);
}

def ReduceOp : SCF_Op<"reduce",
    [Terminator, HasParent<"ParallelOp">, RecursiveMemoryEffects, DeclareOpInterfaceMethods<PromotableRegionOpInterface>]> {
  let summary = "ends an iteration of `scf.parallel`";
  let description = [{
    Has an operand and a region for each result of the loop. The region merges two values of the operand's type into
    one. The order of merging is not fixed, so it should not matter.
  }];
  let arguments = (ins Variadic<AnyType>:$operands);
  let regions = (region VariadicRegion<SizedRegion<1>>:$reductions);
  let assemblyFormat = "(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict";
  let hasRegionVerifier = 1;
}

def ReduceReturnOp : SCF_Op<"reduce.return", [Pure, Terminator, HasParent<"ReduceOp">]> {
  let summary = "ends a region of `scf.reduce`";
  let description = "Gives the merged value, which has the type of the region's two arguments.";
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def ForallOp : SCF_CountedLoopOp<"forall", "InParallelOp",
    [AttrSizedOperandSegments, HasParallelRegion, SCF_LoopLike<SCF_Counts # SCF_Carries # ["getLoopResults"]>]> {
  let summary = "runs a body on a grid of threads";
  let description = [{
    The body receives one index for each dimension, then the tensors in `outputs`, which all threads share and which
    become the results. An entry of a `static` list is a number, or marks the place of the next `dynamic` operand.
    `mapping` assigns the dimensions to hardware.

    ```mlir
    scf.forall (%i, %j) in (%n, 8) {
      memref.store %zero, %rows[%i, %j] : memref<?x8xf32>
    }
    ```
  }];
  defvar lists = ["LowerBound", "UpperBound", "Step"];
  let arguments = !con(
    !dag(ins, !listsplat(Variadic<Index>, 3), !foreach(name, lists, "dynamic" # name)),
    !dag(ins, !listsplat(DenseI64ArrayAttr, 3), !foreach(name, lists, "static" # name)),
    (ins Variadic<AnyRankedTensor>:$outputs, OptionalAttr<DeviceMappingArrayAttr>:$mapping));
}

def InParallelOp : SCF_Op<"forall.in_parallel",
    [Pure, Terminator, HasParent<"ForallOp">, DeclareOpInterfaceMethods<InParallelOpInterface>]
    # GraphRegionNoTerminator.traits> {
  let summary = "ends the body of `scf.forall`";
  let description = [{
    Holds the ops, in no order, by which a thread writes its part of the shared tensors. When there are none, it need
    not be written.
  }];
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

#endif // SCF_OPS_TD
