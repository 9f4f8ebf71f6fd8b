// The enums of the llvm dialect. Their numbers show in the generic form, so they are part of the syntax.

#ifndef MLIR_DIALECT_LLVMIR_LLVMENUMDEFS_TD
#define MLIR_DIALECT_LLVMIR_LLVMENUMDEFS_TD

include "mlir/Dialect/LLVMIR/LLVMDialect.td"
include "mlir/IR/EnumAttr.td"

// A case whose C++ symbol may differ from the keyword that spells it.
class LLVM_Case<int number, string keyword, string identifier = keyword>
    : I64EnumAttrCase<identifier, number, keyword>;

// Cases with consecutive numbers, each its own symbol.
class LLVM_Run<int first, list<string> keywords> {
  list<I64EnumAttrCase> cases = !foreach(i, !range(keywords), LLVM_Case<!add(first, i), keywords[i]>);
}

// Cases with consecutive numbers, each given as [keyword, symbol].
class LLVM_RenamedRun<int first, list<list<string>> pairs> {
  list<I64EnumAttrCase> cases = !foreach(i, !range(pairs), LLVM_Case<!add(first, i), pairs[i][0], pairs[i][1]>);
}

// An enum that an op stores as an i64 attribute.
class LLVM_Enum<string name, string what, list<I64EnumAttrCase> cases, string scope = "">
    : I64EnumAttr<name, what, cases> {
  let cppNamespace = "::mlir::LLVM" # !if(!empty(scope), "", "::" # scope);
}

// An enum that an op stores in an attribute of LLVMAttrDefs.td, which takes the name `<name>Attr`.
class LLVM_WrappedEnum<string name, string what, list<I64EnumAttrCase> cases, string scope>
    : LLVM_Enum<name, what, cases, scope> {
  let genSpecializedAttr = 0;
}

// Flags on consecutive bits.
class LLVM_BitRun<int first, list<string> keywords> {
  list<BitEnumAttrCaseBase> cases = !foreach(i, !range(keywords), I32BitEnumAttrCaseBit<keywords[i], !add(first, i)>);
}

class LLVM_Flags<string name, string what, list<BitEnumAttrCaseBase> cases> : I32BitEnumAttr<name, what, cases> {
  let cppNamespace = "::mlir::LLVM";
  let printBitEnumPrimaryGroups = 1;
}

// Arithmetic

def ICmpPredicate : LLVM_Enum<"ICmpPredicate", "integer comparison",
    LLVM_Run<0, ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>.cases>;

def FCmpPredicate : LLVM_Enum<"FCmpPredicate", "float comparison",
    LLVM_Run<0, ["_false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                 "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "_true"]>.cases>;

defvar LLVM_FastmathBits = LLVM_BitRun<0, ["nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"]>.cases;

def FastmathFlags : LLVM_Flags<"FastmathFlags", "liberties that may be taken with float arithmetic",
    !listconcat([I32BitEnumAttrCaseNone<"none">], LLVM_FastmathBits,
                [I32BitEnumAttrCaseGroup<"fast", LLVM_FastmathBits>])> {
  let separator = ", ";
  let genSpecializedAttr = 0;
}

def LLVM_FastmathFlagsAttr : EnumAttr<LLVM_Dialect, FastmathFlags, "fastmath"> {
  let summary = "Liberties that may be taken with float arithmetic";
  let assemblyFormat = "`<` $value `>`";
}

def IntegerOverflowFlags : I32BitEnum<"IntegerOverflowFlags", "kinds of wrap-around that give poison",
    [I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"nsw", 0>, I32BitEnumCaseBit<"nuw", 1>]> {
  let cppNamespace = "::mlir::LLVM";
  let printBitEnumPrimaryGroups = 1;
  let separator = ", ";
}

def LLVM_IntegerOverflowFlagsAttr : EnumAttr<LLVM_Dialect, IntegerOverflowFlags, "overflow"> {
  let summary = "Kinds of wrap-around that give poison";
  let assemblyFormat = "`<` $value `>`";
}

