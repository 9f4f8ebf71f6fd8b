// What dialects for a particular target build their ops from. The llvm dialect itself uses none of it.
// Include it through LLVMOpBase.td.

#ifndef MLIR_DIALECT_LLVMIR_LLVMTARGETBASE_TD
#define MLIR_DIALECT_LLVMIR_LLVMTARGETBASE_TD

include "mlir/Interfaces/CallInterfaces.td"

// Such a dialect sets and pastes these for MLIR's translation to and from LLVM IR. Nothing here reads them.
class LLVM_OpBase<Dialect dialect, string mnemonic, list<Trait> traits = []> : Op<dialect, mnemonic, traits> {
  list<int> llvmArgIndices = [];
  code mlirBuilder = "";
  code llvmBuilder = "";
}

class _OdsIntrinsicTranslation<string id, list<list<int>> positions, list<string> names> {
  string llvmEnumName = id;
  code baseLlvmBuilder = "";
  code baseLlvmBuilderCoda = "";
  code baseMlirBuilder = "";
  code baseMlirBuilderCoda = "";
  code importRangeRetAttrCode = "";
  code setRangeRetAttrCode = "";
  list<list<int>> specialPositions = positions;
  list<string> immediateNames = names;
}

// An op that stands for the LLVM intrinsic `enumName`. Several results are packed into one struct.
class LLVM_IntrOpBase<Dialect dialect, string opName, string enumName, list<int> overloadedResults,
                      list<int> overloadedOperands, list<Trait> traits, int numResults, bit requiresAccessGroup = false,
                      bit requiresAliasAnalysis = false, bit requiresFastmath = false,
                      bit requiresArgAndResultAttrs = false, bit requiresOpBundles = false,
                      list<int> immArgPositions = [], list<string> immArgAttrNames = []>
    : LLVM_OpBase<dialect, opName, !if(requiresArgAndResultAttrs, [ArgAndResultAttrsOpInterface], []<Trait>) # traits>,
      _OdsIntrinsicTranslation<enumName, [overloadedResults, overloadedOperands, immArgPositions], immArgAttrNames> {
  let results = !if(!eq(numResults, 0), (outs), (outs LLVM_Type:$res));
  bit takesFastmathFlags = requiresFastmath;

  // The arguments that the `requires` flags ask for, which the op joins to its own.
  dag baseArgs = !con(!if(requiresAccessGroup, LLVM_AccessGroupArg, (ins)),
                      !if(requiresAliasAnalysis, LLVM_AliasScopeArgs, (ins)),
                      !if(requiresArgAndResultAttrs, LLVM_SignatureAttrArgs, (ins)),
                      !if(requiresOpBundles, LLVM_BundleArgs, (ins)));
}

// The same, for a further op under `llvm.intr`.
class LLVM_IntrOp<string name, list<int> outputs, list<int> inputs, list<Trait> traits, int count, bit grouped = false,
                  bit aliased = false, bit fast = false, bit signed = false, bit bundled = false,
                  list<int> immediates = [], list<string> keys = []>
    : LLVM_IntrOpBase<LLVM_Dialect, "intr." # name, !subst(".", "_", name), outputs, inputs, traits, count, grouped,
                      aliased, fast, signed, bundled, immediates, keys>;

class LLVM_ZeroResultIntrOp<string name, list<int> inputs = [], list<Trait> traits = [], bit grouped = false,
                            bit aliased = false, bit signed = false, bit bundled = false, list<int> immediates = [],
                            list<string> keys = []>
    : LLVM_IntrOp<name, [], inputs, traits, 0, grouped, aliased, false, signed, bundled, immediates, keys>;

class LLVM_OneResultIntrOp<string name, list<int> outputs = [], list<int> inputs = [], list<Trait> traits = [],
                           bit fast = false, bit signed = false, list<int> immediates = [], list<string> keys = []>
    : LLVM_IntrOp<name, outputs, inputs, traits, 1, fast = fast, signed = signed, immediates = immediates, keys = keys>;

class LLVM_TwoResultIntrOp<string name, list<int> outputs = [], list<int> inputs = [], list<Trait> traits = [],
                           bit fast = false, list<int> immediates = [], list<string> keys = []>
    : LLVM_IntrOp<name, outputs, inputs, traits, 2, fast = fast, immediates = immediates, keys = keys>;

// More C++ to paste, and builders to list, which nothing here reads either.
class LLVM_MemOpPatterns {
  code setAccessGroupsMetadataCode = "";
  code setAliasAnalysisMetadataCode = "";
  code setAlignmentCode = "";
  code setInvariantCode = "";
  code setInvariantGroupCode = "";
  code setNonTemporalMetadataCode = "";
  code setOrderingCode = "";
  code setSyncScopeCode = "";
  code setVolatileCode = "";
}

foreach stem = ["OneResult", "TerminatorPassthrough", "VoidResultType", "ZeroResult"] in
  def LLVM_ # stem # OpBuilder : OpBuilder<(ins)>;

class LLVM_MemAccessOpBase<string mnemonic, list<Trait> traits = []>
    : LLVM_OpBase<LLVM_Dialect, mnemonic, traits>, LLVM_MemOpPatterns {
  dag aliasAttrs = LLVM_AliasingArgs;
}

def LLVM_OpaqueStruct : ConfinedType<LLVM_AnyStruct,
    [CPred<"::llvm::cast<::mlir::LLVM::LLVMStructType>($_self).isOpaque()">], "LLVM struct with no body">;
def LLVM_NonLoadableTargetExtType : ConfinedType<LLVM_AnyTargetExt,
    [Neg<CPred<"::mlir::LLVM::isLoadableType($_self)">>], "LLVM target type that cannot be kept in memory">;

#endif // MLIR_DIALECT_LLVMIR_LLVMTARGETBASE_TD
