// The passes that lower the complex dialect.

#ifndef MLIR_CONVERSION_COMPLEXTOSTANDARD_PASSES
#define MLIR_CONVERSION_COMPLEXTOSTANDARD_PASSES

include "mlir/Pass/PassBase.td"

def ConvertComplexToStandardPass : Pass<"convert-complex-to-standard"> {
  let summary = "Compute with complex numbers through their parts";
  let description = [{
    Leaves only `complex.create`, `re`, `im` and `constant`, and a `bitcast` of
    integer parts. No result overflows or underflows because a step on the way
    did, except in `mul`, `pow`, `powi` and `atan2`. Infinities, NaNs and signed
    zeros give what C99 prescribes. Apart from sums and products, types narrower
    than `f64` are computed in `f64`.

    With `fastmath<nnan>` or `fastmath<ninf>`, `mul` and `div` leave out the care
    for infinities.
  }];
  let dependentDialects = ["arith::ArithDialect", "math::MathDialect", "scf::SCFDialect"];
  let options = [
    Option<"useBranches", "use-branches", "bool", "false",
           "Put the care for infinities in `mul` and `div` under an `scf.if`, so that finite numbers skip it">,
  ];
}

def ConvertComplexToLLVMPass : Pass<"convert-complex-to-llvm"> {
  let summary = "Lower complex to the llvm dialect";
  let description = [{
    A complex number becomes a struct of its two parts. Arithmetic is first
    expanded as by `--convert-complex-to-standard`, so the lowerings of `math` and
    `arith` must follow.
  }];
  let dependentDialects = ["arith::ArithDialect", "LLVM::LLVMDialect", "math::MathDialect", "scf::SCFDialect"];
}

#endif // MLIR_CONVERSION_COMPLEXTOSTANDARD_PASSES
