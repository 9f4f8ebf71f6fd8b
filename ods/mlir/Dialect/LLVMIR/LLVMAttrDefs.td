// The attributes of the llvm dialect. Debug information and optimizer hints have files of their own.

#ifndef MLIR_DIALECT_LLVMIR_LLVMATTRDEFS_TD
#define MLIR_DIALECT_LLVMIR_LLVMATTRDEFS_TD

include "mlir/Dialect/LLVMIR/LLVMAttrBase.td"
include "mlir/Dialect/LLVMIR/LLVMDebugAttrs.td"
include "mlir/Dialect/LLVMIR/LLVMOptimizerAttrs.td"
include "mlir/Dialect/Ptr/IR/MemorySpaceInterfaces.td"

// Enums

// An enum attribute written `#llvm.keyword<case>`, with one parameter of the given name.
class LLVM_EnumWrapper<EnumInfo wrapped, string keyword, string parameter, string what>
    : EnumAttr<LLVM_Dialect, wrapped, keyword> {
  let summary = what;
  let cppNamespace = "::mlir::LLVM";
  let parameters = !dag(ins, [wrapped.cppNamespace # "::" # wrapped.className], [parameter]);
  let convertFromStorage = "$_self.get" # !toupper(!substr(parameter, 0, 1)) # !substr(parameter, 1) # "()";
  let assemblyFormat = "`<` $" # parameter # " `>`";
}

def LinkageAttr : LLVM_EnumWrapper<LinkageEnum, "linkage", "linkage", "How the linker treats a symbol">;
def CConvAttr : LLVM_EnumWrapper<CConvEnum, "cconv", "CallingConv", "A calling convention">;
def TailCallKindAttr : LLVM_EnumWrapper<TailCallKindEnum, "tailcallkind", "tailCallKind",
    "Whether a call may, must or must not reuse the caller's frame">;
def FramePointerKindAttr : LLVM_EnumWrapper<FramePointerKindEnum, "framePointerKind", "framePointerKind",
    "When a function keeps a frame pointer">;
def UWTableKindAttr : LLVM_EnumWrapper<UWTableKindEnum, "uwtableKind", "uwtableKind",
    "The kind of unwind table that a function needs">;

// The names under which ops written for MLIR ask for these attributes.
defvar Linkage = LinkageAttr;
defvar CConv = CConvAttr;
defvar TailCallKind = TailCallKindAttr;

def ComdatAttr : LLVM_AttrDef<"Comdat", "comdat", "The rule for choosing among duplicate sections"> {
  let parameters = (ins LLVM_One<"comdat::Comdat">:$comdat);
  let assemblyFormat = "$comdat";
}

// Constants

def LLVM_UndefAttr : LLVM_AttrDef<"Undef", "undef", "The value of `llvm.mlir.undef`">;
def LLVM_PoisonAttr : LLVM_AttrDef<"Poison", "poison", "The value of `llvm.mlir.poison`">;
def LLVM_ZeroAttr : LLVM_AttrDef<"Zero", "zero", "The value of `llvm.mlir.zero`">;

def LLVM_DSOLocalEquivalentAttr : LLVM_AttrDef<"DSOLocalEquivalent", "dso_local_equivalent",
    "The value of `llvm.dso_local_equivalent`"> {
  let parameters = (ins "::mlir::FlatSymbolRefAttr":$sym);
  let assemblyFormat = "$sym";
}

def LLVM_BlockTagAttr : LLVM_Record<"BlockTag", "blocktag", "A number that picks out one block of a function"> {
  let parameters = (ins "uint32_t":$id);
}

def LLVM_BlockAddressAttr : LLVM_Record<"BlockAddress", "blockaddress", "A function, and a tagged block in it"> {
  let parameters = (ins "::mlir::FlatSymbolRefAttr":$function, LLVM_One<"BlockTagAttr">:$tag);
}

// Targets

def LLVM_AddressSpaceAttr : LLVM_AttrDef<"AddressSpace", "address_space",
    "An LLVM address space, as the memory space of a `!ptr.ptr`",
    [DeclareAttrInterfaceMethods<MemorySpaceAttrInterface>]> {
  let parameters = (ins "unsigned":$addressSpace);
  let assemblyFormat = "`<` $addressSpace `>`";
}

def LLVM_TargetFeaturesAttr : LLVM_AttrDef<"TargetFeatures", "target_features",
    "Processor features to turn on or off"> {
  let description = [{
    Each begins with a sign and holds no comma: `#llvm.target_features<["+sse4.2", "-avx"]>`.
  }];
  let parameters = (ins OptionalArrayRefParameter<"::mlir::StringAttr">:$features);
  let assemblyFormat = "`<` `[` (`]`) : ($features^ `]`)? `>`";
  let genVerifyDecl = 1;
}

def LLVM_TargetAttr : LLVM_Record<"Target", "target", "The machine to compile for"> {
  let parameters = (ins "::mlir::StringAttr":$triple, "::mlir::StringAttr":$chip,
                        LLVM_Maybe<"TargetFeaturesAttr">:$features);
}

def LLVM_VScaleRangeAttr : LLVM_Record<"VScaleRange", "vscale_range",
    "Bounds on the run-time multiplier of scalable vectors"> {
  let parameters = (ins "::mlir::IntegerAttr":$minRange, "::mlir::IntegerAttr":$maxRange);
}

def LLVM_VecTypeHintAttr : LLVM_Record<"VecTypeHint", "vec_type_hint",
    "The type that an OpenCL kernel mostly computes with"> {
  let parameters = (ins "::mlir::TypeAttr":$hint, LLVM_OrFalse:$is_signed);
}

def WorkgroupAttributionAttr : LLVM_AttrDef<"WorkgroupAttribution", "mlir.workgroup_attribution",
    "The size of the GPU workgroup buffer behind a pointer argument"> {
  let parameters = (ins "::mlir::IntegerAttr":$num_elements, "::mlir::TypeAttr":$element_type);
  let assemblyFormat = "`<` $num_elements `,` $element_type `>`";
}

// Modules

def LLVM_DependentLibrariesAttr : LLVM_AttrDef<"DependentLibraries", "dependent_libraries",
    "Libraries that a module must be linked with"> {
  let parameters = (ins OptionalArrayRefParameter<"::mlir::StringAttr">:$libs);
  let assemblyFormat = "`<` $libs `>`";
}

def ModuleFlagAttr : LLVM_AttrDef<"ModuleFlag", "mlir.module_flag",
    "A setting for a whole module, and how to merge it when linking"> {
  let description = [{
    The value is an integer or a string, except under the keys "CG Profile" and "ProfileSummary", which take a list of
    `#llvm.cgprofile_entry` and an `#llvm.profile_summary`.
  }];
  let parameters = (ins LLVM_One<"ModFlagBehavior">:$behavior, "::mlir::StringAttr":$key, "::mlir::Attribute":$value);
  let assemblyFormat = "`<` $behavior `,` $key `,` $value `>`";
  let genVerifyDecl = 1;
}

def ModuleFlagCGProfileEntryAttr : LLVM_Record<"ModuleFlagCGProfileEntry", "cgprofile_entry",
    "How often one function was seen to call another"> {
  defvar function = OptionalParameter<"::mlir::FlatSymbolRefAttr">;
  let parameters = (ins function:$from, function:$to, "uint64_t":$count);
}

def ModuleFlagProfileSummaryDetailedAttr : LLVM_Record<"ModuleFlagProfileSummaryDetailed", "profile_summary_detailed",
    "One percentile of a profile's counters"> {
  let parameters = (ins "uint32_t":$cut_off, "uint64_t":$min_count, "uint32_t":$num_counts);
}

def ModuleFlagProfileSummaryAttr : LLVM_Record<"ModuleFlagProfileSummary", "profile_summary",
    "Totals and maxima of a profile's counters"> {
  defvar counter = "uint64_t";
  let parameters = (ins
    LLVM_One<"ProfileSummaryFormatKind">:$format, counter:$total_count, counter:$max_count,
    counter:$max_internal_count, counter:$max_function_count, counter:$num_counts, counter:$num_functions,
    OptionalParameter<"std::optional<uint64_t>">:$is_partial_profile,
    OptionalParameter<"::mlir::FloatAttr">:$partial_profile_ratio,
    ArrayRefParameter<"::mlir::LLVM::ModuleFlagProfileSummaryDetailedAttr">:$detailed_summary);
}

// For a further attribute of this dialect.
class LLVM_Attr<string name, string keyword, list<Trait> traits = [], string base = "::mlir::Attribute">
    : AttrDef<LLVM_Dialect, name, traits, base> {
  let mnemonic = keyword;
}

#endif // MLIR_DIALECT_LLVMIR_LLVMATTRDEFS_TD
