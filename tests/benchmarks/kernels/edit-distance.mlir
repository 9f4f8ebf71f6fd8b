// The edit distance of two strings of 15,000 bytes, a row at a time.
func.func private @printI64(i64)
func.func @main() {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %text = memref.alloc() : memref<2x15000xi8>
  %row = memref.alloc() : memref<15001xi32>
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 15000 {
      %square = arith.muli %j, %j : index
      %n = affine.apply affine_map<(i, j) -> ((j floordiv 7 + i * 3) mod 11)>(%i, %square)
      %letter = arith.index_cast %n : index to i8
      affine.store %letter, %text[%i, %j] : memref<2x15000xi8>
    }
  }
  affine.for %j = 0 to 15001 {
    %n = arith.index_cast %j : index to i32
    affine.store %n, %row[%j] : memref<15001xi32>
  }
  affine.for %i = 0 to 15000 {
    %corner = affine.load %row[0] : memref<15001xi32>
    %first = arith.addi %corner, %one : i32
    affine.store %first, %row[0] : memref<15001xi32>
    %last = affine.for %j = 0 to 15000 iter_args(%diagonal = %corner) -> i32 {
      %a = affine.load %text[0, %i] : memref<2x15000xi8>
      %b = affine.load %text[1, %j] : memref<2x15000xi8>
      %left = affine.load %row[%j] : memref<15001xi32>
      %above = affine.load %row[%j + 1] : memref<15001xi32>
      %same = arith.cmpi eq, %a, %b : i8
      %price = arith.select %same, %zero, %one : i32
      %replaced = arith.addi %diagonal, %price : i32
      %nearer = arith.minsi %left, %above : i32
      %skipped = arith.addi %nearer, %one : i32
      %best = arith.minsi %replaced, %skipped : i32
      affine.store %best, %row[%j + 1] : memref<15001xi32>
      affine.yield %above : i32
    }
  }
  %distance = affine.load %row[15000] : memref<15001xi32>
  %answer = arith.extsi %distance : i32 to i64
  call @printI64(%answer) : (i64) -> ()
  return
}
