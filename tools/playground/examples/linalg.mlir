// A product of matrices, on its way from tensors to loops over memory.
func.func @multiply(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>)
    -> tensor<2x2xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<2x2xf32>
  %zeros = linalg.fill ins(%zero : f32)
      outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %product = linalg.matmul
      ins(%a, %b : tensor<2x3xf32>, tensor<3x2xf32>)
      outs(%zeros : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %product : tensor<2x2xf32>
}
