// How the iterations of a parallel loop put its results together.

#ifndef MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE
#define MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE

include "mlir/IR/Parts/Bundled.td"

def ParallelCombiningOpInterface : OpInterface<"ParallelCombiningOpInterface">,
  _OdsBundled<"An op that writes one iteration's share into a common value.", [
  _OdsMethod<"getIteratingParent", (ins), "::mlir::Operation *",
    "The loop that it is part of.">,
  _OdsMethod<"getUpdatedDestinations", (ins), "::mlir::MutableOperandRange",
    "The operands that it writes into.">,
]>;

def InParallelOpInterface : OpInterface<"InParallelOpInterface">, _OdsBundled<
  "The terminator of a parallel loop, whose block holds the combining ops.", [
  _OdsMethod<"getYieldingOps", (ins), "::llvm::SmallVector<::mlir::Operation *>",
    "The combining ops.">,
  _OdsMethod<"getParentResult", (ins "int64_t":$idx), "::mlir::OpResult",
    "One result of the loop, by position.">,
]>;

#endif // MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE
