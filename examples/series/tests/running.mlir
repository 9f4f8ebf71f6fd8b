// RUN: ods-run %s | FileCheck %s --match-full-lines

func.func private @changes(%week: !series.of<7>) -> !series.of<7> {
  %changes = series.deltas %week : !series.of<7>
  return %changes : !series.of<7>
}

// CHECK: 5
func.func @main() -> i64 {
  %sales = series.literal [3, 1, 4 to 8]
  %changes = call @changes(%sales) : (!series.of<7>) -> !series.of<7>  // 3 -2 3 1 1 1 1
  %backwards = series.reverse %changes : !series.of<7>                 // 1 1 1 1 3 -2 3
  %moved = series.rotate %backwards right 2 : !series.of<7>            // -2 3 1 1 1 1 3
  %so_far = series.running_sum %moved : !series.of<7>                  // -2 1 2 3 4 5 8
  %answer = series.at %so_far[5] : !series.of<7>
  return %answer : i64
}
