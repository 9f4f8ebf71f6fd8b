// The ops under `llvm.intr`. Those for arithmetic and for vectors have files of their own.

#ifndef MLIR_DIALECT_LLVMIR_LLVMINTRINSICOPS_TD
#define MLIR_DIALECT_LLVMIR_LLVMINTRINSICOPS_TD

include "mlir/Dialect/LLVMIR/LLVMMathIntrinsics.td"
include "mlir/Dialect/LLVMIR/LLVMVectorIntrinsics.td"

// Not used here, but a file that includes this one may count on these.
#ifndef ODS_BUNDLING
include "mlir/Dialect/LLVMIR/LLVMEnums.td"
#endif

// An intrinsic of one pointer, written `%p : !llvm.ptr`.
class LLVM_OnPointer<string name, string what, string pointer = "ptr", list<Trait> traits = []>
    : LLVM_VoidIntrinsic<name, what, !dag(ins, [LLVM_AnyPointer], [pointer]), traits> {
  let assemblyFormat = "$" # pointer # " attr-dict `:` qualified(type($" # pointer # "))";
}

// An intrinsic written `%a, %b : (type, type) -> type`.
class LLVM_OperandList<string name, string what, dag inputs, list<Trait> traits = [], Type output = LLVM_Type>
    : LLVM_Intrinsic<name, what, inputs, traits, output> {
  let assemblyFormat = !strconcat(
    !interleave(!foreach(i, !range(!size(inputs)), "$" # !getdagname(inputs, i)), " `,` "), LLVM_SignatureSyntax);
}

// Blocks of memory

class LLVM_BlockWrite<string name, string what, dag source, dag length>
    : LLVM_VoidIntrinsic<name, what, !con((ins Arg<LLVM_AnyPointer, "where to write", [MemWrite]>:$dst), source, length,
                                          (ins I1Attr:$isVolatile), LLVM_AliasingArgs, LLVM_SignatureAttrArgs),
                         [LLVM_SlotAccess]>;

defvar LLVM_FromMemory = (ins Arg<LLVM_AnyPointer, "where to read", [MemRead]>:$src);
defvar LLVM_FromByte = (ins I8:$val);
defvar LLVM_DynamicLength = (ins AnySignlessInteger:$len);
defvar LLVM_StaticLength = (ins APIntAttr:$len);

def LLVM_MemcpyOp : LLVM_BlockWrite<"memcpy", "Copies `len` bytes between places that do not partly overlap",
    LLVM_FromMemory, LLVM_DynamicLength>;
def LLVM_MemmoveOp : LLVM_BlockWrite<"memmove", "Copies `len` bytes between places that may overlap",
    LLVM_FromMemory, LLVM_DynamicLength>;
def LLVM_MemsetOp : LLVM_BlockWrite<"memset", "Fills `len` bytes with one value", LLVM_FromByte, LLVM_DynamicLength>;
def LLVM_MemcpyInlineOp : LLVM_BlockWrite<"memcpy.inline", "Copies a fixed number of bytes without a library call",
    LLVM_FromMemory, LLVM_StaticLength>;
def LLVM_MemsetInlineOp : LLVM_BlockWrite<"memset.inline", "Fills a fixed number of bytes without a library call",
    LLVM_FromByte, LLVM_StaticLength>;

// Pointers and the stack

def LLVM_Prefetch : LLVM_VoidIntrinsic<"prefetch", "Asks for an address to be brought into the cache",
    (ins LLVM_AnyPointer:$addr, I32Attr:$rw, I32Attr:$hint, I32Attr:$cache)>;

def LLVM_PtrMaskOp : LLVM_OperandList<"ptrmask", "Clears the bits of an address that are clear in a mask",
    (ins LLVM_PointerLike:$ptr, LLVM_ScalarOrVectorOf<AnyInteger>:$mask), [Pure, AllTypesMatch<["ptr", "res"]>],
    LLVM_PointerLike>;

def LLVM_ThreadlocalAddressOp : LLVM_Intrinsic<"threadlocal.address", "Finds this thread's copy of a global",
    (ins LLVM_AnyPointer:$global), [Pure]>;

def LLVM_StackSaveOp : LLVM_Intrinsic<"stacksave", "Notes the top of the stack"> {
  let assemblyFormat = "attr-dict `:` qualified(type($res))";
}

def LLVM_StackRestoreOp : LLVM_OnPointer<"stackrestore", "Frees all that was put on the stack since a `stacksave`">;

// Lifetimes and invariance

def LLVM_LifetimeStartOp : LLVM_OnPointer<"lifetime.start", "Marks where a stack slot comes into use",
    traits = [LLVM_SlotUser]>;
def LLVM_LifetimeEndOp : LLVM_OnPointer<"lifetime.end", "Marks where a stack slot's content stops mattering",
    traits = [LLVM_SlotUser]>;

defvar LLVM_SpanArgs = (ins I64Attr:$size, LLVM_AnyPointer:$ptr);
defvar LLVM_SpanSyntax = "$size `,` $ptr attr-dict `:` qualified(type($ptr))";

def LLVM_InvariantStartOp : LLVM_Intrinsic<"invariant.start", "Promises that `size` bytes stay as they are",
    LLVM_SpanArgs, [LLVM_SlotUser], LLVM_DefaultPointer> {
  let assemblyFormat = LLVM_SpanSyntax;
}

def LLVM_InvariantEndOp : LLVM_VoidIntrinsic<"invariant.end", "Ends the promise of an `invariant.start`",
    !con((ins LLVM_DefaultPointer:$start), LLVM_SpanArgs), [LLVM_SlotUser]> {
  let assemblyFormat = !strconcat("$start `,` ", LLVM_SpanSyntax);
}

let results = (outs LLVM_AnyPointer:$res) in {
  def LLVM_LaunderInvariantGroupOp : LLVM_OnPointer<"launder.invariant.group",
      "Gives the same address in a fresh invariant group", "ptr", [SameOperandsAndResultType, LLVM_SlotUser]>;
  def LLVM_StripInvariantGroupOp : LLVM_OnPointer<"strip.invariant.group",
      "Gives the same address outside any invariant group", "ptr", [SameOperandsAndResultType, LLVM_SlotUser]>;
}

def LLVM_NoAliasScopeDeclOp : LLVM_VoidIntrinsic<"experimental.noalias.scope.decl", "Marks where an alias scope begins",
    (ins LLVM_AliasScopeAttr:$scope)> {
  let assemblyFormat = "$scope attr-dict";
}

// Hints

def LLVM_AssumeOp : LLVM_VoidIntrinsic<"assume", "Promises that a condition holds",
    !con((ins I1:$cond), LLVM_BundleArgs)> {
  let assemblyFormat = "$cond (custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)? "
                     # "`:` type($cond) attr-dict";
  let hasVerifier = 1;
}

defvar LLVM_ExpectationArgs = (ins AnySignlessInteger:$val, AnySignlessInteger:$expected);

def LLVM_ExpectOp : LLVM_Intrinsic<"expect", "Gives `val`, and hints that it usually equals `expected`",
    LLVM_ExpectationArgs, [Pure, SameOperandsAndResultType]> {
  let assemblyFormat = "$val `,` $expected attr-dict `:` type($val)";
}

def LLVM_ExpectWithProbabilityOp : LLVM_Intrinsic<"expect.with.probability",
    "Gives `val`, and hints how often it equals `expected`",
    !con(LLVM_ExpectationArgs, (ins F64Attr:$prob)), [Pure, AllTypesMatch<["val", "expected", "res"]>]> {
  let assemblyFormat = "$val `,` $expected `,` $prob attr-dict `:` type($val)";
}

def LLVM_IsConstantOp : LLVM_Intrinsic<"is.constant", "Tells whether the optimizer found a value to be constant",
    (ins LLVM_Type:$val), [Pure], I1>;

def LLVM_SSACopyOp : LLVM_Intrinsic<"ssa.copy", "Gives its operand under a new name",
    (ins AnyType:$operand), [Pure, SameOperandsAndResultType]> {
  let assemblyFormat = "$operand attr-dict `:` type($operand)";
}

// Annotations: a string for other tools, with the place in the source that it came from

defvar LLVM_NoteArgs = (ins LLVM_AnyPointer:$annotation, LLVM_AnyPointer:$fileName, I32:$line);
defvar LLVM_PointerNoteArgs = !con(LLVM_NoteArgs, (ins LLVM_AnyPointer:$attr));
defvar LLVM_PointerNoteTypes = AllTypesMatch<["annotation", "fileName", "attr"]>;

def LLVM_Annotation : LLVM_Intrinsic<"annotation", "Gives an integer back with a note attached",
    !con((ins AnySignlessInteger:$integer), LLVM_NoteArgs),
    [AllTypesMatch<["res", "integer"]>, AllTypesMatch<["annotation", "fileName"]>], AnySignlessInteger>;
def LLVM_PtrAnnotation : LLVM_Intrinsic<"ptr.annotation", "Gives a pointer back with a note attached",
    !con((ins LLVM_AnyPointer:$ptr), LLVM_PointerNoteArgs),
    [AllTypesMatch<["res", "ptr"]>, LLVM_PointerNoteTypes], LLVM_AnyPointer>;
def LLVM_VarAnnotation : LLVM_VoidIntrinsic<"var.annotation", "Attaches a note to a local variable",
    !con((ins LLVM_AnyPointer:$val), LLVM_PointerNoteArgs), [LLVM_PointerNoteTypes]>;

// Debugging

class LLVM_VariableLocation<string name, string what, Type type, string operand, Trait promotion>
    : LLVM_VoidIntrinsic<"dbg." # name, what, !con(
        !dag(ins, [type], [operand]),
        (ins LLVM_DILocalVariableAttr:$varInfo, DefaultValuedAttr<LLVM_DIExpressionAttr, "{}">:$locationExpr)),
        [promotion]> {
  let assemblyFormat = "qualified($varInfo) (qualified($locationExpr)^)? `=` $" # operand
                     # " `:` qualified(type($" # operand # ")) attr-dict";
}

def LLVM_DbgDeclareOp : LLVM_VariableLocation<"declare", "Tells the debugger at which address a variable lives",
    LLVM_AnyPointer, "addr",
    DeclareOpInterfaceMethods<PromotableOpInterface, ["requiresReplacedValues", "visitReplacedValues"]>>;
def LLVM_DbgValueOp : LLVM_VariableLocation<"value", "Tells the debugger a variable's value from here on",
                                            LLVM_Type, "value", LLVM_SlotUser>;

def LLVM_DbgLabelOp : LLVM_VoidIntrinsic<"dbg.label", "Tells the debugger where a source label is",
    (ins LLVM_DILabelAttr:$label)> {
  let assemblyFormat = "$label attr-dict";
}

let assemblyFormat = "attr-dict" in {
  def LLVM_Trap : LLVM_VoidIntrinsic<"trap", "Aborts the program">;
  def LLVM_DebugTrap : LLVM_VoidIntrinsic<"debugtrap", "Stops in the debugger">;
}

def LLVM_UBSanTrap : LLVM_VoidIntrinsic<"ubsantrap", "Aborts the program with the code of a failed check",
    (ins I8Attr:$failureKind)> {
  let assemblyFormat = "prop-dict attr-dict";
}

// Variadic functions and exceptions

def LLVM_VaStartOp : LLVM_OnPointer<"vastart", "Sets up a list of the function's variadic arguments", "arg_list">;
def LLVM_VaEndOp : LLVM_OnPointer<"vaend", "Releases a variadic argument list", "arg_list">;

def LLVM_VaCopyOp : LLVM_VoidIntrinsic<"vacopy", "Duplicates a variadic argument list at its current position",
    (ins LLVM_AnyPointer:$dest_list, LLVM_AnyPointer:$src_list)> {
  let assemblyFormat = "$src_list `to` $dest_list attr-dict `:` type(operands)";
}

def LLVM_EhTypeidForOp : LLVM_OperandList<"eh.typeid.for", "Gives the number by which a landing pad reports a type",
    (ins LLVM_AnyPointer:$type_info)>;

// Coroutines

def LLVM_CoroIdOp : LLVM_OperandList<"coro.id", "Gives the token that identifies a coroutine",
    (ins I32:$align, LLVM_AnyPointer:$promise, LLVM_AnyPointer:$coroaddr, LLVM_AnyPointer:$fnaddrs)>;
def LLVM_CoroBeginOp : LLVM_OperandList<"coro.begin", "Sets up a coroutine's frame, and gives its handle",
    (ins LLVM_TokenType:$token, LLVM_AnyPointer:$mem)>;
def LLVM_CoroSaveOp : LLVM_OperandList<"coro.save", "Readies a coroutine to be resumed, ahead of suspending it",
    (ins LLVM_AnyPointer:$handle)>;
def LLVM_CoroEndOp : LLVM_OperandList<"coro.end", "Marks where a coroutine hands control back",
    (ins LLVM_AnyPointer:$handle, I1:$unwind, LLVM_TokenType:$retvals)>;
def LLVM_CoroFreeOp : LLVM_OperandList<"coro.free", "Gives the frame memory to release, or null if there is none",
    (ins LLVM_TokenType:$id, LLVM_AnyPointer:$handle)>;
def LLVM_CoroPromiseOp : LLVM_OperandList<"coro.promise", "Goes from a coroutine's handle to its promise, or back",
    (ins LLVM_AnyPointer:$handle, I32:$align, I1:$from), [], LLVM_AnyPointer>;
def LLVM_CoroResumeOp : LLVM_OnPointer<"coro.resume", "Continues a suspended coroutine", "handle">;

def LLVM_CoroSuspendOp : LLVM_Intrinsic<"coro.suspend", "Suspends a coroutine, and tells how control came back",
    (ins LLVM_TokenType:$save, I1:$final)> {
  let assemblyFormat = "$save `,` $final attr-dict `:` type($res)";
}

let assemblyFormat = "attr-dict `:` type($res)" in {
  def LLVM_CoroSizeOp : LLVM_Intrinsic<"coro.size", "Gives the bytes that a coroutine's frame takes">;
  def LLVM_CoroAlignOp : LLVM_Intrinsic<"coro.align", "Gives the alignment that a coroutine's frame needs">;
}

#endif // MLIR_DIALECT_LLVMIR_LLVMINTRINSICOPS_TD
