// Twenty million steps that each need the sine and the logarithm of the last.
func.func private @printF64(f64)
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20000000 = arith.constant 20000000 : index
  %start = arith.constant 0.5 : f64
  %two = arith.constant 2.0 : f64
  %answer = scf.for %i = %c0 to %c20000000 step %c1 iter_args(%x = %start) -> f64 {
    %sine = math.sin %x : f64
    %raised = arith.addf %sine, %two : f64
    %next = math.log %raised : f64
    scf.yield %next : f64
  }
  call @printF64(%answer) : (f64) -> ()
  return
}