def LLVM_IntegerOverflowFlagsProp
    : NamedEnumPropWithAttrForm<IntegerOverflowFlags, "overflow", LLVM_IntegerOverflowFlagsAttr> {
  let defaultValue = "::mlir::LLVM::IntegerOverflowFlags::none";
}

def RoundingModeAttr : LLVM_Enum<"RoundingMode", "direction of rounding",
    LLVM_RenamedRun<0, [["towardzero", "TowardZero"], ["tonearest", "NearestTiesToEven"],
                        ["upward", "TowardPositive"], ["downward", "TowardNegative"],
                        ["tonearestaway", "NearestTiesToAway"]]>.cases
    # [LLVM_Case<7, "dynamic", "Dynamic">, LLVM_Case<-1, "invalid", "Invalid">]>;

// Every mode but `invalid`.
def ValidRoundingModeAttr : ConfinedAttr<RoundingModeAttr, [IntMinValue<0>]>;

def FPExceptionBehaviorAttr : LLVM_Enum<"FPExceptionBehavior", "care taken over float exceptions",
    LLVM_RenamedRun<0, [["ignore", "Ignore"], ["maytrap", "MayTrap"], ["strict", "Strict"]]>.cases>;

// Memory

def AtomicOrdering : LLVM_Enum<"AtomicOrdering", "memory ordering",
    LLVM_Run<0, ["not_atomic", "unordered", "monotonic"]>.cases
    # LLVM_Run<4, ["acquire", "release", "acq_rel", "seq_cst"]>.cases>;

def AtomicBinOp : LLVM_Enum<"AtomicBinOp", "atomic update",
    LLVM_Run<0, ["xchg", "add", "sub", "_and", "nand", "_or", "_xor", "max", "min", "umax", "umin",
                 "fadd", "fsub", "fmax", "fmin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat",
                 "fmaximum", "fminimum"]>.cases>;

def ModRefInfoEnum : LLVM_Enum<"ModRefInfo", "access allowed to a kind of memory",
    LLVM_RenamedRun<0, [["none", "NoModRef"], ["read", "Ref"], ["write", "Mod"], ["readwrite", "ModRef"]]>.cases>;

// `inbounds` implies `nusw`, so it names both bits.
defvar LLVM_InBoundsBits = [I32BitEnumCaseBit<"inboundsFlag", 0, "inbounds_flag">, I32BitEnumCaseBit<"nusw", 1>];

def GEPNoWrapFlags : I32BitEnum<"GEPNoWrapFlags", "promises about an address computation",
    !listconcat([I32BitEnumCaseNone<"none">], LLVM_InBoundsBits,
                [I32BitEnumCaseBit<"nuw", 2>, BitEnumCaseGroup<"inbounds", LLVM_InBoundsBits>])> {
  let cppNamespace = "::mlir::LLVM";
  let printBitEnumPrimaryGroups = 1;
}

def GEPNoWrapFlagsProp : EnumProp<GEPNoWrapFlags> {
  let defaultValue = "::mlir::LLVM::GEPNoWrapFlags::none";
}

// Symbols and modules

def LinkageEnum : LLVM_WrappedEnum<"Linkage", "how the linker treats a symbol",
    LLVM_RenamedRun<0, [["external", "External"], ["available_externally", "AvailableExternally"],
                        ["linkonce", "Linkonce"], ["linkonce_odr", "LinkonceODR"],
                        ["weak", "Weak"], ["weak_odr", "WeakODR"], ["appending", "Appending"],
                        ["internal", "Internal"], ["private", "Private"],
                        ["extern_weak", "ExternWeak"], ["common", "Common"]]>.cases, "linkage">;

def Visibility : LLVM_Enum<"Visibility", "reach of a symbol beyond its shared object",
    LLVM_RenamedRun<0, [["", "Default"], ["hidden", "Hidden"], ["protected", "Protected"]]>.cases>;

def UnnamedAddr : LLVM_Enum<"UnnamedAddr", "where a symbol's address carries no meaning",
    LLVM_RenamedRun<0, [["", "None"], ["local_unnamed_addr", "Local"], ["unnamed_addr", "Global"]]>.cases>;

