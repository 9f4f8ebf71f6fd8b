// Ops that may stand inside a `vector.mask`.

#ifndef VECTOR_MASKABLE_OP_INTERFACE_TD
#define VECTOR_MASKABLE_OP_INTERFACE_TD

include "mlir/IR/Parts/Bundled.td"

def MaskableOpInterface : OpInterface<"MaskableOpInterface"> {
  let cppNamespace = "::mlir::vector";
  let description = "An op of which a mask can switch off some lanes.";
  let methods = [
    _OdsMethod<"getExpectedMaskType", (ins), "::mlir::Type", "A vector of `i1` with one element for each lane.">,
    _OdsMethod<"supportsPassthru", (ins), "bool",
      "Whether the lanes that are off can take their results from another value.", "return false;">,
  ];
}

#endif // VECTOR_MASKABLE_OP_INTERFACE_TD
