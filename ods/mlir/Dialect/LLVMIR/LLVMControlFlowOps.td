// The llvm ops that pass control elsewhere: branches, calls and exceptions.

#ifndef MLIR_DIALECT_LLVMIR_LLVMCONTROLFLOWOPS_TD
#define MLIR_DIALECT_LLVMIR_LLVMCONTROLFLOWOPS_TD

include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

// Branches

class LLVM_Branch<string mnemonic, string what, list<Trait> traits = []>
    : LLVM_Instruction<mnemonic, what, [Terminator, DeclareOpInterfaceMethods<BranchOpInterface>] # traits>;

// A branch that chooses among its successors, and may say how likely each one is.
class LLVM_WeightedBranch<string mnemonic, string what, list<Trait> traits> : LLVM_Branch<mnemonic, what,
    [AttrSizedOperandSegments, DeclareOpInterfaceMethods<WeightedBranchOpInterface>] # traits>;

// A branch whose target is known once its first operand is.
defvar LLVM_Decidable = DeclareOpInterfaceMethods<BranchOpInterface, ["getSuccessorForOperands"]>;

// The syntax `^block(%a, %b : i32, f32)`.
class LLVM_Edge<string successor, string values = successor # "Operands"> {
  string syntax = "$" # successor # " (`(` $" # values # "^ `:` type($" # values # ") `)`)?";
}

defvar LLVM_WeightsArg = (ins OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
defvar LLVM_LoopArg = (ins OptionalAttr<LoopAnnotationAttr>:$loop_annotation);

def LLVM_BrOp : LLVM_Branch<"br", "Jumps to a block", [Pure]> {
  let arguments = !con((ins Variadic<LLVM_Type>:$destOperands), LLVM_LoopArg);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = LLVM_Edge<"dest">.syntax # " attr-dict";
}

def LLVM_CondBrOp : LLVM_WeightedBranch<"cond_br", "Jumps to one of two blocks", [Pure, LLVM_Decidable]> {
  let arguments = !con(
    (ins I1:$condition, Variadic<LLVM_Type>:$trueDestOperands, Variadic<LLVM_Type>:$falseDestOperands),
    LLVM_WeightsArg, LLVM_LoopArg);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = "$condition (`weights` `(` $branch_weights^ `)`)? `,` " # LLVM_Edge<"trueDest">.syntax
                     # " `,` " # LLVM_Edge<"falseDest">.syntax # " attr-dict";
}

def LLVM_SwitchOp : LLVM_WeightedBranch<"switch", "Jumps to the block whose case equals an integer",
    [Pure, LLVM_Decidable]> {
  let arguments = !con(
    (ins AnySignlessInteger:$value, Variadic<AnyType>:$defaultOperands,
         VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
         OptionalAttr<AnyIntElementsAttr>:$case_values, DenseI32ArrayAttr:$case_operand_segments),
    LLVM_WeightsArg);
  let successors = (successor AnySuccessor:$defaultDestination, VariadicSuccessor<AnySuccessor>:$caseDestinations);
  let assemblyFormat = "$value `:` type($value) `,` " # LLVM_Edge<"defaultDestination", "defaultOperands">.syntax
      # " custom<SwitchOpCases>(ref(type($value)), $case_values, $caseDestinations, $caseOperands, type($caseOperands))"
      # " attr-dict";
  let hasVerifier = 1;
}

def LLVM_IndirectBrOp : LLVM_Branch<"indirectbr", "Jumps to an address from `llvm.blockaddress`",
    [Pure, SameVariadicOperandSize]> {
  let description = "Every block that the address could belong to must be among the successors.";
  let arguments = (ins LLVM_AnyPointer:$addr, VariadicOfVariadic<AnyType, "indbr_operand_segments">:$succOperands,
                       DenseI32ArrayAttr:$indbr_operand_segments);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$successors);
  let assemblyFormat = "$addr `:` type($addr) `,` "
      # "custom<IndirectBrOpSucessors>(ref(type($addr)), $successors, $succOperands, type($succOperands)) attr-dict";
}

def LLVM_BlockTagOp : LLVM_Instruction<"blocktag", "Tags its block, so that `llvm.blockaddress` can name it"> {
  let arguments = (ins LLVM_BlockTagAttr:$tag);
  let assemblyFormat = "$tag attr-dict";
}

def LLVM_ReturnOp : LLVM_Instruction<"return", "Leaves a function, or ends an initializer, with at most one value",
    [Terminator, ReturnLike, Pure]> {
  let arguments = (ins Optional<LLVM_Type>:$arg);
  let assemblyFormat = "attr-dict ($arg^ `:` type($arg))?";
  let hasVerifier = 1;
}

def LLVM_UnreachableOp : LLVM_Instruction<"unreachable", "Promises that control never gets here", [Terminator]> {
  let assemblyFormat = "attr-dict";
}

// Calls

defvar LLVM_CalleeArgs = (ins
  OptionalAttr<TypeAttrOf<LLVM_FunctionType>>:$var_callee_type, OptionalAttr<FlatSymbolRefAttr>:$callee,
  Variadic<LLVM_Type>:$callee_operands);

