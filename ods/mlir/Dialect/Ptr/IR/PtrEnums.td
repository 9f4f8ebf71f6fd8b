// The enums of the ptr dialect.

#ifndef PTR_ENUMS_TD
#define PTR_ENUMS_TD

include "mlir/IR/EnumAttr.td"

// An enum whose cases are numbered from 0, in the order given.
class Ptr_Enum<string name, string summary, list<string> keywords>
    : I32Enum<name, summary, !foreach(n, !range(keywords), I32EnumCase<keywords[n], n>)> {
  let cppNamespace = "::mlir::ptr";
}

def AtomicBinOp : Ptr_Enum<"AtomicBinOp", "how an atomic update combines the old value with its operand", [
  "xchg", "add", "sub", "_and", "nand", "_or", "_xor", "max", "min", "umax", "umin",
  "fadd", "fsub", "fmax", "fmin", "uinc_wrap", "udec_wrap"
]>;

def AtomicOrdering : Ptr_Enum<"AtomicOrdering", "how an access is ordered against those of other threads", [
  "not_atomic", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"
]>;

def AtomicOrderingProp : EnumProp<AtomicOrdering>;

def Ptr_PtrAddFlags : Ptr_Enum<"PtrAddFlags", "what a pointer addition promises about its result", [
  "none", "nusw", "nuw", "inbounds"
]>;

def Ptr_PtrDiffFlags : I8BitEnum<"PtrDiffFlags", "the ways in which a pointer difference promises not to wrap", [
  I8BitEnumCase<"none", 0>, I8BitEnumCase<"nuw", 1>, I8BitEnumCase<"nsw", 2>
]> {
  let cppNamespace = "::mlir::ptr";
}

// The cases by name, for patterns and other dialects, in the order of their numbers.
multiclass _OdsPtrCases<EnumInfo of, list<string> endings> {
  foreach c = of.enumerants in def NAME # endings[c.value] : I32EnumCase<c.symbol, c.value>;
}

defm AtomicOrdering : _OdsPtrCases<AtomicOrdering,
    ["NotAtomic", "Unordered", "Monotonic", "Acquire", "Release", "AcqRel", "SeqCst"]>;
defm AtomicBinOp : _OdsPtrCases<AtomicBinOp, [
  "Xchg", "Add", "Sub", "And", "Nand", "Or", "Xor", "Max", "Min", "UMax", "UMin",
  "FAdd", "FSub", "FMax", "FMin", "UIncWrap", "UDecWrap"
]>;

#endif // PTR_ENUMS_TD
