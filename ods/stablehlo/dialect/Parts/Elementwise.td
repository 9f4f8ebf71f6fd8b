// The ops that work on each element by itself. A part of StablehloOps.td.

class StableHLO_ElementwiseOp<string mnemonic, string meaning, list<Trait> traits>
    : StableHLO_PureOp<mnemonic, meaning, traits # [Elementwise, SameOperandsAndResultShape]>;

class StableHLO_UnaryOp<string mnemonic, string meaning, Type input, Type output = input,
                        list<Trait> traits = [HLO_CompatibleOperandsAndResultType]>
    : StableHLO_ElementwiseOp<mnemonic, meaning, traits> {
  let arguments = (ins input:$operand);
  let results = (outs output:$result);
  let assemblyFormat = StableHLO_OneType<"$operand", ["operand", "result"]>.text;
}

class StableHLO_BinaryOp<string mnemonic, string meaning, Type type, list<Trait> traits = []>
    : StableHLO_ElementwiseOp<mnemonic, meaning, traits # [HLO_CompatibleOperandsAndResultType]> {
  let arguments = (ins type:$lhs, type:$rhs);
  let results = (outs type:$result);
  let assemblyFormat = StableHLO_OneType<"$lhs `,` $rhs", ["lhs", "rhs", "result"]>.text;
}

//--- Arithmetic. Integers wrap around.

defvar StableHLO_Numbers = HLO_IntFpOrComplexOrQuantizedIntTensor;
defvar StableHLO_SignedNumbers = HLO_QuantizedOr<[HLO_Float, HLO_SInt, HLO_Complex]>;

def StableHLO_AddOp : StableHLO_ElementwiseOp<"add", "the sum; for booleans, their `or`",
    [Commutative, HLO_Inferred, HLO_NativeOpTrait<"AddableOperandsAndResultType">]> {
  let description = "Unlike the other binary ops, it may mix per-tensor and per-axis quantized types.";
  let arguments = (ins HLO_TensorOrPerAxisQuantizedTensor:$lhs, HLO_TensorOrPerAxisQuantizedTensor:$rhs);
  let results = (outs HLO_TensorOrPerAxisQuantizedTensor:$result);
  let assemblyFormat = StableHLO_OneType<"$lhs `,` $rhs", ["lhs", "rhs", "result"]>.text;
}

def StableHLO_SubtractOp : StableHLO_BinaryOp<"subtract", "`lhs` less `rhs`", StableHLO_Numbers>;
def StableHLO_MulOp : StableHLO_BinaryOp<"multiply", "the product; for booleans, their `and`", HLO_Tensor, [Commutative]>;
def StableHLO_DivOp : StableHLO_BinaryOp<"divide", "the quotient; that of integers drops its fraction", StableHLO_Numbers>;
def StableHLO_RemOp : StableHLO_BinaryOp<"remainder", "what a division leaves, with the sign of `lhs`", StableHLO_Numbers>;
def StableHLO_PowOp : StableHLO_BinaryOp<"power", "`lhs` raised to the power `rhs`", StableHLO_Numbers>;
def StableHLO_MaxOp : StableHLO_BinaryOp<"maximum", "the greater value, or a NaN if either is one", HLO_Tensor, [Commutative]>;
def StableHLO_MinOp : StableHLO_BinaryOp<"minimum", "the lesser value, or a NaN if either is one", HLO_Tensor, [Commutative]>;
def StableHLO_NegOp : StableHLO_UnaryOp<"negate", "the value with its sign reversed", StableHLO_Numbers>;
def StableHLO_SignOp : StableHLO_UnaryOp<"sign", "the value divided by its magnitude; a zero stays", StableHLO_SignedNumbers>;
def StableHLO_AbsOp : StableHLO_UnaryOp<"abs", "the magnitude, which is real for a complex number",
    StableHLO_SignedNumbers, HLO_QuantizedOr<[HLO_Float, HLO_SInt]>, [HLO_Inferred]>;

//--- Bits

class StableHLO_LogicalOp<string mnemonic, string meaning>
    : StableHLO_BinaryOp<mnemonic, meaning, HLO_PredOrIntTensor, [Commutative]>;

def StableHLO_AndOp : StableHLO_LogicalOp<"and", "the bits that are set in both">;
def StableHLO_OrOp : StableHLO_LogicalOp<"or", "the bits that are set in either">;
def StableHLO_XorOp : StableHLO_LogicalOp<"xor", "the bits that differ">;
def StableHLO_NotOp : StableHLO_UnaryOp<"not", "flips every bit", HLO_PredOrIntTensor>;
def StableHLO_PopulationCountOp : StableHLO_UnaryOp<"popcnt", "how many bits are set", HLO_IntTensor>;
def StableHLO_ClzOp : StableHLO_UnaryOp<"count_leading_zeros", "how many zeros are above the top set bit", HLO_IntTensor>;

