// The ops of the chlo dialect.

#ifndef STABLEHLO_DIALECT_CHLO_OPS
#define STABLEHLO_DIALECT_CHLO_OPS

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "stablehlo/dialect/ChloEnums.td"

class CHLO_Op<string mnemonic, list<Trait> traits> : Op<CHLO_Dialect, mnemonic, traits # [HLO_ValidQuantization]>;

class CHLO_PureOp<string mnemonic, string meaning, list<Trait> traits = [HLO_Inferred]> : CHLO_Op<mnemonic, traits # [Pure]> {
  let summary = meaning;
}

//--- Functions of one value

class CHLO_UnaryOp<string mnemonic, string meaning, Type input = HLO_AnyFpOrComplexTensor, Type output = input,
                   Trait typing = HLO_CompatibleOperandsAndResultType>
    : CHLO_PureOp<mnemonic, meaning, [typing, Elementwise, SameOperandsAndResultShape]> {
  let arguments = (ins input:$operand);
  let results = (outs output:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand) `->` type($result)";
}

def CHLO_SquareOp : CHLO_UnaryOp<"square", "a value times itself">;
def CHLO_ConjOp : CHLO_UnaryOp<"conj", "reverses the sign of the imaginary part">;
def CHLO_TanOp : CHLO_UnaryOp<"tan", "the tangent">;
def CHLO_AsinOp : CHLO_UnaryOp<"asin", "the angle that has a sine">;
def CHLO_AcosOp : CHLO_UnaryOp<"acos", "the angle that has a cosine">;
def CHLO_AtanOp : CHLO_UnaryOp<"atan", "the angle that has a tangent">;
def CHLO_SinhOp : CHLO_UnaryOp<"sinh", "the hyperbolic sine">;
def CHLO_CoshOp : CHLO_UnaryOp<"cosh", "the hyperbolic cosine">;
def CHLO_AsinhOp : CHLO_UnaryOp<"asinh", "the inverse of `sinh`">;
def CHLO_AcoshOp : CHLO_UnaryOp<"acosh", "the inverse of `cosh`">;
def CHLO_AtanhOp : CHLO_UnaryOp<"atanh", "the inverse of `tanh`">;
def CHLO_BesselI1eOp : CHLO_UnaryOp<"bessel_i1e", "the modified Bessel function of order 1, times `exp(-abs(x))`">;
def CHLO_AsinAcosKernelOp : CHLO_UnaryOp<"_asin_acos_kernel", "a step that complex `asin` and `acos` share", HLO_AnyComplexTensor>;

class CHLO_RealOp<string mnemonic, string meaning> : CHLO_UnaryOp<mnemonic, meaning, HLO_AnyFpTensor>;

def CHLO_ErfOp : CHLO_RealOp<"erf", "Gauss's error function">;
def CHLO_ErfcOp : CHLO_RealOp<"erfc", "`1 - erf(x)`, without losing digits for a large `x`">;
def CHLO_ErfInvOp : CHLO_RealOp<"erf_inv", "the inverse of `erf`">;
def CHLO_LgammaOp : CHLO_RealOp<"lgamma", "the logarithm of the gamma function's magnitude">;
def CHLO_DigammaOp : CHLO_RealOp<"digamma", "the derivative of `lgamma`">;

class CHLO_TestOp<string mnemonic, string meaning> : CHLO_UnaryOp<mnemonic, meaning, HLO_AnyFpTensor, HLO_AnyPredTensor, HLO_Inferred>;

def CHLO_IsInfOp : CHLO_TestOp<"is_inf", "whether a float is infinite">;
def CHLO_IsPosInfOp : CHLO_TestOp<"is_pos_inf", "whether a float is infinite and positive">;
def CHLO_IsNegInfOp : CHLO_TestOp<"is_neg_inf", "whether a float is infinite and negative">;

//--- Functions of two values of one shape

