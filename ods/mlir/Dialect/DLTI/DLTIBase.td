// The dlti dialect itself.

#ifndef MLIR_DIALECT_DLTI_DLTIBASE_TD
#define MLIR_DIALECT_DLTI_DLTIBASE_TD

include "mlir/IR/OpBase.td"

def DLTI_Dialect : Dialect {
  let name = "dlti";
  let cppNamespace = "::mlir";
  let summary = "Data layout and target information";
  let description = [{
    Attributes that say what machine the IR is meant for. The dialect has no ops. A module states its byte order, and
    the widths and alignments of types, under the name `dlti.dl_spec`; `DataLayout.of` reads that. Other facts go under
    `dlti.target_system_spec` and `dlti.map`, and `queryTarget` finds them.
  }];
  let useDefaultAttributePrinterParser = 1;
  let hasOperationAttrVerify = 1;
}

// Accompanies DataLayoutOpInterface on an op that keeps its layout in `dlti.dl_spec`.
def HasDefaultDLTIDataLayout : NativeOpTrait<"HasDefaultDLTIDataLayout"> {
  let cppNamespace = "::mlir";
}

#endif // MLIR_DIALECT_DLTI_DLTIBASE_TD
