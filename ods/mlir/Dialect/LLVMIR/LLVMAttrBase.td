// Building blocks for the attributes of the llvm dialect.

#ifndef MLIR_DIALECT_LLVMIR_LLVMATTRBASE_TD
#define MLIR_DIALECT_LLVMIR_LLVMATTRBASE_TD

include "mlir/Dialect/LLVMIR/LLVMEnumDefs.td"
include "mlir/Dialect/LLVMIR/LLVMInterfaces.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/CommonAttrConstraints.td"

class LLVM_AttrDef<string name, string keyword, string what, list<Trait> traits = []>
    : AttrDef<LLVM_Dialect, name, traits> {
  let mnemonic = keyword;
  let summary = what;
}

// Written `<key = value, ...>`, with the keys in any order.
class LLVM_Record<string name, string keyword, string what, list<Trait> traits = []>
    : LLVM_AttrDef<name, keyword, what, traits> {
  let assemblyFormat = "`<` struct(params) `>`";
}

// A record that is printed once at the top of the file, and referred to by an alias named after its keyword.
class LLVM_Node<string name, string keyword, string what, list<Trait> traits = []>
    : LLVM_Record<name, keyword, what, traits> {
  let genMnemonicAlias = 1;
}

// Parameters that hold a class of this dialect: exactly one, at most one, or any number.
class LLVM_One<string name> : AttrParameter<"::mlir::LLVM::" # name, "">;
class LLVM_Maybe<string name> : OptionalParameter<"::mlir::LLVM::" # name>;
class LLVM_Many<string name> : OptionalArrayRefParameter<"::mlir::LLVM::" # name>;

// Parameters that may be left out.
class LLVM_OrZero<string integerType> : DefaultValuedParameter<integerType, "0">;
def LLVM_OrFalse : DefaultValuedParameter<"bool", "false">;
def LLVM_MaybeAny : OptionalParameter<"::mlir::Attribute">;
def LLVM_MaybeBool : OptionalParameter<"::mlir::BoolAttr">;
def LLVM_MaybeInteger : OptionalParameter<"::mlir::IntegerAttr">;
def LLVM_MaybeString : OptionalParameter<"::mlir::StringAttr">;

#endif // MLIR_DIALECT_LLVMIR_LLVMATTRBASE_TD
