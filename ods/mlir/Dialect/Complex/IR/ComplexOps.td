// The ops of the complex dialect.

#ifndef COMPLEX_OPS
#define COMPLEX_OPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/Dialect/Complex/IR/ComplexBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Complex_Op<string mnemonic, list<Trait> traits = []> : Op<Complex_Dialect, mnemonic, traits>;

defvar Complex_Number = Complex<AnyFloat>;
defvar Complex_Computes = [Pure, Elementwise, DeclareOpInterfaceMethods<ArithFastMathInterface>];
defvar Complex_Flags = (ins DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath);
defvar Complex_FlagsSyntax = " (`fastmath` `` $fastmath^)? attr-dict `:` ";
defvar Complex_Pair = (ins Complex_Number:$lhs, Complex_Number:$rhs);

class Complex_IsPart<string part>
    : TypesMatchWith<"'" # part # "' has the element type of 'complex'", "complex", part,
                     "::llvm::cast<::mlir::ComplexType>($_self).getElementType()">;

class ComplexUnaryOp<string mnemonic, list<Trait> traits = []> : Complex_Op<mnemonic, Complex_Computes # traits> {
  let arguments = !con((ins Complex_Number:$complex), Complex_Flags);
  let assemblyFormat = !strconcat("$complex", Complex_FlagsSyntax, "type($complex)");
}

class ComplexArithmeticOp<string mnemonic, list<Trait> traits = []>
    : Complex_Op<mnemonic, Complex_Computes # [SameOperandsAndResultType] # traits> {
  let arguments = !con(Complex_Pair, Complex_Flags);
  let results = (outs Complex_Number:$result);
  let assemblyFormat = !strconcat("$lhs `,` $rhs", Complex_FlagsSyntax, "type($result)");
}

// Making a number

def ConstantOp : Complex_Op<"constant",
    [Pure, ConstantLike, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "a fixed complex number";
  let description = [{
    The array has the real part and then the imaginary one, both of the result's element type.

    ```mlir
    %i = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
    ```
  }];
  let arguments = (ins ArrayAttr:$value);
  let results = (outs AnyComplex:$complex);
  let assemblyFormat = "$value attr-dict `:` type($complex)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def CreateOp : Complex_Op<"create", [Pure, Complex_IsPart<"real">, Complex_IsPart<"imaginary">]> {
  let summary = "a complex number from its two parts";
  let description = [{
    ```mlir
    %phasor = complex.create %cosine, %sine : complex<f64>
    ```
  }];
  let arguments = (ins AnyFloat:$real, AnyFloat:$imaginary);
  let results = (outs Complex_Number:$complex);
  let assemblyFormat = "$real `,` $imaginary attr-dict `:` type($complex)";
  let builders = [OpBuilder<(ins "::mlir::Value":$real, "::mlir::Value":$imaginary), [{
    build($_builder, $_state, ::mlir::ComplexType::get(real.getType()), real, imaginary);
  }]>];
  let hasFolder = 1;
}

def BitcastOp : Complex_Op<"bitcast", [Pure]> {
  let summary = "reads a complex number's bits as one scalar, or the reverse";
  let description = [{
    The scalar is an integer or a float that is as wide as both parts together. Its low half is the real part.

    ```mlir
    %packed = complex.bitcast %sample : complex<f16> to i32
    ```
  }];
  let arguments = (ins AnyType:$operand);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand) `to` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

// From a complex number to a float

class Complex_MeasureOp<string mnemonic, string text, string name = "result">
    : ComplexUnaryOp<mnemonic, [Complex_IsPart<name>]> {
  let summary = text;
  let results = !dag(outs, [AnyFloat], [name]);
}

let hasFolder = 1 in {
  def ReOp : Complex_MeasureOp<"re", "the real part", "real">;
  def ImOp : Complex_MeasureOp<"im", "the imaginary part", "imaginary">;
}
def AbsOp : Complex_MeasureOp<"abs", "the distance from zero">;
def AngleOp : Complex_MeasureOp<"angle", "the angle to the positive real axis, from -pi to pi">;

// Functions of one number

class Complex_FunctionOp<string mnemonic, string text> : ComplexUnaryOp<mnemonic, [SameOperandsAndResultType]> {
  let summary = text;
  let results = (outs Complex_Number:$result);
}

let hasFolder = 1 in {
  def NegOp : Complex_FunctionOp<"neg", "flips the signs of both parts">;
  def ConjOp : Complex_FunctionOp<"conj", "flips the sign of the imaginary part">;
}
def SignOp : Complex_FunctionOp<"sign", "scales a number to length 1, and leaves zero as it is">;
def SqrtOp : Complex_FunctionOp<"sqrt", "the square root whose real part is not negative">;
def RsqrtOp : Complex_FunctionOp<"rsqrt", "1 divided by the square root">;
def ExpOp : Complex_FunctionOp<"exp", "e to the power of the number">;
def Expm1Op : Complex_FunctionOp<"expm1", "`exp(z) - 1`, accurate near zero">;
def LogOp : Complex_FunctionOp<"log", "the natural logarithm">;
def Log1pOp : Complex_FunctionOp<"log1p", "`log(1 + z)`, accurate near zero">;
def SinOp : Complex_FunctionOp<"sin", "the sine">;
def CosOp : Complex_FunctionOp<"cos", "the cosine">;
def TanOp : Complex_FunctionOp<"tan", "the tangent">;
def TanhOp : Complex_FunctionOp<"tanh", "the hyperbolic tangent">;

// Functions of two numbers

class Complex_BinaryOp<string mnemonic, string text> : ComplexArithmeticOp<mnemonic> {
  let summary = text;
}

let hasFolder = 1 in {
  def AddOp : Complex_BinaryOp<"add", "the sum">;
  def SubOp : Complex_BinaryOp<"sub", "the difference">;
  def MulOp : Complex_BinaryOp<"mul", "the product">;
  def DivOp : Complex_BinaryOp<"div", "the quotient">;
}
def PowOp : Complex_BinaryOp<"pow", "`lhs` to the power of `rhs`, which is `exp(rhs * log(lhs))`">;
def Atan2Op : Complex_BinaryOp<"atan2", "`-i * log((rhs + i * lhs) / sqrt(lhs^2 + rhs^2))`, as `atan2` is for reals">;

def PowiOp : Complex_Op<"powi", [
    Pure, Elementwise, AllTypesMatch<["lhs", "result"]>,
    DeclareOpInterfaceMethods<ArithFastMathInterface, ["getFastMathFlagsAttr"]>
  ]> {
  let summary = "a power with a signed integer as its exponent";
  let description = [{
    ```mlir
    %twiddle = complex.powi %root, %step : complex<f64>, i16
    ```
  }];
  let arguments = (ins Complex_Number:$lhs, AnySignlessInteger:$rhs, OptionalAttr<Arith_FastMathAttr>:$fastmath);
  let results = (outs Complex_Number:$result);
  let assemblyFormat = !strconcat("$lhs `,` $rhs", Complex_FlagsSyntax, "type($result) `,` type($rhs)");
}

class Complex_ComparisonOp<string mnemonic, string text>
    : Complex_Op<mnemonic, [Pure, Elementwise, AllTypesMatch<["lhs", "rhs"]>]> {
  let summary = text;
  let arguments = Complex_Pair;
  let results = (outs I1:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
}

def EqualOp : Complex_ComparisonOp<"eq", "whether both parts are equal, which a NaN never is">;
def NotEqualOp : Complex_ComparisonOp<"neq", "the opposite of `complex.eq`">;

#endif // COMPLEX_OPS
