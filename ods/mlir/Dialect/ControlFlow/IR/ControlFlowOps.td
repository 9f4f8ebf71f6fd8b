// The cf dialect.

#ifndef CONTROL_FLOW_OPS_TD
#define CONTROL_FLOW_OPS_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// Not used here, but a file that includes this one may count on these.
#ifndef ODS_BUNDLING
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
#endif

def ControlFlow_Dialect : Dialect {
  let name = "cf";
  let cppNamespace = "::mlir::cf";
  let summary = "Branches between blocks";
  let description = "Jumps within one region. A jump supplies a value for each argument of the block that it goes to.";
  let dependentDialects = ["arith::ArithDialect", "ub::UBDialect"];
}

class CF_Op<string mnemonic, list<Trait> traits = []> : Op<ControlFlow_Dialect, mnemonic, traits>;

class CF_JumpOp<string mnemonic, list<Trait> traits = []>
    : CF_Op<mnemonic, traits # [Pure, Terminator, DeclareOpInterfaceMethods<BranchOpInterface>]>;

// `^block` or `^block(%a, %b : i32, f32)`, for a successor `$x` whose operands are `$xOperands`.
class CF_Target<string name> {
  string syntax = !subst("NAME", name, "$NAME (`(` $NAMEOperands^ `:` type($NAMEOperands) `)`)?");
}

// A jump whose target is known once its first operand is.
defvar CF_Decidable = DeclareOpInterfaceMethods<BranchOpInterface, ["getSuccessorForOperands"]>;

def BranchOp : CF_JumpOp<"br"> {
  let summary = "jumps to a block";
  let description = [{
    The operands become the arguments of `dest`.

    ```mlir
    cf.br ^next(%n : i32)
    ^next(%received: i32):
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$destOperands);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = CF_Target<"dest">.syntax # " attr-dict";
  let hasCanonicalizeMethod = 1;
}

def CondBranchOp : CF_JumpOp<"cond_br", [AttrSizedOperandSegments, WeightedBranchOpInterface, CF_Decidable]> {
  let summary = "jumps to one of two blocks";
  let description = [{
    Goes to the first block when the condition is true. Both may be the same block, with different operands. The two
    optional weights say how likely each side is.

    ```mlir
    cf.cond_br %less weights([9, 1]), ^join(%a : i32), ^join(%b : i32)
    ^join(%least: i32):
    ```
  }];
  let arguments = (ins
    I1:$condition,
    Variadic<AnyType>:$trueDestOperands,
    Variadic<AnyType>:$falseDestOperands,
    OptionalAttr<DenseI32ArrayAttr>:$branch_weights
  );
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = "$condition (`weights` `(` $branch_weights^ `)`)? `,` "
      # CF_Target<"trueDest">.syntax # " `,` " # CF_Target<"falseDest">.syntax # " attr-dict";
  let hasCanonicalizer = 1;
}

def SwitchOp : CF_JumpOp<"switch", [AttrSizedOperandSegments, CF_Decidable]> {
  let summary = "jumps to the block chosen by an integer";
  let description = [{
    Takes the case whose value equals `flag`, or the default if none does.

    ```mlir
    cf.switch %code : i32, [
      default: ^done(%other : f32),
      0: ^done(%first : f32)
    ]
    ^done(%chosen: f32):
    ```
  }];
  let arguments = (ins
    AnyInteger:$flag,
    Variadic<AnyType>:$defaultOperands,
    VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
    OptionalAttr<AnyIntElementsAttr>:$case_values,
    DenseI32ArrayAttr:$case_operand_segments
  );
  let successors = (successor AnySuccessor:$defaultDestination, VariadicSuccessor<AnySuccessor>:$caseDestinations);
  defvar fallback = "$defaultDestination, $defaultOperands, type($defaultOperands)";
  defvar cases = "$case_values, $caseDestinations, $caseOperands, type($caseOperands)";
  let assemblyFormat = "$flag `:` type($flag) `,` `[` `\\n` "
      # "custom<SwitchOpCases>(ref(type($flag)), " # fallback # ", " # cases # ") `]` attr-dict";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def AssertOp : CF_Op<"assert", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "stops the program unless a condition holds";
  let description = [{
    The message is for whoever ran the program.

    ```mlir
    cf.assert %inside, "index out of range"
    ```
  }];
  let arguments = (ins I1:$arg, StrAttr:$msg);
  let assemblyFormat = "$arg `,` $msg attr-dict";
  let hasCanonicalizeMethod = 1;
}

#endif // CONTROL_FLOW_OPS_TD
