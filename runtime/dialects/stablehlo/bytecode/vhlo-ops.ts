// VHLO's ops, each under the name of the StableHLO op that it stands for. `vhlo.gather_v2` is the second version of `gather`.
import * as ods from "ods-ts";
import { ArrayAttr, type Attribute, IntegerAttr, type Operation, StringAttr } from "ods-ts";
import * as hlo from "../../../../generated/dialects/stablehlo.js";
import { requireClass } from "./fields.js";
import * as stored from "./vhlo-members.js";
import { type Default, exactly, filled, type Member, part, plain, same, structured } from "./vhlo-members.js";
import { ApiVersionAttr } from "./vhlo-values.js";

export interface VersionedOp {
  /** The newest version. It is 1, or what a member needs, unless it is given. */
  readonly versions?: number;
  readonly members: readonly Member[];
  /** The attributes that only its first version has. They mean nothing. */
  readonly dropped?: readonly string[];
}

/** They have no attributes and one version. */
const BARE = `abs add after_all and async_done async_start atan2 bitcast_convert case ceil clamp complex convert
  count_leading_zeros create_token divide dynamic_pad dynamic_reshape dynamic_update_slice floor if imag is_finite maximum
  minimum multiply negate not optimization_barrier or partition_id popcnt power real real_dynamic_slice remainder replica_id
  reshape return round_nearest_afz round_nearest_even select shift_left shift_right_arithmetic shift_right_logical sign
  subtract tuple uniform_dequantize uniform_quantize while xor`;
/** Their second version has the accuracy of the result. */
const APPROXIMATE = "cbrt cosine exponential exponential_minus_one log log_plus_one logistic rsqrt sine sqrt tan tanh";

const rankOf = (op: Operation): number => op.operand(0).as(ods.ShapedType).type.rank;
const spatialRankOf = (op: Operation): number =>
  requireClass(hlo.ConvDimensionNumbersAttr, op.attribute("dimension_numbers")).inputSpatialDimensions.length;