class StableHLO_ShiftOp<string mnemonic, string meaning> : StableHLO_BinaryOp<mnemonic, meaning, HLO_IntTensor> {
  let description = "`rhs` is read as unsigned. A shift by the width or more moves every bit out.";
}

def StableHLO_ShiftLeftOp : StableHLO_ShiftOp<"shift_left", "moves bits up, and fills in zeros">;
def StableHLO_ShiftRightLogicalOp : StableHLO_ShiftOp<"shift_right_logical", "moves bits down, and fills in zeros">;
def StableHLO_ShiftRightArithmeticOp : StableHLO_ShiftOp<"shift_right_arithmetic", "moves bits down, and repeats the top one">;

//--- Rounding

class StableHLO_RoundingOp<string mnemonic, string meaning>
    : StableHLO_UnaryOp<mnemonic, meaning, HLO_FpOrQuantizedIntTensor>;

def StableHLO_FloorOp : StableHLO_RoundingOp<"floor", "rounds down to a whole number">;
def StableHLO_CeilOp : StableHLO_RoundingOp<"ceil", "rounds up to a whole number">;
def StableHLO_RoundOp : StableHLO_RoundingOp<"round_nearest_afz", "rounds to a whole number, and a tie away from zero">;
def StableHLO_RoundNearestEvenOp : StableHLO_RoundingOp<"round_nearest_even", "rounds to a whole number, and a tie to the even one">;

def StableHLO_ReducePrecisionOp : StableHLO_RoundingOp<"reduce_precision", "rounds as a narrower float would, but keeps the type"> {
  let arguments = (ins HLO_FpOrQuantizedIntTensor:$operand, ConfinedAttr<I32Attr, [IntPositive]>:$exponent_bits,
                       ConfinedAttr<I32Attr, [IntNonNegative]>:$mantissa_bits);
  let results = (outs HLO_FpOrQuantizedIntTensor:$output);
  let assemblyFormat = StableHLO_OneType<
    "$operand `,` `format` `=` custom<ExponentMantissa>($exponent_bits, $mantissa_bits)", ["operand", "output"]>.text;
}

//--- Functions, whose accuracy may be asked for

class StableHLO_FunctionOp<string mnemonic, string meaning, Type type = HLO_FpComplexOrQuantizedIntTensor>
    : StableHLO_UnaryOp<mnemonic, meaning, type> {
  let arguments = (ins type:$operand,
    DefaultValuedOptionalAttr<StableHLO_ResultAccuracyAttr, "::mlir::stablehlo::ResultAccuracyMode::DEFAULT">:$result_accuracy);
}

def StableHLO_SqrtOp : StableHLO_FunctionOp<"sqrt", "the square root">;
def StableHLO_RsqrtOp : StableHLO_FunctionOp<"rsqrt", "one divided by the square root">;
def StableHLO_CbrtOp : StableHLO_FunctionOp<"cbrt", "the cube root">;
def StableHLO_ExpOp : StableHLO_FunctionOp<"exponential", "e raised to a power">;
def StableHLO_Expm1Op : StableHLO_FunctionOp<"exponential_minus_one", "`exp(x) - 1`, without losing digits near zero">;
def StableHLO_LogOp : StableHLO_FunctionOp<"log", "the logarithm to base e">;
def StableHLO_Log1pOp : StableHLO_FunctionOp<"log_plus_one", "`log(1 + x)`, without losing digits near zero">;
def StableHLO_LogisticOp : StableHLO_FunctionOp<"logistic", "`1 / (1 + exp(-x))`">;
def StableHLO_SineOp : StableHLO_FunctionOp<"sine", "the sine of an angle in radians">;
def StableHLO_CosineOp : StableHLO_FunctionOp<"cosine", "the cosine of an angle in radians">;
def StableHLO_TanOp : StableHLO_FunctionOp<"tan", "the tangent of an angle in radians">;
def StableHLO_TanhOp : StableHLO_FunctionOp<"tanh", "the hyperbolic tangent">;
def StableHLO_Atan2Op : StableHLO_BinaryOp<"atan2", "the angle of the point whose y is `lhs` and whose x is `rhs`",
                                           HLO_FpComplexOrQuantizedIntTensor>;

//--- Complex numbers

