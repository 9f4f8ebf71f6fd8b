// The interfaces of linalg's ops. The dialect attaches their rules.

#ifndef LINALG_IR_LINALGINTERFACES
#define LINALG_IR_LINALGINTERFACES

include "mlir/Dialect/Utils/StructuredOpsUtils.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"

// Not used here, but a file that includes this one may count on it.
#ifndef ODS_BUNDLING
include "mlir/Interfaces/IndexingMapOpInterface.td"
#endif

class Linalg_Interface<string name, string text, list<Interface> bases = []> : OpInterface<name, bases> {
  let cppNamespace = "::mlir::linalg";
  let description = text;
}

def LinalgStructuredInterface : Linalg_Interface<"LinalgOp",
    "An op that stands for a perfect nest of loops. Its operands are its inputs and then its inits, and its one block "
    "takes an element of each and yields one for each init.", [DestinationStyleOpInterface]> {
  let methods = [
    InterfaceMethod<"For each operand, the map from the loop counters to its indices.",
                    "::llvm::SmallVector<::mlir::AffineMap>", "getIndexingMapsArray">,
    InterfaceMethod<"The kind of each loop, from the outermost.",
                    "::llvm::SmallVector<::mlir::utils::IteratorType>", "getIteratorTypesArray">,
  ];
}

def LinalgContractionOpInterface
    : Linalg_Interface<"ContractionOpInterface", "Marks a structured op that sums products of its two inputs.">;
def LinalgConvolutionOpInterface
    : Linalg_Interface<"ConvolutionOpInterface", "Marks a structured op that slides a window over its first input.">;
def LinalgFillOpInterface
    : Linalg_Interface<"FillOpInterface", "Marks a structured op that sets every element to one scalar.">;
def AggregatedOpInterface
    : Linalg_Interface<"AggregatedOpInterface", "Marks an op that stands for several structured ones.">;

#endif // LINALG_IR_LINALGINTERFACES
