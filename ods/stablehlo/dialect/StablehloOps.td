// The stablehlo dialect, as of version 1.17 of its specification.

#ifndef STABLEHLO_DIALECT_STABLEHLO_OPS
#define STABLEHLO_DIALECT_STABLEHLO_OPS

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "stablehlo/dialect/StablehloAttrs.td"

include "stablehlo/dialect/Parts/Elementwise.td"
include "stablehlo/dialect/Parts/Shapes.td"
include "stablehlo/dialect/Parts/Numerics.td"
include "stablehlo/dialect/Parts/Regions.td"
include "stablehlo/dialect/Parts/Devices.td"

#endif // STABLEHLO_DIALECT_STABLEHLO_OPS
