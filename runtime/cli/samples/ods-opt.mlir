// The build reads this, and keeps the engine's code for the parts of ods-opt that it needs. What it computes is of no use.
func.func private @report(i64)

func.func @mean(%items: memref<?x4xf32>, %count: index, %skip: i1) -> f32 attributes {note = "sample"} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %slot = memref.alloca() : memref<f32>
  %copy = memref.alloc(%count) : memref<?xf32>
  memref.store %zero, %slot[] : memref<f32>
  cf.cond_br %skip, ^end(%c1 : index), ^sum
^sum:
  %total = scf.for %row = %c0 to %count step %c1 iter_args(%before = %zero) -> f32 {
    %same = arith.addi %row, %c0 : index
    %item = memref.load %items[%same, %c1] : memref<?x4xf32>
    %positive = arith.cmpf ogt, %item, %zero : f32
    scf.if %positive {
      memref.store %item, %copy[%row] : memref<?xf32>
    }
    %kept = arith.select %positive, %item, %zero : f32
    %after = arith.addf %before, %kept : f32
    scf.yield %after : f32
  }
  memref.store %total, %slot[] : memref<f32>
  cf.br ^end(%count : index)
^end(%divisor: index):
  %whole = arith.index_cast %divisor : index to i64
  call @report(%whole) : (i64) -> ()
  %real = arith.sitofp %whole : i64 to f32
  %sum = memref.load %slot[] : memref<f32>
  %mean = arith.divf %sum, %real : f32
  memref.dealloc %copy : memref<?xf32>
  return %mean : f32
}
