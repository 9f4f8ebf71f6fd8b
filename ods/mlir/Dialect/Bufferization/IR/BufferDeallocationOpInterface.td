// A marker, for dialects that list it. The freeing of buffers goes by an op's effects and control flow.

#ifndef BUFFER_DEALLOCATION_OP_INTERFACE
#define BUFFER_DEALLOCATION_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::bufferization", description = "Marks an op for which MLIR has its own way to place frees." in
def BufferDeallocationOpInterface : OpInterface<"BufferDeallocationOpInterface">;

#endif // BUFFER_DEALLOCATION_OP_INTERFACE