class CHLO_BinaryOp<string mnemonic, string meaning, string a, string b, Type type = HLO_AnyFpTensor, list<Trait> traits = []>
    : CHLO_PureOp<mnemonic, meaning, traits # [HLO_CompatibleOperandsAndResultType]> {
  let arguments = !dag(ins, [type, type], [a, b]);
  let results = (outs type:$result);
  let assemblyFormat = "$" # a # " `,` $" # b # " attr-dict `:` type($" # a # ") `,` type($" # b # ") `->` type($result)";
}

def CHLO_NextAfterOp : CHLO_BinaryOp<"next_after", "the neighbour of `x` on the side of `y`", "x", "y">;
def CHLO_PolygammaOp : CHLO_BinaryOp<"polygamma", "the `n`th derivative of `digamma`", "n", "x">;
def CHLO_ZetaOp : CHLO_BinaryOp<"zeta", "Hurwitz's zeta function", "x", "q">;
def CHLO_MulhiOp : CHLO_BinaryOp<"mulhi", "the upper half of a full product", "lhs", "rhs", HLO_IntTensor, [Commutative]>;

//--- Ops that broadcast. Shapes are aligned at their ends, unless `broadcast_dimensions` places the shorter one.

class CHLO_BroadcastingOp<string name, list<Trait> traits = [SameOperandsAndResultElementType], Type input = HLO_AnyTensor,
                          Type output = input, dag attributes = (ins)>
    : CHLO_PureOp<"broadcast_" # name, "`" # name # "`, with its operands broadcast to one shape", traits # [HLO_Inferred]> {
  let arguments = !con((ins input:$lhs, input:$rhs, StableHLO_OptionalList:$broadcast_dimensions), attributes);
  let results = (outs output:$result);
  let assemblyFormat = StableHLO_Signature<"$lhs `,` $rhs">.text;
}

defvar CHLO_MayRescale = [Commutative, HLO_CompatibleOperandsAndResultElementType];
def CHLO_BroadcastAddOp : CHLO_BroadcastingOp<"add", CHLO_MayRescale>;
def CHLO_BroadcastMaxOp : CHLO_BroadcastingOp<"maximum", CHLO_MayRescale>;
def CHLO_BroadcastMinOp : CHLO_BroadcastingOp<"minimum", CHLO_MayRescale>;
def CHLO_BroadcastMulOp : CHLO_BroadcastingOp<"multiply", [Commutative, SameOperandsAndResultElementType]>;

foreach op = [["Sub", "subtract"], ["Div", "divide"], ["Rem", "remainder"], ["Pow", "power"], ["Atan2", "atan2"],
              ["ShiftLeft", "shift_left"], ["ShiftRightLogical", "shift_right_logical"],
              ["ShiftRightArithmetic", "shift_right_arithmetic"], ["NextAfter", "next_after"], ["Polygamma", "polygamma"]] in
  def CHLO_Broadcast # op[0] # Op : CHLO_BroadcastingOp<op[1]>;

foreach name = ["And", "Or", "Xor"] in
  def CHLO_Broadcast # name # Op : CHLO_BroadcastingOp<!tolower(name), [Commutative, SameOperandsElementType], HLO_AnyPredOrIntTensor>;

def CHLO_BroadcastZetaOp : CHLO_BroadcastingOp<"zeta", [SameOperandsAndResultElementType], HLO_AnyFpTensor>;
def CHLO_BroadcastComplexOp : CHLO_BroadcastingOp<"complex", [SameOperandsElementType], HLO_AnyFpTensor, HLO_AnyComplexTensor>;
def CHLO_BroadcastCompareOp : CHLO_BroadcastingOp<"compare", [HLO_CompatibleOperandsElementType], HLO_AnyTensor, HLO_AnyPredTensor,
  (ins CHLO_ComparisonDirectionAttr:$comparison_direction, OptionalAttr<CHLO_ComparisonTypeAttr>:$compare_type)>;

