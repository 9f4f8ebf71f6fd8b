// The enums of the stablehlo dialect.

#ifndef STABLEHLO_DIALECT_STABLEHLO_ENUMS
#define STABLEHLO_DIALECT_STABLEHLO_ENUMS

include "stablehlo/dialect/Parts/Dialect.td"
include "stablehlo/dialect/Parts/Enums.td"

class StableHLO_Enum<string name, string summary, string prefix, list<string> names>
    : HLO_Enum<StableHLO_Dialect, name, summary, HLO_CasesOf<prefix, names>.cases>;

defm STABLEHLO_COMPARISON_DIRECTION : HLO_Cases<HLO_Directions>;
def StableHLO_ComparisonDirection : StableHLO_Enum<"ComparisonDirection", "the relation that is tested",
                                                   "STABLEHLO_COMPARISON_DIRECTION", HLO_Directions>;
def StableHLO_ComparisonDirectionAttr
    : EnumAttr<StableHLO_Dialect, StableHLO_ComparisonDirection, "comparison_direction">;

defm STABLEHLO_COMPARISON_TYPE : HLO_Cases<HLO_Orders>;
def StableHLO_ComparisonType
    : StableHLO_Enum<"ComparisonType", "the order that values are compared in", "STABLEHLO_COMPARISON_TYPE", HLO_Orders>;
def StableHLO_ComparisonTypeAttr : EnumAttr<StableHLO_Dialect, StableHLO_ComparisonType, "comparison_type">;
def STABLEHLO_DEFAULT_COMPARISON_TYPE : NativeCodeCall<"::mlir::stablehlo::ComparisonTypeAttr()">;

defm STABLEHLO_PRECISION : HLO_Cases<HLO_Precisions>;
def StableHLO_Precision
    : StableHLO_Enum<"Precision", "how much accuracy a product may trade for speed", "STABLEHLO_PRECISION", HLO_Precisions>;
def StableHLO_PrecisionAttr : EnumAttr<StableHLO_Dialect, StableHLO_Precision, "precision">;
def StableHLO_PrecisionConfigAttr : TypedArrayAttrBase<StableHLO_PrecisionAttr, "list of precisions">;

defvar StableHLO_AccuracyModes = ["DEFAULT", "HIGHEST", "TOLERANCE"];
defm STABLEHLO_RESULT_ACCURACY : HLO_Cases<StableHLO_AccuracyModes>;
def StableHLO_ResultAccuracyMode : StableHLO_Enum<"ResultAccuracyMode", "how the accuracy of a function is chosen",
                                                  "STABLEHLO_RESULT_ACCURACY", StableHLO_AccuracyModes>;
let assemblyFormat = "`<` $value `>`" in
def StableHLO_ResultAccuracyModeAttr : EnumAttr<StableHLO_Dialect, StableHLO_ResultAccuracyMode, "result_accuracy_mode">;

defvar StableHLO_FftTypes = ["FFT", "IFFT", "RFFT", "IRFFT"];
defm STABLEHLO_FFT_TYPE : HLO_Cases<StableHLO_FftTypes>;
def StableHLO_FftType
    : StableHLO_Enum<"FftType", "forward or inverse, of complex or real numbers", "STABLEHLO_FFT_TYPE", StableHLO_FftTypes>;
def StableHLO_FftTypeAttr : EnumAttr<StableHLO_Dialect, StableHLO_FftType, "fft_type">;

defvar StableHLO_Transposes = ["TRANSPOSE_INVALID", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"];
defm STABLEHLO : HLO_Cases<StableHLO_Transposes>;
def StableHLO_Transpose : StableHLO_Enum<"Transpose", "what is done to a matrix first", "STABLEHLO", StableHLO_Transposes>;
def StableHLO_TransposeAttr : EnumAttr<StableHLO_Dialect, StableHLO_Transpose, "transpose">;

defvar StableHLO_Distributions = ["UNIFORM", "NORMAL"];
defm STABLEHLO_RNG_DISTRIBUTION : HLO_Cases<StableHLO_Distributions, 1>;
def StableHLO_RngDistribution : StableHLO_Enum<"RngDistribution", "how random numbers are spread",
                                               "STABLEHLO_RNG_DISTRIBUTION", StableHLO_Distributions>;
def StableHLO_RngDistributionAttr : EnumAttr<StableHLO_Dialect, StableHLO_RngDistribution, "rng_distribution">;

defvar StableHLO_Generators = ["DEFAULT", "THREE_FRY", "PHILOX"];
defm STABLEHLO_RNG_ALGORITHM : HLO_Cases<StableHLO_Generators>;
def StableHLO_RngAlgorithm
    : StableHLO_Enum<"RngAlgorithm", "a generator of random bits", "STABLEHLO_RNG_ALGORITHM", StableHLO_Generators>;
def StableHLO_RngAlgorithmAttr : EnumAttr<StableHLO_Dialect, StableHLO_RngAlgorithm, "rng_algorithm">;

// This one is stored as a plain integer.
defvar StableHLO_ApiVersions = !foreach(version, ["UNSPECIFIED", "ORIGINAL", "STATUS_RETURNING",
                                                  "STATUS_RETURNING_UNIFIED", "TYPED_FFI"], "API_VERSION_" # version);
defm STABLEHLO_CUSTOM_CALL : HLO_Cases<StableHLO_ApiVersions>;
let cppNamespace = StableHLO_Dialect.cppNamespace in
def StableHLO_CustomCallApiVersionAttr : I32EnumAttr<"CustomCallApiVersion", "the convention that a target is called by",
                                                     HLO_CasesOf<"STABLEHLO_CUSTOM_CALL", StableHLO_ApiVersions>.cases>;

#endif // STABLEHLO_DIALECT_STABLEHLO_ENUMS
