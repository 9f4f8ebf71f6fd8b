// RUN: ods-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @merged
// CHECK-NEXT: series.rotate %arg0 left 2
func.func @merged(%week: !series.of<7>) -> !series.of<7> {
  %a = series.rotate %week left 3 : !series.of<7>
  %b = series.rotate %a right 1 : !series.of<7>
  return %b : !series.of<7>
}

// CHECK-LABEL: func.func @all_undone
// CHECK-NEXT: return %arg0
func.func @all_undone(%week: !series.of<7>) -> !series.of<7> {
  %a = series.running_sum %week : !series.of<7>
  %b = series.rotate %a left 3 : !series.of<7>
  %c = series.rotate %b left 4 : !series.of<7>
  %d = series.deltas %c : !series.of<7>
  return %d : !series.of<7>
}
