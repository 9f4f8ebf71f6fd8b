// The pass that lowers the math dialect to the llvm dialect.

#ifndef MLIR_CONVERSION_MATHTOLLVM_PASSES
#define MLIR_CONVERSION_MATHTOLLVM_PASSES

include "mlir/Pass/PassBase.td"

def ConvertMathToLLVMPass : Pass<"convert-math-to-llvm"> {
  let summary = "Lower math to the llvm dialect";
  let description = [{
    An op becomes LLVM's intrinsic where there is one. `acosh`, `asinh`, `atanh`,
    `cbrt`, `erf`, `erfc`, `expm1` and `log1p` call the C library for each
    element, so they stay on scalable vectors and on floats wider than `f64`.
    With `fastmath<afn>`, `expm1` and `log1p` become `exp` and `log`, which lose
    digits near zero. Ops on tensors stay.
  }];
  let dependentDialects = ["LLVM::LLVMDialect"];
  let options = [
    Option<"approximateLog1p", "approximate-log1p", "bool", "false",
           "Turn every `log1p(x)` into `log(1 + x)`">,
  ];
}

#endif // MLIR_CONVERSION_MATHTOLLVM_PASSES
