// The shortest paths between all pairs of 1,000 nodes.
func.func private @printI64(i64)
func.func @main() {
  %far = memref.alloc() : memref<1000x1000xi32>
  affine.for %i = 0 to 1000 {
    affine.for %j = 0 to 1000 {
      %n = affine.apply affine_map<(i, j) -> ((i * 37 + j * 101) mod 997 + 1)>(%i, %j)
      %length = arith.index_cast %n : index to i32
      affine.store %length, %far[%i, %j] : memref<1000x1000xi32>
    }
  }
  affine.for %k = 0 to 1000 {
    affine.for %i = 0 to 1000 {
      affine.for %j = 0 to 1000 {
        %to = affine.load %far[%i, %k] : memref<1000x1000xi32>
        %from = affine.load %far[%k, %j] : memref<1000x1000xi32>
        %direct = affine.load %far[%i, %j] : memref<1000x1000xi32>
        %through = arith.addi %to, %from : i32
        %best = arith.minsi %direct, %through : i32
        affine.store %best, %far[%i, %j] : memref<1000x1000xi32>
      }
    }
  }
  %length = affine.load %far[3, 700] : memref<1000x1000xi32>
  %answer = arith.extsi %length : i32 to i64
  call @printI64(%answer) : (i64) -> ()
  return
}
