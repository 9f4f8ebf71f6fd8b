// What the enums of stablehlo and chlo have in common.

#ifndef STABLEHLO_DIALECT_PARTS_ENUMS
#define STABLEHLO_DIALECT_PARTS_ENUMS

include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"

class HLO_Enum<Dialect dialect, string name, string summary, list<I32EnumAttrCase> cases>
    : I32EnumAttr<name, summary, cases> {
  let cppNamespace = dialect.cppNamespace;
  let genSpecializedAttr = 0;
}

// A def for each case, numbered in order.
multiclass HLO_Cases<list<string> names, int first = 0> {
  foreach n = !range(names) in
    def "_" # names[n] : I32EnumAttrCase<names[n], !add(first, n)>;
}

class HLO_CasesOf<string prefix, list<string> names> {
  list<I32EnumAttrCase> cases = !foreach(name, names, !cast<I32EnumAttrCase>(prefix # "_" # name));
}

defvar HLO_Directions = ["EQ", "NE", "GE", "GT", "LE", "LT"];
defvar HLO_Orders = ["NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"];
defvar HLO_Precisions = ["DEFAULT", "HIGH", "HIGHEST"];

#endif // STABLEHLO_DIALECT_PARTS_ENUMS
