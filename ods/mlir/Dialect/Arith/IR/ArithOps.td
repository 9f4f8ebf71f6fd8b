// The ops of the arith dialect.

#ifndef ARITH_OPS_TD
#define ARITH_OPS_TD

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// Not used here, but a file that includes this one may count on these.
#ifndef ODS_BUNDLING
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/VectorInterfaces.td"
#endif

class Arith_Op<string mnemonic, list<Trait> traits = []> : Op<Arith_Dialect, mnemonic, traits>;

// An optional attribute that follows an op's operands, with its syntax.
class Arith_Modifier<dag argument_, string syntax_> {
  dag argument = argument_;
  string syntax = " (" # syntax_ # "^)?";
}

def Arith_Exact : Arith_Modifier<(ins UnitAttr:$isExact), "`exact` $isExact">;
def Arith_Rounding : Arith_Modifier<(ins OptionalAttr<Arith_RoundingModeAttr>:$roundingmode), "$roundingmode">;
def Arith_Overflow : Arith_Modifier<
    (ins DefaultValuedAttr<Arith_IntegerOverflowAttr, "::mlir::arith::IntegerOverflowFlags::none">:$overflowFlags),
    "`overflow` `` $overflowFlags">;
def Arith_FastMath : Arith_Modifier<
    (ins DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath),
    "`fastmath` `` $fastmath">;
// On a cast, absent flags stay absent and do not become `none`.
def Arith_CastFastMath : Arith_Modifier<(ins OptionalAttr<Arith_FastMathAttr>:$fastmath), "`fastmath` `` $fastmath">;

// Written `inputs modifiers attr-dict : types`, with commas between the inputs.
class Arith_ElementwiseOp<string mnemonic, dag inputs, list<Arith_Modifier> modifiers, dag outputs, string types,
                          list<Trait> traits>
    : Arith_Op<mnemonic, traits # ElementwiseMappable.traits> {
  let arguments = !foldl(inputs, modifiers, all, modifier, !con(all, modifier.argument));
  let results = outputs;
  let assemblyFormat = !interleave(!foreach(n, !range(!size(inputs)), "$" # !getdagname(inputs, n)), " `,` ")
      # !interleave(!foreach(modifier, modifiers, modifier.syntax), "") # " attr-dict `:` " # types;
  let hasFolder = 1;
}

def Arith_ConstantOp : Arith_Op<"constant", [
    Pure, ConstantLike, AllTypesMatch<["value", "result"]>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>
  ]> {
  let summary = "a constant number, vector or tensor";
  let description = [{
    Turns an integer, float or elements attribute into a value of the same type. An integer type must be signless, and
    all the elements of a scalable vector must be equal.

    ```mlir
    %answer = arith.constant 42 : i32
    %halves = arith.constant dense<0.5> : vector<4xf32>
    ```
  }];
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
  let hasFolder = 1;
  let hasVerifier = 1;
}

// Integer arithmetic

defvar Arith_TwoIntegers = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);

class Arith_IntegerOp<string mnemonic, list<Trait> traits, list<Arith_Modifier> modifiers = []>
    : Arith_ElementwiseOp<mnemonic, Arith_TwoIntegers, modifiers, (outs SignlessIntegerOrIndexLike:$result),
                          "type($result)", traits # [SameOperandsAndResultType]>;

// Whether a division may run ahead of its guard depends on what is known of the divisor.
class Arith_DivisionOp<string mnemonic, list<Arith_Modifier> modifiers = []>
    : Arith_IntegerOp<mnemonic, [NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>], modifiers>;

def Arith_AddIOp : Arith_IntegerOp<"addi", [Pure, Commutative], [Arith_Overflow]> {
  let summary = "adds two integers";
  let description = [{
    The sum wraps around. With `nsw` a signed overflow gives poison instead, and with `nuw` an unsigned one does.

    ```mlir
    %end = arith.addi %start, %length : i16
    %next = arith.addi %i, %one overflow<nsw, nuw> : index
    ```
  }];
}

def Arith_SubIOp : Arith_IntegerOp<"subi", [Pure], [Arith_Overflow]> {
  let summary = "subtracts one integer from another";
  let description = "`lhs - rhs`, wrapping around. An overflow that `nsw` or `nuw` rules out gives poison.";
}

def Arith_MulIOp : Arith_IntegerOp<"muli",
    [Pure, Commutative, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>], [Arith_Overflow]> {
  let summary = "multiplies two integers";
  let description = "Keeps the product's low half. An overflow that `nsw` or `nuw` rules out gives poison.";
}

