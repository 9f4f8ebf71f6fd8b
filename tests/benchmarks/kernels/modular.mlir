// A chain of 100 million 64-bit products, each taken modulo a prime.
func.func private @printI64(i64)
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100000000 = arith.constant 100000000 : index
  %seed = arith.constant 12345 : i64
  %factor = arith.constant 48271 : i64
  %prime = arith.constant 1000000007 : i64
  %answer = scf.for %i = %c0 to %c100000000 step %c1 iter_args(%state = %seed) -> i64 {
    %int = arith.index_cast %i : index to i64
    %product = arith.muli %state, %factor : i64
    %sum = arith.addi %product, %int : i64
    %next = arith.remsi %sum, %prime : i64
    scf.yield %next : i64
  }
  call @printI64(%answer) : (i64) -> ()
  return
}
