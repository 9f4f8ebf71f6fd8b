// The chlo dialect, with its enums.

#ifndef STABLEHLO_DIALECT_CHLO_ENUMS
#define STABLEHLO_DIALECT_CHLO_ENUMS

include "stablehlo/dialect/Parts/Dialect.td"
include "stablehlo/dialect/Parts/Enums.td"

def CHLO_Dialect : Dialect {
  let name = "chlo";
  let cppNamespace = "::mlir::chlo";
  let summary = "conveniences that a front end may use beside stablehlo";
  let description = "Special functions, ops that broadcast their operands, and a few more. A tensor need not have a rank.";
  let dependentDialects = ["::mlir::stablehlo::StableHLODialect"];
  let hasConstantMaterializer = 1;
  let useDefaultAttributePrinterParser = 1;
}

class CHLO_Enum<string name, string summary, string prefix, list<string> names>
    : HLO_Enum<CHLO_Dialect, name, summary, HLO_CasesOf<prefix, names>.cases>;

defm CHLO_COMPARISON_DIRECTION : HLO_Cases<HLO_Directions>;
def CHLO_ComparisonDirection
    : CHLO_Enum<"ComparisonDirection", "the relation that is tested", "CHLO_COMPARISON_DIRECTION", HLO_Directions>;
def CHLO_ComparisonDirectionAttr : EnumAttr<CHLO_Dialect, CHLO_ComparisonDirection, "comparison_direction">;

defm CHLO_COMPARISON_TYPE : HLO_Cases<HLO_Orders>;
def CHLO_ComparisonType : CHLO_Enum<"ComparisonType", "the order that values are compared in", "CHLO_COMPARISON_TYPE", HLO_Orders>;
def CHLO_ComparisonTypeAttr : EnumAttr<CHLO_Dialect, CHLO_ComparisonType, "comparison_type">;
def CHLO_DEFAULT_COMPARISON_TYPE : NativeCodeCall<"::mlir::chlo::ComparisonTypeAttr()">;

defm CHLO_PRECISION : HLO_Cases<HLO_Precisions>;
def CHLO_Precision : CHLO_Enum<"Precision", "how much accuracy a product may trade for speed", "CHLO_PRECISION", HLO_Precisions>;
def CHLO_PrecisionAttr : EnumAttr<CHLO_Dialect, CHLO_Precision, "precision">;
def CHLO_PrecisionConfigAttr : TypedArrayAttrBase<CHLO_PrecisionAttr, "list of precisions">;

#endif // STABLEHLO_DIALECT_CHLO_ENUMS
