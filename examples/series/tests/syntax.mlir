// RUN: ods-opt %s --split-input-file --verify-diagnostics | ods-opt --split-input-file | FileCheck %s

// CHECK: series.literal [3, -1, 4, 5, 6]
%sales = series.literal [3, -1, 4 to 6]
// CHECK: series.rotate %{{.+}} right 2 : !series.of<5>
%later = series.rotate %sales left -2 : !series.of<5>

// -----

// expected-error @below {{a range has 1 to 1000 items}}
%backwards = series.literal [6 to 4]

// -----

// expected-error @below {{needs at least one item}}
%nothing = series.literal []
