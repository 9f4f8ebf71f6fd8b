// Products, linear algebra, normalization and random numbers. A part of StablehloOps.td.

//--- Products. The result may have another element type than the operands, and `create` gives it that of `lhs`.

defvar StableHLO_Factors = (ins HLO_Tensor:$lhs, HLO_TensorOrPerAxisQuantizedTensor:$rhs);
defvar StableHLO_PrecisionArgument = (ins OptionalAttr<StableHLO_PrecisionConfigAttr>:$precision_config);

class StableHLO_ProductOp<string mnemonic, string meaning> : StableHLO_PureOp<mnemonic, meaning, [HLO_Inferred]> {
  let results = (outs HLO_TensorOrPerAxisQuantizedTensor:$result);
  let hasVerifier = 1;
}

def StableHLO_DotOp : StableHLO_ProductOp<"dot", "the product of two vectors or matrices"> {
  let arguments = !con(StableHLO_Factors, StableHLO_PrecisionArgument);
  let assemblyFormat = StableHLO_Signature<"$lhs `,` $rhs `` custom<PrecisionConfig>($precision_config)">.text;
}

def StableHLO_DotGeneralOp : StableHLO_ProductOp<"dot_general", "sums products over any dimensions"> {
  let description = "The result has the batching dimensions, then the others that are left of `lhs`, then those of `rhs`.";
  let arguments = !con(StableHLO_Factors, (ins StableHLO_DotDimensionNumbers:$dot_dimension_numbers),
                       StableHLO_PrecisionArgument, (ins OptionalAttr<StableHLO_DotAlgorithm>:$algorithm));
  let assemblyFormat = StableHLO_Signature<"$lhs `,` $rhs `,` custom<DotDimensionNumbers>($dot_dimension_numbers)"
                                           # " `` custom<PrecisionConfigAndAlgorithm>($precision_config, $algorithm)">.text;
}

defvar StableHLO_ConvolutionArguments = !con(
  (ins StableHLO_OptionalList:$lhs_dilation, StableHLO_OptionalList:$rhs_dilation,
       OptionalAttr<DenseBoolArrayAttr>:$window_reversal, StableHLO_ConvDimensionNumbers:$dimension_numbers,
       StableHLO_Count:$feature_group_count, StableHLO_Count:$batch_group_count),
  StableHLO_PrecisionArgument);

def StableHLO_ConvolutionOp : StableHLO_ProductOp<"convolution", "slides the kernel `rhs` over `lhs`, and sums products"> {
  let description = [{
    The input is dilated and then padded with zeros. With a group count above 1, the input's features or its batch are cut
    into that many parts, and each meets its own share of the kernel's output features.
  }];
  let arguments = !con(StableHLO_Factors,
                       (ins StableHLO_OptionalList:$window_strides, OptionalAttr<I64ElementsAttr>:$padding),
                       StableHLO_ConvolutionArguments);
  let assemblyFormat = StableHLO_Signature<!interleave([
    "`(` $lhs `,` $rhs `)` `dim_numbers` `=` custom<ConvolutionDimensions>($dimension_numbers)",
    "`window` `=` `{` custom<WindowAttributes>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal) `}`",
  ], " `,` ")>.text;
}

def StableHLO_DynamicConvOp : StableHLO_ProductOp<"dynamic_conv", "`convolution`, with the padding as an operand"> {
  let arguments = !con((ins HLO_Tensor:$lhs, HLO_Tensor:$rhs, HLO_Static2DIntTensor:$padding,
                            StableHLO_OptionalList:$window_strides), StableHLO_ConvolutionArguments);
  let results = (outs HLO_Tensor:$result);
}

class StableHLO_EinsteinOp<string mnemonic, string meaning, dag inputs, string syntax> : StableHLO_PureOp<mnemonic, meaning> {
  let arguments = !con(inputs, (ins StrAttr:$einsum_config));
  let results = (outs HLO_Tensor:$result);
  let assemblyFormat = StableHLO_Signature<syntax # " `,` `config` `=` $einsum_config">.text;
}

def StableHLO_EinsumOp : StableHLO_EinsteinOp<"einsum", "a product in Einstein's notation, such as `ij,jk->ik`",
                                              (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs), "$lhs `,` $rhs">;
def StableHLO_UnaryEinsumOp : StableHLO_EinsteinOp<"unary_einsum", "`einsum` of one operand", (ins HLO_Tensor:$operand), "$operand">;

//--- Linear algebra. The last two dimensions are a matrix, and the others are a batch.

defvar StableHLO_SolverTraits = [HLO_Inferred, HLO_CompatibleOperandsAndResultElementType];

