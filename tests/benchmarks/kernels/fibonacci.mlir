// The 41st Fibonacci number, by plain recursion.
func.func private @printI64(i64)
func.func private @fibonacci(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %small = arith.cmpi slt, %n, %two : i64
  %result = scf.if %small -> i64 {
    scf.yield %n : i64
  } else {
    %a = arith.subi %n, %one : i64
    %b = arith.subi %n, %two : i64
    %x = func.call @fibonacci(%a) : (i64) -> i64
    %y = func.call @fibonacci(%b) : (i64) -> i64
    %sum = arith.addi %x, %y : i64
    scf.yield %sum : i64
  }
  return %result : i64
}
func.func @main() {
  %n = arith.constant 41 : i64
  %answer = call @fibonacci(%n) : (i64) -> i64
  call @printI64(%answer) : (i64) -> ()
  return
}
