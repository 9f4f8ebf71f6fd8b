// The index dialect, without its ops.

#ifndef INDEX_DIALECT
#define INDEX_DIALECT

include "mlir/IR/DialectBase.td"

def IndexDialect : Dialect {
  let name = "index";
  let cppNamespace = "::mlir::index";
  let summary = "arithmetic on `index` that holds for any target";
  let description = [{
    The ops take single values of type `index`, and wrap around at its width. They fold only where a 32-bit and a
    64-bit target would agree on the answer.
  }];
  let useDefaultAttributePrinterParser = 1;
  let hasConstantMaterializer = 1;
}

#endif // INDEX_DIALECT
