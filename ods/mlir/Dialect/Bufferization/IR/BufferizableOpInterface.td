// How an op on tensors takes part in `--one-shot-bufferize`.

#ifndef BUFFERIZABLE_OP_INTERFACE
#define BUFFERIZABLE_OP_INTERFACE

include "mlir/IR/Parts/Bundled.td"

def BufferizableOpInterface : OpInterface<"BufferizableOpInterface"> {
  let cppNamespace = "::mlir::bufferization";
  let description = "An op on tensors that can do its work on memrefs.";
  let methods = [
    _OdsMethod<"getBufferAccess", (ins "::mlir::OpOperand &":$use), "::std::optional<::mlir::BufferAccess>",
      "What the op does with the buffer of a tensor operand. With no answer, it reads it.", "return std::nullopt;">,
    _OdsMethod<"getBufferOrigin", (ins "::mlir::Value":$result), "::std::optional<::mlir::BufferOrigin>",
      "What kind of buffer holds a result that no access names. With no answer, a new one.", "return std::nullopt;">,
    _OdsMethod<"mayShareBuffer", (ins "::mlir::OpOperand &":$read, "::mlir::OpOperand &":$written), "bool",
      "Whether two operands may be the very same buffer, as when each element is read only just before it is written.",
      "return false;">,
    _OdsMethod<"onlyWrapsOps", (ins), "bool",
      "Whether its region runs once, and has no room for copies, which then go before the op.", "return false;">,
    _OdsMethod<"bufferize", (ins "::mlir::BufferRewriter &":$rewriter), "void",
      "Builds the ops that do its work on buffers. The ops inside it are done already, and it is erased later.",
      "return;">,
  ];
}

#endif // BUFFERIZABLE_OP_INTERFACE