def Arith_DivSIOp : Arith_DivisionOp<"divsi", [Arith_Exact]> {
  let summary = "divides signed integers, rounding toward zero";
  let description = [{
    -7 by 2 is -3. Dividing by zero, or the lowest integer by -1, is undefined behaviour. With `exact`, a remainder
    makes the result poison.
  }];
}

def Arith_DivUIOp : Arith_DivisionOp<"divui", [Arith_Exact]> {
  let summary = "divides unsigned integers, rounding down";
  let description = "Dividing by zero is undefined behaviour. With `exact`, a remainder makes the result poison.";
}

def Arith_CeilDivSIOp : Arith_DivisionOp<"ceildivsi"> {
  let summary = "divides signed integers, rounding up";
  let description = "7 by 2 is 4, and -7 by 2 is -3. Undefined for the same operands as `arith.divsi`.";
}

def Arith_CeilDivUIOp : Arith_DivisionOp<"ceildivui"> {
  let summary = "divides unsigned integers, rounding up";
  let description = "7 by 2 is 4. Dividing by zero is undefined behaviour.";
}

def Arith_FloorDivSIOp : Arith_DivisionOp<"floordivsi"> {
  let summary = "divides signed integers, rounding down";
  let description = "7 by 2 is 3, and -7 by 2 is -4. Undefined for the same operands as `arith.divsi`.";
}

def Arith_RemSIOp : Arith_DivisionOp<"remsi"> {
  let summary = "the remainder of a signed division";
  let description = "Has the sign of `lhs`: -7 by 2 leaves -1. Dividing by zero is undefined behaviour.";
}

def Arith_RemUIOp : Arith_DivisionOp<"remui"> {
  let summary = "the remainder of an unsigned division";
  let description = "What `arith.divui` leaves over. Dividing by zero is undefined behaviour.";
}

class Arith_IntegerExtremeOp<string mnemonic, string which, string sign>
    : Arith_IntegerOp<mnemonic, [Pure, Commutative]> {
  let summary = "the " # which # " of two " # sign # " integers";
  let description = "Reads both operands as " # sign # ", so that one with its top bit set ranks "
      # !if(!eq(sign, "signed"), "below", "above") # " one without.";
}

def Arith_MaxSIOp : Arith_IntegerExtremeOp<"maxsi", "larger", "signed">;
def Arith_MaxUIOp : Arith_IntegerExtremeOp<"maxui", "larger", "unsigned">;
def Arith_MinSIOp : Arith_IntegerExtremeOp<"minsi", "smaller", "signed">;
def Arith_MinUIOp : Arith_IntegerExtremeOp<"minui", "smaller", "unsigned">;

def Arith_AddUIExtendedOp : Arith_ElementwiseOp<"addui_extended", Arith_TwoIntegers, [],
    (outs SignlessIntegerOrIndexLike:$sum, BoolLike:$overflow), "type($sum) `,` type($overflow)",
    [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "sum"]>]> {
  let summary = "adds two unsigned integers, and gives the carry";
  let description = [{
    `sum` wraps around, and `overflow` tells whether it did.

    ```mlir
    %pixels, %clipped = arith.addui_extended %row, %glow : vector<16xi8>, vector<16xi1>
    ```
  }];
}

class Arith_WideProductOp<string mnemonic, string sign>
    : Arith_ElementwiseOp<mnemonic, Arith_TwoIntegers, [],
                          (outs SignlessIntegerOrIndexLike:$low, SignlessIntegerOrIndexLike:$high), "type($lhs)",
                          [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "low", "high"]>]> {
  let summary = "the whole product of two " # sign # " integers";
  let description = "Multiplies at twice the width, and gives both halves. `low` is what `arith.muli` would give.";
}

def Arith_MulSIExtendedOp : Arith_WideProductOp<"mulsi_extended", "signed">;
def Arith_MulUIExtendedOp : Arith_WideProductOp<"mului_extended", "unsigned">;

// Bits

def Arith_AndIOp : Arith_IntegerOp<"andi", [Pure, Commutative, Idempotent]> {
  let summary = "bitwise and";
  let description = "Sets the bits that both operands have set.";
}

def Arith_OrIOp : Arith_IntegerOp<"ori", [Pure, Commutative, Idempotent]> {
  let summary = "bitwise or";
  let description = "Sets the bits that either operand has set.";
}

