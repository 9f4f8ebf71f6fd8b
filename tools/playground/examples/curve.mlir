// The height of a thrown ball, at a time from 0 to 1.
func.func @height(%t: f32) -> f32 {
  %hand = arith.constant 8.0 : f32
  %ground = arith.constant 1.0 : f32
  %sky = arith.constant 64.0 : f32
  %y = curve.bend %hand to %ground towards %sky at %t : f32
  return %y : f32
}

// Draws its flight.
func.func @main() {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %rows = arith.constant 17 : i32
  %last = arith.constant 16.0 : f32
  scf.for %row = %zero to %rows step %one : i32 {
    %time = arith.sitofp %row : i32 to f32
    %t = arith.divf %time, %last : f32
    %y = func.call @height(%t) : (f32) -> f32
    %width = arith.fptosi %y : f32 to i32
    scf.for %column = %zero to %width step %one : i32 {
      vector.print str "."
    }
    vector.print str "o\n"
  }
  return
}
