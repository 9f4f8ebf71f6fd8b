// What the ops that stand for nests of loops have in common.

#ifndef STRUCTURED_OPS_UTILS
#define STRUCTURED_OPS_UTILS

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::utils", genSpecializedAttr = false in
def IteratorType : I32EnumAttr<"IteratorType", "whether the turns of a loop are independent, or add up to one element",
                               [I32EnumAttrCase<"parallel", 0>, I32EnumAttrCase<"reduction", 1>]>;

#endif // STRUCTURED_OPS_UTILS
