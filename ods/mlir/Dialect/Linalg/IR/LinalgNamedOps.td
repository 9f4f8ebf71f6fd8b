// The structured ops of linalg that differ only in their maps and bodies. LinalgStructuredOps.td includes this file.

#ifndef LINALG_NAMED_OPS
#define LINALG_NAMED_OPS

//--- Element by element. An input of rank 0, or a scalar, is used for every element.

def CopyOp : Linalg_NamedOp<"copy", "copies elements, converting them to the output's type", Linalg_Cast>;
def FillOp : Linalg_NamedOp<"fill", "sets every element to a scalar", (ins), [LinalgFillOpInterface]>;
def FillRng2DOp
    : Linalg_NamedOp<"fill_rng_2d", "fills a matrix with pseudo-random numbers, given two `f64` bounds and an `i32` seed">;

foreach op = [
  ["Abs", "abs", "the magnitude of each float"],
  ["Ceil", "ceil", "each float, rounded up"],
  ["Erf", "erf", "the error function of each float"],
  ["Exp", "exp", "e to the power of each float"],
  ["Floor", "floor", "each float, rounded down"],
  ["Log", "log", "the natural logarithm of each float"],
  ["NegF", "negf", "each float with the other sign"],
  ["Reciprocal", "reciprocal", "1 divided by each float"],
  ["Round", "round", "each float, rounded to the nearest integer, with halves away from zero"],
  ["Rsqrt", "rsqrt", "1 divided by the square root of each float"],
  ["Sqrt", "sqrt", "the square root of each float"],
  ["Square", "square", "each float times itself"],
  ["Tanh", "tanh", "the hyperbolic tangent of each float"],
  ["Add", "add", "the sum of each pair of elements; for `i1`, their or"],
  ["Sub", "sub", "the difference of each pair of elements"],
  ["Mul", "mul", "the product of each pair of elements; for `i1`, their and"],
  ["Div", "div", "the quotient of each pair of elements, with integers read as signed"],
  ["DivUnsigned", "div_unsigned", "the quotient of each pair of unsigned integers"],
  ["Max", "max", "the larger of each pair of signed integers or floats; a NaN wins"],
  ["Min", "min", "the smaller of each pair of signed integers or floats; a NaN wins"],
  ["PowF", "powf", "each float of the first input to the power of the second's"],
  ["Select", "select", "the second input's element where the first's is true, and else the third's"],
] in
def op[0] # Op : Linalg_NamedOp<op[1], op[2]>;

//--- Sums of products. The inputs are converted to the output's element type first.

foreach op = [
  ["Dot", "dot", "adds the inner product of two vectors to an output of rank 0"],
  ["Matvec", "matvec", "adds a matrix times a column to a vector"],
  ["Vecmat", "vecmat", "adds a row times a matrix to a vector"],
  ["BatchMatvec", "batch_matvec", "a `matvec` for each index of the first dimension"],
  ["BatchVecmat", "batch_vecmat", "a `vecmat` for each index of the first dimension"],
  ["Mmt4D", "mmt4d", "a `matmul` of matrices that are packed into tiles, of which the second is transposed"],
  ["BatchMmt4D", "batch_mmt4d", "an `mmt4d` for each index of the first dimension"],
] in
def op[0] # Op : Linalg_NamedOp<op[1], op[2], (ins), [LinalgContractionOpInterface]>;

defvar Linalg_ZeroPoints = "two more inputs are zero points, which are subtracted from the first two";

def QuantizedMatmulOp : Linalg_NamedOp<"quantized_matmul", "a `matmul`; " # Linalg_ZeroPoints>;
def QuantizedBatchMatmulOp : Linalg_NamedOp<"quantized_batch_matmul", "a `batch_matmul`; " # Linalg_ZeroPoints>;

//--- Sliding windows

foreach rank = [1, 2, 3] in
def Conv # rank # DOp
    : Linalg_NamedOp<"conv_" # rank # "d", "a convolution of rank " # rank # ", with no batch, channels or strides",
                     (ins), [LinalgConvolutionOpInterface]>;

