// Ops that ask about the shape of a value.

#ifndef MLIR_INTERFACES_SHAPEDOPINTERFACES
#define MLIR_INTERFACES_SHAPEDOPINTERFACES

include "mlir/IR/Parts/Bundled.td"

def ShapedDimOpInterface : OpInterface<"ShapedDimOpInterface">, _OdsBundled<
  "An op whose result is the size of one dimension of a tensor or memref.", [
  _OdsMethod<"getDimension", (ins), "::mlir::OpFoldResult",
    "Which dimension, counted from 0.">,
  _OdsMethod<"getShapedValue", (ins), "::mlir::Value", "The tensor or memref.">,
]>;

#endif // MLIR_INTERFACES_SHAPEDOPINTERFACES
