// The llvm ops that compute on scalars, or on vectors lane by lane: arithmetic, comparisons and casts.

#ifndef MLIR_DIALECT_LLVMIR_LLVMARITHMETICOPS_TD
#define MLIR_DIALECT_LLVMIR_LLVMARITHMETICOPS_TD

include "mlir/Dialect/LLVMIR/LLVMOpBase.td"

// An optional flag on an op: the argument that holds it, and its syntax before and after the operands.
class LLVM_Modifier<dag argument, string prefix = "", string suffix = ""> {
  dag arguments = argument;
  string before = prefix;
  string after = suffix;
}

def LLVM_Unmodified : LLVM_Modifier<(ins)>;
def LLVM_Fastmath : LLVM_Modifier<LLVM_FastmathArg>;
def LLVM_NoWrap : LLVM_Modifier<(ins LLVM_IntegerOverflowFlagsProp:$overflowFlags), "", " ($overflowFlags^)?">;
def LLVM_Exact : LLVM_Modifier<(ins UnitAttr:$isExact), "(`exact` $isExact^)? ">;
def LLVM_Disjoint : LLVM_Modifier<(ins UnitAttr:$isDisjoint), "(`disjoint` $isDisjoint^)? ">;
def LLVM_NonNegative : LLVM_Modifier<(ins UnitAttr:$nonNeg), "(`nneg` $nonNeg^)? ">;

// Arithmetic

class LLVM_Binary<string mnemonic, string what, Type type, LLVM_Modifier modifier, list<Trait> traits>
    : LLVM_Instruction<mnemonic, what, [SameOperandsAndResultType] # traits> {
  let arguments = !con((ins type:$lhs, type:$rhs), modifier.arguments);
  let results = (outs type:$res);
  let assemblyFormat = modifier.before # "$lhs `,` $rhs" # modifier.after # " attr-dict `:` type($res)";
}

class LLVM_IntBinary<string mnemonic, string what, LLVM_Modifier modifier = LLVM_Unmodified,
                     list<Trait> traits = [Pure]>
    : LLVM_Binary<mnemonic, what, LLVM_IntLike, modifier, traits>;

// A division can trap, so whether it may be hoisted depends on its divisor.
class LLVM_Division<string mnemonic, string what, LLVM_Modifier modifier = LLVM_Exact>
    : LLVM_IntBinary<mnemonic, what, modifier, [NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>]>;

class LLVM_FloatBinary<string mnemonic, string what>
    : LLVM_Binary<mnemonic, what, LLVM_FloatLike, LLVM_Fastmath, [Pure]>;

def LLVM_AddOp : LLVM_IntBinary<"add", "Adds integers", LLVM_NoWrap, [Pure, Commutative]>;
def LLVM_SubOp : LLVM_IntBinary<"sub", "Subtracts integers", LLVM_NoWrap>;
def LLVM_MulOp : LLVM_IntBinary<"mul", "Multiplies integers", LLVM_NoWrap, [Pure, Commutative]>;
def LLVM_SDivOp : LLVM_Division<"sdiv", "Divides signed integers, rounding toward zero">;
def LLVM_UDivOp : LLVM_Division<"udiv", "Divides unsigned integers, rounding down">;
def LLVM_SRemOp : LLVM_Division<"srem", "Gives the signed remainder, which has the sign of `lhs`", LLVM_Unmodified>;
def LLVM_URemOp : LLVM_Division<"urem", "Gives the unsigned remainder", LLVM_Unmodified>;

def LLVM_AndOp : LLVM_IntBinary<"and", "Keeps the bits that are set in both operands">;
let hasFolder = 1 in
def LLVM_OrOp : LLVM_IntBinary<"or", "Keeps the bits that are set in either operand", LLVM_Disjoint>;
def LLVM_XOrOp : LLVM_IntBinary<"xor", "Keeps the bits that are set in just one operand">;
let hasFolder = 1 in
def LLVM_ShlOp : LLVM_IntBinary<"shl", "Shifts left", LLVM_NoWrap>;
def LLVM_LShrOp : LLVM_IntBinary<"lshr", "Shifts right, filling with zeros", LLVM_Exact>;
def LLVM_AShrOp : LLVM_IntBinary<"ashr", "Shifts right, filling with the sign bit", LLVM_Exact>;

def LLVM_FAddOp : LLVM_FloatBinary<"fadd", "Adds floats">;
def LLVM_FSubOp : LLVM_FloatBinary<"fsub", "Subtracts floats">;
def LLVM_FMulOp : LLVM_FloatBinary<"fmul", "Multiplies floats">;
def LLVM_FDivOp : LLVM_FloatBinary<"fdiv", "Divides floats">;
def LLVM_FRemOp : LLVM_FloatBinary<"frem", "Gives the float remainder, as C's fmod does">;

def LLVM_FNegOp : LLVM_Instruction<"fneg", "Flips the sign of a float", [Pure, SameOperandsAndResultType]> {
  let arguments = !con((ins LLVM_FloatLike:$operand), LLVM_FastmathArg);
  let results = (outs LLVM_FloatLike:$res);
  let assemblyFormat = "$operand attr-dict `:` type($res)";
}

// Comparing and choosing

