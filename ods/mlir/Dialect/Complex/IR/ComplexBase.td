// The complex dialect, without its ops.

#ifndef COMPLEX_BASE
#define COMPLEX_BASE

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Complex_Dialect : Dialect {
  let name = "complex";
  let cppNamespace = "::mlir::complex";
  let summary = "Arithmetic and functions on complex numbers";
  let description = [{
    A function with several branches gives its principal value, and the sign of a zero part picks the side of a cut.
    Folders give the same bits as running the op would, unless its `fastmath` flags allow more.
  }];
  let dependentDialects = ["arith::ArithDialect"];
  let hasConstantMaterializer = 1;
  let useDefaultAttributePrinterParser = 1;
}

// How much care a division takes. No op has it: it is for the options of passes.
#ifndef ODS_BUNDLING
foreach position = [0, 1, 2] in {
  defvar way = ["improved", "basic", "none"][position];
  def Complex_CRF_ # way : I32BitEnumAttrCaseBit<way, position>;
}

let cppNamespace = "::mlir::complex" in
def Complex_ComplexRangeFlags : I32BitEnumAttr<"ComplexRangeFlags", "ways to divide complex numbers",
    [Complex_CRF_improved, Complex_CRF_basic, Complex_CRF_none]>;
#endif

#endif // COMPLEX_BASE
