// A marker, for dialects that list it. The freeing of buffers goes by an op's effects and control flow.

#ifndef ALLOCATION_OP_INTERFACE
#define ALLOCATION_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::bufferization", description = "Marks an op that allocates a buffer." in
def AllocationOpInterface : OpInterface<"AllocationOpInterface">;

#endif // ALLOCATION_OP_INTERFACE