def Comdat : LLVM_Enum<"Comdat", "rule for choosing among duplicate sections",
    LLVM_RenamedRun<0, [["any", "Any"], ["exactmatch", "ExactMatch"], ["largest", "Largest"],
                        ["nodeduplicate", "NoDeduplicate"], ["samesize", "SameSize"]]>.cases, "comdat">;

def ModFlagBehaviorAttr : LLVM_Enum<"ModFlagBehavior", "rule for merging a module flag",
    LLVM_RenamedRun<1, [["error", "Error"], ["warning", "Warning"], ["require", "Require"],
                        ["override", "Override"], ["append", "Append"], ["append_unique", "AppendUnique"],
                        ["max", "Max"], ["min", "Min"]]>.cases>;

def LLVM_ProfileSummaryFormatKind : LLVM_Enum<"ProfileSummaryFormatKind", "origin of a profile",
    LLVM_Run<0, ["SampleProfile", "InstrProf", "CSInstrProf"]>.cases>;

// Functions and calls

def CConvEnum : LLVM_WrappedEnum<"CConv", "calling convention", !listconcat(
    [LLVM_Case<0, "ccc", "C">],
    LLVM_RenamedRun<8, [["fastcc", "Fast"], ["coldcc", "Cold"], ["cc_10", "GHC"], ["cc_11", "HiPE"]]>.cases,
    LLVM_RenamedRun<13, [
      ["anyregcc", "AnyReg"], ["preserve_mostcc", "PreserveMost"], ["preserve_allcc", "PreserveAll"],
      ["swiftcc", "Swift"], ["cxx_fast_tlscc", "CXX_FAST_TLS"], ["tailcc", "Tail"],
      ["cfguard_checkcc", "CFGuard_Check"], ["swifttailcc", "SwiftTail"]]>.cases,
    LLVM_RenamedRun<64, [
      ["x86_stdcallcc", "X86_StdCall"], ["x86_fastcallcc", "X86_FastCall"], ["arm_apcscc", "ARM_APCS"],
      ["arm_aapcscc", "ARM_AAPCS"], ["arm_aapcs_vfpcc", "ARM_AAPCS_VFP"], ["msp430_intrcc", "MSP430_INTR"],
      ["x86_thiscallcc", "X86_ThisCall"], ["ptx_kernelcc", "PTX_Kernel"], ["ptx_devicecc", "PTX_Device"]]>.cases,
    LLVM_RenamedRun<75, [
      ["spir_funccc", "SPIR_FUNC"], ["spir_kernelcc", "SPIR_KERNEL"], ["intel_ocl_bicc", "Intel_OCL_BI"],
      ["x86_64_sysvcc", "X86_64_SysV"], ["win64cc", "Win64"], ["x86_vectorcallcc", "X86_VectorCall"],
      ["hhvmcc", "DUMMY_HHVM"], ["hhvm_ccc", "DUMMY_HHVM_C"], ["x86_intrcc", "X86_INTR"],
      ["avr_intrcc", "AVR_INTR"]]>.cases,
    LLVM_RenamedRun<86, [
      ["avr_builtincc", "AVR_BUILTIN"], ["amdgpu_vscc", "AMDGPU_VS"], ["amdgpu_gscc", "AMDGPU_GS"]]>.cases,
    LLVM_RenamedRun<90, [
      ["amdgpu_cscc", "AMDGPU_CS"], ["amdgpu_kernelcc", "AMDGPU_KERNEL"], ["x86_regcallcc", "X86_RegCall"],
      ["amdgpu_hscc", "AMDGPU_HS"], ["msp430_builtincc", "MSP430_BUILTIN"], ["amdgpu_lscc", "AMDGPU_LS"],
      ["amdgpu_escc", "AMDGPU_ES"], ["aarch64_vectorcallcc", "AArch64_VectorCall"],
      ["aarch64_sve_vectorcallcc", "AArch64_SVE_VectorCall"], ["wasm_emscripten_invokecc", "WASM_EmscriptenInvoke"],
      ["amdgpu_gfxcc", "AMDGPU_Gfx"], ["m68k_intrcc", "M68k_INTR"]]>.cases), "cconv">;

