// Rewrites ops into others that mean the same, so that the lowering to linalg has fewer to know.

include "stablehlo/dialect/ChloOps.td"
include "stablehlo/dialect/StablehloOps.td"

//--- Ops of chlo that stablehlo can spell

def PlainConstant : Pat<(CHLO_ConstantOp $value), (StableHLO_ConstantOp $value)>;

def SquareByMultiplying : Pat<(CHLO_SquareOp $x), (StableHLO_MulOp $x, $x)>;

def PlainTangent : Pat<(CHLO_TanOp $x),
  (StableHLO_TanOp $x, ConstantAttr<StableHLO_ResultAccuracyAttr, "::mlir::stablehlo::ResultAccuracyMode::DEFAULT">)>;

def RealConjugate : Pat<(CHLO_ConjOp HLO_FpTensor:$x), (replaceWithValue $x)>;

def ComplexConjugate : Pat<(CHLO_ConjOp HLO_ComplexTensor:$z),
  (StableHLO_ComplexOp (StableHLO_RealOp $z), (StableHLO_NegOp (StableHLO_ImagOp $z)))>;

//--- A shape operand says nothing new where the result's shape is static

def StaticIota : Pat<(StableHLO_DynamicIotaOp:$result $_, $dimension), (StableHLO_IotaOp $dimension),
                     [(HLO_StaticShapeIntFpOrComplexTensor $result)]>;

def StaticReshape : Pat<(StableHLO_DynamicReshapeOp:$result $x, $_), (StableHLO_ReshapeOp $x),
                        [(HLO_StaticShapeTensor $result)]>;

def StaticBroadcast : Pat<(StableHLO_DynamicBroadcastInDimOp:$result $x, $_, $dimensions, $_, $_),
                          (StableHLO_BroadcastInDimOp $x, $dimensions), [(HLO_StaticShapeTensor $result)]>;

//--- Of a chain of reshapes, only the last shape matters

def ReshapeOnce : Pat<(StableHLO_ReshapeOp (StableHLO_ReshapeOp $x)), (StableHLO_ReshapeOp $x)>;
