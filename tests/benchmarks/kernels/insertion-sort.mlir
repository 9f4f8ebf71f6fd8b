// Sorts 50,000 integers by insertion, in a graph of blocks.
func.func private @printI64(i64)
func.func private @insert(%items: memref<?xi32>, %from: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %item = memref.load %items[%from] : memref<?xi32>
  cf.br ^test(%from : index)
^test(%hole: index):
  %inside = arith.cmpi sgt, %hole, %c0 : index
  cf.cond_br %inside, ^compare, ^done
^compare:
  %before = arith.subi %hole, %c1 : index
  %other = memref.load %items[%before] : memref<?xi32>
  %larger = arith.cmpi sgt, %other, %item : i32
  cf.cond_br %larger, ^move, ^done
^move:
  memref.store %other, %items[%hole] : memref<?xi32>
  cf.br ^test(%before : index)
^done:
  memref.store %item, %items[%hole] : memref<?xi32>
  return
}
func.func @main() {
  %c1 = arith.constant 1 : index
  %c25000 = arith.constant 25000 : index
  %c50000 = arith.constant 50000 : index
  %items = memref.alloc() : memref<50000xi32>
  affine.for %i = 0 to 50000 {
    %n = affine.apply affine_map<(i) -> ((i * 7919) mod 50021)>(%i)
    %item = arith.index_cast %n : index to i32
    affine.store %item, %items[%i] : memref<50000xi32>
  }
  %any = memref.cast %items : memref<50000xi32> to memref<?xi32>
  scf.for %i = %c1 to %c50000 step %c1 {
    func.call @insert(%any, %i) : (memref<?xi32>, index) -> ()
  }
  %middle = memref.load %items[%c25000] : memref<50000xi32>
  %answer = arith.extsi %middle : i32 to i64
  call @printI64(%answer) : (i64) -> ()
  return
}
