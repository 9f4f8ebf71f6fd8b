// The ops of the quant dialect.

#ifndef QUANT_OPS
#define QUANT_OPS

include "mlir/Dialect/Quant/IR/QuantBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// MLIR has these in C++ alone, so its tools must not meet them.
#ifdef ODS_BUNDLING
include "mlir/Dialect/Quant/IR/QuantTypes.td"
#endif

class quant_Op<string mnemonic, list<Trait> traits = []> : Op<Quant_Dialect, mnemonic, traits>;

class quant_CastOp<string mnemonic, Type from, Type to, list<Trait> traits = []>
    : quant_Op<mnemonic, [Pure, quant_SameScalarOrTensorShape] # traits> {
  let arguments = (ins from:$input);
  let results = (outs to:$result);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($result)";
  let hasVerifier = 1;
}

def quant_QuantizeCastOp : quant_CastOp<"qcast", quant_FloatScalarOrTensor, quant_QuantizedScalarOrTensor> {
  let summary = "quantizes real numbers";
  let description = [{
    Each becomes a stored integer that stands for a number near it, within the type's range. The floats have the
    expressed type.

    ```mlir
    %small = quant.qcast %weights : tensor<64xf32> to tensor<64x!quant.uniform<i8:f32, 0.25>>
    ```
  }];
}

def quant_DequantizeCastOp : quant_CastOp<"dcast", quant_QuantizedScalarOrTensor, quant_FloatScalarOrTensor> {
  let summary = "the real numbers that quantized ones stand for";
  let description = [{
    It does not undo `quant.qcast`, which rounds, so the two do not fold away.

    ```mlir
    %rounded = quant.dcast %small : tensor<64x!quant.uniform<i8:f32, 0.25>> to tensor<64xf32>
    ```
  }];
}

def quant_StorageCastOp : quant_CastOp<"scast", quant_IntegerOrQuantizedScalarOrTensor,
    quant_IntegerOrQuantizedScalarOrTensor, [quant_IntegerAndQuantizedCombination]> {
  let summary = "reads quantized numbers as their stored integers, or the reverse";
  let description = [{
    No bit changes.

    ```mlir
    %bytes = quant.scast %small : tensor<64x!quant.uniform<i8:f32, 0.25>> to tensor<64xi8>
    ```
  }];
  let hasFolder = 1;
}

#endif // QUANT_OPS
