// Averages neighbouring floats with vectors of eight, 40,000 times.
func.func private @printF32(f32)
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c16384 = arith.constant 16384 : index
  %c40000 = arith.constant 40000 : index
  %one = arith.constant 1.0 : f32
  %ten = arith.constant 10.0 : f32
  %half = arith.constant dense<0.5> : vector<8xf32>
  %line = memref.alloc() : memref<16392xf32>
  linalg.fill ins(%one : f32) outs(%line : memref<16392xf32>)
  memref.store %ten, %line[%c16384] : memref<16392xf32>
  scf.for %turn = %c0 to %c40000 step %c1 {
    scf.for %i = %c0 to %c16384 step %c8 {
      %j = arith.addi %i, %c1 : index
      %here = vector.transfer_read %line[%i], %one : memref<16392xf32>, vector<8xf32>
      %next = vector.load %line[%j] : memref<16392xf32>, vector<8xf32>
      %scaled = arith.mulf %next, %half : vector<8xf32>
      %mean = vector.fma %here, %half, %scaled : vector<8xf32>
      vector.transfer_write %mean, %line[%i] : vector<8xf32>, memref<16392xf32>
    }
  }
  %answer = memref.load %line[%c8] : memref<16392xf32>
  call @printF32(%answer) : (f32) -> ()
  return
}
