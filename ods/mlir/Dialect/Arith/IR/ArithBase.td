// The arith dialect, and the enums and attributes that other dialects share with it.

#ifndef ARITH_BASE_TD
#define ARITH_BASE_TD

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let cppNamespace = "::mlir::arith";
  let dependentDialects = ["ub::UBDialect"];
  let summary = "Integer and floating-point arithmetic";
  let description = [{
    Constants, arithmetic, comparisons and casts. Given vectors or tensors, an op works on each element by itself.
    Integers are signless and in two's complement: where the sign matters, the op's name says how they are read.
  }];
  let hasCanonicalizer = 1;
  let useDefaultAttributePrinterParser = 1;
  let hasConstantMaterializer = 1;
}

let cppNamespace = "::mlir::arith" in {
  // An enum stored as an i64, whose cases are numbered from 0 in the order given.
  class Arith_Enum<string name, string summary, list<string> keywords, list<string> symbols = keywords>
      : I64EnumAttr<name, summary, !foreach(n, !range(keywords), I64EnumAttrCase<symbols[n], n, keywords[n]>)>;

  class Arith_Flags<string name, string summary, list<BitEnumCaseBase> flags>
      : I32BitEnumAttr<name, summary, flags> {
    let genSpecializedAttr = 0;
    let printBitEnumPrimaryGroups = 1;
  }

  defvar Arith_Roundings = ["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"];
  def Arith_RoundingModeAttr : I32EnumAttr<"RoundingMode", "which way an inexact result is rounded",
      !foreach(n, !range(Arith_Roundings), I32EnumAttrCase<Arith_Roundings[n], n>)>;
}

def Arith_CmpIPredicateAttr : Arith_Enum<"CmpIPredicate", "integer comparison",
    ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>;

defvar Arith_FloatRelations =
    ["oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno"];

def Arith_CmpFPredicateAttr : Arith_Enum<"CmpFPredicate", "floating-point comparison",
    !listconcat(["false"], Arith_FloatRelations, ["true"]),
    !listconcat(["AlwaysFalse"], !foreach(keyword, Arith_FloatRelations, !toupper(keyword)), ["AlwaysTrue"])>;

def AtomicRMWKindAttr : Arith_Enum<"AtomicRMWKind", "how a stored value is combined with a new one", [
  "addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
  "minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori"
]>;

class Arith_FlagsAttr<Arith_Flags flags, string keyword> : EnumAttr<Arith_Dialect, flags, keyword> {
  let assemblyFormat = "`<` $value `>`";
}

def FASTMATH_NONE : I32BitEnumAttrCaseNone<"none">;

// For each bit from the lowest up, its keyword and the end of its record's name.
defvar Arith_Liberties = [
  ["reassoc", "REASSOC"], ["nnan", "NO_NANS"], ["ninf", "NO_INFS"], ["nsz", "NO_SIGNED_ZEROS"],
  ["arcp", "ALLOW_RECIP"], ["contract", "ALLOW_CONTRACT"], ["afn", "APPROX_FUNC"]
];
defset list<BitEnumAttrCaseBase> Arith_FastMathBits = {
  foreach n = !range(Arith_Liberties) in
    def !strconcat("FASTMATH_", Arith_Liberties[n][1]) : I32BitEnumAttrCaseBit<Arith_Liberties[n][0], n>;
}
def FASTMATH_FAST : I32BitEnumAttrCaseGroup<"fast", Arith_FastMathBits>;

def FastMathFlags : Arith_Flags<"FastMathFlags", "the liberties that may be taken with floating-point rules",
    !listconcat([FASTMATH_NONE], Arith_FastMathBits, [FASTMATH_FAST])> {
  let separator = ",";
}

def Arith_FastMathAttr : Arith_FlagsAttr<FastMathFlags, "fastmath">;

def Arith_IntegerOverflowFlags : Arith_Flags<"IntegerOverflowFlags", "the ways in which a result promises not to wrap",
    [I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"nsw", 0>, I32BitEnumAttrCaseBit<"nuw", 1>]> {
  let separator = ", ";
}

def Arith_IntegerOverflowAttr : Arith_FlagsAttr<Arith_IntegerOverflowFlags, "overflow">;

// The other cases, under the names that patterns and other dialects know them by.
foreach c = AtomicRMWKindAttr.enumerants in
  def ATOMIC_RMW_KIND_ # !toupper(c.str) : I64EnumAttrCase<c.symbol, c.value>;
foreach c = Arith_IntegerOverflowFlags.enumerants in def Arith_IOF # c.str : I32BitEnumAttrCase<c.symbol, c.value>;
defvar Arith_RoundingNames = ["ToNearestTiesToEven", "Downward", "Upward", "TowardZero", "ToNearestTiesAwayFromZero"];
foreach c = Arith_RoundingModeAttr.enumerants in
  def !strconcat("Arith_R", Arith_RoundingNames[c.value]) : I32EnumAttrCase<c.symbol, c.value>;

#endif // ARITH_BASE_TD
