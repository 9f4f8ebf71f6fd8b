// RUN: ods-opt %s --inline | FileCheck %s --implicit-check-not=func.func

func.func private @newest_first(%totals: !series.of<7>) -> !series.of<7> {
  %daily = series.deltas %totals : !series.of<7>
  %backwards = series.reverse %daily : !series.of<7>
  return %backwards : !series.of<7>
}

// CHECK: func.func @latest
// CHECK-NEXT: %[[ITEM:.+]] = series.at %arg0[6]
// CHECK-NEXT: return %[[ITEM]]
func.func @latest(%week: !series.of<7>) -> i64 {
  %totals = series.running_sum %week : !series.of<7>
  %recent = call @newest_first(%totals) : (!series.of<7>) -> !series.of<7>
  %item = series.at %recent[0] : !series.of<7>
  return %item : i64
}