class LLVM_Comparison<string mnemonic, string what, Attr relation, Type type, LLVM_Modifier modifier>
    : LLVM_Instruction<mnemonic, what, [Pure, SameTypeOperands,
        TypesMatchWith<"the result has one i1 for each lane of the operands", "lhs", "res",
                       "::getI1SameShape($_self)">]> {
  let arguments = !con((ins relation:$predicate, type:$lhs, type:$rhs), modifier.arguments);
  let results = (outs LLVM_BoolLike:$res);
  let hasCustomAssemblyFormat = 1;
}

def LLVM_ICmpOp : LLVM_Comparison<"icmp", "Compares integers or pointers", ICmpPredicate,
                                  AnyTypeOf<[LLVM_IntLike, LLVM_PointerLike]>, LLVM_Unmodified> {
  let description = [{
    The predicate is written as a string: `llvm.icmp "slt" %a, %b : i32`.
  }];
  let hasFolder = 1;
}

def LLVM_FCmpOp : LLVM_Comparison<"fcmp", "Compares floats", FCmpPredicate, LLVM_FloatLike, LLVM_Fastmath> {
  let description = "Given a NaN, the predicates that start with `o` are false, and those that start with `u` true.";
}

def LLVM_SelectOp : LLVM_Instruction<"select", "Picks one of two values without branching",
    [Pure, AllTypesMatch<["trueValue", "falseValue", "res"]>]> {
  let arguments = !con((ins LLVM_BoolLike:$condition, LLVM_Type:$trueValue, LLVM_Type:$falseValue), LLVM_FastmathArg);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = "operands attr-dict `:` type($condition) `,` type($res)";
}

def LLVM_FreezeOp : LLVM_Instruction<"freeze", "Turns undef or poison into some fixed value",
    [Pure, SameOperandsAndResultType]> {
  let arguments = (ins LLVM_Type:$val);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = "$val attr-dict `:` type($val)";
}

// Casts

class LLVM_Cast<string mnemonic, string what, Type from, Type to, LLVM_Modifier modifier = LLVM_Unmodified,
                list<Trait> traits = []>
    : LLVM_Instruction<mnemonic, what, [Pure] # traits> {
  let arguments = !con((ins from:$arg), modifier.arguments);
  let results = (outs to:$res);
  let assemblyFormat = modifier.before # "$arg" # modifier.after # " attr-dict `:` type($arg) `to` type($res)";
}

let hasVerifier = 1 in {
  def LLVM_SExtOp : LLVM_Cast<"sext", "Widens an integer, repeating its sign bit", LLVM_IntLike, LLVM_IntLike>;
  let hasFolder = 1 in
  def LLVM_ZExtOp : LLVM_Cast<"zext", "Widens an integer with zeros", LLVM_IntLike, LLVM_IntLike, LLVM_NonNegative>;
  let hasFolder = 1 in
  def LLVM_BitcastOp : LLVM_Cast<"bitcast", "Reads the same bits as another type",
                                 LLVM_AnyNonAggregate, LLVM_AnyNonAggregate, traits = [LLVM_SlotUser]>;
}

def LLVM_TruncOp : LLVM_Cast<"trunc", "Drops the high bits of an integer", LLVM_IntLike, LLVM_IntLike, LLVM_NoWrap>;
def LLVM_FPExtOp : LLVM_Cast<"fpext", "Widens a float", LLVM_FloatLike, LLVM_FloatLike>;
def LLVM_FPTruncOp : LLVM_Cast<"fptrunc", "Rounds a float to a narrower format", LLVM_FloatLike, LLVM_FloatLike>;
def LLVM_SIToFPOp : LLVM_Cast<"sitofp", "Converts a signed integer to a float", LLVM_IntLike, LLVM_FloatLike>;
def LLVM_UIToFPOp : LLVM_Cast<"uitofp", "Converts an unsigned integer to a float", LLVM_IntLike, LLVM_FloatLike,
                              LLVM_NonNegative>;
def LLVM_FPToSIOp : LLVM_Cast<"fptosi", "Truncates a float to a signed integer", LLVM_FloatLike, LLVM_IntLike>;
def LLVM_FPToUIOp : LLVM_Cast<"fptoui", "Truncates a float to an unsigned integer", LLVM_FloatLike, LLVM_IntLike>;

// A promise about the pointer that an op gives.
def LLVM_Dereferenceable : LLVM_Modifier<(ins OptionalAttr<LLVM_DereferenceableAttr>:$dereferenceable), "",
                                         " (`dereferenceable` `` $dereferenceable^)?">;
def LLVM_DereferenceableIsPointer : PredOpTrait<"a dereferenceable result is an LLVM pointer",
    CPred<"!$dereferenceable || ::llvm::isa<::mlir::LLVM::LLVMPointerType>($res.getType())">>;

def LLVM_IntToPtrOp : LLVM_Cast<"inttoptr", "Makes a pointer from an integer address", LLVM_IntLike, LLVM_PointerLike,
                                LLVM_Dereferenceable, [LLVM_DereferenceableIsPointer]>;
def LLVM_PtrToIntOp : LLVM_Cast<"ptrtoint", "Gives a pointer's address as an integer", LLVM_PointerLike, LLVM_IntLike>;
let hasFolder = 1 in
def LLVM_AddrSpaceCastOp : LLVM_Cast<"addrspacecast", "Moves a pointer to another address space",
                                     LLVM_PointerLike, LLVM_PointerLike, traits = [LLVM_SlotUser]>;

#endif // MLIR_DIALECT_LLVMIR_LLVMARITHMETICOPS_TD
