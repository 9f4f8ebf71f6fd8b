// The ops of the math dialect.

#ifndef MATH_OPS
#define MATH_OPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Math/IR/MathBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// Not used here, but a file that includes this one may count on these.
#ifndef ODS_BUNDLING
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/Interfaces/VectorInterfaces.td"
#endif

class Math_Op<string mnemonic, list<Trait> traits = []>
    : Op<Math_Dialect, mnemonic, traits # [Pure] # ElementwiseMappable.traits>;

defvar Math_Flags = (ins DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath);
defvar Math_FlagsSyntax = " (`fastmath` `` $fastmath^)? attr-dict `:` ";

// The operands' names with commas between them.
class Math_OperandSyntax<dag inputs> {
  string text = !interleave(!foreach(n, !range(!size(inputs)), "$" # !getdagname(inputs, n)), " `,` ");
}

// Floats of one type in, and one of that type out.
class Math_FloatOp<string mnemonic, string meaning, dag inputs, string syntax = Math_OperandSyntax<inputs>.text>
    : Math_Op<mnemonic, [SameOperandsAndResultType]> {
  let summary = meaning;
  let arguments = !con(inputs, Math_Flags);
  let results = (outs FloatLike:$result);
  let assemblyFormat = !strconcat(syntax, Math_FlagsSyntax, "type($result)");
  let hasFolder = 1;
}

class Math_UnaryOp<string mnemonic, string meaning> : Math_FloatOp<mnemonic, meaning, (ins FloatLike:$operand)>;

class Math_BinaryOp<string mnemonic, string meaning>
    : Math_FloatOp<mnemonic, meaning, (ins FloatLike:$lhs, FloatLike:$rhs)>;

// Signs and whole numbers

def Math_AbsFOp : Math_UnaryOp<"absf", "the magnitude of a float">;
def Math_CeilOp : Math_UnaryOp<"ceil", "rounds up to a whole number">;
def Math_FloorOp : Math_UnaryOp<"floor", "rounds down to a whole number">;
def Math_TruncOp : Math_UnaryOp<"trunc", "drops the fraction">;
def Math_RoundOp : Math_UnaryOp<"round", "rounds to the nearest whole number, and a tie away from zero">;
def Math_RoundEvenOp : Math_UnaryOp<"roundeven", "rounds to the nearest whole number, and a tie to the even one">;

// Roots, powers and logarithms

def Math_SqrtOp : Math_UnaryOp<"sqrt", "the square root">;
def Math_RsqrtOp : Math_UnaryOp<"rsqrt", "one divided by the square root"> { let hasFolder = 0; }
def Math_CbrtOp : Math_UnaryOp<"cbrt", "the cube root, which is negative for a negative number"> { let hasFolder = 0; }
def Math_ExpOp : Math_UnaryOp<"exp", "e raised to a power">;
def Math_Exp2Op : Math_UnaryOp<"exp2", "2 raised to a power">;
def Math_ExpM1Op : Math_UnaryOp<"expm1", "`exp(x) - 1`, without losing digits near zero">;
def Math_LogOp : Math_UnaryOp<"log", "the logarithm to base e">;
def Math_Log2Op : Math_UnaryOp<"log2", "the logarithm to base 2">;
def Math_Log10Op : Math_UnaryOp<"log10", "the logarithm to base 10">;
def Math_Log1pOp : Math_UnaryOp<"log1p", "`log(1 + x)`, without losing digits near zero">;

// Angles, which are in radians

def Math_SinOp : Math_UnaryOp<"sin", "the sine">;
def Math_CosOp : Math_UnaryOp<"cos", "the cosine">;
def Math_TanOp : Math_UnaryOp<"tan", "the tangent">;
def Math_AsinOp : Math_UnaryOp<"asin", "the angle that has a sine">;
def Math_AcosOp : Math_UnaryOp<"acos", "the angle that has a cosine">;
def Math_AtanOp : Math_UnaryOp<"atan", "the angle that has a tangent">;

// Hyperbolic functions and the error function

def Math_SinhOp : Math_UnaryOp<"sinh", "the hyperbolic sine">;
def Math_CoshOp : Math_UnaryOp<"cosh", "the hyperbolic cosine">;
def Math_TanhOp : Math_UnaryOp<"tanh", "the hyperbolic tangent">;
def Math_AsinhOp : Math_UnaryOp<"asinh", "the inverse of `sinh`">;
def Math_AcoshOp : Math_UnaryOp<"acosh", "the inverse of `cosh`">;
def Math_AtanhOp : Math_UnaryOp<"atanh", "the inverse of `tanh`">;
def Math_ErfOp : Math_UnaryOp<"erf", "Gauss's error function">;
def Math_ErfcOp : Math_UnaryOp<"erfc", "`1 - erf(x)`, without losing digits for a large `x`">;

// Functions of several floats, or with several results

def Math_CopySignOp : Math_BinaryOp<"copysign", "the magnitude of `lhs` with the sign of `rhs`">;
def Math_PowFOp : Math_BinaryOp<"powf", "`lhs` raised to the power `rhs`">;
def Math_Atan2Op : Math_BinaryOp<"atan2", "the angle of the point whose y is `lhs` and whose x is `rhs`">;

def Math_FmaOp : Math_FloatOp<"fma", "`a * b + c`, rounded once", (ins FloatLike:$a, FloatLike:$b, FloatLike:$c)> {
  let hasFolder = 0;
}

def Math_ClampFOp : Math_FloatOp<"clampf", "the nearest float within bounds",
                                 (ins FloatLike:$value, FloatLike:$min, FloatLike:$max),
                                 "$value `to` ` ` `[` $min `,` $max `]`"> {
  let description = [{
    A NaN among the operands gives a NaN. `min` must not be above `max`.

    ```mlir
    %gain = math.clampf %wanted to [%silent, %loudest] : f32
    ```
  }];
  let hasFolder = 0;
}

def Math_SincosOp : Math_Op<"sincos", [SameOperandsAndResultShape, AllTypesMatch<["operand", "sin", "cos"]>]> {
  let summary = "the sine and the cosine of one angle";
  let arguments = !con((ins FloatLike:$operand), Math_Flags);
  let results = (outs FloatLike:$sin, FloatLike:$cos);
  let assemblyFormat = !strconcat("$operand", Math_FlagsSyntax, "type($operand)");
}

def Math_FPowIOp : Math_Op<"fpowi", [SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>]> {
  let summary = "a float raised to the power of a signed integer";
  let arguments = !con((ins FloatLike:$lhs, SignlessIntegerOrIndexLike:$rhs), Math_Flags);
  let results = (outs FloatLike:$result);
  let assemblyFormat = !strconcat("$lhs `,` $rhs", Math_FlagsSyntax, "type($lhs) `,` type($rhs)");
}

// Tests of a float

class Math_TestOp<string mnemonic, string meaning>
    : Math_Op<mnemonic, [
        TypesMatchWith<"the result has an i1 for each element tested", "operand", "result", "::getI1SameShape($_self)">
      ]> {
  let summary = meaning;
  let arguments = !con((ins FloatLike:$operand), Math_Flags);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand)";
  let hasFolder = 1;
}

def Math_IsFiniteOp : Math_TestOp<"isfinite", "whether a float is neither infinite nor a NaN">;
def Math_IsInfOp : Math_TestOp<"isinf", "whether a float is an infinity of either sign">;
def Math_IsNaNOp : Math_TestOp<"isnan", "whether a float is a NaN">;
def Math_IsNormalOp : Math_TestOp<"isnormal", "whether a float is finite, and neither zero nor subnormal">;

// Integers

class Math_IntegerOp<string mnemonic, string meaning, dag inputs = (ins SignlessIntegerOrIndexLike:$operand)>
    : Math_Op<mnemonic, [SameOperandsAndResultType]> {
  let summary = meaning;
  let arguments = inputs;
  let results = (outs SignlessIntegerOrIndexLike:$result);
  let assemblyFormat = Math_OperandSyntax<inputs>.text # " attr-dict `:` type($result)";
  let hasFolder = 1;
}

def Math_AbsIOp : Math_IntegerOp<"absi", "the magnitude of a signed integer; the lowest one stays as it is">;
def Math_CountLeadingZerosOp : Math_IntegerOp<"ctlz", "counts the zeros above the highest set bit">;
def Math_CountTrailingZerosOp : Math_IntegerOp<"cttz", "counts the zeros below the lowest set bit">;
def Math_CtPopOp : Math_IntegerOp<"ctpop", "counts the set bits">;

def Math_IPowIOp : Math_IntegerOp<"ipowi", "a signed integer raised to the power of another",
                                  (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs)> {
  let description = [{
    The result wraps around. A negative power is rounded towards zero, and that of zero is undefined.
  }];
}

#endif // MATH_OPS
