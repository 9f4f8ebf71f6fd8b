// The enums of the llvm dialect, with a record for each case. Other dialects name those in patterns and in enums of
// their own. The names have no prefix, so they are kept out of LLVMOpBase.td, where they could clash with a user's.

#ifndef MLIR_DIALECT_LLVMIR_LLVMENUMS_TD
#define MLIR_DIALECT_LLVMIR_LLVMENUMS_TD

include "mlir/Dialect/LLVMIR/LLVMAttrDefs.td"

// The wrapped enums, as constraints on an op's attribute.
foreach stem = ["CConv", "Linkage", "TailCallKind"] in def stem : ConfinedAttr<!cast<Attr>(stem # "Attr"), []>;

// `inLLVM` is a case's name in LLVM's own headers, which only a translation to LLVM IR reads.
class LLVM_EnumAttrCase<string identifier, string keyword, string inLLVM, int number>
    : LLVM_Case<number, keyword, identifier> {
  string llvmEnumerant = inLLVM;
}

class LLVM_CEnumAttr<string name, string inLLVM, string what, list<LLVM_EnumAttrCase> members>
    : I64EnumAttr<name, what, members> {
  string llvmClassName = inLLVM;
}

class LLVM_EnumAttr<string name, string inLLVM, string what, list<LLVM_EnumAttrCase> members,
                    list<LLVM_EnumAttrCase> leftOut = []> : LLVM_CEnumAttr<name, inLLVM, what, members> {
  list<LLVM_EnumAttrCase> unsupported = leftOut;
}

// What follows the prefix in a case's name: its symbol, or the second of the pair that starts with its symbol.
class _OdsCaseName<EnumCase case, list<list<string>> pairs> {
  string ret = !foldl(case.symbol, pairs, found, pair, !if(!eq(pair[0], case.symbol), pair[1], found));
}

multiclass _OdsCases<EnumInfo of, list<list<string>> pairs = []> {
  foreach c = of.enumerants in
    def NAME # _OdsCaseName<c, pairs>.ret : LLVM_EnumAttrCase<c.symbol, c.str, c.symbol, c.value>;
}

multiclass _OdsBits<EnumInfo of, list<list<string>> pairs = []> {
  foreach c = of.enumerants in def NAME # _OdsCaseName<c, pairs>.ret : I32BitEnumAttrCase<c.symbol, c.value, c.str>;
}

class _OdsCapitals<EnumInfo of> {
  list<list<string>> pairs = !foreach(c, of.enumerants, [c.symbol, !toupper(!subst("_", "", c.symbol))]);
}

// For names that differ from their symbols only in case and underscores.
class _OdsRespelled<EnumInfo of, list<string> words> {
  list<list<string>> pairs = !listflatten(!foreach(c, of.enumerants,
      !foreach(word, !filter(w, words, !eq(!tolower(w), !subst("_", "", !tolower(c.symbol)))), [c.symbol, word])));
}

defm ICmpPredicate : _OdsCases<ICmpPredicate, _OdsCapitals<ICmpPredicate>.pairs>;
defm FCmpPredicate : _OdsCases<FCmpPredicate, _OdsCapitals<FCmpPredicate>.pairs>;
defm FMF : _OdsBits<FastmathFlags>;
defm IOF : _OdsBits<IntegerOverflowFlags>;
defm Round : _OdsCases<RoundingModeAttr>;
defm FPExceptionBehavior : _OdsCases<FPExceptionBehaviorAttr>;

defm AtomicOrdering : _OdsCases<AtomicOrdering,
    [["acq_rel", "AcquireRelease"], ["seq_cst", "SequentiallyConsistent"]]
    # _OdsRespelled<AtomicOrdering, ["Acquire", "Monotonic", "NotAtomic", "Release", "Unordered"]>.pairs>;
defm AtomicBinOp : _OdsCases<AtomicBinOp, _OdsRespelled<AtomicBinOp, [
  "Add", "And", "FAdd", "FMax", "FMaximum", "FMin", "FMinimum", "FSub", "Max", "Min", "Nand", "Or", "Sub",
  "UDecWrap", "UIncWrap", "UMax", "UMin", "USubCond", "USubSat", "Xchg", "Xor"
]>.pairs>;
defm ModRefInfo : _OdsCases<ModRefInfoEnum>;
defm GEP : _OdsBits<GEPNoWrapFlags,
    _OdsRespelled<GEPNoWrapFlags, ["Inbounds", "InboundsFlag", "None", "Nusw", "Nuw"]>.pairs>;

defm Linkage : _OdsCases<LinkageEnum>;
defm Visibility : _OdsCases<Visibility>;
defm UnnamedAddr : _OdsCases<UnnamedAddr>;
defm Comdat : _OdsCases<Comdat>;
defm ModFlagBehavior : _OdsCases<ModFlagBehaviorAttr>;
defm LLVM_ProfileSummaryFormat : _OdsCases<LLVM_ProfileSummaryFormatKind>;

defm CConv : _OdsCases<CConvEnum, [["CXX_FAST_TLS", "CXXFastTLS"], ["DUMMY_HHVM", "HHVM"], ["DUMMY_HHVM_C", "HHVM_C"]]>;
defm TailCallKind : _OdsCases<TailCallKindEnum, [["NoTail", "NoTailCall"]]>;
defm FramePointerKind : _OdsCases<FramePointerKindEnum>;
defm UWTableKind : _OdsCases<UWTableKindEnum>;
defm Asm : _OdsCases<AsmATTOrIntel, [["AD_ATT", "ATT"], ["AD_Intel", "Intel"]]>;

defm LLVM_DIEmission : _OdsCases<LLVM_DIEmissionKind>;
defm LLVM_DINameTable : _OdsCases<LLVM_DINameTableKind>;
defm LLVM_DIFlag : _OdsBits<DIFlags, [["Bit0", "VisibilityBit0"], ["Bit1", "VisibilityBit1"]]>;
defm LLVM_DISP : _OdsBits<DISubprogramFlags>;

#endif // MLIR_DIALECT_LLVMIR_LLVMENUMS_TD
