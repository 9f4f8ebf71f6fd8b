// mem2reg cannot look into the region of an op that it does not know.
// But test.owning_access answers for the one access inside it, so the
// counter still becomes a value that the loop carries.
//
// Write `test.owning_access disown {` to see the memory stay.
func.func @sum_below(%limit: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %total = memref.alloca() : memref<i32>
  memref.store %zero, %total[] : memref<i32>
  scf.for %i = %zero to %limit step %one : i32 {
    %so_far = test.owning_access {
      %read = memref.load %total[] : memref<i32>
      test.owning_access_yield %read : i32
    } : i32
    %more = arith.addi %so_far, %i : i32
    test.owning_access {
      memref.store %more, %total[] : memref<i32>
      test.owning_access_yield
    }
  }
  %sum = memref.load %total[] : memref<i32>
  return %sum : i32
}
