// The interface of `linalg.pack` and `linalg.unpack`.

#ifndef LINALG_IR_RELAYOUTOPINTERFACE
#define LINALG_IR_RELAYOUTOPINTERFACE

include "mlir/Interfaces/DestinationStyleOpInterface.td"

let cppNamespace = "::mlir::linalg", description = "Marks an op that moves elements into tiles, or out of them." in
def LinalgRelayoutOpInterface : OpInterface<"RelayoutOpInterface">;

#endif // LINALG_IR_RELAYOUTOPINTERFACE
