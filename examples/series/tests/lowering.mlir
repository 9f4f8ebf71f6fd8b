// RUN: ods-opt %s --lower-to-llvm | FileCheck %s --implicit-check-not=series. --implicit-check-not=arith.

// CHECK-LABEL: llvm.func @changes(%arg0: !llvm.array<7 x i64>) -> !llvm.array<7 x i64>
// CHECK-COUNT-6: llvm.sub
// CHECK-NOT: llvm.sub
func.func @changes(%week: !series.of<7>) -> !series.of<7> {
  %changes = series.deltas %week : !series.of<7>
  return %changes : !series.of<7>
}

// CHECK-LABEL: llvm.func @main() -> i64
// CHECK: llvm.call @changes
func.func @main() -> i64 {
  %sales = series.literal [3, 1, 4 to 8]
  %changes = call @changes(%sales) : (!series.of<7>) -> !series.of<7>  // 3 -2 3 1 1 1 1
  %backwards = series.reverse %changes : !series.of<7>                 // 1 1 1 1 3 -2 3
  %moved = series.rotate %backwards right 2 : !series.of<7>            // -2 3 1 1 1 1 3
  %so_far = series.running_sum %moved : !series.of<7>                  // -2 1 2 3 4 5 8
  %answer = series.at %so_far[5] : !series.of<7>
  return %answer : i64
}
