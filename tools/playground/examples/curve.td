include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

def Curve_Dialect : Dialect {
  let name = "curve";
  let summary = "Smooth paths from one number to another";
}

class Curve_Op<string mnemonic>
    : Op<Curve_Dialect, mnemonic, [Pure, SameOperandsAndResultType]> {
  let results = (outs AnyFloat:$result);
}

def Curve_MixOp : Curve_Op<"mix"> {
  let summary = "a point on a straight line";
  let description = "Gives `a` where `t` is 0, and `b` where it is 1.";
  let arguments = (ins AnyFloat:$a, AnyFloat:$b, AnyFloat:$t);
  let assemblyFormat = "$a `to` $b `at` $t attr-dict `:` type($result)";
}

def Curve_BendOp : Curve_Op<"bend"> {
  let summary = "a point on a quadratic Bézier curve";
  let description = "The curve goes from `a` to `b`, drawn towards `pull`.";
  let arguments = (ins AnyFloat:$a, AnyFloat:$b, AnyFloat:$pull, AnyFloat:$t);
  let assemblyFormat = [{
    $a `to` $b `towards` $pull `at` $t attr-dict `:` type($result)
  }];
}

// The pass apply-patterns applies these.

def BendByMixing : Pat<
  (Curve_BendOp $a, $b, $pull, $t),
  (Curve_MixOp (Curve_MixOp $a, $pull, $t), (Curve_MixOp $pull, $b, $t), $t)>;

defvar exact = ConstantEnumCase<Arith_FastMathAttr, "none">;

def MixByArithmetic : Pat<
  (Curve_MixOp $a, $b, $t),
  (Arith_AddFOp $a, (Arith_MulFOp (Arith_SubFOp $b, $a, exact), $t, exact), exact)>;