def Arith_XOrIOp : Arith_IntegerOp<"xori", [Pure, Commutative]> {
  let summary = "bitwise exclusive or";
  let description = "Sets the bits in which the operands differ. With -1 on one side, this is bitwise not.";
}

class Arith_ShiftOp<string mnemonic, Arith_Modifier modifier, string lostBits>
    : Arith_IntegerOp<mnemonic, [Pure], [modifier]> {
  let description = "Moves `lhs` by `rhs` places, read as unsigned. A count that reaches the width gives poison. "
      # lostBits;
}

def Arith_ShLIOp : Arith_ShiftOp<"shli", Arith_Overflow, "So does an overflow that `nsw` or `nuw` rules out."> {
  let summary = "shifts left, filling with zeros";
}

def Arith_ShRUIOp : Arith_ShiftOp<"shrui", Arith_Exact, "With `exact`, so does losing a set bit."> {
  let summary = "shifts right, filling with zeros";
}

def Arith_ShRSIOp : Arith_ShiftOp<"shrsi", Arith_Exact, "With `exact`, so does losing a set bit."> {
  let summary = "shifts right, filling with the sign bit";
}

// Floating-point arithmetic

class Arith_FloatOp<string mnemonic, list<Trait> traits = [], dag inputs = (ins FloatLike:$lhs, FloatLike:$rhs)>
    : Arith_ElementwiseOp<mnemonic, inputs, [Arith_FastMath], (outs FloatLike:$result), "type($result)",
                          traits # [Pure, SameOperandsAndResultType]>;

def Arith_NegFOp : Arith_FloatOp<"negf", [], (ins FloatLike:$operand)> {
  let summary = "negates a float";
  let description = "Flips the sign bit and nothing else, so 0.0 becomes -0.0.";
}

def Arith_AddFOp : Arith_FloatOp<"addf", [Commutative]> {
  let summary = "adds two floats";
  let description = [{
    Follows IEEE 754, except as far as the `fastmath` flags relax it.

    ```mlir
    %sum = arith.addf %x, %y fastmath<nnan,ninf> : f32
    ```
  }];
}

def Arith_SubFOp : Arith_FloatOp<"subf"> {
  let summary = "subtracts one float from another";
  let description = "`lhs - rhs`, rounded to the operands' type.";
}

def Arith_MulFOp : Arith_FloatOp<"mulf", [Commutative]> {
  let summary = "multiplies two floats";
  let description = "`lhs * rhs`, rounded to the operands' type.";
}

def Arith_DivFOp : Arith_FloatOp<"divf"> {
  let summary = "divides one float by another";
  let description = "`lhs / rhs`, rounded to the operands' type. Dividing by zero gives an infinity or a NaN.";
}

def Arith_RemFOp : Arith_FloatOp<"remf"> {
  let summary = "the remainder of a floating-point division";
  let description = "Has the sign of `lhs`, like C's `fmod` and JavaScript's `%`.";
}

class Arith_FloatExtremeOp<string mnemonic, string which, bit keepsNaN> : Arith_FloatOp<mnemonic, [Commutative]> {
  let summary = "the " # which # " of two floats, " # !if(keepsNaN, "or NaN if either is", "passing over a NaN");
  let description = !if(keepsNaN,
      "A NaN on either side wins, and -0.0 ranks below 0.0.",
      "Gives NaN only when both operands are. Of 0.0 and -0.0, it may pick either.");
}

def Arith_MaximumFOp : Arith_FloatExtremeOp<"maximumf", "larger", true>;
def Arith_MinimumFOp : Arith_FloatExtremeOp<"minimumf", "smaller", true>;
def Arith_MaxNumFOp : Arith_FloatExtremeOp<"maxnumf", "larger", false>;
def Arith_MinNumFOp : Arith_FloatExtremeOp<"minnumf", "smaller", false>;

// Comparing and choosing

class Arith_ComparisonOp<string mnemonic, Attr relation, TypeConstraint operand, list<Arith_Modifier> modifiers = []>
    : Arith_ElementwiseOp<mnemonic, (ins relation:$predicate, operand:$lhs, operand:$rhs), modifiers,
                          (outs BoolLike:$result), "type($lhs)", [
        Pure, SameTypeOperands,
        TypesMatchWith<"the result has an i1 for each element compared", "lhs", "result", "::getI1SameShape($_self)">
      ]>;

