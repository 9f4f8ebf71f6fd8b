// The pass `--loop-invariant-code-motion`.

#ifndef MLIR_TRANSFORMS_LOOPINVARIANTCODEMOTION
#define MLIR_TRANSFORMS_LOOPINVARIANTCODEMOTION

include "mlir/Pass/PassBase.td"

def LoopInvariantCodeMotion : Pass<"loop-invariant-code-motion"> {
  let summary = "Move what every iteration computes alike out of loops";
  let description = [{
    An op moves to just before its loop if it touches no memory, is safe to run
    even when the loop does not, and uses only values from outside. Inner loops
    come first, so an op may leave several.
  }];
}

#endif // MLIR_TRANSFORMS_LOOPINVARIANTCODEMOTION
