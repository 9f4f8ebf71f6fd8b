// The arith canonicalizations that are plain rules. Of two with one root and one benefit, the earlier is tried first.

#ifndef ARITH_CANONICALIZATION_TD
#define ARITH_CANONICALIZATION_TD

include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

def Sum : NativeCodeCall<"sum($0, $1)">;
def Difference : NativeCodeCall<"difference($0, $1)">;
def Product : NativeCodeCall<"product($0, $1)">;
def ZeroLike : NativeCodeCall<"zeroLike($0)">;
def CommonFlags : NativeCodeCall<"commonFlags($0, $1)">;
def WithoutNsw : NativeCodeCall<"withoutNsw($0)">;
def Opposite : NativeCodeCall<"opposite($0)">;

// The overflow flags that still hold once the constants of an op and of the op before it are merged.
def FlagsOfAddedConstant : NativeCodeCall<"flagsOfAddedConstant($0)">;
def FlagsOfSubtractedConstant : NativeCodeCall<"flagsOfSubtractedConstant($0)">;
def FlagsOfFactor : NativeCodeCall<"flagsOfFactor($0)">;

// These look at a scalar, or at the element of a splat.
def AllOnes : AttrConstraint<CPred<"allOnes($_self)">>;
def PlusOne : AttrConstraint<CPred<"plusOne($_self)">>;
def CountsLostBits : Constraint<CPred<"countsLostBits($0, $1, $2)">>;

def HasConstants : Constraint<CPred<"hasConstants($0)">>;
def Narrower : Constraint<CPred<"narrower($0, $1)">>;
def NoWider : Constraint<CPred<"noWider($0, $1)">>;
def FitsSigned : Constraint<CPred<"fitsSigned($0, $1)">>;
def FitsUnsigned : Constraint<CPred<"fitsUnsigned($0, $1)">>;
def Alike : Constraint<CPred<"$0.getType() == $1.getType()">>;
def Equality : AttrConstraint<Or<!foreach(case, ["eq", "ne"], ConstantEnumCase<Arith_CmpIPredicateAttr, case>.predicate)>>;

defvar Arith_MayWrap = ConstantEnumCase<Arith_IntegerOverflowAttr, "none">;

// Two constants, `a` inside and `b` outside, become one

defvar Arith_A = (ConstantLikeMatcher APIntAttr:$a);
defvar Arith_B = (ConstantLikeMatcher APIntAttr:$b);
defvar Arith_XPlusA = (Arith_AddIOp $x, Arith_A, $_);
defvar Arith_XMinusA = (Arith_SubIOp $x, Arith_A, $_);
defvar Arith_AMinusX = (Arith_SubIOp Arith_A, $x, $_);
defvar Arith_APlusB = (Arith_ConstantOp (Sum $a, $b));
defvar Arith_AMinusB = (Arith_ConstantOp (Difference $a, $b));
defvar Arith_BMinusA = (Arith_ConstantOp (Difference $b, $a));

class Arith_AddTo<dag constant> { dag op = (Arith_AddIOp $x, constant, (FlagsOfAddedConstant $old)); }
class Arith_TakeFrom<dag constant> { dag op = (Arith_SubIOp constant, $x, (FlagsOfAddedConstant $old)); }

def AddIAddConstant : Pat<(Arith_AddIOp:$old Arith_XPlusA, Arith_B, $_), Arith_AddTo<Arith_APlusB>.op>;
def AddISubConstantRHS : Pat<(Arith_AddIOp:$old Arith_XMinusA, Arith_B, $_), Arith_AddTo<Arith_BMinusA>.op>;
def AddISubConstantLHS : Pat<(Arith_AddIOp:$old Arith_AMinusX, Arith_B, $_), Arith_TakeFrom<Arith_APlusB>.op>;

def SubIRHSAddConstant : Pat<(Arith_SubIOp Arith_XPlusA, Arith_B, $_), (Arith_AddIOp $x, Arith_AMinusB, Arith_MayWrap)>;
def SubILHSAddConstant : Pat<(Arith_SubIOp:$old Arith_B, Arith_XPlusA, $_), Arith_TakeFrom<Arith_BMinusA>.op>;
def SubIRHSSubConstantRHS : Pat<(Arith_SubIOp:$old Arith_XMinusA, Arith_B, $_),
                                (Arith_SubIOp $x, Arith_APlusB, (FlagsOfSubtractedConstant $old))>;
