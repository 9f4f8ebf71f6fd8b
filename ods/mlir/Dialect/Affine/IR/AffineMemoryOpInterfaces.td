// Ops that find an element of a memref through an affine map.

#ifndef AFFINEMEMORYOPINTERFACES
#define AFFINEMEMORYOPINTERFACES

include "mlir/IR/Parts/Bundled.td"

// By default the subscripts follow the memref, which is operand number `position`.
class Affine_AccessInterface<string name, string text, int position, InterfaceMethod element> : OpInterface<name> {
  let cppNamespace = "::mlir::affine";
  let description = text;
  let methods = [
    element,
    _OdsMethod<"getAffineMap", (ins), "::mlir::AffineMap", "Gives one subscript for each dimension.",
               "return $_op.getAffineMapAttr().getValue();">,
    _OdsMethod<"getMapOperands", (ins), "::mlir::Operation::operand_range", "The map's dimensions, then its symbols.",
               "return llvm::drop_begin($_op.getOperands(), " # !add(position, 1) # ");">,
    _OdsMethod<"getMemRef", (ins), "::mlir::Value", "The buffer.",
               "return $_op.getOperand($_op.getMemRefOperandIndex());">,
    _OdsMethod<"getMemRefType", (ins), "::mlir::MemRefType", "Its type.",
               "return ::llvm::cast<::mlir::MemRefType>($_op.getMemRef().getType());">,
  ];
}

def AffineReadOpInterface : Affine_AccessInterface<"AffineReadOpInterface", "A load with affine subscripts.", 0,
    _OdsMethod<"getValue", (ins), "::mlir::Value", "What was read.", "return $_op->getResult(0);">>;

def AffineWriteOpInterface : Affine_AccessInterface<"AffineWriteOpInterface", "A store with affine subscripts.", 1,
    _OdsMethod<"getValueToStore", (ins), "::mlir::Value", "What is written.", "return $_op->getOperand(0);">>;

def AffineMapAccessInterface : OpInterface<"AffineMapAccessInterface"> {
  let description = "An op that keeps an affine map for each memref that it subscripts.";
  let cppNamespace = "::mlir::affine";
  let methods = [_OdsSharedMethod<"getAffineMapAttrForMemRef", (ins "::mlir::Value":$memref), "::mlir::NamedAttribute",
                                  "The attribute that holds the map of this memref.">];
}

#endif // AFFINEMEMORYOPINTERFACES
