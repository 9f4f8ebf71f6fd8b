// The comparisons of the index dialect.

#ifndef INDEX_ENUMS
#define INDEX_ENUMS

include "mlir/IR/EnumAttr.td"
include "mlir/Dialect/Index/IR/IndexDialect.td"

defvar Index_Relations = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

def IndexCmpPredicate : I32EnumAttr<"IndexCmpPredicate", "how two indices are compared",
    !foreach(n, !range(Index_Relations), I32EnumAttrCase<!toupper(Index_Relations[n]), n, Index_Relations[n]>)> {
  let genSpecializedAttr = 0;
  let cppNamespace = "::mlir::index";
}

def IndexCmpPredicateAttr : EnumAttr<IndexDialect, IndexCmpPredicate, "cmp_predicate">;

#endif // INDEX_ENUMS