def Arith_CmpIOp : Arith_ComparisonOp<"cmpi", Arith_CmpIPredicateAttr, SignlessIntegerOrIndexLike> {
  let summary = "compares two integers";
  let description = [{
    The predicate is `eq`, `ne`, or one of `lt`, `le`, `gt` and `ge` after an `s` for signed or a `u` for unsigned.

    ```mlir
    %inside = arith.cmpi ult, %i, %length : index
    ```
  }];
}

def Arith_CmpFOp : Arith_ComparisonOp<"cmpf", Arith_CmpFPredicateAttr, FloatLike, [Arith_FastMath]> {
  let summary = "compares two floats";
  let description = [{
    When an operand is NaN, a predicate that starts with `o` is false and one that starts with `u` is true. `ord` and
    `uno` test only for that, and `true` and `false` ignore the operands.

    ```mlir
    %less = arith.cmpf olt, %x, %y : f32
    ```
  }];
}

class Arith_TypeIs<string value, string type> : CPred<"::llvm::isa<::mlir::" # type # ">($" # value # ".getType())">;

// Both values have a type of class `type`, and their shapes are equal, dynamic dimensions included.
class Arith_EqualShapes<string a, string b, string type> : And<[
  Arith_TypeIs<a, type>,
  Arith_TypeIs<b, type>,
  CPred<!interleave(!foreach(value, [a, b], "::llvm::cast<::mlir::" # type # ">($" # value # ".getType()).getShape()"),
                    " == ")>
]>;

def SelectOp : Arith_Op<"select", [
    Pure, AllTypesMatch<["true_value", "false_value", "result"]>,
    PredOpTrait<"the condition is one i1, or has the result's shape",
                Or<[CPred<"$condition.getType().isSignlessInteger(1)">,
                    Arith_EqualShapes<"condition", "result", "ShapedType">]>>
  ] # ElementwiseMappable.traits> {
  let summary = "picks one of two values";
  let description = [{
    An `i1` picks a whole value, of any type. A vector or tensor of `i1` picks each element, and its type is then
    written first.

    ```mlir
    %least = arith.select %less, %x, %y : f32
    %blend = arith.select %mask, %u, %v : vector<4xi1>, vector<4xf32>
    ```
  }];
  let arguments = (ins BoolLike:$condition, AnyType:$true_value, AnyType:$false_value);
  let results = (outs AnyType:$result);
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
  let hasVerifier = 1;
}

// Casts

def SignlessFixedWidthIntegerLike : AnyTypeOf<
    [AnySignlessInteger, VectorOfAnyRankOf<[AnySignlessInteger]>, TensorOf<[AnySignlessInteger]>],
    "signless integer, or a vector or tensor of them">;

class Arith_AloneOrInAnyShape<list<Type> elements, string summary>
    : AnyTypeOf<elements # [ValueSemanticsContainerOf<elements>, MemRefOf<elements>],
                summary # ", or a vector, tensor or memref of them">;

def IndexCastTypeConstraint : Arith_AloneOrInAnyShape<[AnySignlessInteger, Index], "signless integer or index">;
def BitcastTypeConstraint : Arith_AloneOrInAnyShape<[AnySignlessInteger, AnyFloat], "signless integer or float">;

// Stricter than the shape traits, which let a dynamic dimension match a static one.
def SameInputOutputTensorDims : PredOpTrait<"a cast keeps the dimensions of a tensor", Or<[
  Neg<Or<[Arith_TypeIs<"in", "RankedTensorType">, Arith_TypeIs<"out", "RankedTensorType">]>>,
  Arith_EqualShapes<"in", "out", "RankedTensorType">
]>>;

defvar Arith_CastTraits = [Pure, SameInputOutputTensorDims, DeclareOpInterfaceMethods<CastOpInterface>];

class Arith_CastOp<string mnemonic, TypeConstraint from, TypeConstraint to, list<Arith_Modifier> modifiers = []>
    : Arith_ElementwiseOp<mnemonic, (ins from:$in), modifiers, (outs to:$out), "type($in) `to` type($out)",
                          Arith_CastTraits # [SameOperandsAndResultShape]>;

class Arith_ResizeOp<string mnemonic, TypeConstraint type, list<Arith_Modifier> modifiers = []>
    : Arith_CastOp<mnemonic, type, type, modifiers>;

def Arith_ExtSIOp : Arith_ResizeOp<"extsi", SignlessFixedWidthIntegerLike> {
  let summary = "widens a signed integer";
  let description = [{
    Fills the new bits with the sign bit. The result must be wider than the operand.

    ```mlir
    %wide = arith.extsi %byte : i8 to i32
    ```
  }];
}

