// Counts the steps until each of a million points escapes, in doubles.
func.func private @printI64(i64)
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1000000 = arith.constant 1000000 : index
  %none = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %most = arith.constant 500 : i64
  %zero = arith.constant 0.0 : f64
  %shift = arith.constant 1.5 : f64
  %bound = arith.constant 4.0 : f64
  %scale = arith.constant 0.0025 : f64
  %answer = scf.for %point = %c0 to %c1000000 step %c1 iter_args(%total = %none) -> i64 {
    %place:2 = affine.delinearize_index %point into (1000, 1000) : index, index
    %row = arith.index_cast %place#0 : index to i32
    %column = arith.index_cast %place#1 : index to i32
    %u = arith.sitofp %row : i32 to f64
    %v = arith.sitofp %column : i32 to f64
    %su = arith.mulf %u, %scale : f64
    %sv = arith.mulf %v, %scale : f64
    %re = arith.subf %su, %shift : f64
    %im = arith.subf %sv, %shift : f64
    %end:3 = scf.while (%x = %zero, %y = %zero, %n = %none) : (f64, f64, i64) -> (f64, f64, i64) {
      %xx = arith.mulf %x, %x : f64
      %yy = arith.mulf %y, %y : f64
      %norm = arith.addf %xx, %yy : f64
      %near = arith.cmpf ole, %norm, %bound : f64
      %early = arith.cmpi slt, %n, %most : i64
      %more = arith.andi %near, %early : i1
      scf.condition(%more) %x, %y, %n : f64, f64, i64
    } do {
    ^bb0(%x: f64, %y: f64, %n: i64):
      %xx = arith.mulf %x, %x : f64
      %yy = arith.mulf %y, %y : f64
      %xy = arith.mulf %x, %y : f64
      %real = arith.subf %xx, %yy : f64
      %imaginary = arith.addf %xy, %xy : f64
      %nextX = arith.addf %real, %re : f64
      %nextY = arith.addf %imaginary, %im : f64
      %nextN = arith.addi %n, %one : i64
      scf.yield %nextX, %nextY, %nextN : f64, f64, i64
    }
    %next = arith.addi %total, %end#2 : i64
    scf.yield %next : i64
  }
  call @printI64(%answer) : (i64) -> ()
  return
}
