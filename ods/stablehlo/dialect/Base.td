// The constraints and traits that stablehlo, chlo and dialects like them are declared with.

#ifndef STABLEHLO_DIALECT_BASE
#define STABLEHLO_DIALECT_BASE

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

//--- Elements. A signless integer counts as signed.

defvar HLO_IntWidths = [2, 4, 8, 16, 32, 64];

def HLO_Pred : TypeAlias<I1, "boolean">;
def HLO_SInt : SignlessIntOfWidths<HLO_IntWidths>;
def HLO_UInt : UnsignedIntOfWidths<HLO_IntWidths>;
def HLO_Int : AnyTypeOf<[HLO_SInt, HLO_UInt], "integer of 2 to 64 bits">;
def HLO_DimensionValue : AnyTypeOf<[HLO_Int, Index]>;

def HLO_Float32Or64 : AnyTypeOf<[F32, F64], "f32 or f64">;
def HLO_Float : Type<And<[AnyFloat.predicate, Neg<AnyTypeOf<[TF32, F80, F128]>.predicate>]>, "float of 4 to 64 bits">;
def HLO_Complex : TypeAlias<Complex<HLO_Float32Or64>, "complex number">;

class HLO_QuantizedAs<string className, string summary, Pred sign = TruePred>
    : Type<And<[CPred<"::llvm::isa<::mlir::quant::" # className # ">($_self)">, sign]>, summary>;

def HLO_QuantizedInt : HLO_QuantizedAs<"UniformQuantizedType", "quantized integer">;
def HLO_PerAxisQuantizedInt : HLO_QuantizedAs<"UniformQuantizedPerAxisType", "per-axis quantized integer">;

defvar HLO_HasSignedStorage = CPred<"::llvm::cast<::mlir::quant::QuantizedType>($_self).isSigned()">;
foreach axis = ["", "PerAxis"] in {
  defvar className = "UniformQuantized" # axis # "Type";
  def HLO_ # axis # QuantizedSignedInt : HLO_QuantizedAs<className, "signed quantized integer", HLO_HasSignedStorage>;
  def HLO_ # axis # QuantizedUnsignedInt
      : HLO_QuantizedAs<className, "unsigned quantized integer", Neg<HLO_HasSignedStorage>>;
}

defvar HLO_Reals = [HLO_Float, HLO_Int];
defvar HLO_Plain = HLO_Reals # [HLO_Pred, HLO_Complex];
defvar HLO_Elements = HLO_Plain # [HLO_QuantizedInt];
defvar HLO_AllElements = HLO_Elements # [HLO_PerAxisQuantizedInt];

//--- Tensors with a rank, by their elements

def HLO_Tensor : RankedTensorOf<HLO_Elements>;
def HLO_TensorOrPerAxisQuantizedTensor : RankedTensorOf<HLO_AllElements>;
def HLO_NonQuantizedTensor : RankedTensorOf<HLO_Plain>;

foreach kind = ["Pred", "Int", "Complex", "QuantizedInt", "PerAxisQuantizedInt"] in
  def HLO_ # kind # Tensor : RankedTensorOf<[!cast<Type>("HLO_" # kind)]>;
def HLO_FpTensor : RankedTensorOf<[HLO_Float]>;
def HLO_Fp32Or64Tensor : RankedTensorOf<[HLO_Float32Or64]>;
def I32RankedTensor : RankedTensorOf<[I32]>;
def UI32RankedTensor : RankedTensorOf<[UI32]>;

def HLO_PredOrIntTensor : RankedTensorOf<[HLO_Int, HLO_Pred]>;
def HLO_IntOrFpTensor : RankedTensorOf<HLO_Reals>;
def HLO_PredIntOrFpTensor : RankedTensorOf<HLO_Reals # [HLO_Pred]>;
def HLO_FpOrComplexTensor : RankedTensorOf<[HLO_Float, HLO_Complex]>;

class HLO_QuantizedOr<list<Type> others> : RankedTensorOf<others # [HLO_QuantizedInt]>;
def HLO_FpOrQuantizedIntTensor : HLO_QuantizedOr<[HLO_Float]>;
def HLO_FpComplexOrQuantizedIntTensor : HLO_QuantizedOr<[HLO_Float, HLO_Complex]>;
def HLO_IntFpOrComplexOrQuantizedIntTensor : HLO_QuantizedOr<HLO_Reals # [HLO_Complex]>;
def HLO_PredIntFpOrQuantizedTensor : HLO_QuantizedOr<HLO_Reals # [HLO_Pred]>;
def HLO_QuantizedIntOrPerAxisQuantizedIntTensor : HLO_QuantizedOr<[HLO_PerAxisQuantizedInt]>;
def HLO_FloatOrQuantizedIntOrPerAxisQuantizedIntTensor : HLO_QuantizedOr<[HLO_Float, HLO_PerAxisQuantizedInt]>;

//--- Tensors with a rank, by their shapes

def HLO_ScalarTensor : 0DTensorOf<HLO_Elements>;
def HLO_ScalarIntTensor : 0DTensorOf<[HLO_Int]>;
def HLO_DimensionTensor : 1DTensorOf<[HLO_DimensionValue]>;

class HLO_StaticTensorOfRank<int rank, Type element>
    : RankedTensorOf<[element], [HasAnyRankOfPred<[rank]>, HasStaticShapePred], "static " # rank # "D tensor">;
def HLO_StaticDimensionTensor : HLO_StaticTensorOfRank<1, HLO_DimensionValue>;
def HLO_Static1DIntTensor : HLO_StaticTensorOfRank<1, HLO_Int>;
def HLO_Static2DIntTensor : HLO_StaticTensorOfRank<2, HLO_Int>;

def HLO_StaticShapeTensor : StaticShapeTensorOf<HLO_Elements>;
def HLO_StaticShapeTensorOrPerAxisQuantizedTensor : StaticShapeTensorOf<HLO_AllElements>;
def HLO_StaticShapeIntOrFpTensor : StaticShapeTensorOf<HLO_Reals>;
def HLO_StaticShapeIntFpOrComplexTensor : StaticShapeTensorOf<HLO_Reals # [HLO_Complex]>;
def HLO_StaticShapeIntFpComplexOrQuantizedTensor : StaticShapeTensorOf<HLO_Reals # [HLO_Complex, HLO_QuantizedInt]>;

// A tensor's encoding holds the bounds of its dynamic sizes.
def HLO_HasSingleBoundedDimensionPred
    : And<!foreach(test, ["getNumDynamicDims() == 1", "getEncoding() != nullptr"],
                   CPred<"::llvm::cast<::mlir::RankedTensorType>($_self)." # test>)>;
def HLO_HasStaticOrSingleBoundedShapePred : Or<[HasStaticShapePred, HLO_HasSingleBoundedDimensionPred]>;
def HLO_StaticShapeTensorPerAxisQuantizedTensorOrBoundedTensor
    : RankedTensorOf<HLO_AllElements, [HLO_HasStaticOrSingleBoundedShapePred], "static (or once bounded) tensor">;

//--- Tensors that may lack a rank

def HLO_AnyTensor : TensorOf<HLO_AllElements>;
def HLO_AnyFpTensor : TensorOf<[HLO_Float]>;
def HLO_AnyFpOrComplexTensor : TensorOf<[HLO_Float, HLO_Complex]>;
def HLO_AnyPredOrIntTensor : TensorOf<[HLO_Int, HLO_Pred]>;
foreach kind = ["Pred", "Complex"] in
  def HLO_Any # kind # Tensor : TensorOf<[!cast<Type>("HLO_" # kind)]>;

//--- Values other than tensors

def HLO_Token : Type<CPred<"::llvm::isa<::mlir::stablehlo::TokenType>($_self)">, "token">;
def HLO_Buffer : MemRefOf<HLO_Elements>;
def HLO_Tuple : NestedTupleOf<[HLO_TensorOrPerAxisQuantizedTensor, HLO_Token, HLO_Buffer]>;
def HLO_Future : Type<CPred<"::llvm::isa<::mlir::stablehlo::FutureType>($_self)">, "future">;

def HLO_TensorOrToken : AnyTypeOf<[HLO_Tensor, HLO_Token]>;
def HLO_TensorOrTokenOrTuple : AnyTypeOf<[HLO_TensorOrToken, HLO_Tuple]>;
def HLO_StaticShapeTensorOrPerAxisQuantizedTensorOrToken
    : AnyTypeOf<[HLO_StaticShapeTensorOrPerAxisQuantizedTensor, HLO_Token]>;

class HLO_TensorOr<list<Type> others> : AnyTypeOf<[HLO_TensorOrPerAxisQuantizedTensor] # others>;
def HLO_TensorOrPerAxisQuantizedTensorOrToken : HLO_TensorOr<[HLO_Token]>;
def HLO_TensorOrPerAxisQuantizedTensorOrTokenOrBuffer : HLO_TensorOr<[HLO_Token, HLO_Buffer]>;
def HLO_TensorOrPerAxisQuantizedTensorOrTokenOrTuple : HLO_TensorOr<[HLO_Token, HLO_Tuple]>;
def HLO_TensorOrPerAxisQuantizedTensorOrTokenOrTupleOrBuffer : HLO_TensorOr<[HLO_Token, HLO_Tuple, HLO_Buffer]>;

def HLO_CustomCallTuple : NestedTupleOf<[HLO_AnyTensor, HLO_Token, HLO_Buffer]>;
def HLO_CustomCallValue : AnyTypeOf<[HLO_AnyTensor, HLO_Token, HLO_Buffer, HLO_Future, HLO_CustomCallTuple]>;

//--- Traits. The stablehlo dialect attaches their rules, so they hold wherever it is loaded.

class HLO_NativeOpTrait<string name> : NativeOpTrait<name> { let cppNamespace = "::mlir::hlo::OpTrait"; }

// Two types are compatible if they may describe one value: a dynamic size fits any size within its bound, and
// quantized elements may differ in scale and zero point.
foreach name = ["CompatibleOperandsElementType", "CompatibleOperandsAndResultElementType",
                "PairwiseSameOperandAndResultElementType", "PairwiseSameOperandAndResultType"] in
  def HLO_ # name : HLO_NativeOpTrait<name>;

def HLO_CompatibleOperandsAndResultType : TraitList<[
  DeclareOpInterfaceMethods<InferTypeOpInterface, ["isCompatibleReturnTypes"]>,
  HLO_NativeOpTrait<"CompatibleOperandsAndResultType">,
]>;

// Each quantized operand and result is stored in 2 to 32 bits, and has scales and zero points that suit its type.
def HLO_ValidQuantization : HLO_NativeOpTrait<"ValidQuantization">;

def HLO_Commutative : TraitList<[Commutative]>;
def HLO_BroadcastingElementwise : TraitList<[]>;

// Sizes that disagree at run time are undefined behaviour, so each of these leaves the answer to `getSpeculatability`.
foreach condition = ["AllInputsStatic", "StaticDimInOutputIsStaticInInput", "AllInputsStaticAndShapeConstant"] in
  foreach how = ["", "Recursively"] in
    def HLO_ # how # SpeculatableIf # condition : TraitList<[ConditionallySpeculatable]>;

def HLO_BoundedAttrInterface : AttrInterface<"BoundedAttrInterface"> {
  let description = "An encoding that limits the dynamic sizes of a tensor.";
  let methods = [InterfaceMethod<"The most that each size may be.", "::llvm::ArrayRef<int64_t>", "getBounds">];
  let cppNamespace = "::mlir::hlo";
}

#endif // STABLEHLO_DIALECT_BASE
