// The types of the stablehlo dialect.

#ifndef STABLEHLO_DIALECT_STABLEHLO_TYPES
#define STABLEHLO_DIALECT_STABLEHLO_TYPES

include "stablehlo/dialect/Parts/Dialect.td"

def StableHLO_Token : TypeDef<StableHLO_Dialect, "Token"> {
  let summary = "carries no data, and orders the ops that have effects";
  let mnemonic = "token";
}

def StableHLO_Future : TypeDef<StableHLO_Dialect, "Future"> {
  let summary = "tensors that are still being computed";
  let mnemonic = "future";
  let parameters = (ins ArrayRefParameter<"::mlir::Type">:$types);
  let genVerifyDecl = 1;
  let assemblyFormat = "`<` $types `>`";
}

#endif // STABLEHLO_DIALECT_STABLEHLO_TYPES