class Linalg_WindowOp<string mnemonic, string text, int rank>
    : Linalg_NamedOp<mnemonic, text,
                     (ins OptionalAttr<RankedI64ElementsAttr<[rank]>>:$strides,
                          OptionalAttr<RankedI64ElementsAttr<[rank]>>:$dilations),
                     [LinalgConvolutionOpInterface]> {
  let description = [{
    The name spells the order of the dimensions: `n` is the batch, `d`, `h` and `w` are in space, `c` is the input
    channel, `f` the output channel, `g` the group, and `m` counts the outputs of one channel. Output position `i` and
    window position `k` read the image at `i * stride + k * dilation`. Both are 1 unless given, and nothing is padded.
  }];
}

// `layout` is that of the image, that of the filter, and "Q" if the op takes zero points.
class Linalg_ConvOp<string prefix, string text, int rank, list<string> layout>
    : Linalg_WindowOp<prefix # "conv_" # rank # "d_" # !tolower(!interleave(layout, "_")),
                      text # !if(!eq(!size(layout), 3), "; " # Linalg_ZeroPoints, ""), rank>;

multiclass Linalg_Convs<int rank, list<list<string>> layouts, string prefix = "",
                        string text = "a convolution that sums over the input channels"> {
  foreach layout = layouts in
  def NAME # !interleave(layout, "") # Op : Linalg_ConvOp<prefix, text, rank, layout>;
}

defm Conv1D : Linalg_Convs<1, [["Nwc", "Wcf"], ["Ncw", "Fcw"]]>;
defm Conv2D : Linalg_Convs<2, [
  ["Nhwc", "Hwcf"], ["Nhwc", "Hwcf", "Q"], ["Nhwc", "Fhwc"], ["Nhwc", "Fhwc", "Q"], ["Nchw", "Fchw"],
  ["Nchw", "Fchw", "Q"], ["Ngchw", "Fgchw"], ["Ngchw", "Gfchw"], ["Ngchw", "Gfchw", "Q"], ["Nhwgc", "Gfhwc"],
  ["Nhwgc", "Gfhwc", "Q"],
]>;
defm Conv3D : Linalg_Convs<3, [["Ndhwc", "Dhwcf"], ["Ndhwc", "Dhwcf", "Q"], ["Ncdhw", "Fcdhw"]]>;

multiclass Linalg_DepthwiseConvs<int rank, list<list<string>> layouts>
    : Linalg_Convs<rank, layouts, "depthwise_", "a convolution of each channel on its own">;

defm DepthwiseConv1D : Linalg_DepthwiseConvs<1, [["Nwc", "Wc"], ["Ncw", "Cw"], ["Nwc", "Wcm"]]>;
defm DepthwiseConv2D : Linalg_DepthwiseConvs<2, [
  ["Nhwc", "Hwc"], ["Nhwc", "Hwc", "Q"], ["Nchw", "Chw"], ["Nhwc", "Hwcm"], ["Nhwc", "Hwcm", "Q"],
]>;
defm DepthwiseConv3D : Linalg_DepthwiseConvs<3, [["Ndhwc", "Dhwc"], ["Ncdhw", "Cdhw"], ["Ndhwc", "Dhwcm"]]>;

// Each of `ways` has a part of the class's name, a part of the mnemonic, and what the op finds.
multiclass Linalg_Poolings<string layout, list<list<string>> ways> {
  foreach way = ways in
  def NAME # layout # way[0] # Op
      : Linalg_WindowOp<"pooling_" # !tolower(layout) # "_" # way[1],
                        way[2] # " of each window; the second input gives only the window's sizes",
                        !sub(!size(layout), 2)>;
}

defvar Linalg_SumOrMax = [["Sum", "sum", "the sum"], ["Max", "max", "the largest element"]];
defvar Linalg_Signed = Linalg_SumOrMax # [["Min", "min", "the smallest element"]];
defvar Linalg_AllWays = Linalg_Signed # [["MaxUnsigned", "max_unsigned", "the largest unsigned integer"],
                                         ["MinUnsigned", "min_unsigned", "the smallest unsigned integer"]];

defm Pooling : Linalg_Poolings<"Nwc", Linalg_AllWays>;
defm Pooling : Linalg_Poolings<"Ncw", Linalg_SumOrMax>;
defm Pooling : Linalg_Poolings<"Nhwc", Linalg_AllWays>;
defm Pooling : Linalg_Poolings<"Nchw", Linalg_SumOrMax>;
defm Pooling : Linalg_Poolings<"Ndhwc", Linalg_Signed>;

#endif // LINALG_NAMED_OPS
