// The name under which other files include the dlti dialect.

#ifndef MLIR_DIALECT_DLTI_DLTI_TD
#define MLIR_DIALECT_DLTI_DLTI_TD

include "mlir/Dialect/DLTI/DLTIBase.td"

#endif // MLIR_DIALECT_DLTI_DLTI_TD