defvar LLVM_ConventionArg = (ins DefaultValuedAttr<CConvAttr, "::mlir::LLVM::cconv::CConv::C">:$CConv);
defvar LLVM_TailCallMarker = DefaultValuedAttr<TailCallKindAttr, "::mlir::LLVM::tailcallkind::TailCallKind::None">;

let hasCustomAssemblyFormat = 1, hasVerifier = 1 in {
  def LLVM_CallOp : LLVM_Instruction<"call", "Calls a function, by name or through a pointer",
      [AttrSizedOperandSegments, DeclareOpInterfaceMethods<CallOpInterface>,
       DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
    let description = [{
      Without `callee`, the first of `callee_operands` is the function's address. A variadic function needs its
      signature in `var_callee_type`. A call to a void function has no result.

      ```mlir
      %root = llvm.call @sqrt(%x) : (f64) -> f64
      llvm.call %handler(%code) : !llvm.ptr, (i32) -> ()
      %count = llvm.call @printf(%text, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
      ```
    }];
    let arguments = !con(
      LLVM_CalleeArgs, LLVM_FastmathArg, LLVM_ConventionArg,
      (ins LLVM_TailCallMarker:$TailCallKind, OptionalAttr<LLVM_MemoryEffectsAttr>:$memory_effects,
           UnitAttr:$convergent, UnitAttr:$no_unwind, UnitAttr:$will_return),
      LLVM_BundleArgs, LLVM_SignatureAttrArgs,
      (ins UnitAttr:$no_inline, UnitAttr:$always_inline, UnitAttr:$inline_hint),
      LLVM_AliasingArgs);
    let results = (outs Optional<LLVM_Type>:$result);
  }

  def LLVM_CallIntrinsicOp : LLVM_Instruction<"call_intrinsic", "Calls any LLVM intrinsic by its name",
      [AttrSizedOperandSegments]> {
    let description = "It serves for intrinsics without an op under `llvm.intr`. The name starts with `llvm.`.";
    let arguments = !con((ins StrAttr:$intrin, Variadic<LLVM_Type>:$args),
                         LLVM_FastmathArg, LLVM_BundleArgs, LLVM_SignatureAttrArgs);
    let results = (outs Optional<LLVM_Type>:$results);
  }
}

def LLVM_InlineAsmOp : LLVM_Instruction<"inline_asm", "Runs a piece of assembly",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let description = [{
    `constraints` binds the result and the operands to registers or memory, in LLVM's notation. Without
    `has_side_effects`, the op may be removed when its result is unused.
  }];
  let arguments = (ins
    Variadic<LLVM_Type>:$operands, StrAttr:$asm_string, StrAttr:$constraints,
    UnitAttr:$has_side_effects, UnitAttr:$is_align_stack, LLVM_TailCallMarker:$tail_call_kind,
    OptionalAttr<DefaultValuedAttr<AsmATTOrIntel, "::mlir::LLVM::AsmDialect::AD_ATT">>:$asm_dialect,
    OptionalAttr<ArrayAttr>:$operand_attrs);
  let results = (outs Optional<LLVM_Type>:$res);

  defvar flags = !foreach(key, ["has_side_effects", "is_align_stack"], "(`" # key # "` $" # key # "^)?");
  defvar settings = !foreach(key, ["tail_call_kind", "asm_dialect", "operand_attrs"],
                             "(`" # key # "` `=` $" # key # "^)?");
  let assemblyFormat = !interleave(flags # settings, " ")
                     # " attr-dict $asm_string `,` $constraints operands `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def LLVM_VaArgOp : LLVM_Instruction<"va_arg", "Takes the next argument from a variadic argument list"> {
  let arguments = (ins LLVM_AnyPointer:$arg);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = "$arg attr-dict `:` functional-type($arg, $res)";
}

// Exceptions

let hasCustomAssemblyFormat = 1, hasVerifier = 1 in {
  def LLVM_InvokeOp : LLVM_WeightedBranch<"invoke", "Calls a function that may throw",
      [DeclareOpInterfaceMethods<CallOpInterface>]> {
    let description = [{
      Control goes on at `normalDest` after a return. After a throw it goes to `unwindDest`, whose first op is an
      `llvm.landingpad`.
    }];
    let arguments = !con(
      LLVM_CalleeArgs, LLVM_SignatureAttrArgs,
      (ins Variadic<LLVM_Type>:$normalDestOperands, Variadic<LLVM_Type>:$unwindDestOperands),
      LLVM_WeightsArg, LLVM_ConventionArg, LLVM_BundleArgs);
    let results = (outs Optional<LLVM_Type>:$result);
    let successors = (successor AnySuccessor:$normalDest, AnySuccessor:$unwindDest);
  }

  def LLVM_LandingpadOp : LLVM_Instruction<"landingpad", "Receives an exception"> {
    let description = [{
      A clause of array type is a filter, and any other names a type to catch. The enclosing function must have a
      `personality`.
    }];
    let arguments = (ins UnitAttr:$cleanup, Variadic<LLVM_Type>:$clauses);
    let results = (outs LLVM_Type:$res);
  }
}

def LLVM_ResumeOp : LLVM_Instruction<"resume", "Passes a received exception on to the caller", [Terminator]> {
  let arguments = (ins LLVM_Type:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

#endif // MLIR_DIALECT_LLVMIR_LLVMCONTROLFLOWOPS_TD
