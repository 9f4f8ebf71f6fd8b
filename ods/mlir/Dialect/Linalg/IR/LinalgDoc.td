// All the ops of the linalg dialect.

#ifndef LINALG_DOC
#define LINALG_DOC

include "mlir/Dialect/Linalg/IR/LinalgOps.td"
include "mlir/Dialect/Linalg/IR/LinalgRelayoutOps.td"
include "mlir/Dialect/Linalg/IR/LinalgStructuredOps.td"

#endif // LINALG_DOC
