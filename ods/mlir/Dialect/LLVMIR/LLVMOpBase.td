// Type constraints, shared arguments and base classes for ops that work on llvm types.

#ifndef MLIR_DIALECT_LLVMIR_LLVMOPBASE_TD
#define MLIR_DIALECT_LLVMIR_LLVMOPBASE_TD

include "mlir/Dialect/LLVMIR/LLVMAttrDefs.td"
include "mlir/Dialect/LLVMIR/LLVMTypes.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// Type constraints

class LLVM_IsA<string name> : CPred<"::llvm::isa<::mlir::LLVM::" # name # ">($_self)">;
class LLVM_TypeOfClass<string name, string what> : Type<LLVM_IsA<name>, what, "::mlir::LLVM::" # name>;

// Any llvm type, signless integer, float that LLVM has, vector of rank 1, or `!ptr.ptr` into an LLVM address space.
// What an aggregate or a vector holds is not looked at.
def LLVM_Type : Type<CPred<"::mlir::LLVM::isCompatibleOuterType($_self)">, "LLVM-compatible type">;

class LLVM_TypeExcept<list<Pred> excluded, string what> : Type<And<[LLVM_Type.predicate, Neg<Or<excluded>>]>, what>;

def LLVM_AnyPointer : LLVM_TypeOfClass<"LLVMPointerType", "LLVM pointer">;
def LLVM_AnyStruct : LLVM_TypeOfClass<"LLVMStructType", "LLVM struct">;
def LLVM_AnyArray : LLVM_TypeOfClass<"LLVMArrayType", "LLVM array">;
def LLVM_AnyTargetExt : LLVM_TypeOfClass<"LLVMTargetExtType", "LLVM target type">;
def LLVM_FunctionType : LLVM_TypeOfClass<"LLVMFunctionType", "LLVM function type">;
def LLVM_TokenType : LLVM_TypeOfClass<"LLVMTokenType", "LLVM token">,
                     BuildableType<"::mlir::LLVM::LLVMTokenType::get($_builder.getContext())">;

class LLVM_PointerInAddressSpace<int space>
    : Type<And<[LLVM_AnyPointer.predicate,
                CPred<"::llvm::cast<::mlir::LLVM::LLVMPointerType>($_self).getAddressSpace() == " # space>]>,
           "LLVM pointer into address space " # space, "::mlir::LLVM::LLVMPointerType">,
      BuildableType<"::mlir::LLVM::LLVMPointerType::get($_builder.getContext(), " # space # ")">;

def LLVM_DefaultPointer : LLVM_PointerInAddressSpace<0>;

def LLVM_AnyFloat : AnyTypeOf<[BF16, F16, F32, F64, F80, F128, LLVMPPCFP128Type], "LLVM-compatible float">;
def LLVM_AnyAggregate : AnyTypeOf<[LLVM_AnyStruct, LLVM_AnyArray], "LLVM struct or array">;
def LLVM_AnyNonAggregate : LLVM_TypeExcept<[LLVM_AnyStruct.predicate, LLVM_AnyArray.predicate],
    "LLVM-compatible type other than a struct or an array">;
def LLVM_PrimitiveType : LLVM_TypeExcept<[LLVM_IsA<"LLVMVoidType">, LLVM_FunctionType.predicate],
    "LLVM-compatible type other than void or a function">;

// Leaves out void, functions, opaque structs, and target types that cannot be kept in memory.
def LLVM_LoadableType : Type<Or<[CPred<"::mlir::LLVM::isLoadableType($_self)">,
                                 LLVM_IsA<"PointerElementTypeInterface">]>, "LLVM-compatible type that has a size">;

// A vector of rank 1 whose elements are signless integers, builtin floats that LLVM has, or pointers of either kind.
class LLVM_VectorWhere<list<Pred> conditions, string what>
    : Type<And<[CPred<"::llvm::isa<::mlir::VectorType>($_self)">,
                CPred<"::mlir::LLVM::isCompatibleVectorType($_self)">] # conditions>, what, "::mlir::VectorType">;

def LLVM_IsScalable : CPred<"::llvm::cast<::mlir::VectorType>($_self).isScalable()">;

def LLVM_AnyVector : LLVM_VectorWhere<[], "LLVM-compatible vector">;
def LLVM_AnyFixedVector : LLVM_VectorWhere<[Neg<LLVM_IsScalable>], "LLVM-compatible vector of fixed length">;
def LLVM_AnyScalableVector : LLVM_VectorWhere<[LLVM_IsScalable], "LLVM-compatible scalable vector">;

class LLVM_VectorOf<Type element> : LLVM_VectorWhere<
    [SubstLeaves<"$_self", "::llvm::cast<::mlir::VectorType>($_self).getElementType()", element.predicate>],
    "1-D vector of " # element.summary>;

class LLVM_ScalarOrVectorOf<Type element>
    : AnyTypeOf<[element, LLVM_VectorOf<element>], element.summary # " or 1-D vector of them">;

def LLVM_BoolLike : LLVM_ScalarOrVectorOf<I1>;
def LLVM_IntLike : LLVM_ScalarOrVectorOf<AnySignlessInteger>;
def LLVM_FloatLike : LLVM_ScalarOrVectorOf<LLVM_AnyFloat>;
def LLVM_PointerLike : LLVM_ScalarOrVectorOf<LLVM_AnyPointer>;

// Runs of arguments that several ops share, to be joined with !con

defvar LLVM_FastmathArg = (ins
  DefaultValuedAttr<LLVM_FastmathFlagsAttr, "::mlir::LLVM::FastmathFlags::none">:$fastmathFlags);

// What is known about the memory that an op touches.
defvar LLVM_AccessGroupArg = (ins OptionalAttr<LLVM_AccessGroupArrayAttr>:$access_groups);
defvar LLVM_AliasScopeArgs = (ins
  OptionalAttr<LLVM_AliasScopeArrayAttr>:$alias_scopes, OptionalAttr<LLVM_AliasScopeArrayAttr>:$noalias_scopes,
  OptionalAttr<LLVM_TBAATagArrayAttr>:$tbaa);
defvar LLVM_AliasingArgs = !con(LLVM_AccessGroupArg, LLVM_AliasScopeArgs);

// One dictionary for each argument, and for each result.
defvar LLVM_SignatureAttrArgs = (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);

// Tagged groups of extra operands on a call.
defvar LLVM_BundleArgs = (ins
  VariadicOfVariadic<LLVM_Type, "op_bundle_sizes">:$op_bundle_operands, DenseI32ArrayAttr:$op_bundle_sizes,
  OptionalAttr<ArrayAttr>:$op_bundle_tags);

// How an op that is given the pointer of a slot takes part in mem2reg: with its content, or without.
defvar LLVM_SlotAccess = DeclareOpInterfaceMethods<PromotableMemOpInterface, ["overwrites"]>;
defvar LLVM_SlotUser = DeclareOpInterfaceMethods<PromotableOpInterface>;

// Ops

class LLVM_Op<string mnemonic, list<Trait> traits = []> : Op<LLVM_Dialect, mnemonic, traits>;

// An op with a summary.
class LLVM_Instruction<string mnemonic, string what, list<Trait> traits = []> : LLVM_Op<mnemonic, traits> {
  let summary = what;
}

include "mlir/Dialect/LLVMIR/LLVMTargetBase.td"

#endif // MLIR_DIALECT_LLVMIR_LLVMOPBASE_TD
