// The build runs this, and keeps the engine's code for the parts of ods-run that it needs. What it computes is of no use.
#each = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func private @printF32(f32)
func.func private @printI64(i64)
func.func private @printNewline()

func.func private @layer(%x: tensor<16x16xf32>, %zero: f32) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<16x16xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<16x16xf32>) -> tensor<16x16xf32>
  %square = linalg.matmul ins(%x, %x : tensor<16x16xf32>, tensor<16x16xf32>) outs(%zeros : tensor<16x16xf32>) -> tensor<16x16xf32>
  %bent = math.tanh %square : tensor<16x16xf32>
  %start = tensor.extract_slice %x[0, 0] [1, 16] [1, 1] : tensor<16x16xf32> to tensor<16xf32>
  %sums = linalg.generic {indexing_maps = [#each, #row], iterator_types = ["parallel", "reduction"]}
      ins(%bent : tensor<16x16xf32>) outs(%start : tensor<16xf32>) {
  ^bb0(%item: f32, %sum: f32):
    %grown = math.exp %item : f32
    %next = arith.addf %sum, %grown : f32
    linalg.yield %next : f32
  } -> tensor<16xf32>
  return %sums : tensor<16xf32>
}

func.func private @smooth(%grid: memref<16x16xf64>) -> f64 {
  %c0 = arith.constant 0 : index
  %half = arith.constant 0.5 : f64
  affine.for %i = 1 to 15 {
    affine.for %j = 0 to 16 {
      %above = affine.load %grid[%i - 1, %j] : memref<16x16xf64>
      %scaled = arith.mulf %above, %half : f64
      affine.store %scaled, %grid[%i, %j] : memref<16x16xf64>
    }
  }
  %lanes = vector.transfer_read %grid[%c0, %c0], %half : memref<16x16xf64>, vector<4xf64>
  %total = vector.reduction <add>, %lanes : vector<4xf64> into f64
  return %total : f64
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1 : i64
  %x = tensor.generate {
  ^bb0(%i: index, %j: index):
    %whole = arith.index_cast %j : index to i32
    %real = arith.sitofp %whole : i32 to f32
    tensor.yield %real : f32
  } : tensor<16x16xf32>
  %last = scf.for %turn = %c0 to %c1 step %c1 iter_args(%before = %zero) -> f32 {
    %sums = func.call @layer(%x, %before) : (tensor<16x16xf32>, f32) -> tensor<16xf32>
    %first = tensor.extract %sums[%c0] : tensor<16xf32>
    scf.yield %first : f32
  }
  %grid = memref.alloc() : memref<16x16xf64>
  %total = call @smooth(%grid) : (memref<16x16xf64>) -> f64
  memref.dealloc %grid : memref<16x16xf64>
  %count = arith.fptosi %total : f64 to i64
  %left = scf.while (%n = %count) : (i64) -> i64 {
    %more = arith.cmpi ugt, %n, %one : i64
    scf.condition(%more) %n : i64
  } do {
  ^bb0(%n: i64):
    %less = arith.shrui %n, %one : i64
    scf.yield %less : i64
  }
  call @printF32(%last) : (f32) -> ()
  call @printI64(%left) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}