def SubIRHSSubConstantLHS : Pat<(Arith_SubIOp:$old Arith_AMinusX, Arith_B, $_), Arith_TakeFrom<Arith_AMinusB>.op>;
def SubILHSSubConstantRHS : Pat<(Arith_SubIOp:$old Arith_B, Arith_XMinusA, $_), Arith_TakeFrom<Arith_APlusB>.op>;
def SubILHSSubConstantLHS : Pat<(Arith_SubIOp:$old Arith_B, Arith_AMinusX, $_), Arith_AddTo<Arith_BMinusA>.op>;

def MulIMulIConstant : Pat<(Arith_MulIOp:$old (Arith_MulIOp $x, Arith_A, $_), Arith_B, $_),
                           (Arith_MulIOp $x, (Arith_ConstantOp (Product $a, $b)), (FlagsOfFactor $old))>;

// Negation

defvar Arith_MinusY = (Arith_MulIOp $y, (ConstantLikeMatcher AllOnes), $_);
def AddIMulNegativeOneRhs : Pat<(Arith_AddIOp $x, Arith_MinusY, $_), (Arith_SubIOp $x, $y, Arith_MayWrap)>;
def AddIMulNegativeOneLhs : Pat<(Arith_AddIOp Arith_MinusY, $x, $_), (Arith_SubIOp $x, $y, Arith_MayWrap)>;

def SubISubILHSRHSLHS : Pat<(Arith_SubIOp (Arith_SubIOp $x, $y, $inner), $x, $outer),
                            (Arith_SubIOp (Arith_ConstantOp (ZeroLike $y)), $y, (CommonFlags $inner, $outer)),
                            [(HasConstants $y)]>;

class Arith_SignsCancel<Op op>
    : Pat<(op (Arith_NegFOp $p, $_), (Arith_NegFOp $q, $_), $liberties), (op $p, $q, $liberties)>;
def MulFOfNegF : Arith_SignsCancel<Arith_MulFOp>;
def DivFOfNegF : Arith_SignsCancel<Arith_DivFOp>;

// Ops with two results

// Nothing reads the second result, so any value of its type can stand in.
class Arith_OnlyLowHalf<Op wide>
    : Pattern<(wide:$both $p, $q), [(Arith_MulIOp $p, $q, Arith_MayWrap), (replaceWithValue $p)],
              [(HasNoUseOf:$both__1)]>;
def MulSIExtendedToMulI : Arith_OnlyLowHalf<Arith_MulSIExtendedOp>;
def MulUIExtendedToMulI : Arith_OnlyLowHalf<Arith_MulUIExtendedOp>;

// The high half of a number is its sign, spread out. `extsi` cannot give an index.
defvar Arith_IsNegative =
    (Arith_CmpIOp ConstantEnumCase<Arith_CmpIPredicateAttr, "slt">, $p, (Arith_ConstantOp (ZeroLike $p)));
def MulSIExtendedRHSOne : Pattern<
    (Arith_MulSIExtendedOp SignlessFixedWidthIntegerLike:$p, (ConstantLikeMatcher PlusOne)),
    [(replaceWithValue $p), (Arith_ExtSIOp Arith_IsNegative)]>;

// Comparing and choosing

defvar Arith_True = (ConstantLikeMatcher ConstantAttr<I1Attr, "1">);
def XOrINotCmpI : Pat<(Arith_XOrIOp (Arith_CmpIOp $relation, $p, $q), Arith_True),
                      (Arith_CmpIOp (Opposite $relation), $p, $q)>;

class Arith_CompareNarrow<Op widen>
    : Pat<(Arith_CmpIOp Equality:$relation, (widen $p), (widen $q)), (Arith_CmpIOp $relation, $p, $q), [(Alike $p, $q)]>;
def CmpIExtSI : Arith_CompareNarrow<Arith_ExtSIOp>;
def CmpIExtUI : Arith_CompareNarrow<Arith_ExtUIOp>;

