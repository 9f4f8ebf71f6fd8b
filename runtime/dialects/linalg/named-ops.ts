// Each op whose body follows from its name, as data: its indexing maps and what it does to scalars.
import { type Builder, f64, i32, i64, type Type, type Value } from "ods-ts";
import { buildConstant } from "ods-ts/dialects/arith";
import { type ElementwiseKind, IndexOp, type TypeFn } from "../../../generated/dialects/linalg.js";
import { type Notation, parseNotation } from "./notation.js";
import { SCALAR_FUNCTIONS } from "./scalars.js";

/** What a body is written with. */
export interface Scalars {
  readonly builder: Builder;
  /** The element that the output holds so far. */
  readonly out: Value;
  readonly apply: (kind: ElementwiseKind, ...operands: Value[]) => Value;
  /** Converts to the output's element type, unless another is given. */
  readonly cast: (value: Value, to?: Type) => Value;
}

export interface NamedOp {
  readonly inputCount: number;
  /** Absent for an op that works element by element, or takes its maps from an attribute alone. */
  readonly notation?: Notation;
  /** How it converts, if no attribute says so. */
  readonly cast?: TypeFn;
  readonly body: (scalars: Scalars, inputs: readonly Value[]) => Value;
}

export const applying = (kind: ElementwiseKind): NamedOp => ({
  inputCount: SCALAR_FUNCTIONS[kind].arity,
  body: ({ apply }, inputs) => apply(kind, ...inputs),
});

const CONTRACTION: NamedOp = {
  inputCount: 2,
  body: ({ apply, cast, out }, [a, b]) => apply("add", out, apply("mul", cast(a), cast(b))),
};

const product = (maps: string): NamedOp => ({ ...CONTRACTION, notation: parseNotation(maps) });

/** The zero points are two scalars after the other inputs. */
const quantized = (maps: string): NamedOp => ({
  inputCount: 4,
  notation: parseNotation(maps.replace("->", ", , ->")),
  body: ({ apply, cast, out }, [a, b, aZero, bZero]) =>
    apply("add", out, apply("mul", apply("sub", cast(a), cast(aZero)), apply("sub", cast(b), cast(bZero)))),
});

const pooling = (maps: string, kind: ElementwiseKind): NamedOp => ({
  inputCount: 2,
  notation: parseNotation(maps),
  cast: kind.endsWith("unsigned") ? "cast_unsigned" : "cast_signed",
  body: ({ apply, cast, out }, [element]) => apply(kind, out, cast(element)),
});

/** Two steps of a linear congruential generator mix the row and the column into the seed. */
function randomElement({ builder, apply, cast }: Scalars, [low, high, seed]: readonly Value[]): Value {
  const number = (value: number, type: Type): Value => cast(buildConstant(builder, i64, value), type);
  const step = (state: Value): Value => apply("add", apply("mul", state, number(1103515245, i32)), number(12345, i32));
  const middle = number(2 ** 31 - 1, f64);
  const [column, row] = [1, 0].map((dim) => cast(IndexOp.create(builder, { dim }).result, i32));
  const bits = step(apply("add", column, step(apply("add", row, seed))));
  const positive = apply("add", middle, cast(bits, f64));
  const unit = apply("mul", apply("sub", high, low), buildConstant(builder, f64, 2.3283064e-10));
  return cast(apply("add", apply("mul", positive, unit), low));
}

