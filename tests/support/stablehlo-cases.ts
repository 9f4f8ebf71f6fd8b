// Single ops of stablehlo and chlo with their results. Both our lowering and XLA are held to them.

/** A tensor's type without `tensor<>`, and then its elements: "2x2xi8 [[1, 2], [3, 4]]". */
type Literal = string;

/** The op takes `%a`, `%b` and so on, and its signature is added. */
type Row = readonly [op: string, operands: readonly Literal[], ...results: readonly Literal[]];

const binary = (op: string, type: string): string =>
  `({ ^bb0(%x: tensor<${type}>, %y: tensor<${type}>):
    %z = stablehlo.${op} %x, %y : tensor<${type}>
    stablehlo.return %z : tensor<${type}> })`;

const comparator = (direction: string, type: string, more: string = ""): string =>
  `({ ^bb0(%x: tensor<${type}>, %y: tensor<${type}>${more}):
    %z = stablehlo.compare ${direction}, %x, %y : (tensor<${type}>, tensor<${type}>) -> tensor<i1>
    stablehlo.return %z : tensor<i1> })`;

const giving = (value: string): string => `{ stablehlo.return ${value} : tensor<2xi32> }`;

const convolution = (window: string, features: number = 1, batches: number = 1): string =>
  `stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {${window}}
    {feature_group_count = ${features} : i64, batch_group_count = ${batches} : i64}`;

const MATRIX = "2x3xi32 [[1, 2, 3], [4, 5, 6]]";
const SIGNAL = "1x1x4xf32 [[[1.0, 2.0, 3.0, 4.0]]]";
const TAPS = "1x1x2xf32 [[[10.0, 1.0]]]";
const NAN = "0x7FC00000";
const INFINITY = "0x7F800000";

