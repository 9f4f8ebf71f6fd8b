// Sorts 200 million pseudo-random numbers into 1,000 bins.
func.func private @printI64(i64)
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %c200000000 = arith.constant 200000000 : index
  %none = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %seed = arith.constant 2463 : i32
  %factor = arith.constant 1664525 : i32
  %addend = arith.constant 1013904223 : i32
  %count = arith.constant 1000 : i32
  %bins = memref.alloc() : memref<1000xi64>
  linalg.fill ins(%none : i64) outs(%bins : memref<1000xi64>)
  %last = scf.for %i = %c0 to %c200000000 step %c1 iter_args(%state = %seed) -> i32 {
    %product = arith.muli %state, %factor : i32
    %next = arith.addi %product, %addend : i32
    %rest = arith.remui %next, %count : i32
    %bin = arith.index_castui %rest : i32 to index
    %old = memref.load %bins[%bin] : memref<1000xi64>
    %new = arith.addi %old, %one : i64
    memref.store %new, %bins[%bin] : memref<1000xi64>
    scf.yield %next : i32
  }
  %answer = memref.load %bins[%c10] : memref<1000xi64>
  call @printI64(%answer) : (i64) -> ()
  return
}