// In a sum, the first loop is scaled by the op's stride and the second by its dilation. The window's loops are `o`, `p`
// and `q`. An op whose name adds `quantized_` or `_q` has the same maps.
const PRODUCTS: Readonly<Record<string, string>> = {
  dot: "k, k ->",
  matvec: "mk, k -> m",
  vecmat: "k, kn -> n",
  matmul: "mk, kn -> mn",
  batch_matvec: "bmk, bk -> bm",
  batch_vecmat: "bk, bkn -> bn",
  batch_matmul: "bmk, bkn -> bmn",
  batch_reduce_matmul: "bmnk: bmk, bkn -> mn",
  mmt4d: "MNKmnk: MKmk, NKnk -> MNmn",
  batch_mmt4d: "bMNKmnk: bMKmk, bNKnk -> bMNmn",

  conv_1d: "[w+q], q -> w",
  conv_1d_nwc_wcf: "n[w+q]c, qcf -> nwf",
  conv_1d_ncw_fcw: "nc[w+q], fcq -> nfw",
  conv_2d: "[h+p][w+q], pq -> hw",
  conv_2d_nhwc_hwcf: "n[h+p][w+q]c, pqcf -> nhwf",
  conv_2d_nhwc_fhwc: "n[h+p][w+q]c, fpqc -> nhwf",
  conv_2d_nchw_fchw: "nc[h+p][w+q], fcpq -> nfhw",
  conv_2d_ngchw_fgchw: "ngc[h+p][w+q], fgcpq -> ngfhw",
  conv_2d_ngchw_gfchw: "ngc[h+p][w+q], gfcpq -> ngfhw",
  conv_2d_nhwgc_gfhwc: "n[h+p][w+q]gc, gfpqc -> nhwgf",
  conv_3d: "[d+o][h+p][w+q], opq -> dhw",
  conv_3d_ndhwc_dhwcf: "n[d+o][h+p][w+q]c, opqcf -> ndhwf",
  conv_3d_ncdhw_fcdhw: "nc[d+o][h+p][w+q], fcopq -> nfdhw",

  depthwise_conv_1d_nwc_wc: "n[w+q]c, qc -> nwc",
  depthwise_conv_1d_ncw_cw: "nwcq: nc[w+q], cq -> ncw",
  depthwise_conv_1d_nwc_wcm: "n[w+q]c, qcm -> nwcm",
  depthwise_conv_2d_nhwc_hwc: "n[h+p][w+q]c, pqc -> nhwc",
  depthwise_conv_2d_nchw_chw: "nhwcpq: nc[h+p][w+q], cpq -> nchw",
  depthwise_conv_2d_nhwc_hwcm: "n[h+p][w+q]c, pqcm -> nhwcm",
  depthwise_conv_3d_ndhwc_dhwc: "ndhwopqc: n[d+o][h+p][w+q]c, opqc -> ndhwc",
  depthwise_conv_3d_ncdhw_cdhw: "ndhwopqc: nc[d+o][h+p][w+q], copq -> ncdhw",
  depthwise_conv_3d_ndhwc_dhwcm: "ndhwmopqc: n[d+o][h+p][w+q]c, opqcm -> ndhwcm",
};

const POOLING_LAYOUTS: Readonly<Partial<Record<string, string>>> = {
  nwc: "n[w+q]c, q -> nwc",
  ncw: "nc[w+q], q -> ncw",
  nhwc: "n[h+p][w+q]c, pq -> nhwc",
  nchw: "nc[h+p][w+q], pq -> nchw",
  ndhwc: "n[d+o][h+p][w+q]c, opq -> ndhwc",
};

const isKind = (name: string): name is ElementwiseKind => Object.hasOwn(SCALAR_FUNCTIONS, name);

/** In the name of an op, a few functions are spelled differently. */
function kindOf(name: string): ElementwiseKind | undefined {
  const spelled = { sum: "add", max: "max_signed", min: "min_signed" }[name] ?? name;
  return isKind(spelled) ? spelled : undefined;
}

const OTHERS: Readonly<Partial<Record<string, () => NamedOp>>> = {
  contract: () => CONTRACTION,
  copy: () => ({ inputCount: 1, body: ({ cast }, [element]) => cast(element) }),
  fill: () => ({ inputCount: 1, body: (_, [value]) => value }),
  fill_rng_2d: () => ({ inputCount: 3, notation: parseNotation(", , -> mn"), body: randomElement }),
};

function describe(mnemonic: string): NamedOp | undefined {
  const plain = mnemonic.replace(/^quantized_|_q$/, "");
  if (Object.hasOwn(PRODUCTS, plain)) return (plain === mnemonic ? product : quantized)(PRODUCTS[plain]);
  const [, layout = "", way = mnemonic] = /^pooling_([a-z]+)_(\w+)$/.exec(mnemonic) ?? [];
  const [maps, kind] = [POOLING_LAYOUTS[layout], kindOf(way)];
  if (kind) return maps ? pooling(maps, kind) : applying(kind);
  return OTHERS[mnemonic]?.();
}

const described = new Map<string, NamedOp | undefined>();

/** Takes an op's full name. `linalg.elementwise` has no entry, since an attribute says what it applies. */
export function namedOp(name: string): NamedOp | undefined {
  if (!described.has(name)) described.set(name, name.startsWith("linalg.") ? describe(name.slice(7)) : undefined);
  return described.get(name);
}
