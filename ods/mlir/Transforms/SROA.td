// The pass `--sroa`.

#ifndef MLIR_TRANSFORMS_SROA
#define MLIR_TRANSFORMS_SROA

include "mlir/Pass/PassBase.td"

def SROA : Pass<"sroa"> {
  let summary = "Split memory slots into one for each field";
  let description = [{
    A slot is split if each access is known to stay within one field. Fields that
    nothing uses get no slot. `--mem2reg` can then turn the fields into values.
  }];
}

#endif // MLIR_TRANSFORMS_SROA