defvar Arith_Choice = (SelectOp $test, $yes, $no);
def RedundantSelectFalse : Pat<(SelectOp $test, $yes, (SelectOp $test, $_, $no)), Arith_Choice>;
def RedundantSelectTrue : Pat<(SelectOp $test, (SelectOp $test, $yes, $_), $no), Arith_Choice>;
def SelectNotCond : Pat<(SelectOp (Arith_XOrIOp $test, Arith_True), $no, $yes), Arith_Choice>;

def SelectI1ToNot : Pat<(SelectOp $test, (ConstantLikeMatcher ConstantAttr<I1Attr, "0">), Arith_True),
                        (Arith_XOrIOp $test, (Arith_ConstantOp ConstantAttr<I1Attr, "1">))>;

// Bitwise ops work before widening as well as after

class Arith_WidenLast<Op op, Op widen> : Pat<(op (widen $p), (widen $q)), (widen (op $p, $q)), [(Alike $p, $q)]>;
def AndOfExtUI : Arith_WidenLast<Arith_AndIOp, Arith_ExtUIOp>;
def AndOfExtSI : Arith_WidenLast<Arith_AndIOp, Arith_ExtSIOp>;
def OrOfExtUI : Arith_WidenLast<Arith_OrIOp, Arith_ExtUIOp>;
def OrOfExtSI : Arith_WidenLast<Arith_OrIOp, Arith_ExtSIOp>;
def XOrIOfExtUI : Arith_WidenLast<Arith_XOrIOp, Arith_ExtUIOp>;
def XOrIOfExtSI : Arith_WidenLast<Arith_XOrIOp, Arith_ExtSIOp>;

// Two casts in a row

// A narrower type on the way would lose bits.
class Arith_ThereAndBack<Op cast>
    : Pat<(cast:$back (cast:$there $p)), (replaceWithValue $p), [(Alike $p, $back), (NoWider $p, $there)]>;
def IndexCastOfIndexCast : Arith_ThereAndBack<Arith_IndexCastOp>;
def IndexCastUIOfIndexCastUI : Arith_ThereAndBack<Arith_IndexCastUIOp>;

class Arith_OneCast<Op first, Op second, Op both> : Pat<(second (first $p)), (both $p)>;
def IndexCastOfExtSI : Arith_OneCast<Arith_ExtSIOp, Arith_IndexCastOp, Arith_IndexCastOp>;
def IndexCastUIOfExtUI : Arith_OneCast<Arith_ExtUIOp, Arith_IndexCastUIOp, Arith_IndexCastUIOp>;
def ExtSIOfExtUI : Arith_OneCast<Arith_ExtUIOp, Arith_ExtSIOp, Arith_ExtUIOp>;
def BitcastOfBitcast : Arith_OneCast<Arith_BitcastOp, Arith_BitcastOp, Arith_BitcastOp>;

class Arith_WidenLess<Op widen> : Pat<(Arith_TruncIOp:$cut (widen $p), $_), (widen $p), [(Narrower $p, $cut)]>;
def TruncIExtSIToExtSI : Arith_WidenLess<Arith_ExtSIOp>;
def TruncIExtUIToExtUI : Arith_WidenLess<Arith_ExtUIOp>;

// The bits that the shift fills in are all cut off. They are no longer copies of the sign, as `nsw` would promise.
def TruncIShrSIToTrunciShrUI : Pat<
    (Arith_TruncIOp:$cut (Arith_ShRSIOp $p, (ConstantLikeMatcher TypedAttrInterface:$places), $exact), $promises),
    (Arith_TruncIOp (Arith_ShRUIOp $p, (Arith_ConstantOp $places), $exact), (WithoutNsw $promises)),
    [(CountsLostBits $places, $p, $cut)]>;

// The first conversion must be exact, since rounding twice can give another number than rounding once.
class Arith_ConvertOnce<Op convert, Constraint fits>
    : Pat<(Arith_TruncFOp (convert:$wide $p), IsNullAttr, $_), (convert $p), [(fits $p, $wide)]>;
def TruncFSIToFPToSIToFP : Arith_ConvertOnce<Arith_SIToFPOp, FitsSigned>;
def TruncFUIToFPToUIToFP : Arith_ConvertOnce<Arith_UIToFPOp, FitsUnsigned>;

#endif // ARITH_CANONICALIZATION_TD
