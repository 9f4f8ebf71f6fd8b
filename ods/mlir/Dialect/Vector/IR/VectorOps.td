// All ops of the vector dialect.

#ifndef VECTOR_OPS_TD
#define VECTOR_OPS_TD

include "mlir/Dialect/Vector/IR/VectorArithmeticOps.td"
include "mlir/Dialect/Vector/IR/VectorMaskOps.td"
include "mlir/Dialect/Vector/IR/VectorMemoryOps.td"
include "mlir/Dialect/Vector/IR/VectorRearrangingOps.td"
include "mlir/IR/OpAsmInterface.td"

// Not used here, but a file that includes this one may count on these.
#ifndef ODS_BUNDLING
include "mlir/IR/BuiltinAttributes.td"
include "mlir/Interfaces/AlignmentAttrInterface.td"
include "mlir/Interfaces/IndexingMapOpInterface.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/MemOpInterfaces.td"
include "mlir/Interfaces/VectorInterfaces.td"
#endif

def Vector_StepOp : Vector_PureOp<"step"> {
  let summary = "the numbers 0, 1, 2 and so on";
  let description = [{
    ```mlir
    %lanes = vector.step : vector<8xindex>
    ```
  }];
  let results = (outs VectorOfRankAndType<[1], [Index]>:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}

def VectorScaleOp : Vector_PureOp<"vscale", [DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "the factor by which the machine multiplies scalable sizes";
  let description = "A `vector<[4]xf32>` has four times this many elements. It does not change while a program runs.";
  let results = (outs Index:$res);
  let assemblyFormat = "attr-dict";
}

def Vector_PrintOp : Vector_Op<"print", [MemoryEffects<[MemWrite]>]> {
  let summary = "writes a number, a vector or a string to the standard output";
  let description = [{
    The punctuation follows the value, and is a line break unless given. A vector has round brackets for each
    dimension. A string is written as it is, with nothing after it.

    ```mlir
    vector.print str "total: "
    vector.print %total : f32 punctuation <comma>
    vector.print %parts : vector<2x3xf32>
    ```
  }];
  let arguments = (ins
    Optional<AnyTypeOf<[AnyVectorOfAnyRank, AnyInteger, Index, AnyFloat], "a number or a vector">>:$source,
    DefaultValuedAttr<Vector_PrintPunctuation, "::mlir::vector::PrintPunctuation::NewLine">:$punctuation,
    OptionalAttr<StrAttr>:$stringLiteral
  );
  let assemblyFormat = "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict";
  let hasVerifier = 1;
}

#endif // VECTOR_OPS_TD