// prettier-ignore
const ROWS: readonly Row[] = [
  ["stablehlo.add %a, %b", ["2xi8 [127, -3]", "2xi8 1"], "2xi8 [-128, -2]"],
  ["stablehlo.add %a, %b", ["3xi1 [true, true, false]", "3xi1 [true, false, false]"], "3xi1 [true, true, false]"],
  ["stablehlo.add %a, %b", ["2xbf16 [256.0, 258.0]", "2xbf16 1.0"], "2xbf16 [256.0, 260.0]"],
  ["stablehlo.multiply %a, %b", ["complex<f32> (1.0, 2.0)", "complex<f32> (3.0, -1.0)"], "complex<f32> (5.0, 5.0)"],
  ["stablehlo.divide %a, %b", ["3xi32 [-7, 5, -2147483648]", "3xi32 [2, 0, -1]"], "3xi32 [-3, -1, -2147483648]"],
  ["stablehlo.divide %a, %b", ["2xui8 [250, 9]", "2xui8 [2, 0]"], "2xui8 [125, 255]"],
  ["stablehlo.remainder %a, %b", ["3xi32 [-7, 5, -2147483648]", "3xi32 [2, 0, -1]"], "3xi32 [-1, 5, 0]"],
  ["stablehlo.remainder %a, %b", ["2xf32 [-5.5, 5.5]", "2xf32 [2.0, -2.0]"], "2xf32 [-1.5, 1.5]"],
  ["stablehlo.power %a, %b", ["4xi32 [-3, 2, -1, 0]", "4xi32 [3, -1, -3, 0]"], "4xi32 [-27, 0, -1, 1]"],
  ["stablehlo.maximum %a, %b", ["2xui32 [4000000000, 1]", "2xui32 7"], "2xui32 [4000000000, 7]"],
  ["stablehlo.minimum %a, %b", [`2xf32 [${NAN}, 3.0]`, "2xf32 1.0"], `2xf32 [${NAN}, 1.0]`],
  ["stablehlo.clamp %a, %b, %c", ["i32 2", MATRIX, "i32 4"], "2x3xi32 [[2, 2, 3], [4, 4, 4]]"],
  ["stablehlo.sign %a", [`3xf32 [-0.25, 0.0, ${NAN}]`], `3xf32 [-1.0, 0.0, ${NAN}]`],
  ["stablehlo.abs %a", ["complex<f64> (-3.0, 4.0)"], "f64 5.0"],
  ["stablehlo.shift_left %a, %b", ["3xi8 3", "3xi8 [2, 8, -1]"], "3xi8 [12, 0, 0]"],
  ["stablehlo.shift_right_logical %a, %b", ["2xi8 -8", "2xi8 [1, 9]"], "2xi8 [124, 0]"],
  ["stablehlo.shift_right_arithmetic %a, %b", ["2xi8 -8", "2xi8 [1, 9]"], "2xi8 [-4, -1]"],
  ["stablehlo.popcnt %a", ["2xi16 [-1, 5]"], "2xi16 [16, 2]"],
  ["stablehlo.count_leading_zeros %a", ["2xui16 [0, 5]"], "2xui16 [16, 13]"],
  ["stablehlo.round_nearest_afz %a", ["2xf32 [-2.5, 0.5]"], "2xf32 [-3.0, 1.0]"],
  ["stablehlo.round_nearest_even %a", ["2xf32 [-2.5, 3.5]"], "2xf32 [-2.0, 4.0]"],
  ["stablehlo.reduce_precision %a, format = e3m1", ["3xf32 [1.25, 1.75, 20.0]"], `3xf32 [1.0, 2.0, ${INFINITY}]`],
  ["stablehlo.logistic %a", ["3xf32 [-200.0, 0.0, 200.0]"], "3xf32 [0.0, 0.5, 1.0]"],
  ["stablehlo.is_finite %a", [`3xf32 [${NAN}, ${INFINITY}, 1.0]`], "3xi1 [false, false, true]"],
  ["stablehlo.compare LT, %a, %b", ["2xui8 [200, 1]", "2xui8 100"], "2xi1 [false, true]"],
  ["stablehlo.compare LT, %a, %b", ["2xf32 [-0.0, 1.0]", `2xf32 [0.0, ${NAN}]`], "2xi1 false"],
  ["stablehlo.compare LT, %a, %b, TOTALORDER", ["2xf32 [0xFFC00000, 1.0]", `2xf32 [0.0, ${NAN}]`], "2xi1 true"],
  ["stablehlo.select %a, %b, %c", ["i1 false", "2xi8 1", "2xi8 [2, 3]"], "2xi8 [2, 3]"],
  ["stablehlo.convert %a", [`4xf32 [-1.9, 300.0, -300.0, ${NAN}]`], "4xi8 [-1, 127, -128, 0]"],
  ["stablehlo.convert %a", ["2xui8 [200, 0]"], "2xf16 [200.0, 0.0]"],
  ["stablehlo.convert %a", ["2xi32 [256, 0]"], "2xi1 [true, false]"],
  ["stablehlo.convert %a", ["2xi1 [true, false]"], "2xi32 [1, 0]"],
  ["stablehlo.bitcast_convert %a", ["f32 1.0"], "4xui8 [0, 0, 128, 63]"],
  ["stablehlo.bitcast_convert %a", ["1x2xui8 [[1, 2]]"], "1xi16 [513]"],

  ["stablehlo.transpose %a, dims = [1, 0]", [MATRIX], "3x2xi32 [[1, 4], [2, 5], [3, 6]]"],
  ["stablehlo.reshape %a", [MATRIX], "3x1x2xi32 [[[1, 2]], [[3, 4]], [[5, 6]]]"],
  ["stablehlo.reverse %a, dims = [1]", [MATRIX], "2x3xi32 [[3, 2, 1], [6, 5, 4]]"],
  ["stablehlo.broadcast_in_dim %a, dims = [1, 0]", ["1x2xi8 [[1, 2]]"], "2x3xi8 [[1, 1, 1], [2, 2, 2]]"],
  ["stablehlo.slice %a [1:2, 0:3:2]", [MATRIX], "1x2xi32 [[4, 6]]"],
  ["stablehlo.pad %a, %b, low = [-1], high = [1], interior = [1]", ["3xi8 [1, 2, 3]", "i8 9"], "5xi8 [9, 2, 9, 3, 9]"],
  ["stablehlo.concatenate %a, %b, dim = 1", ["2x1xi32 0", MATRIX], "2x4xi32 [[0, 1, 2, 3], [0, 4, 5, 6]]"],
  ["stablehlo.dynamic_slice %a, %b, %c, sizes = [1, 2]", [MATRIX, "i32 -4", "i32 9"], "1x2xi32 [[2, 3]]"],
  ["stablehlo.dynamic_update_slice %a, %b, %c", ["4xi8 0", "2xi8 [1, 2]", "ui8 200"], "4xi8 [0, 0, 1, 2]"],
  [`"stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 2, 1>, dimension_numbers = #stablehlo.gather<offset_dims = [1],
    collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>}`,
    [MATRIX, "3xi32 [1, 7, -1]"], "3x2xi32 [[2, 5], [3, 6], [1, 4]]"],
  [`"stablehlo.scatter"(%a, %b, %c) ${binary("add", "i32")} {scatter_dimension_numbers = #stablehlo.scatter<
    inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}`,
    ["3xi32 100", "5xi32 [2, 0, 2, 3, -1]", "5xi32 [1, 2, 4, 8, 16]"], "3xi32 [102, 100, 105]"],

  ["stablehlo.dot_general %a, %b, contracting_dims = [1] x [1]", [MATRIX, MATRIX], "2x2xi32 [[14, 32], [32, 77]]"],
  ["stablehlo.dot_general %a, %b, batching_dims = [1] x [1], contracting_dims = [0] x [0]", [MATRIX, MATRIX], "3xi32 [17, 29, 45]"],
  ["stablehlo.dot %a, %b", ["2xi8 100", "2xi8 [100, -1]"], "i32 9900"],
  ["stablehlo.dot %a, %b", ["2000000xf32 100.5", "2000000xf32 1.0"], "f32 201000000.0"],
  [convolution(""), [SIGNAL, TAPS], "1x1x3xf32 [[[12.0, 23.0, 34.0]]]"],
  [convolution("stride = [2], pad = [[1, 1]]"), [SIGNAL, TAPS], "1x1x3xf32 [[[1.0, 23.0, 40.0]]]"],
  [convolution("rhs_dilate = [2], reverse = [true]"), [SIGNAL, TAPS], "1x1x2xf32 [[[31.0, 42.0]]]"],
  [convolution("lhs_dilate = [2], pad = [[0, -3]]"), [SIGNAL, TAPS], "1x1x3xf32 [[[10.0, 2.0, 20.0]]]"],
  [convolution("", 2), ["1x2x1xf32 [[[2.0], [3.0]]]", "2x1x1xf32 [[[5.0]], [[7.0]]]"], "1x2x1xf32 [[[10.0], [21.0]]]"],
  [convolution("", 1, 2), ["2x1x1xf32 [[[2.0]], [[3.0]]]", "2x1x1xf32 [[[5.0]], [[7.0]]]"], "1x2x1xf32 [[[10.0], [21.0]]]"],

  ["stablehlo.reduce(%a init: %b) applies stablehlo.multiply across dimensions = [0]", [MATRIX, "i32 1"], "3xi32 [4, 10, 18]"],
  ["stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = [0]", ["0x2xf32 ", "f32 0.0"], "2xf32 0.0"],
  ["stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = [0, 1]", ["1000x2000xf32 100.5", "f32 0.0"], "f32 201000000.0"],
  [`"stablehlo.reduce_window"(%a, %b) ${binary("maximum", "i32")} {window_dimensions = array<i64: 2>,
    window_strides = array<i64: 2>, padding = dense<[[0, 1]]> : tensor<1x2xi64>}`, ["5xi32 [3, 1, 4, 9, -5]", "i32 -99"], "3xi32 [3, 9, -5]"],
  [`"stablehlo.reduce_window"(%a, %b) ${binary("add", "i32")} {window_dimensions = array<i64: 1, 3>,
    padding = dense<[[0, 0], [0, 2]]> : tensor<2x2xi64>}`, [MATRIX, "i32 0"], "2x3xi32 [[6, 5, 3], [15, 11, 6]]"],
  [`"stablehlo.select_and_scatter"(%a, %b, %c) ({${comparator("GE", "i32").slice(2, -1)}, ${binary("add", "i32").slice(1)}
    {window_dimensions = array<i64: 2>}`, ["4xi32 [1, 8, 2, 2]", "3xi32 [1, 2, 4]", "i32 0"], "4xi32 [0, 3, 4, 0]"],
  [`"stablehlo.sort"(%a, %b) ${comparator("GT", "i32", ", %p: tensor<i8>, %q: tensor<i8>")} {is_stable = true}`,
    ["5xi32 [2, 7, 2, 9, 7]", "5xi8 [0, 1, 2, 3, 4]"], "5xi32 [9, 7, 7, 2, 2]", "5xi8 [3, 1, 4, 0, 2]"],
  [`"stablehlo.map"(%a, %b) ${binary("subtract", "i32")} {dimensions = array<i64: 0>}`, ["2xi32 [5, 9]", "2xi32 2"], "2xi32 [3, 7]"],

  [`"stablehlo.if"(%a) (${giving("%b")}, ${giving("%c")})`, ["i1 false", "2xi32 1", "2xi32 2"], "2xi32 2"],
  [`"stablehlo.case"(%a) (${giving("%b")}, ${giving("%c")})`, ["i32 -1", "2xi32 1", "2xi32 2"], "2xi32 2"],
  [`"stablehlo.while"(%a, %b) (${comparator("LT", "i32").slice(1, -1)}, { ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %z = stablehlo.add %x, %x : tensor<i32>
    stablehlo.return %z, %y : tensor<i32>, tensor<i32> })`, ["i32 3", "i32 50"], "i32 96", "i32 50"],

  ["stablehlo.fft %a, type = RFFT, length = [4]", ["4xf32 [1.0, 2.0, 3.0, 4.0]"], "3xcomplex<f32> [(10.0, 0.0), (-2.0, 2.0), (-2.0, 0.0)]"],
  [`"stablehlo.triangular_solve"(%a, %b) {left_side = true, lower = true, unit_diagonal = false,
    transpose_a = #stablehlo<transpose NO_TRANSPOSE>}`, ["2x2xf32 [[2.0, 9.0], [1.0, 4.0]]", "2x1xf32 [[6.0], [11.0]]"], "2x1xf32 [[3.0], [2.0]]"],
  [`"stablehlo.batch_norm_training"(%a, %b, %c) {epsilon = 5.0 : f32, feature_index = 1 : i64}`,
    ["2x1xf32 [[1.0], [5.0]]", "1xf32 6.0", "1xf32 1.0"], "2x1xf32 [[-3.0], [5.0]]", "1xf32 3.0", "1xf32 4.0"],

  [`"chlo.broadcast_subtract"(%a, %b)`, [MATRIX, "3xi32 [1, 1, 3]"], "2x3xi32 [[0, 1, 0], [3, 4, 3]]"],
  [`"chlo.top_k"(%a) {k = 2 : i64}`, ["4xf32 [1.0, 7.0, -2.0, 7.0]"], "2xf32 7.0", "2xi32 [1, 3]"],
  [`"chlo.conj"(%a)`, ["complex<f32> (1.0, 2.0)"], "complex<f32> (1.0, -2.0)"],
  [`"chlo.next_after"(%a, %b)`, ["2xf16 [1024.0, -2048.0]", "2xf16 2000.0"], "2xf16 [1025.0, -2047.0]"],
  [`"chlo.erf_inv"(%a)`, ["2xf32 [0.5, 1.0]"], `2xf32 [0.47693628, ${INFINITY}]`],
  [`"chlo.lgamma"(%a)`, ["2xf32 [5.0, -0.5]"], "2xf32 [3.1780538, 1.2655121]"],
  [`"chlo.digamma"(%a)`, ["2xf32 [1.0, -0.5]"], "2xf32 [-0.57721566, 0.03648997]"],
  [`"chlo.zeta"(%a, %b)`, ["3xf32 [2.0, 1.0, 0.5]", "3xf32 1.0"], `3xf32 [1.64493407, ${INFINITY}, ${NAN}]`],
  [`"chlo.polygamma"(%a, %b)`, ["2xf32 [1.0, 2.0]", "2xf32 [0.5, 1.0]"], "2xf32 [4.9348022, -2.4041138]"],
  [`"chlo.bessel_i1e"(%a)`, ["3xf32 [-1.0, 0.0, 100.0]"], "3xf32 [-0.20791042, 0.0, 0.03974415]"],
  [`"chlo.acos"(%a)`, ["complex<f32> (2.0, 1.0)"], "complex<f32> (0.50735630, -1.46935174)"],
];