def StableHLO_CholeskyOp : StableHLO_PureOp<"cholesky", "the triangular factor of a positive definite matrix", StableHLO_SolverTraits> {
  let arguments = (ins HLO_FpComplexOrQuantizedIntTensor:$a, StableHLO_Flag:$lower);
  let results = (outs HLO_FpComplexOrQuantizedIntTensor:$result);
  let assemblyFormat = StableHLO_OneType<"$a (`,` `lower` `=` $lower^)?", ["a", "result"]>.text;
}

def StableHLO_TriangularSolveOp : StableHLO_PureOp<"triangular_solve", "the `x` for which `a x = b`, or `x a = b`",
                                                   StableHLO_SolverTraits # [AllRanksMatch<["a", "b"]>]> {
  let description = "Only one triangle of `a` is read, and its diagonal is taken as ones with `unit_diagonal`.";
  let arguments = (ins HLO_FpOrComplexTensor:$a, HLO_FpOrComplexTensor:$b, BoolAttr:$left_side, BoolAttr:$lower,
                       BoolAttr:$unit_diagonal, StableHLO_TransposeAttr:$transpose_a);
  let results = (outs HLO_FpOrComplexTensor:$result);
}

def StableHLO_FftOp : StableHLO_MovingOp<"fft", "the discrete Fourier transform over the last one to three dimensions",
  (ins StableHLO_FftTypeAttr:$fft_type, DenseI64ArrayAttr:$fft_length), "`,` `type` `=` `` $fft_type `,` `length` `=` $fft_length",
  [HLO_Inferred], HLO_FpOrComplexTensor>;

//--- Batch normalization

defvar StableHLO_Batch = HLO_FpOrQuantizedIntTensor;
defvar StableHLO_PerFeature = 1DTensorOf<[HLO_Float, HLO_QuantizedInt]>;

class StableHLO_BatchNormOp<string kind, string meaning, dag inputs, dag outputs>
    : StableHLO_PureOp<"batch_norm_" # kind, meaning,
                       StableHLO_SolverTraits # [StableHLO_IsDimensionOf<"feature_index", "operand">]> {
  let arguments = !con((ins StableHLO_Batch:$operand, StableHLO_PerFeature:$scale), inputs,
                       (ins F32Attr:$epsilon, StableHLO_Dimension:$feature_index));
  let results = outputs;
}

def StableHLO_BatchNormInferenceOp : StableHLO_BatchNormOp<"inference",
  "`(operand - mean) / sqrt(variance + epsilon) * scale + offset`, for each feature",
  (ins StableHLO_PerFeature:$offset, StableHLO_PerFeature:$mean, StableHLO_PerFeature:$variance),
  (outs StableHLO_Batch:$result)>;

def StableHLO_BatchNormTrainingOp : StableHLO_BatchNormOp<"training",
  "`batch_norm_inference` with the batch's own mean and variance, which it also gives",
  (ins StableHLO_PerFeature:$offset),
  (outs StableHLO_Batch:$output, StableHLO_PerFeature:$batch_mean, StableHLO_PerFeature:$batch_var)>;

def StableHLO_BatchNormGradOp : StableHLO_BatchNormOp<"grad", "the gradients of `batch_norm_training`",
  (ins StableHLO_PerFeature:$mean, StableHLO_PerFeature:$variance, StableHLO_Batch:$grad_output),
  (outs StableHLO_Batch:$grad_operand, StableHLO_PerFeature:$grad_scale, StableHLO_PerFeature:$grad_offset)>;

//--- Random numbers

defvar StableHLO_RngParameter = 0DTensorOf<HLO_Reals # [HLO_Pred]>;

def StableHLO_RngOp : StableHLO_Op<"rng", [HLO_Inferred, AllElementTypesMatch<["a", "b", "result"]>]> {
  let summary = "random numbers from `a` up to `b`, or with the mean `a` and the deviation `b`";
  let arguments = (ins StableHLO_RngParameter:$a, StableHLO_RngParameter:$b, HLO_StaticDimensionTensor:$shape,
                       StableHLO_RngDistributionAttr:$rng_distribution);
  let results = (outs HLO_PredIntOrFpTensor:$result);
  let assemblyFormat = StableHLO_Signature<"$a `,` $b `,` $shape `,` `distribution` `=` `` $rng_distribution">.text;
}

def StableHLO_RngBitGeneratorOp : StableHLO_PureOp<"rng_bit_generator", "random bits that follow from a state, and the next state"> {
  let arguments = (ins StableHLO_RngAlgorithmAttr:$rng_algorithm, HLO_IntOrFpTensor:$initial_state);
  let results = (outs HLO_IntOrFpTensor:$output_state, HLO_StaticShapeIntOrFpTensor:$output);
  let assemblyFormat = StableHLO_Signature<"$initial_state `,` `algorithm` `=` `` $rng_algorithm">.text;
  let hasVerifier = 1;
}
