// RUN: ods-opt %s --split-input-file --verify-diagnostics --cse | FileCheck %s

// CHECK-LABEL: func.func @last_change
// CHECK-NEXT: %[[CHANGES:.+]] = series.deltas %arg0 : !series.of<7>
// CHECK-NEXT: series.at %[[CHANGES]][6]
func.func @last_change(%week: !series.of<7>) -> i64 {
  %unused = series.running_sum %week : !series.of<7>
  %changes = series.deltas %week : !series.of<7>
  %last = series.at %changes[6] : !series.of<7>
  return %last : i64
}

// -----

func.func @past_the_end(%week: !series.of<7>) {
  // expected-error @below {{has no item 7 in a series of 7}}
  %item = series.at %week[7] : !series.of<7>
  return
}