def TailCallKindEnum : LLVM_WrappedEnum<"TailCallKind", "whether a call may, must or must not reuse the frame",
    [LLVM_Case<0, "none", "None">, LLVM_Case<3, "notail", "NoTail">,
     LLVM_Case<2, "musttail", "MustTail">, LLVM_Case<1, "tail", "Tail">], "tailcallkind">;

def FramePointerKindEnum : LLVM_WrappedEnum<"FramePointerKind", "when a frame pointer is kept",
    LLVM_RenamedRun<0, [["none", "None"], ["non-leaf", "NonLeaf"], ["all", "All"], ["reserved", "Reserved"],
                        ["non-leaf-no-reserve", "NonLeafNoReserve"]]>.cases, "framePointerKind">;

def UWTableKindEnum : LLVM_WrappedEnum<"UWTableKind", "kind of unwind table",
    LLVM_RenamedRun<0, [["none", "None"], ["sync", "Sync"], ["async", "Async"]]>.cases, "uwtable">;

def AsmATTOrIntel : LLVM_Enum<"AsmDialect", "flavour of x86 assembly",
    LLVM_RenamedRun<0, [["att", "AD_ATT"], ["intel", "AD_Intel"]]>.cases>;

// Debug information

def LLVM_DIEmissionKind : LLVM_Enum<"DIEmissionKind", "amount of debug information to emit",
    LLVM_Run<0, ["None", "Full", "LineTablesOnly", "DebugDirectivesOnly"]>.cases>;

def LLVM_DINameTableKind : LLVM_Enum<"DINameTableKind", "kind of name index for the debugger",
    LLVM_Run<0, ["Default", "GNU", "None", "Apple"]>.cases>;

// The two lowest bits together hold the access level.
defvar LLVM_DIAccessBits = LLVM_BitRun<0, ["Bit0", "Bit1"]>.cases;

def DIFlags : LLVM_Flags<"DIFlags", "traits of a debug entry", !listconcat(
    [I32BitEnumAttrCaseNone<"Zero">],
    LLVM_DIAccessBits,
    [I32BitEnumAttrCaseGroup<"Private", [LLVM_DIAccessBits[0]]>,
     I32BitEnumAttrCaseGroup<"Protected", [LLVM_DIAccessBits[1]]>,
     I32BitEnumAttrCaseGroup<"Public", LLVM_DIAccessBits>],
    LLVM_BitRun<2, ["FwdDecl", "AppleBlock", "ReservedBit4", "Virtual", "Artificial", "Explicit", "Prototyped",
                    "ObjcClassComplete", "ObjectPointer", "Vector", "StaticMember", "LValueReference",
                    "RValueReference", "ExportSymbols"]>.cases,
    // MLIR 22 puts all three on one bit, and prints all three when it is set.
    !foreach(kind, ["Single", "Multiple", "Virtual"], I32BitEnumAttrCaseBit<kind # "Inheritance", 16>),
    LLVM_BitRun<18, ["IntroducedVirtual", "BitField", "NoReturn"]>.cases,
    LLVM_BitRun<22, ["TypePassByValue", "TypePassByReference", "EnumClass", "Thunk", "NonTrivial", "BigEndian",
                     "LittleEndian", "AllCallsDescribed"]>.cases)>;

def DISubprogramFlags : LLVM_Flags<"DISubprogramFlags", "traits of a function's debug entry",
    LLVM_BitRun<0, ["Virtual", "PureVirtual", "LocalToUnit", "Definition", "Optimized", "Pure", "Elemental",
                    "Recursive", "MainSubprogram", "Deleted"]>.cases
    # LLVM_BitRun<11, ["ObjCDirect"]>.cases>;

#endif // MLIR_DIALECT_LLVMIR_LLVMENUMDEFS_TD
