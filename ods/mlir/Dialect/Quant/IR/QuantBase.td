// The quant dialect, and constraints for the dialects that allow its types.

#ifndef MLIR_DIALECT_QUANT_IR_QUANTBASE_TD
#define MLIR_DIALECT_QUANT_IR_QUANTBASE_TD

include "mlir/IR/OpBase.td"

def Quant_Dialect : Dialect {
  let cppNamespace = "::mlir::quant";
  let name = "quant";
  let summary = "Real numbers stored as scaled integers";
  let description = [{
    Its types say how a stored integer stands for a real number: `real = (stored - zeroPoint) * scale`. Its ops convert
    between the real numbers, the quantized ones and the bare integers.
  }];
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

class _OdsBothAre<Type input, Type result = input>
    : And<[TypeIsPred<"input", input>, TypeIsPred<"result", result>]>;

// These two are for an op with an `input` and a `result`.
def quant_SameScalarOrTensorShape : PredOpTrait<"'input' and 'result' are two scalars, or two tensors of one shape", Or<[
  _OdsBothAre<quant_ScalarType>,
  _OdsBothAre<AnyUnrankedTensor>,
  And<[_OdsBothAre<AnyRankedTensor>, AllShapesMatch<["input", "result"]>.predicate]>,
]>>;

def quant_IntegerAndQuantizedCombination : PredOpTrait<"one side holds integers and the other quantized numbers", Or<[
  _OdsBothAre<quant_IntegerScalarOrTensor, quant_QuantizedScalarOrTensor>,
  _OdsBothAre<quant_QuantizedScalarOrTensor, quant_IntegerScalarOrTensor>,
]>>;

#endif // MLIR_DIALECT_QUANT_IR_QUANTBASE_TD
