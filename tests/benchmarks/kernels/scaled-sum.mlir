// Adds a multiple of one buffer to another, with sizes that are known only when it runs.
func.func private @printF32(f32)
func.func @add(%factor: f32, %x: memref<?xf32>, %y: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = memref.dim %x, %c0 : memref<?xf32>
  scf.for %i = %c0 to %size step %c1 {
    %a = memref.load %x[%i] : memref<?xf32>
    %b = memref.load %y[%i] : memref<?xf32>
    %scaled = arith.mulf %a, %factor : f32
    %sum = arith.addf %scaled, %b : f32
    memref.store %sum, %y[%i] : memref<?xf32>
  }
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20000 = arith.constant 20000 : index
  %c100000 = arith.constant 100000 : index
  %one = arith.constant 1.0 : f32
  %factor = arith.constant 0.001 : f32
  %x = memref.alloc(%c20000) : memref<?xf32>
  %y = memref.alloc(%c20000) : memref<?xf32>
  linalg.fill ins(%one : f32) outs(%x : memref<?xf32>)
  linalg.fill ins(%one : f32) outs(%y : memref<?xf32>)
  scf.for %turn = %c0 to %c100000 step %c1 {
    func.call @add(%factor, %x, %y) : (f32, memref<?xf32>, memref<?xf32>) -> ()
  }
  %answer = memref.load %y[%c1] : memref<?xf32>
  call @printF32(%answer) : (f32) -> ()
  return
}
