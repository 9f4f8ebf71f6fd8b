// RUN: ods-opt %s --lower-to-loops | FileCheck %s --implicit-check-not=series. --implicit-check-not=tensor.

// CHECK-LABEL: func.func @changes(%arg0: memref<7xi64>) -> memref<7xi64>
// CHECK-COUNT-6: arith.subi
// CHECK-NOT: arith.subi
func.func @changes(%week: !series.of<7>) -> !series.of<7> {
  %changes = series.deltas %week : !series.of<7>
  return %changes : !series.of<7>
}