class StableHLO_PartOp<string mnemonic, string meaning>
    : StableHLO_UnaryOp<mnemonic, meaning, HLO_FpOrComplexTensor, HLO_FpTensor, [HLO_Inferred]>;

def StableHLO_RealOp : StableHLO_PartOp<"real", "the real part; a float is its own">;
def StableHLO_ImagOp : StableHLO_PartOp<"imag", "the imaginary part; that of a float is zero">;

def StableHLO_ComplexOp : StableHLO_ElementwiseOp<"complex", "joins real and imaginary parts",
                                                  [HLO_Inferred, SameOperandsElementType]> {
  let arguments = (ins HLO_Fp32Or64Tensor:$lhs, HLO_Fp32Or64Tensor:$rhs);
  let results = (outs HLO_ComplexTensor:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` custom<ComplexOpType>(type($lhs), type($rhs), type($result))";
}

//--- Tests and choices

def StableHLO_IsFiniteOp : StableHLO_ElementwiseOp<"is_finite", "whether a float is neither infinite nor a NaN", [HLO_Inferred]> {
  let arguments = (ins HLO_FpOrQuantizedIntTensor:$x);
  let results = (outs HLO_PredTensor:$y);
  let assemblyFormat = StableHLO_Signature<"$x">.text;
}

def StableHLO_CompareOp : StableHLO_ElementwiseOp<"compare", "tests a relation between two values",
                                                  [HLO_Inferred, HLO_CompatibleOperandsElementType]> {
  let description = [{
    A NaN satisfies only `NE`, unless the type is `TOTALORDER`. That orders floats by their bits: NaNs are beyond the
    infinities of their sign, and -0 is below +0. Complex numbers are ordered by their real parts first.
  }];
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs, StableHLO_ComparisonDirectionAttr:$comparison_direction,
                       OptionalAttr<StableHLO_ComparisonTypeAttr>:$compare_type);
  let results = (outs HLO_PredTensor:$result);
  let assemblyFormat = StableHLO_Signature<"`` $comparison_direction `,` $lhs `,` $rhs (`,` `` $compare_type^)?">.text;
}

def StableHLO_SelectOp : StableHLO_PureOp<"select", "takes each element from one of two tensors", [HLO_Inferred]> {
  let description = "A `pred` of rank 0 decides for all the elements.";
  let arguments = (ins HLO_PredTensor:$pred, HLO_Tensor:$on_true, HLO_Tensor:$on_false);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = "operands attr-dict `:` custom<SelectOpType>("
                     # "type($pred), type($on_true), type($on_false), type($result))";
}

def StableHLO_ClampOp : StableHLO_PureOp<"clamp", "`minimum(maximum(operand, min), max)`",
                                         [HLO_Inferred, HLO_CompatibleOperandsAndResultElementType]> {
  let description = "A limit of rank 0 holds for all the elements.";
  let arguments = (ins HLO_Tensor:$min, HLO_Tensor:$operand, HLO_Tensor:$max);
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = StableHLO_OneType<"$min `,` $operand `,` $max", ["min", "operand", "max", "result"]>.text;
}

//--- Changes of the element type

def StableHLO_ConvertOp : StableHLO_UnaryOp<"convert", "the nearest value of another type", HLO_NonQuantizedTensor,
                                            HLO_NonQuantizedTensor, []> {
  let description = [{
    Anything but zero is true. A float drops its fraction to become an integer, and a complex number its imaginary part to
    become real.
  }];
}

def StableHLO_BitcastConvertOp : StableHLO_PureOp<"bitcast_convert", "reads the same bits as another type"> {
  let description = "If the widths differ, the tensor of narrower elements has a further, last dimension for the pieces.";
  let arguments = (ins HLO_TensorOrPerAxisQuantizedTensor:$operand);
  let results = (outs HLO_TensorOrPerAxisQuantizedTensor:$result);
  let assemblyFormat = StableHLO_Signature<"$operand">.text;
  let hasVerifier = 1;
}

let hasVerifier = 1 in
def StableHLO_UniformQuantizeOp : StableHLO_UnaryOp<"uniform_quantize", "stores numbers as scaled integers",
    HLO_FloatOrQuantizedIntOrPerAxisQuantizedIntTensor, HLO_QuantizedIntOrPerAxisQuantizedIntTensor, []>;
def StableHLO_UniformDequantizeOp : StableHLO_UnaryOp<"uniform_dequantize", "the floats that scaled integers stand for",
    HLO_QuantizedIntOrPerAxisQuantizedIntTensor, HLO_FpTensor, [HLO_Inferred]>;
