include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Series_Dialect : Dialect {
  let name = "series";
  let cppNamespace = "::series";
  let hasCanonicalizer = 1;
}

def Series_Type : TypeDef<Series_Dialect, "Series"> {
  let mnemonic = "of";
  let summary = "a series of 64-bit integers";
  let parameters = (ins "unsigned":$length);
  let assemblyFormat = "`<` $length `>`";
  let genVerifyDecl = 1;
}

class Series_Op<string mnemonic, list<Trait> traits = []> : Op<Series_Dialect, mnemonic, traits # [Pure]>;

// An op from a series to another of the same length.
class Series_MapOp<string mnemonic, list<Trait> traits = []>
    : Series_Op<mnemonic, traits # [SameOperandsAndResultType]> {
  let arguments = (ins Series_Type:$input);
  let results = (outs Series_Type:$result);
  let assemblyFormat = "$input attr-dict `:` qualified(type($input))";
}

def Series_RunningSumOp : Series_MapOp<"running_sum"> {
  let summary = "each item plus all those before it";
}

def Series_DeltasOp : Series_MapOp<"deltas"> {
  let summary = "the first item, and then each item less the one before it";
}

def Series_AtOp : Series_Op<"at"> {
  let summary = "the item at a position, counted from 0";
  let arguments = (ins Series_Type:$input, I32Attr:$position);
  let results = (outs I64:$item);
  let assemblyFormat = "$input `[` $position `]` attr-dict `:` qualified(type($input))";
  let hasVerifier = 1;
}

def Reordering : OpInterface<"Reordering"> {
  let cppNamespace = "::series";
  let methods = [
    InterfaceMethod<"The series whose items it reorders.", "::mlir::Value", "getInput">,
    InterfaceMethod<"Where an item of the result comes from.", "unsigned", "getOrigin", (ins "unsigned":$position)>,
  ];
}

def Series_ReverseOp : Series_MapOp<"reverse", [Reordering]> {
  let summary = "the items from last to first";
}

def Series_RotateOp : Series_MapOp<"rotate", [Reordering]> {
  let summary = "moves the items `amount` places to the left, and those that fall off to the other end";
  let arguments = (ins Series_Type:$input, I32Attr:$amount);
  let hasFolder = 1;
  let assemblyFormat = "$input custom<Direction>($amount) attr-dict `:` qualified(type($input))";
}

def Series_LiteralOp : Series_Op<"literal"> {
  let summary = "a series that is written out";
  let arguments = (ins DenseI64ArrayAttr:$items);
  let results = (outs Series_Type:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def DeltasOfSums : Pat<(Series_DeltasOp (Series_RunningSumOp $x)), (replaceWithValue $x)>;
def SumsOfDeltas : Pat<(Series_RunningSumOp (Series_DeltasOp $x)), (replaceWithValue $x)>;
