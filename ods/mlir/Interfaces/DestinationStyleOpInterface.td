// Ops that are handed the tensors or buffers that they fill.

#ifndef MLIR_DESTINATIONSTYLEOPINTERFACE
#define MLIR_DESTINATIONSTYLEOPINTERFACE

include "mlir/IR/Parts/Bundled.td"

// The check: each init is a tensor or a memref, and the tensor results pair off
// with the tensor inits, in order and with equal types.
def DestinationStyleOpInterface : OpInterface<"DestinationStyleOpInterface">,
  _OdsBundled<
  "An op with a run of operands, its inits, that hold the starting contents of "
  "its outputs. A memref is changed in place; a tensor gives rise to a result.", [
  _OdsMethod<"getDpsInitsMutable", (ins), "::mlir::MutableOperandRange",
    "The inits. All other operands are inputs.">,
]>;

#endif // MLIR_DESTINATIONSTYLEOPINTERFACE
