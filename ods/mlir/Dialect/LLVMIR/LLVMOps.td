// Every op of the llvm dialect but the intrinsics. Those that make constants, aggregates and vectors are here.

#ifndef MLIR_DIALECT_LLVMIR_LLVMOPS_TD
#define MLIR_DIALECT_LLVMIR_LLVMOPS_TD

include "mlir/Dialect/LLVMIR/LLVMArithmeticOps.td"
include "mlir/Dialect/LLVMIR/LLVMControlFlowOps.td"
include "mlir/Dialect/LLVMIR/LLVMMemoryOps.td"
include "mlir/Dialect/LLVMIR/LLVMModuleOps.td"

// Not used here, but a file that includes this one may count on these.
#ifndef ODS_BUNDLING
include "mlir/Dialect/LLVMIR/LLVMEnums.td"
include "mlir/Interfaces/ViewLikeInterface.td"
#endif

// Constants

// A value that its type alone determines.
class LLVM_Nullary<string mnemonic, string what, Type type = LLVM_Type, list<Trait> traits = [ConstantLike]>
    : LLVM_Instruction<"mlir." # mnemonic, what, [Pure] # traits> {
  let results = (outs type:$res);
  let assemblyFormat = "attr-dict `:` type($res)";
}

let hasFolder = 1 in {
  def LLVM_UndefOp : LLVM_Nullary<"undef", "Gives arbitrary bits, which may differ at each use">;
  def LLVM_PoisonOp : LLVM_Nullary<"poison", "Gives a value that spoils whatever is computed from it">;
  let hasVerifier = 1 in
  def LLVM_ZeroOp : LLVM_Nullary<"zero", "Gives the zero of a type, such as the null pointer">;
}

def LLVM_NoneTokenOp : LLVM_Nullary<"none", "Gives the empty token", LLVM_TokenType, []>;

def LLVM_ConstantOp : LLVM_Instruction<"mlir.constant", "Gives the value of an attribute", [Pure, ConstantLike]> {
  let description = [{
    An integer or a float gives a scalar, a string gives an array of `i8`, elements give a vector or an array, and
    an array of attributes gives a struct or an array. The attribute's type can differ from the result's:
    `llvm.mlir.constant(1 : index) : i64`.
  }];
  let arguments = (ins AnyAttr:$value);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = "`(` $value `)` attr-dict `:` type($res)";
  let hasFolder = 1;
  let hasVerifier = 1;
}

// The address of whatever the attribute `target` names.
class LLVM_Address<string mnemonic, string what, Attr reference, string target>
    : LLVM_Instruction<mnemonic, what, [Pure, ConstantLike, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = !dag(ins, [reference], [target]);
  let results = (outs LLVM_AnyPointer:$res);
  let assemblyFormat = "$" # target # " attr-dict `:` qualified(type($res))";
  let hasFolder = 1;
}

def LLVM_AddressOfOp : LLVM_Address<"mlir.addressof", "Gives the address of a global, a function or an alias",
                                    FlatSymbolRefAttr, "global_name">;
def LLVM_DSOLocalEquivalentOp : LLVM_Address<"dso_local_equivalent",
    "Gives an address, inside this shared object, that calls a function", FlatSymbolRefAttr, "function_name">;
def LLVM_BlockAddressOp : LLVM_Address<"blockaddress", "Gives the address of a block that has an `llvm.blocktag`",
                                       LLVM_BlockAddressAttr, "block_addr">;

// Structs and arrays

// `position` has one index for each level of nesting. The type of the part is not written: it follows from them.
class LLVM_PartAccess<string mnemonic, string what, string leadingSyntax, string part, list<Trait> traits = []>
    : LLVM_Instruction<mnemonic, what, [Pure] # traits> {
  let assemblyFormat = leadingSyntax # "$container `` $position attr-dict `:` type($container) "
      # "custom<InsertExtractValueElementType>(type($" # part # "), ref(type($container)), ref($position))";
  let hasVerifier = 1;
}

def LLVM_ExtractValueOp : LLVM_PartAccess<"extractvalue", "Takes a part out of a struct or an array", "", "res"> {
  let description = "For example `llvm.extractvalue %s[1, 0] : !llvm.struct<(ptr, array<2 x i64>)>` gives an `i64`.";
  let arguments = (ins LLVM_AnyAggregate:$container, DenseI64ArrayAttr:$position);
  let results = (outs LLVM_Type:$res);
  let hasFolder = 1;
}

def LLVM_InsertValueOp : LLVM_PartAccess<"insertvalue", "Copies a struct or an array with one part replaced",
    "$value `,` ", "value", [AllTypesMatch<["container", "res"]>]> {
  let arguments = (ins LLVM_AnyAggregate:$container, LLVM_PrimitiveType:$value, DenseI64ArrayAttr:$position);
  let results = (outs LLVM_AnyAggregate:$res);
}

// Vectors

class LLVM_LaneAccess<string mnemonic, string what, string leadingSyntax, string lane, list<Trait> traits = []>
    : LLVM_Instruction<mnemonic, what, [Pure,
        TypesMatchWith<"'" # lane # "' has the vector's element type", "vector", lane,
                       "::llvm::cast<::mlir::VectorType>($_self).getElementType()">] # traits> {
  let assemblyFormat = leadingSyntax # "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)";
}

def LLVM_ExtractElementOp : LLVM_LaneAccess<"extractelement", "Takes one lane out of a vector", "", "res"> {
  let arguments = (ins LLVM_AnyVector:$vector, AnySignlessInteger:$position);
  let results = (outs LLVM_Type:$res);
}

def LLVM_InsertElementOp : LLVM_LaneAccess<"insertelement", "Copies a vector with one lane replaced",
    "$value `,` ", "value", [AllTypesMatch<["res", "vector"]>]> {
  let arguments = (ins LLVM_AnyVector:$vector, LLVM_PrimitiveType:$value, AnySignlessInteger:$position);
  let results = (outs LLVM_AnyVector:$res);
}

def LLVM_ShuffleVectorOp : LLVM_Instruction<"shufflevector", "Builds a vector from chosen lanes of two others",
    [Pure, AllTypesMatch<["v1", "v2"]>]> {
  let description = "`mask` numbers the lanes of `v1` and then those of `v2`. An entry of -1 gives a poison lane.";
  let arguments = (ins LLVM_AnyVector:$v1, LLVM_AnyVector:$v2, DenseI32ArrayAttr:$mask);
  let results = (outs LLVM_AnyVector:$res);
  let assemblyFormat = "$v1 `,` $v2 $mask attr-dict `:` type($v1) "
                     # "custom<ShuffleType>(ref(type($v1)), type($res), ref($mask))";
  let hasFolder = 1;
  let hasVerifier = 1;
}

#endif // MLIR_DIALECT_LLVMIR_LLVMOPS_TD
