// Ops that put a mask on another op.

#ifndef VECTOR_MASKING_OP_INTERFACE_TD
#define VECTOR_MASKING_OP_INTERFACE_TD

include "mlir/IR/Parts/Bundled.td"

def MaskingOpInterface : OpInterface<"MaskingOpInterface"> {
  let cppNamespace = "::mlir::vector";
  let description = "An op that switches off some lanes of the op inside it.";
  let methods = [
    _OdsMethod<"getMask", (ins), "::mlir::Value", "True for each lane that is on.">,
    _OdsMethod<"getMaskableOp", (ins), "::mlir::Operation *", "The op inside, if there is one.">,
    _OdsMethod<"hasPassthru", (ins), "bool", "Whether `getPassthru` has an answer.">,
    _OdsMethod<"getPassthru", (ins), "::mlir::Value", "What the lanes that are off give.">,
  ];
}

#endif // VECTOR_MASKING_OP_INTERFACE_TD