// prettier-ignore
const ROWS_BEYOND_XLA: readonly Row[] = [
  // XLA only matches the last dimensions.
  [`"chlo.broadcast_subtract"(%a, %b) {broadcast_dimensions = array<i64: 0>}`, [MATRIX, "2xi32 [1, 4]"], "2x3xi32 [[0, 1, 2], [0, 1, 2]]"],
  // XLA on a CPU gives what a positive zero would.
  ["stablehlo.compare LT, %a, %b, TOTALORDER", ["2xf32 [-0.0, 1.0]", `2xf32 [0.0, ${NAN}]`], "2xi1 true"],
  [`"chlo.acos"(%a)`, ["2xcomplex<f32> [(2.0, 0.0), (2.0, -0.0)]"], "2xcomplex<f32> [(0.0, -1.3169579), (0.0, 1.3169579)]"],
];

export interface StablehloCase {
  readonly name: string;
  /** A module whose `main` takes nothing, and gives the op's results and then the expected ones. */
  readonly text: string;
}

function caseOf([op, operands, ...results]: Row): StablehloCase {
  const typeOf = (literal: Literal): string => `tensor<${literal.split(" ")[0]}>`;
  const constant = (name: string, literal: Literal): string =>
    `%${name} = stablehlo.constant dense<${literal.slice(literal.indexOf(" ") + 1)}> : ${typeOf(literal)}`;
  // The branches of a choice use the other values from outside.
  const used = operands.filter((_, n) => !/stablehlo\.(if|case)/.test(op) || n === 0);
  const types = results.map(typeOf).join(", ");
  const returned = ["r#", "e"].flatMap((prefix) => results.map((_, n) => `%${prefix}${n}`));
  const lines = [
    // Without the barrier XLA would fold the op, and its folder stops the process at a quotient that overflows.
    ...operands.flatMap((literal, n) => [
      constant(`c${n}`, literal),
      `%${"abc"[n]} = stablehlo.optimization_barrier %c${n} : ${typeOf(literal)}`,
    ]),
    ...results.map((literal, n) => constant(`e${n}`, literal)),
    `%r:${results.length} = ${op} : (${used.map(typeOf).join(", ")}) -> (${types})`,
    `return ${returned.join(", ")} : ${types}, ${types}`,
  ];
  return {
    name: `${/\w+\.\w+/.exec(op)?.[0]} of ${operands.join(" and ")} gives ${results.join(" and ")}`,
    text: `func.func @main() -> (${types}, ${types}) {\n${lines.join("\n")}\n}`,
  };
}

export const stablehloCases: readonly StablehloCase[] = ROWS.map(caseOf);
export const casesBeyondXla: readonly StablehloCase[] = ROWS_BEYOND_XLA.map(caseOf);
