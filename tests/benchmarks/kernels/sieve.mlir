// Counts the primes below ten million, ten times.
func.func private @printI64(i64)
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c10 = arith.constant 10 : index
  %c3163 = arith.constant 3163 : index
  %c10000000 = arith.constant 10000000 : index
  %no = arith.constant 0 : i8
  %yes = arith.constant 1 : i8
  %none = arith.constant 0 : i64
  %prime = memref.alloc() : memref<10000000xi8>
  %answer = scf.for %turn = %c0 to %c10 step %c1 iter_args(%before = %none) -> i64 {
    linalg.fill ins(%yes : i8) outs(%prime : memref<10000000xi8>)
    scf.for %i = %c2 to %c3163 step %c1 {
      %mark = memref.load %prime[%i] : memref<10000000xi8>
      %is = arith.cmpi ne, %mark, %no : i8
      scf.if %is {
        %square = arith.muli %i, %i : index
        scf.for %j = %square to %c10000000 step %i {
          memref.store %no, %prime[%j] : memref<10000000xi8>
        }
      }
    }
    %after = scf.for %i = %c2 to %c10000000 step %c1 iter_args(%count = %before) -> i64 {
      %mark = memref.load %prime[%i] : memref<10000000xi8>
      %wide = arith.extui %mark : i8 to i64
      %next = arith.addi %count, %wide : i64
      scf.yield %next : i64
    }
    scf.yield %after : i64
  }
  call @printI64(%answer) : (i64) -> ()
  return
}
