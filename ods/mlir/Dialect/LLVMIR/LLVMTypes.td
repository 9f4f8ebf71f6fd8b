// The types that LLVM IR has and the builtin dialect lacks.

#ifndef MLIR_DIALECT_LLVMIR_LLVMTYPES_TD
#define MLIR_DIALECT_LLVMIR_LLVMTYPES_TD

include "mlir/Dialect/LLVMIR/LLVMDialect.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"

defvar LLVM_HasLayout = DeclareTypeInterfaceMethods<DataLayoutTypeInterface>;

class LLVM_TypeDef<string name, string keyword, string what, list<Trait> traits = []>
    : TypeDef<LLVM_Dialect, "LLVM" # name, traits> {
  let mnemonic = keyword;
  let summary = what;
}

def LLVMVoidType : LLVM_TypeDef<"Void", "void", "The result of a function that returns nothing">;
def LLVMTokenType : LLVM_TypeDef<"Token", "token", "A handle that ties ops together and cannot be inspected">;
def LLVMLabelType : LLVM_TypeDef<"Label", "label", "The type of a code label">;
def LLVMMetadataType : LLVM_TypeDef<"Metadata", "metadata", "Metadata passed as an argument">;
def LLVMX86AMXType : LLVM_TypeDef<"X86AMX", "x86_amx", "The content of an x86 AMX tile register">;
def LLVMPPCFP128Type : LLVM_TypeDef<"PPCFP128", "ppc_fp128", "PowerPC's 128-bit float, a pair of doubles",
                                    [VectorElementTypeInterface, LLVM_HasLayout]>;

def LLVMPointerType : LLVM_TypeDef<"Pointer", "ptr", "An address", [VectorElementTypeInterface, LLVM_HasLayout]> {
  let description = [{
    `!llvm.ptr` points into address space 0, and `!llvm.ptr<3>` into address space 3. What lies at the address is
    for each access to say.
  }];
  let parameters = (ins DefaultValuedParameter<"unsigned", "0">:$addressSpace);
  let assemblyFormat = "(`<` $addressSpace^ `>`)?";
}

def LLVMArrayType : LLVM_TypeDef<"Array", "array", "A fixed number of elements of one type", [LLVM_HasLayout]> {
  let description = [{
    For example `!llvm.array<4 x i32>`. Inside any llvm type, another one drops its prefix: `!llvm.array<2 x ptr>`.
  }];
  let parameters = (ins "::mlir::Type":$elementType, "uint64_t":$numElements);
  let assemblyFormat = "`<` $numElements `x` custom<PrettyLLVMType>($elementType) `>`";
  let genVerifyDecl = 1;
}

def LLVM_StructIdentityParameter : OptionalParameter<"::mlir::LLVM::StructIdentity *",
                                                     "the name and body of a named struct"> {
  let defaultValue = "nullptr";
}

def LLVMStructType : LLVM_TypeDef<"Struct", "struct", "A sequence of fields, each with its own type", [LLVM_HasLayout]> {
  let description = [{
    A literal struct, such as `!llvm.struct<(i32, ptr)>` or `!llvm.struct<packed (i8, i32)>`, equals every other with
    the same `body` and packing. A packed struct has no padding.

    A named struct, such as `!llvm.struct<"node", (i32, ptr)>`, equals only itself. Its `identity` holds the name
    and the fields, which may be set after the type is made, or never: `!llvm.struct<"handle", opaque>`. Its `body` is
    empty: `structFields` gives the fields of either kind.
  }];
  let parameters = (ins ArrayRefParameter<"::mlir::Type">:$body, "bool":$packed,
                        LLVM_StructIdentityParameter:$identity);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def LLVMFunctionType : LLVM_TypeDef<"Function", "func", "The signature of an llvm function"> {
  let description = [{
    There is exactly one result, which may be `void`. A final `...` admits further arguments, as in
    `!llvm.func<i32 (ptr, ...)>`.
  }];
  let parameters = (ins "::mlir::Type":$returnType, ArrayRefParameter<"::mlir::Type">:$params, "bool":$varArg);
  // The closing parenthesis belongs to the FunctionTypes directive.
  let assemblyFormat = "`<` custom<PrettyLLVMType>($returnType) ` ` `(` custom<FunctionTypes>($params, $varArg) `>`";
  let genVerifyDecl = 1;
}

def LLVMTargetExtType : LLVM_TypeDef<"TargetExt", "target", "A type that only one back end understands"> {
  let description = [{
    A name, then any types, then any integers: `!llvm.target<"spirv.Image", f32, 1, 0>`.
  }];
  let parameters = (ins StringRefParameter<>:$extTypeName, OptionalArrayRefParameter<"::mlir::Type">:$typeParams,
                        OptionalArrayRefParameter<"unsigned">:$intParams);
  let assemblyFormat = "`<` $extTypeName (`,` custom<ExtTypeParams>($typeParams, $intParams)^)? `>`";
}

// What another dialect may count on, once it has included this file.
class LLVMType<string stem, string keyword, list<Trait> traits = []> : TypeDef<LLVM_Dialect, stem, traits> {
  let mnemonic = keyword;
}

include "mlir/Dialect/LLVMIR/LLVMOpBase.td"

#endif // MLIR_DIALECT_LLVMIR_LLVMTYPES_TD
