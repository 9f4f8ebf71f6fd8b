// The pass that lowers stablehlo and chlo.

#ifndef STABLEHLO_CONVERSIONS_PASSES
#define STABLEHLO_CONVERSIONS_PASSES

include "mlir/Pass/PassBase.td"

def StablehloLegalizeToLinalgPass : Pass<"stablehlo-legalize-to-linalg"> {
  let summary = "Lower stablehlo and chlo to linalg, tensor and scf";
  let description = [{
    Unsigned integers become signless, in the signatures of functions too. A
    tuple becomes its items, a token disappears, and within a function a tensor
    of rank 0 becomes a plain number. A `custom_call` becomes a call of a
    function that is only declared, with the target's name in `run.import`.

    These are errors: dynamic sizes, quantized types, `rng`, and the ops that
    involve other devices.
  }];
  let dependentDialects = [
    "arith::ArithDialect", "complex::ComplexDialect", "func::FuncDialect", "linalg::LinalgDialect",
    "math::MathDialect", "scf::SCFDialect", "tensor::TensorDialect", "stablehlo::StableHLODialect",
  ];
}

#endif // STABLEHLO_CONVERSIONS_PASSES
