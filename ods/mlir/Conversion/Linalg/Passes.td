// The passes that make, change and lower linalg's ops.

#ifndef MLIR_DIALECT_LINALG_PASSES
#define MLIR_DIALECT_LINALG_PASSES

include "mlir/Pass/PassBase.td"

def ConvertElementwiseToLinalgPass : Pass<"convert-elementwise-to-linalg"> {
  let summary = "Turn element-wise ops on tensors into linalg.generic";
  let description = [{
    It takes any op with the `ElementwiseMappable` traits whose results are ranked
    tensors, such as those of arith and math. An operand may be a scalar.
  }];
  let dependentDialects = ["linalg::LinalgDialect"];
}

def LinalgDecomposePass : Pass<"linalg-decompose"> {
  let summary = "Turn pack, unpack, softmax and the Winograd ops into structured ones";
  let dependentDialects = ["linalg::LinalgDialect"];
}

def LinalgGeneralizeNamedOpsPass : Pass<"linalg-generalize-named-ops"> {
  let summary = "Turn every structured op into linalg.generic";
  let dependentDialects = ["linalg::LinalgDialect"];
}

def LinalgElementwiseOpFusionPass : Pass<"linalg-fuse-elementwise-ops"> {
  let summary = "Compute the elements of a tensor inside the op that uses them";
  let description = [{
    An op whose loops are all parallel moves into its only user, if that reads
    each element once. Fills, broadcasts and splat constants move into all their
    users. No element is computed twice, or rounded differently.
  }];
  let dependentDialects = ["linalg::LinalgDialect"];
}

def ConvertLinalgToLoopsPass : Pass<"convert-linalg-to-loops"> {
  let summary = "Turn structured ops on memrefs into scf.for loops";
  let description = [{
    Each op becomes a perfect nest, in the order of its loops. The innermost body
    loads the elements that it uses, and stores those of the outputs. Ops on
    tensors stay.
  }];
  let dependentDialects = ["linalg::LinalgDialect", "scf::SCFDialect"];
}

#endif // MLIR_DIALECT_LINALG_PASSES
