// The pass `--sccp`.

#ifndef MLIR_TRANSFORMS_SCCP
#define MLIR_TRANSFORMS_SCCP

include "mlir/Pass/PassBase.td"

def SCCP : Pass<"sccp"> {
  let summary = "Replace the values that are constant on every path that can run";
  let description = [{
    Follows constants through folders, branches, regions and calls, and ignores
    the paths that a constant condition rules out. It changes no control flow:
    `--canonicalize` then erases those paths.
  }];
}

#endif // MLIR_TRANSFORMS_SCCP
