// RUN: ods-opt %s --split-input-file --verify-diagnostics | FileCheck %s

// CHECK: func.func private @week(!series.of<7>)
func.func private @week(!series.of<7>)

// -----

// expected-error @below {{needs at least one item}}
func.func private @nothing(!series.of<0>)