def Arith_ExtUIOp : Arith_ResizeOp<"extui", SignlessFixedWidthIntegerLike> {
  let summary = "widens an unsigned integer";
  let description = "Fills the new bits with zeros. The result must be wider than the operand.";
}

def Arith_TruncIOp : Arith_ResizeOp<"trunci", SignlessFixedWidthIntegerLike, [Arith_Overflow]> {
  let summary = "narrows an integer";
  let description = "Keeps the low bits. With `nsw` or `nuw`, a change in the signed or unsigned number gives poison.";
}

def Arith_ExtFOp : Arith_ResizeOp<"extf", FloatLike, [Arith_CastFastMath]> {
  let summary = "widens a float";
  let description = "Converts to a float type with more bits.";
}

def Arith_TruncFOp : Arith_ResizeOp<"truncf", FloatLike, [Arith_Rounding, Arith_CastFastMath]> {
  let summary = "narrows a float";
  let description = [{
    Converts to a float type with fewer bits, rounding in the mode given, if there is one.

    ```mlir
    %half = arith.truncf %x toward_zero : f32 to f16
    ```
  }];
}

class Arith_ScalingOp<string mnemonic, list<Arith_Modifier> modifiers>
    : Arith_ElementwiseOp<mnemonic, (ins FloatLike:$in, FloatLike:$scale), modifiers, (outs FloatLike:$out),
                          "type($in) `,` type($scale) `to` type($out)", Arith_CastTraits> {
  let hasFolder = 0;
}

def Arith_ScalingExtFOp : Arith_ScalingOp<"scaling_extf", [Arith_CastFastMath]> {
  let summary = "widens a float and multiplies it by a scale";
  let description = [{
    Decodes a number in a microscaling format. The scale is a power of two: it is read as an `f8E8M0FNU`.

    ```mlir
    %weights = arith.scaling_extf %packed, %scales : vector<6xf6E3M2FN>, vector<6xf8E8M0FNU> to vector<6xbf16>
    ```
  }];
}

def Arith_ScalingTruncFOp : Arith_ScalingOp<"scaling_truncf", [Arith_Rounding, Arith_CastFastMath]> {
  let summary = "divides a float by a scale and narrows it";
  let description = "Encodes a number in a microscaling format, for `arith.scaling_extf` to decode.";
}

class Arith_IntegerToFloatOp<string mnemonic, string integer>
    : Arith_CastOp<mnemonic, SignlessFixedWidthIntegerLike, FloatLike> {
  let summary = "converts " # integer # " to a float";
  let description = "Rounds if the float type cannot hold the number exactly.";
}

def Arith_SIToFPOp : Arith_IntegerToFloatOp<"sitofp", "a signed integer">;
def Arith_UIToFPOp : Arith_IntegerToFloatOp<"uitofp", "an unsigned integer">;

class Arith_FloatToIntegerOp<string mnemonic, string integer>
    : Arith_CastOp<mnemonic, FloatLike, SignlessFixedWidthIntegerLike> {
  let summary = "converts a float to " # integer;
  let description = "Drops the fraction, which rounds toward zero. What is left must fit the integer type.";
}

def Arith_FPToSIOp : Arith_FloatToIntegerOp<"fptosi", "a signed integer">;
def Arith_FPToUIOp : Arith_FloatToIntegerOp<"fptoui", "an unsigned integer">;

class Arith_IndexConversionOp<string mnemonic, string integer, string filling>
    : Arith_CastOp<mnemonic, IndexCastTypeConstraint, IndexCastTypeConstraint> {
  let summary = "converts between index and " # integer;
  let description = "Exactly one side is `index`. Narrowing keeps the low bits; widening fills with " # filling # ".";
}

def Arith_IndexCastOp : Arith_IndexConversionOp<"index_cast", "a signed integer", "the sign bit">;
def Arith_IndexCastUIOp : Arith_IndexConversionOp<"index_castui", "an unsigned integer", "zeros">;

def Arith_BitcastOp : Arith_CastOp<"bitcast", BitcastTypeConstraint, BitcastTypeConstraint> {
  let summary = "reads the same bits as another type";
  let description = [{
    The two element types have the same width, and the shape stays as it is.

    ```mlir
    %bits = arith.bitcast %x : f32 to i32
    ```
  }];
}

#endif // ARITH_OPS_TD
