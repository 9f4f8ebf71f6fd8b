// Multiplies a vector by a 1,000 by 1,000 matrix and scales it, 500 times.
func.func private @printF32(f32)
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c500 = arith.constant 500 : index
  %matrix = tensor.generate {
  ^bb0(%i0: index, %i1: index):
    %n = affine.apply affine_map<(d0, d1) -> ((d0 * 3 + d1 * 5) mod 13)>(%i0, %i1)
    %int = arith.index_cast %n : index to i32
    %real = arith.sitofp %int : i32 to f32
    %scale = arith.constant 0.01 : f32
    %item = arith.mulf %real, %scale : f32
    tensor.yield %item : f32
  } : tensor<1000x1000xf32>
  %start = tensor.generate {
  ^bb0(%i0: index):
    %n = affine.apply affine_map<(d0) -> ((d0 * 3) mod 13)>(%i0)
    %int = arith.index_cast %n : index to i32
    %real = arith.sitofp %int : i32 to f32
    %scale = arith.constant 0.01 : f32
    %item = arith.mulf %real, %scale : f32
    tensor.yield %item : f32
  } : tensor<1000xf32>
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1000xf32>
  %end = scf.for %turn = %c0 to %c500 step %c1 iter_args(%vector = %start) -> tensor<1000xf32> {
    %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<1000xf32>) -> tensor<1000xf32>
    %product = linalg.matvec ins(%matrix, %vector : tensor<1000x1000xf32>, tensor<1000xf32>) outs(%zeros : tensor<1000xf32>) -> tensor<1000xf32>
    %none = tensor.from_elements %zero : tensor<f32>
    %dot = linalg.dot ins(%product, %product : tensor<1000xf32>, tensor<1000xf32>) outs(%none : tensor<f32>) -> tensor<f32>
    %square = tensor.extract %dot[] : tensor<f32>
    %norm = math.sqrt %square : f32
    %norms = tensor.splat %norm : tensor<1000xf32>
    %next = arith.divf %product, %norms : tensor<1000xf32>
    scf.yield %next : tensor<1000xf32>
  }
  %answer = tensor.extract %end[%c1] : tensor<1000xf32>
  call @printF32(%answer) : (f32) -> ()
  return
}