export function versionedOps(): Map<string, VersionedOp> {
  const [no, zero] = [exactly(IntegerAttr.bool(false)), IntegerAttr.get(ods.i64, 0)];
  const [noText, noItems, noEntries] = [StringAttr.get(""), ArrayAttr.get([]), ods.DictionaryAttr.get()];
  const all = (...names: string[]): Member[] => names.map((name) => plain(name));
  const lists = (...names: string[]): Member[] => names.map((name) => plain(name, stored.numbers));
  const unless = (value: Attribute, ...names: string[]): Member[] =>
    names.map((name) => plain(name, same, exactly(value)));
  const flags = (...names: string[]): Member[] => unless(IntegerAttr.bool(false), ...names);
  const ones = (count: (op: Operation) => number, ...names: string[]): Member[] =>
    names.map((name) =>
      plain(
        name,
        stored.numbers,
        filled(1n, (op) => [count(op)]),
      ),
    );
  const padding = (count: (op: Operation) => number): Member =>
    plain(
      "padding",
      same,
      filled(0n, (op) => [count(op), 2]),
    );

  // A collective op stores only the handle of its channel, and 0 for none.
  const channel: Member = {
    name: "channel_handle",
    stored: { channel_id: 1 },
    read: (attributes) => {
      const handle = part.number.read(attributes.get("channel_id"));
      return handle === 0n ? undefined : hlo.ChannelHandleAttr.get({ handle, type: 0n });
    },
    write: (value) => [value ? part.number.write(requireClass(hlo.ChannelHandleAttr, value).handle) : zero],
  };
  const groups = [plain("replica_groups"), channel];
  const globalIds = plain("use_global_device_ids", stored.unit, no);
  const transfer = [
    structured(
      "channel_handle",
      hlo.ChannelHandleAttr,
      { handle: part.number, type: part.number },
      {
        names: { handle: "channel_id", type: "channel_type" },
      },
    ),
    ...flags("is_host_transfer"),
    plain("source_target_pairs", same, stored.emptyTensor, 2),
  ];

  const usual = hlo.PrecisionAttr.get({ value: "DEFAULT" });
  const precision = plain("precision_config", same, {
    is: (value) => value instanceof ArrayAttr && value.elements.every((element) => element === usual),
    make: () => ArrayAttr.get([usual, usual]),
  });
  const convolution = [
    ...ones(spatialRankOf, "window_strides", "lhs_dilation", "rhs_dilation"),
    plain(
      "window_reversal",
      stored.booleans,
      filled(0n, (op) => [spatialRankOf(op)], ods.i1),
    ),
    structured("dimension_numbers", hlo.ConvDimensionNumbersAttr, {
      inputBatchDimension: part.number,
      inputFeatureDimension: part.number,
      inputSpatialDimensions: part.numbers,
      kernelInputFeatureDimension: part.number,
      kernelOutputFeatureDimension: part.number,
      kernelSpatialDimensions: part.numbers,
      outputBatchDimension: part.number,
      outputFeatureDimension: part.number,
      outputSpatialDimensions: part.numbers,
    }),
    ...all("feature_group_count", "batch_group_count"),
    precision,
  ];
  const algorithm = {
    lhsPrecisionType: part.type,
    rhsPrecisionType: part.type,
    accumulationType: part.type,
    lhsComponentCount: part.number,
    rhsComponentCount: part.number,
    numPrimitiveOperations: part.number,
    allowImpreciseAccumulation: part.bool,
  };
  const dotGeneral = [
    structured("dot_dimension_numbers", hlo.DotDimensionNumbersAttr, {
      lhsBatchingDimensions: part.numbers,
      rhsBatchingDimensions: part.numbers,
      lhsContractingDimensions: part.numbers,
      rhsContractingDimensions: part.numbers,
    }),
    structured("algorithm", hlo.DotAlgorithmAttr, algorithm, {
      later: Object.keys(algorithm) as (keyof typeof algorithm)[],
      absent: ods.TypeAttr.get(ods.none),
    }),
    precision,
  ];
  const gather = [
    structured(
      "dimension_numbers",
      hlo.GatherDimensionNumbersAttr,
      {
        offsetDims: part.numbers,
        collapsedSliceDims: part.numbers,
        operandBatchingDims: part.numbers,
        startIndicesBatchingDims: part.numbers,
        startIndexMap: part.numbers,
        indexVectorDim: part.number,
      },
      { later: ["operandBatchingDims", "startIndicesBatchingDims"] },
    ),
    ...flags("indices_are_sorted"),
  ];
  const scatter = [
    structured(
      "scatter_dimension_numbers",
      hlo.ScatterDimensionNumbersAttr,
      {
        updateWindowDims: part.numbers,
        insertedWindowDims: part.numbers,
        inputBatchingDims: part.numbers,
        scatterIndicesBatchingDims: part.numbers,
        scatterDimsToOperandDims: part.numbers,
        indexVectorDim: part.number,
      },
      { later: ["inputBatchingDims", "scatterIndicesBatchingDims"] },
    ),
    ...flags("indices_are_sorted", "unique_indices"),
  ];

  // StableHLO has both lists of layouts or neither.
  const noLayouts: Default = {
    is: (_, attributes) =>
      attributes.get("operand_layouts") === noItems && attributes.get("result_layouts") === noItems,
    make: () => noItems,
  };
  const [originalApi, typedApi] = [IntegerAttr.get(ods.i32, 1), IntegerAttr.get(ods.i32, 4)];
  const customCall = [
    plain("call_target_name"),
    ...flags("has_side_effect"),
    plain("backend_config", same, {
      is: (value) => value === noText || value === noEntries,
      make: (op) => (op.attribute("api_version") === typedApi ? noEntries : noText),
    }),
    plain(
      "api_version",
      { ...same, write: (value) => new ApiVersionAttr(value) },
      {
        ...exactly(originalApi),
        make: () => new ApiVersionAttr(originalApi),
      },
    ),
    plain("called_computations", stored.symbols, exactly(noItems)),
    ...["operand_layouts", "result_layouts"].map((name) => plain(name, same, noLayouts)),
    ...unless(noItems, "output_operand_aliases"),
    plain("result_tilings", same, exactly(noItems), 2),
  ];

  const mode = hlo.ResultAccuracyModeAttr.get({ value: "DEFAULT" });
  const accuracy = plain(
    "result_accuracy",
    same,
    exactly(hlo.ResultAccuracyAttr.get({ atol: 0, rtol: 0, ulps: 0, mode })),
    2,
  );
  const batchNorm = all("epsilon", "feature_index");

  const table: Record<string, readonly Member[] | VersionedOp> = {
    ...Object.fromEntries(BARE.split(/\s+/).map((name) => [name, []])),
    ...Object.fromEntries(APPROXIMATE.split(" ").map((name) => [name, [accuracy]])),
    all_gather: { versions: 2, members: [plain("all_gather_dim"), ...groups, globalIds] },
    all_reduce: { versions: 2, members: [...groups, globalIds] },
    all_to_all: { versions: 2, members: [...all("split_dimension", "concat_dimension", "split_count"), ...groups] },
    batch_norm_grad: batchNorm,
    batch_norm_inference: batchNorm,
    batch_norm_training: batchNorm,
    broadcast: lists("broadcast_sizes"),
    broadcast_in_dim: lists("broadcast_dimensions"),
    call: [plain("callee", stored.symbol)],
    cholesky: flags("lower"),
    collective_broadcast: [...groups, plain("has_dynamic_root", stored.unit, no, 2)],
    collective_permute: [plain("source_target_pairs"), channel],
    collective_reduce: [...groups, globalIds, plain("has_dynamic_root", stored.unit, no)],
    compare: [
      plain("comparison_direction"),
      ...unless(hlo.ComparisonTypeAttr.get({ value: "NOTYPE" }), "compare_type"),
    ],
    composite: {
      versions: 2,
      members: [
        plain("name"),
        ...unless(noEntries, "composite_attributes"),
        plain("decomposition", stored.symbol),
        plain("version", same, { is: (value) => value instanceof IntegerAttr && value.value === 0n, make: () => zero }),
      ],
    },
    concatenate: all("dimension"),
    constant: all("value"),
    convolution: [...convolution, padding(spatialRankOf)],
    "cross-replica-sum": all("replica_groups"),
    custom_call: customCall,
    dot: [precision],
    dot_general: dotGeneral,
    dynamic_broadcast_in_dim: [
      ...lists("broadcast_dimensions"),
      plain("known_expanding_dimensions", stored.numbers, stored.emptyTensor),
      plain("known_nonexpanding_dimensions", stored.numbers, stored.emptyTensor),
    ],
    dynamic_conv: { versions: 2, members: convolution, dropped: ["padding"] },
    dynamic_gather: gather,
    dynamic_iota: all("iota_dimension"),
    dynamic_slice: lists("slice_sizes"),
    einsum: all("einsum_config"),
    fft: [plain("fft_type"), ...lists("fft_length")],
    func: [
      ...all("sym_name", "function_type"),
      ...unless(noText, "sym_visibility"),
      ...unless(noItems, "arg_attrs", "res_attrs"),
    ],
    gather: [...gather, ...lists("slice_sizes")],
    get_dimension_size: all("dimension"),
    get_tuple_element: all("index"),
    infeed: [...unless(noText, "infeed_config"), ...unless(noItems, "layout")],
    iota: all("iota_dimension"),
    map: lists("dimensions"),
    outfeed: unless(noText, "outfeed_config"),
    pad: lists("edge_padding_low", "edge_padding_high", "interior_padding"),
    recv: transfer,
    reduce: lists("dimensions"),
    reduce_precision: all("exponent_bits", "mantissa_bits"),
    reduce_scatter: [plain("scatter_dimension"), ...groups, globalIds],
    reduce_window: [
      ...lists("window_dimensions"),
      ...ones(rankOf, "window_strides", "base_dilations", "window_dilations"),
      padding(rankOf),
    ],
    reverse: lists("dimensions"),
    rng: all("rng_distribution"),
    rng_bit_generator: all("rng_algorithm"),
    scatter,
    select_and_scatter: [
      // StableHLO lets a window of one element go unsaid, and keeps it if it is said.
      plain("window_dimensions", stored.numbers, { ...filled(1n, (op) => [rankOf(op)]), is: () => false }),
      ...ones(rankOf, "window_strides"),
      padding(rankOf),
    ],
    send: transfer,
    set_dimension_size: all("dimension"),
    slice: lists("start_indices", "limit_indices", "strides"),
    sort: [...unless(IntegerAttr.get(ods.i64, -1), "dimension"), ...flags("is_stable")],
    torch_index_select: all("dim", "batch_dims"),
    transpose: lists("permutation"),
    triangular_solve: all("left_side", "lower", "unit_diagonal", "transpose_a"),
    unary_einsum: all("einsum_config"),
  };
  return new Map(Object.entries(table).map(([name, row]) => [name, "members" in row ? row : { members: row }]));
}
