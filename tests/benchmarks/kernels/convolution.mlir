// A 3 by 3 convolution of 32 channels and a rectifier, twenty times.
func.func private @printF32(f32)
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  %start = tensor.generate {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index):
    %n = affine.apply affine_map<(d0, d1, d2, d3) -> ((d0 * 3 + d1 * 5 + d2 * 7 + d3 * 9) mod 13)>(%i0, %i1, %i2, %i3)
    %int = arith.index_cast %n : index to i32
    %real = arith.sitofp %int : i32 to f32
    %scale = arith.constant 0.01 : f32
    %item = arith.mulf %real, %scale : f32
    tensor.yield %item : f32
  } : tensor<1x64x64x32xf32>
  %filter = tensor.generate {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index):
    %n = affine.apply affine_map<(d0, d1, d2, d3) -> ((d0 * 3 + d1 * 5 + d2 * 7 + d3 * 9) mod 2)>(%i0, %i1, %i2, %i3)
    %int = arith.index_cast %n : index to i32
    %real = arith.sitofp %int : i32 to f32
    %scale = arith.constant 0.01 : f32
    %item = arith.mulf %real, %scale : f32
    tensor.yield %item : f32
  } : tensor<3x3x32x32xf32>
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x64x64x32xf32>
  %end = scf.for %turn = %c0 to %c20 step %c1 iter_args(%image = %start) -> tensor<1x64x64x32xf32> {
    %padded = tensor.pad %image low[0, 1, 1, 0] high[0, 1, 1, 0] {
    ^bb0(%n: index, %y: index, %x: index, %channel: index):
      tensor.yield %zero : f32
    } : tensor<1x64x64x32xf32> to tensor<1x66x66x32xf32>
    %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<1x64x64x32xf32>) -> tensor<1x64x64x32xf32>
    %sums = linalg.conv_2d_nhwc_hwcf ins(%padded, %filter : tensor<1x66x66x32xf32>, tensor<3x3x32x32xf32>) outs(%zeros : tensor<1x64x64x32xf32>) -> tensor<1x64x64x32xf32>
    %floor = arith.constant dense<0.0> : tensor<1x64x64x32xf32>
    %next = arith.maximumf %sums, %floor : tensor<1x64x64x32xf32>
    scf.yield %next : tensor<1x64x64x32xf32>
  }
  %answer = tensor.extract %end[%c0, %c20, %c20, %c1] : tensor<1x64x64x32xf32>
  call @printF32(%answer) : (f32) -> ()
  return
}
