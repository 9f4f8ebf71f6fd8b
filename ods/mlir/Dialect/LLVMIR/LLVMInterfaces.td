// Families of llvm types and attributes, which only say what may stand in a given place, and interfaces for other
// dialects to implement.

#ifndef MLIR_DIALECT_LLVMIR_LLVMINTERFACES_TD
#define MLIR_DIALECT_LLVMIR_LLVMINTERFACES_TD

include "mlir/IR/Parts/Bundled.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"

def LLVM_PointerElementTypeInterface : TypeInterface<"PointerElementTypeInterface"> {
  let cppNamespace = "::mlir::LLVM";
  let description = "Lets `llvm.load` and `llvm.store` move a type that belongs to another dialect.";
}

class LLVM_AttrFamily<string name, string members, list<Interface> within = []> : AttrInterface<name, within> {
  let cppNamespace = "::mlir::LLVM";
  let description = members;
}

def LLVM_DINodeAttr : LLVM_AttrFamily<"DINodeAttr", "Any entry of the debug information graph.">;
def LLVM_DIScopeAttr : LLVM_AttrFamily<"DIScopeAttr",
    "A debug entry that can enclose declarations.", [LLVM_DINodeAttr]>;
def LLVM_DILocalScopeAttr : LLVM_AttrFamily<"DILocalScopeAttr",
    "A debug scope that is a function, or lies inside one.", [LLVM_DIScopeAttr]>;
def LLVM_DITypeAttr : LLVM_AttrFamily<"DITypeAttr",
    "A debug entry for a type of the source language.", [LLVM_DINodeAttr]>;
def LLVM_DIVariableAttr : LLVM_AttrFamily<"DIVariableAttr",
    "A debug entry for a local or global variable.", [LLVM_DINodeAttr]>;
def LLVM_TBAANodeAttr : LLVM_AttrFamily<"TBAANodeAttr",
    "A root or a type in the graph that type-based alias analysis walks.">;

// No bundled dialect implements the rest. They are hidden from `npm run gen`, which would make them public, and are
// generated with the dialect that does.

#ifndef ODS_BUNDLING
let cppNamespace = "::mlir::LLVM" in {
def LLVM_LLVMAddrSpaceAttrInterface : AttrInterface<"LLVMAddrSpaceAttrInterface">,
  _OdsBundled<"A memory space that has a number in LLVM.", [
  _OdsMethod<"getAddressSpace", (ins), "unsigned", "That number.">,
]>;

def OneToOneIntrinsicOpInterface : OpInterface<"OneToOneIntrinsicOpInterface">,
  _OdsBundled<"An op that lowers to a call of one intrinsic.", [
  _OdsMethod<"getIntrinsicName", (ins), "std::string", "The intrinsic's full name, which begins with `llvm.`.">,
  _OdsSharedMethod<"getIntrinsicOperands",
    (ins "::llvm::ArrayRef<::mlir::Value>":$operands, "const ::mlir::LLVMTypeConverter &":$typeConverter,
         "::mlir::RewriterBase &":$rewriter),
    "::llvm::SmallVector<::mlir::Value>", "The arguments of the call, given the op's converted operands.">,
]>;

def LLVM_TargetAttrInterface : AttrInterface<"TargetAttrInterface", [DLTIQueryInterface]>,
  _OdsBundled<"A machine to compile for.", [
  _OdsMethod<"getTriple", (ins), "::mlir::StringAttr", "Its architecture, vendor and system.">,
  _OdsMethod<"getChip", (ins), "::mlir::StringAttr", "Its processor.">,
  _OdsMethod<"getFeatures", (ins), "::mlir::Attribute", "What is switched on or off in that processor.">,
]>;

def LLVM_DIRecursiveTypeAttrInterface : AttrInterface<"DIRecursiveTypeAttrInterface">,
  _OdsBundled<"A debug entry that may be reached from inside itself.", [
  _OdsMethod<"getRecId", (ins), "::mlir::DistinctAttr", "What ties the entry to its inner mentions.">,
  _OdsMethod<"getIsRecSelf", (ins), "bool", "Whether this is such a mention.">,
]>;

// These tell MLIR's translation to LLVM IR which attribute to read. Here they only mark an op.
foreach stem = ["DisjointFlag", "ExactFlag", "FastmathFlags", "IntegerOverflowFlags", "NonNegFlag", "AccessGroupOp",
                "AliasAnalysisOp", "DereferenceableOp", "FPExceptionBehaviorOp", "RoundingModeOp"] in
  def stem # Interface : OpInterface<stem # "Interface">, _OdsBundled<"Marks an op for translation to LLVM IR.">;
}
#endif // ODS_BUNDLING

#endif // MLIR_DIALECT_LLVMIR_LLVMINTERFACES_TD