def CHLO_BroadcastSelectOp : CHLO_BroadcastingOp<"select", [AllElementTypesMatch<["on_true", "on_false", "result"]>]> {
  let arguments = (ins HLO_PredTensor:$pred, HLO_AnyTensor:$on_true, HLO_AnyTensor:$on_false);
  let assemblyFormat = StableHLO_Signature<"operands">.text;
}

//--- Constants

def CHLO_ConstantOp : CHLO_PureOp<"constant", "a tensor that is written out", [ConstantLike, HLO_Inferred]> {
  let arguments = (ins ElementsAttr:$value);
  let results = (outs HLO_StaticShapeTensor:$output);
  let hasFolder = 1;
  let assemblyFormat = "attr-dict $value";
}

def CHLO_ConstantLikeOp : CHLO_PureOp<"constant_like", "one value, in the shape of the operand", [HLO_Inferred, SameOperandsAndResultShape]> {
  let arguments = (ins TypedAttrInterface:$value, HLO_AnyTensor:$operand);
  let results = (outs HLO_AnyTensor:$result);
  let hasFolder = 1;
}

//--- Ops on whole dimensions

def CHLO_TopKOp : CHLO_PureOp<"top_k", "the `k` greatest elements along the last dimension, in falling order, and their positions"> {
  let description = "Of equal elements, the earlier comes first.";
  let arguments = (ins HLO_AnyTensor:$operand, I64Attr:$k);
  let results = (outs HLO_AnyTensor:$values, HLO_AnyTensor:$indices);
  let assemblyFormat = "`(` $operand `,` `k` `=` $k `)` attr-dict `:` type($operand) `->` `(` type($values) `,` type($indices) `)`";
}

def CHLO_Dims : ArrayRefParameter<"int64_t", "a list of dimensions">;

def CHLO_RaggedDotDimensionNumbers : AttrDef<CHLO_Dialect, "RaggedDotDimensionNumbers"> {
  let summary = "the dimensions of `#stablehlo.dot`, with the one that is cut into groups and the one that numbers them";
  let mnemonic = "ragged_dot";
  let hasCustomAssemblyFormat = 1;
  let parameters = !dag(ins, !listsplat(CHLO_Dims, 6), !foreach(role,
    ["lhsBatching", "rhsBatching", "lhsContracting", "rhsContracting", "lhsRagged", "rhsGroup"], role # "Dimensions"));
}

def CHLO_RaggedDotOp : CHLO_PureOp<"ragged_dot", "`dot_general`, with one dimension of `lhs` cut into groups of given sizes"> {
  let arguments = (ins HLO_AnyTensor:$lhs, HLO_AnyTensor:$rhs, HLO_IntTensor:$group_sizes,
                       CHLO_RaggedDotDimensionNumbers:$ragged_dot_dimension_numbers,
                       OptionalAttr<CHLO_PrecisionConfigAttr>:$precision_config);
  let results = (outs HLO_AnyTensor:$result);
}

def CHLO_ScanOp : CHLO_Op<"scan", [HLO_Inferred, RecursiveMemoryEffects, IsolatedFromAbove, AttrSizedOperandSegments,
    AttrSizedResultSegments, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let summary = "walks along a dimension, and carries values from each step to the next";
  let description = "`body` takes a slice of each input and the carried values, and gives a slice of each output and new ones.";
  defvar tensors = Variadic<HLO_AnyTensor>;
  let arguments = (ins tensors:$inputs, tensors:$inits, StableHLO_Dimension:$dimension,
                       OptionalAttr<StableHLO_Dimension>:$scan_dim_size, StableHLO_Flag:$is_reverse,
                       OptionalAttr<BoolAttr>:$is_associative);
  let results = (outs tensors:$outputs, tensors:$carries);
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}

#endif // STABLEHLO_DIALECT_CHLO_OPS
