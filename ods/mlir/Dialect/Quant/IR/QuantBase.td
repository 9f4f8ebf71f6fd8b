// Constraints on quantized types, for tensor dialects that allow them. The types are kept as text, and the dialect's
// ops are not bundled.

#ifndef MLIR_DIALECT_QUANT_IR_QUANTBASE_TD
#define MLIR_DIALECT_QUANT_IR_QUANTBASE_TD

include "mlir/IR/OpBase.td"

def Quant_Dialect : Dialect {
  let cppNamespace = "::mlir::quant";
  let name = "quant";
  let summary = "Real numbers stored as scaled integers";
  let useDefaultTypePrinterParser = true;
}

defvar _OdsIsQuantized = CPred<"::llvm::isa<::mlir::quant::QuantizedType>($_self)">;

def quant_QuantizedType : Type<_OdsIsQuantized, "quantized number">;
def quant_IntegerOrQuantizedType : AnyTypeOf<[quant_QuantizedType, AnySignlessInteger]>;
def quant_ScalarType : AnyTypeOf<[quant_IntegerOrQuantizedType, AnyFloat]>;

class quant_ScalarOrTensorOf<Type element>
    : AnyTypeOf<[element, TensorOf<[element]>], element.summary # ", or a tensor of them">;

foreach stem = ["Quantized", "IntegerOrQuantized"] in
  def quant_ # stem # ScalarOrTensor : quant_ScalarOrTensorOf<!cast<Type>("quant_" # stem # "Type")>;
def quant_IntegerScalarOrTensor : quant_ScalarOrTensorOf<AnySignlessInteger>;
def quant_FloatScalarOrTensor : quant_ScalarOrTensorOf<AnyFloat>;

#endif // MLIR_DIALECT_QUANT_IR_QUANTBASE_TD
