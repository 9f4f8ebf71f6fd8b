// RUN: ods-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @read_in_place
// CHECK-NEXT: series.at %arg0[1]
func.func @read_in_place(%week: !series.of<7>) -> i64 {
  %backwards = series.reverse %week : !series.of<7>
  %later = series.rotate %backwards right 2 : !series.of<7>
  %first = series.at %later[0] : !series.of<7>
  return %first : i64
}
