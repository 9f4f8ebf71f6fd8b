// One layer of a classifier: softmax(weights · features).
func.func @classify(%features: tensor<2xf32>) -> tensor<3xf32> {
  %weights = stablehlo.constant
      dense<[[1.0, 0.0], [0.0, 1.0], [-1.0, 0.5]]> : tensor<3x2xf32>
  %scores = stablehlo.dot_general %weights, %features,
      contracting_dims = [1] x [0]
      : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3xf32>
  %odds = stablehlo.exponential %scores : tensor<3xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %total = stablehlo.reduce(%odds init: %zero)
      applies stablehlo.add across dimensions = [0]
      : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
  %totals = stablehlo.broadcast_in_dim %total, dims = []
      : (tensor<f32>) -> tensor<3xf32>
  %chances = stablehlo.divide %odds, %totals : tensor<3xf32>
  return %chances : tensor<3xf32>
}
