// A complex number as an attribute.

#ifndef COMPLEX_ATTRIBUTE
#define COMPLEX_ATTRIBUTE

include "mlir/Dialect/Complex/IR/ComplexBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"

class Complex_Attr<string name, string keyword, list<Trait> traits = []> : AttrDef<Complex_Dialect, name, traits> {
  let mnemonic = keyword;
}

def Complex_NumberAttr : Complex_Attr<"Number", "number", [TypedAttrInterface]> {
  let summary = "a complex number with float parts";
  let description = "The type of the parts comes first, as in `#complex.number<:f32 0.5, -2.0>`.";
  let parameters = (ins "::mlir::FloatAttr":$real, "::mlir::FloatAttr":$imag, AttributeSelfTypeParameter<"">:$type);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

#endif // COMPLEX_ATTRIBUTE
