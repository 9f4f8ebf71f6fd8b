// The types on the two sides of bufferization.

#ifndef BUFFERIZATION_TYPE_INTERFACES
#define BUFFERIZATION_TYPE_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::bufferization" in {
  def Bufferization_TensorLikeTypeInterface : TypeInterface<"TensorLikeType"> {
    let description = "Marks a type whose values never change, and can be kept in a buffer. Every tensor has it.";
  }

  def Bufferization_BufferLikeTypeInterface : TypeInterface<"BufferLikeType"> {
    let description = "Marks a type whose values refer to memory. Every memref has it.";
  }
}

#endif // BUFFERIZATION_TYPE_INTERFACES
