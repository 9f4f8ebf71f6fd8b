// The math dialect, without its ops.

#ifndef MATH_BASE
#define MATH_BASE

include "mlir/IR/OpBase.td"

def Math_Dialect : Dialect {
  let name = "math";
  let cppNamespace = "::mlir::math";
  let summary = "mathematical functions beyond arithmetic";
  let description = [{
    Each op takes scalars, or vectors or tensors whose elements it treats one by one. The functions on floats have the
    special cases of C's `<math.h>`, and set no `errno`.

    An op whose result is exact folds for every type. The others fold for `f32` and `f64`, to within a few units in the
    last place of an `f64`, and not where the result is a NaN, whose bits are the target's to choose.
  }];
  let hasConstantMaterializer = 1;
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

#endif // MATH_BASE
