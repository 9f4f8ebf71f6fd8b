// Transposes a 1,000 by 1,000 matrix and adds it to itself, a hundred times.
func.func private @printF64(f64)
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  %start = tensor.generate {
  ^bb0(%i0: index, %i1: index):
    %n = affine.apply affine_map<(d0, d1) -> ((d0 * 3 + d1 * 5) mod 13)>(%i0, %i1)
    %int = arith.index_cast %n : index to i32
    %real = arith.sitofp %int : i32 to f64
    %scale = arith.constant 0.01 : f64
    %item = arith.mulf %real, %scale : f64
    tensor.yield %item : f64
  } : tensor<1000x1000xf64>
  %end = scf.for %turn = %c0 to %c100 step %c1 iter_args(%matrix = %start) -> tensor<1000x1000xf64> {
    %empty = tensor.empty() : tensor<1000x1000xf64>
    %turned = linalg.transpose ins(%matrix : tensor<1000x1000xf64>) outs(%empty : tensor<1000x1000xf64>) permutation = [1, 0]
    %sum = arith.addf %matrix, %turned : tensor<1000x1000xf64>
    scf.yield %sum : tensor<1000x1000xf64>
  }
  %answer = tensor.extract %end[%c1, %c100] : tensor<1000x1000xf64>
  call @printF64(%answer) : (f64) -> ()
  return
}
