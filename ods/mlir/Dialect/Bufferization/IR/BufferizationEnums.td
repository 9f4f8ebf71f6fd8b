// How a pass chooses the layout of a memref that stands for a tensor.

#ifndef BUFFERIZATION_ENUMS
#define BUFFERIZATION_ENUMS

include "mlir/IR/EnumAttr.td"

defvar Bufferization_LayoutChoices = ["Infer", "Identity", "FullyDynamic"];

let cppNamespace = "::mlir::bufferization" in
def LayoutMapOption : I32EnumAttr<"LayoutMapOption", "a way to choose a layout",
    !foreach(n, !range(Bufferization_LayoutChoices), I32EnumAttrCase<Bufferization_LayoutChoices[n] # "LayoutMap", n>)>;

#endif // BUFFERIZATION_ENUMS
