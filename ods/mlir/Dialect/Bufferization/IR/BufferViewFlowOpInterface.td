// A marker, for dialects that list it. The freeing of buffers goes by an op's effects and control flow.

#ifndef BUFFER_VIEW_FLOW_OP_INTERFACE
#define BUFFER_VIEW_FLOW_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::bufferization", description = "Marks an op that tells MLIR which of its buffers share memory." in
def BufferViewFlowOpInterface : OpInterface<"BufferViewFlowOpInterface">;

#endif // BUFFER_VIEW_FLOW_OP_INTERFACE
