// The enums of the linalg dialect.

#ifndef LINALG_ENUMS
#define LINALG_ENUMS

include "mlir/IR/EnumAttr.td"

// The cases count up from `first`.
class Linalg_Enum<string name, string text, list<string> spellings, int first = 0>
    : I32EnumAttr<name, text, !foreach(n, !range(spellings), I32EnumAttrCase<spellings[n], !add(first, n)>)> {
  let cppNamespace = "::mlir::linalg";
  let genSpecializedAttr = false;
}

defvar Linalg_Unary = ["exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt", "rsqrt", "square",
                       "tanh", "erf"];
defvar Linalg_Binary = ["add", "sub", "mul", "div", "div_unsigned", "max_signed", "min_signed", "max_unsigned",
                        "min_unsigned", "powf"];
defvar Linalg_Ternary = ["select"];

def UnaryFn : Linalg_Enum<"UnaryFn", "a function of one scalar", Linalg_Unary>;
def BinaryFn : Linalg_Enum<"BinaryFn", "a function of two scalars", Linalg_Binary>;
def TernaryFn : Linalg_Enum<"TernaryFn", "a function of three scalars", Linalg_Ternary>;
def ElementwiseKind
    : Linalg_Enum<"ElementwiseKind", "a function of scalars", Linalg_Unary # Linalg_Binary # Linalg_Ternary>;
def ElementwiseArityGroup
    : Linalg_Enum<"ElementwiseArityGroup", "how many scalars a function takes", ["Unary", "Binary", "Ternary"], 1>;
def TypeFn : Linalg_Enum<"TypeFn", "how a conversion reads integers", ["cast_signed", "cast_unsigned"]>;

let cppNamespace = "::mlir::linalg", genSpecializedAttr = false in
def ElementwiseCaseLimits : I32EnumAttr<"ElementwiseCaseLimits", "where each arity ends among the kinds", [
  I32EnumAttrCase<"LastUnary", !size(Linalg_Unary)>,
  I32EnumAttrCase<"LastBinary", !size(Linalg_Unary # Linalg_Binary)>,
  I32EnumAttrCase<"LastTernary", !size(ElementwiseKind.enumerants)>,
]>;

let genSpecializedAttr = true in
def WinogradConv2DFmr : Linalg_Enum<"WinogradConv2DFmr", "the sizes of an output tile and of the filter",
                                    ["F_2_3", "F_4_3", "F_2_5"]>;

#endif // LINALG_ENUMS
