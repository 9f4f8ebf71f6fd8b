// The ops of the index dialect.

#ifndef INDEX_OPS
#define INDEX_OPS

include "mlir/Dialect/Index/IR/IndexEnums.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// Not used here, but a file that includes this one may count on it.
#ifndef ODS_BUNDLING
include "mlir/Interfaces/InferIntRangeInterface.td"
#endif

class IndexOp<string mnemonic, list<Trait> traits = []> : Op<IndexDialect, mnemonic, traits>;

class IndexBinaryOp<string mnemonic, list<Trait> traits = []> : IndexOp<mnemonic, traits> {
  let hasFolder = 1;
  let results = (outs Index:$result);
  let arguments = (ins Index:$lhs, Index:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}

// Neither the order nor the grouping of its operands matters.
class Index_Combination<string mnemonic, string text> : IndexBinaryOp<mnemonic, [Pure, Commutative]> {
  let summary = text;
  let hasCanonicalizeMethod = 1;
}

def Index_AddOp : Index_Combination<"add", "the sum">;
def Index_MulOp : Index_Combination<"mul", "the product">;
def Index_MaxSOp : Index_Combination<"maxs", "the greater, read as signed">;
def Index_MaxUOp : Index_Combination<"maxu", "the greater, read as unsigned">;
def Index_MinSOp : Index_Combination<"mins", "the lesser, read as signed">;
def Index_MinUOp : Index_Combination<"minu", "the lesser, read as unsigned">;
def Index_AndOp : Index_Combination<"and", "the bits that are set in both">;
def Index_OrOp : Index_Combination<"or", "the bits that are set in either">;
def Index_XOrOp : Index_Combination<"xor", "the bits that differ">;

def Index_SubOp : IndexBinaryOp<"sub", [Pure]> { let summary = "the difference"; }

class Index_Division<string mnemonic, string text> : IndexBinaryOp<mnemonic, [NoMemoryEffect]> {
  let summary = text;
  let description = "It is undefined for a divisor of zero, and where a signed quotient does not fit.";
}

def Index_DivSOp : Index_Division<"divs", "the signed quotient, rounded towards zero">;
def Index_DivUOp : Index_Division<"divu", "the unsigned quotient, rounded down">;
def Index_CeilDivSOp : Index_Division<"ceildivs", "the signed quotient, rounded up">;
def Index_CeilDivUOp : Index_Division<"ceildivu", "the unsigned quotient, rounded up">;
def Index_FloorDivSOp : Index_Division<"floordivs", "the signed quotient, rounded down">;
def Index_RemSOp : Index_Division<"rems", "the remainder, with the sign of `lhs`">;
def Index_RemUOp : Index_Division<"remu", "the unsigned remainder">;

class Index_Shift<string mnemonic, string text> : IndexBinaryOp<mnemonic, [Pure]> {
  let summary = text;
  let description = "A shift by the whole width or more gives poison.";
}

def Index_ShlOp : Index_Shift<"shl", "shifts left">;
def Index_ShrSOp : Index_Shift<"shrs", "shifts right, and repeats the sign">;
def Index_ShrUOp : Index_Shift<"shru", "shifts right, and fills with zeros">;

defvar Index_Castable = AnyTypeOf<[AnyInteger, Index]>;

class Index_Cast<string mnemonic, string filler>
    : IndexOp<mnemonic, [DeclareOpInterfaceMethods<CastOpInterface>, Pure]> {
  let summary = "converts to or from `index`, and widens with " # filler;
  let description = "Exactly one side is an `index`. A narrower result keeps the low bits.";
  let hasFolder = 1;
  let arguments = (ins Index_Castable:$input);
  let results = (outs Index_Castable:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

def Index_CastSOp : Index_Cast<"casts", "the sign">;
def Index_CastUOp : Index_Cast<"castu", "zeros">;

def Index_CmpOp : IndexOp<"cmp", [Pure]> {
  let summary = "compares two indices";
  let description = [{
    ```mlir
    %inside = index.cmp ult(%position, %length)
    ```
  }];
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
  let results = (outs I1:$result);
  let arguments = (ins IndexCmpPredicateAttr:$pred, Index:$lhs, Index:$rhs);
  let assemblyFormat = "`` $pred `(` $lhs `,` $rhs `)` attr-dict";
}

def Index_SizeOfOp : IndexOp<"sizeof", [Pure]> {
  let summary = "how many bits an `index` has on the target";
  let assemblyFormat = "attr-dict";
  let results = (outs Index:$result);
}

class Index_Literal<string mnemonic, Attr literal, Type type>
    : IndexOp<mnemonic, [Pure, ConstantLike, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let hasFolder = 1;
  let arguments = (ins literal:$value);
  let results = (outs type:$result);
  let assemblyFormat = "attr-dict $value";
}

def Index_ConstantOp : Index_Literal<"constant", IndexAttr, Index> { let summary = "a fixed index"; }
def Index_BoolConstantOp : Index_Literal<"bool.constant", BoolAttr, I1> { let summary = "true or false"; }

#endif // INDEX_OPS
