// The types of the quant dialect.

#ifndef QUANT_TYPES
#define QUANT_TYPES

include "mlir/Dialect/Quant/IR/QuantBase.td"
include "mlir/IR/AttrTypeBase.td"

class quant_Type<string name> : TypeDef<Quant_Dialect, name # "Quantized"> {
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

// The stored integer has at most 32 bits, and lies from `storageTypeMin` to `storageTypeMax`.
defvar quant_Storage = (ins
  "bool":$isSigned, "::mlir::IntegerType":$storageType, "int64_t":$storageTypeMin, "int64_t":$storageTypeMax);
defvar quant_Expressed = (ins "::mlir::FloatType":$expressedType);

def quant_AnyType : quant_Type<"Any"> {
  let mnemonic = "any";
  let summary = "a quantized number whose scale is not chosen yet";
  let description = "`!quant.any<u8<1:255>:f32>`. The range and the expressed type may each be left out.";
  let parameters = !con(quant_Storage, (ins OptionalParameter<"::mlir::FloatType">:$expressedType));
}

def quant_UniformType : quant_Type<"Uniform"> {
  let mnemonic = "uniform";
  let summary = "a quantized number with one scale";
  let description = "`!quant.uniform<i8:f32, 0.25:-3>` has the scale 0.25 and the zero point -3, which is 0 if absent.";
  let parameters = !con(quant_Storage, quant_Expressed, (ins "double":$scale, "int64_t":$zeroPoint));
}

// With no mnemonic of their own, these are read by the parser of `uniform`.
class quant_UniformVariant<string name> : quant_Type<"Uniform"> {
  let cppClassName = "UniformQuantized" # name # "Type";
  let typeName = "quant.uniform_" # !tolower(name);
  let hasCustomAssemblyFormat = 0;
  string sharedMnemonic = "uniform";
}

def quant_PerAxisType : quant_UniformVariant<"PerAxis"> {
  let summary = "a tensor's element with one scale for each index in one dimension";
  let description = "`!quant.uniform<i8:f32:1, {0.25:-3, 0.5}>` suits a tensor whose dimension 1 has the size 2.";
  let parameters = !con(quant_Storage, quant_Expressed, (ins
    ArrayRefParameter<"double">:$scales, ArrayRefParameter<"int64_t">:$zeroPoints, "int32_t":$quantizedDimension));
}

def quant_SubChannelType : quant_UniformVariant<"SubChannel"> {
  let summary = "a tensor's element with one scale for each block";
  let description = [{
    `!quant.uniform<i4:f16:{1:32}, {{0.25, 0.5}}>` cuts dimension 1 into blocks of 32, and leaves the others whole. The
    scales have the tensor's rank and the expressed type, and the zero points have their shape and the storage type.
  }];
  let parameters = !con(quant_Storage, quant_Expressed, (ins
    "::mlir::DenseElementsAttr":$scales, "::mlir::DenseElementsAttr":$zeroPoints,
    ArrayRefParameter<"int32_t">:$quantizedDimensions, ArrayRefParameter<"int64_t">:$blockSizes));
}

def quant_CalibratedType : quant_Type<"Calibrated"> {
  let mnemonic = "calibrated";
  let summary = "a real number with the range that it was seen to have";
  let description = "`!quant.calibrated<f32<-6.0:6.0>>`. A scale can be chosen from that range.";
  let parameters = !con(quant_Expressed, (ins "double":$min, "double":$max));
}

#endif // QUANT_TYPES
